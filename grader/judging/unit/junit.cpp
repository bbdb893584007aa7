#include "embedded/unit_junitharness_java.hpp"
#include "judging/unit/suite.hpp"
#include "languages/family.hpp"
#include "languages/java/own_package.hpp"

namespace grader::unit {
namespace {

/// Debian's jars, by what a source that needs them imports.
struct JarSet {
  Strings signs;
  const char* package;
  const char* jars;
};

Strings junit_libraries(const SuiteSources& sources) {
  static const JarSet sets[] = {
      {{""},
       "junit5",
       "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons "
       "junit-platform-engine junit-platform-launcher opentest4j apiguardian-api "
       "univocity-parsers"},
      {{"org.junit.Test", "org.junit.Assert.", "org.junit.Assert;", "org.junit.*"},
       "junit4",
       "junit4 junit-vintage-engine hamcrest"},
      {{"org.assertj."}, "libassertj-core-java", "assertj-core byte-buddy"},
      {{"org.hamcrest."}, "libhamcrest-java", "hamcrest"}};
  const auto is_provided = [&](const std::string& start) {
    return std::ranges::any_of(sources.program.data, [&](const auto& file) {
      return file.first.ends_with(".jar") &&
             fs::path(file.first).filename().string().starts_with(start);
    });
  };
  Strings names;
  for (const JarSet& set : sets) {
    const Strings jars = split_words(set.jars);
    const auto is_used = [&](const std::string& sign) {
      return sign.empty() || mentions(sources, sign);
    };
    if (std::ranges::none_of(set.signs, is_used) || is_provided(jars.front()) ||
        (jars.front() != "assertj-core" && is_provided("junit-platform-console-standalone")))
      continue;
    if (!is_file("/usr/share/java/" + jars.front() + ".jar"))
      throw not_installed(jars.front(), set.package);
    names.insert(names.end(), jars.begin(), jars.end());
  }
  return names;
}

/// Its outermost classes and their static ones, with their package.
Strings classes_in(const SourceFile& file, const Syntax& syntax) {
  const std::vector<Token> tokens = tokenize(file.text, syntax);
  std::string package;
  for (std::size_t i = 1; i < tokens.size() && tokens[0].text == "package"; ++i) {
    package += tokens[i].text == ";" ? "." : tokens[i].text;
    if (tokens[i].text == ";") break;
  }
  Strings classes;
  Strings around;  // for each open brace, the class that it belongs to, or ""
  std::string next;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    if (word == "{") around.push_back(std::exchange(next, ""));
    if (word == "}" && !around.empty()) around.pop_back();
    if (word != "class" || (i > 0 && tokens[i - 1].text == ".")) continue;
    const bool is_static =
        i > 1 && (tokens[i - 1].text == "static" || tokens[i - 2].text == "static");
    if (!around.empty() && (around.back().empty() || !is_static)) continue;
    next = (around.empty() ? package : around.back() + "$") + std::string(tokens[i + 1].text);
    classes.push_back(next);
  }
  return classes;
}

Suite build_for_junit(const SuiteSources& given, Workshop& workshop, const std::stop_token& stop) {
  SuiteSources sources = given;
  java::drop_own_package({&sources.program.files, &sources.tests, &sources.other_tests});
  const Language& language = *sources.program.language;
  Layout layout = layout_of(sources);
  layout.files[harness_path("JunitHarness.java")] = embedded::unit_junitharness_java;
  layout.data["META-INF/services/org.junit.jupiter.api.extension.Extension"] =
      "grader_unit.JunitHarness$Skipper\n";
  layout.entry = "grader_unit.JunitHarness";
  layout.flags = sources.settings.flags;
  for (const auto& [name, text] : layout.files) {
    if (written_in(name, language)) layout.sources.push_back(name);
  }
  Strings arguments{sources.settings.runs_disabled ? "all" : "enabled"};
  for (const SourceFile& test : sources.tests)
    std::ranges::copy(classes_in(test, syntax_of(language)), std::back_inserter(arguments));
  Recipe recipe = workshop.plan_as(language, {&language, {}, std::move(layout), {}, {}}, stop);
  // A run finds the data in its working folder, as resources too.
  for (const char* folder : {".", "resources", "src/test/resources", "src/main/resources"})
    recipe.linking.class_path.emplace_back(folder);
  return {workshop.build(std::move(recipe), stop), arguments};
}

}  // namespace

const Adapter& junit_adapter() {
  static const Adapter made{junit_libraries,
                            build_for_junit,
                            {std::string(embedded::unit_junitharness_java)},
                            std::chrono::seconds(2),
                            mebibytes(64)};
  return made;
}

}  // namespace grader::unit
