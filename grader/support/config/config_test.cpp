#include "support/config/config.hpp"

#include <gmock/gmock.h>

#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"
#include "support/config/document.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;

std::string parse_fault(const std::string& yaml) {
  return refusal([&] { Node::parse(yaml, "a.yaml"); });
}

TEST(Document, SyntaxErrorsNameFileAndLine) {
  EXPECT_THAT(parse_fault("a: 1\nb: c: d\n"), StartsWith("a.yaml:2: this is not valid YAML"));
  EXPECT_THAT(parse_fault("a:\n  b: 1\n\tc: 2\n"), HasSubstr("spaces, not tabs"));
  EXPECT_EQ(parse_fault("a: 1\nb: 2\na: 3\n"), "a.yaml:3: 'a' is given twice");
  EXPECT_THAT(parse_fault("a: 1\n---\nb: 2\n"), StartsWith("a.yaml:3: a second document"));
  EXPECT_THAT(parse_fault("# list\n- a\n"), StartsWith("a.yaml:2: expected `key: value`"));
  EXPECT_THAT(parse_fault(",\n"), StartsWith("a.yaml:1: "));
}

TEST(Document, AccessorsNameFileAndLine) {
  const Node root = Node::parse("list: [a]\nhalf: 1.5\ntime: soon\nempty:\n", "a.yaml");
  EXPECT_EQ(refusal([&] { root.at("list").text(); }), "a.yaml:1: expected a single value");
  EXPECT_THAT(refusal([&] { root.at("half").items(); }), StartsWith("a.yaml:2: expected a list"));
  EXPECT_EQ(refusal([&] { root.at("half").integer(1, 2); }),
            "a.yaml:2: '1.5' is not a whole number");
  EXPECT_EQ(refusal([&] { root.at("half").number(0, 1); }),
            "a.yaml:2: '1.5' is not a number from 0 to 1");
  EXPECT_THAT(refusal([&] { root.at("time").duration(); }), StartsWith("a.yaml:3: 'soon' is not"));
  EXPECT_THAT(refusal([&] { root.at("empty"); }), HasSubstr("'empty' is missing"));
}

TEST(Document, AnEmptyOneIsAnEmptyMap) {
  for (const char* text : {"", "# nothing\n", "---\n"}) {
    const Node root = Node::parse(text, "a.yaml");
    EXPECT_EQ(root.kind(), Node::Kind::map);
    EXPECT_TRUE(root.entries().empty());
  }
}

TEST(Document, OwnKeysWinOverMergedOnes) {
  const Node root = Node::parse("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\n", "a.yaml");
  EXPECT_EQ(root.at("b").at("x").text(), "1");
  EXPECT_EQ(root.at("b").at("y").text(), "3");
  EXPECT_EQ(root.at("b").entries().size(), 2U);
}

TEST(Document, RefusesAliasBombsCyclesAndDeepNesting) {
  // A million values: over the budget, yet harmless if they were all built.
  std::string bomb = "a0: &a0 x\n";
  for (int level = 1; level <= 6; ++level) {
    bomb += fmt::format("a{0}: &a{0} [{1}]\n", level,
                        join(Strings(10, fmt::format("*a{}", level - 1)), ", "));
  }
  EXPECT_THAT(parse_fault(bomb), HasSubstr("too large"));
  EXPECT_EQ(parse_fault("a: &a [*a]\n"), "a.yaml:1: a value cannot contain itself");
  const auto nest = [](std::size_t depth, const std::string& inner) {
    return std::string(depth, '[') + inner + std::string(depth, ']') + "\n";
  };
  EXPECT_EQ(parse_fault("a: " + nest(31, "x")), "(accepted)");
  EXPECT_THAT(parse_fault("a: " + nest(32, "x")), HasSubstr("nested too deeply"));
  EXPECT_THAT(parse_fault("a: &a " + nest(20, "x") + "b: " + nest(20, "*a")),
              HasSubstr("nested too deeply"));
}

class Settings : public testing::Test {
 protected:
  Config load(const std::string& set, const std::string& user) const {
    return load_config(scratch.write("set.yaml", set), scratch.write("user.yaml", user), log);
  }

  Scratch scratch;
  Log log{Locale::en, false};
  Config defaults = load_config({}, {}, log);
};

TEST_F(Settings, LanguagesHaveTheUsualAllowances) {
  const std::tuple<const char*, Duration, int> allowed[] = {
      {"c", 2s, 100},    {"cpp17", 2s, 100},  {"cpp20", 2s, 100}, {"cpp23", 2s, 100},
      {"java", 5s, 216}, {"python", 8s, 232}, {"pypy", 8s, 328},  {"javascript", 8s, 200}};
  for (const auto& [id, time, mib] : allowed) {
    const Language& language = defaults.language(id);
    EXPECT_EQ(grader::apply(language.time, Duration(2s)), time) << id;
    EXPECT_EQ(grader::apply(language.memory, mebibytes(100)).count, mebibytes(mib).count) << id;
  }
}

TEST_F(Settings, FindsALanguageByAliasOrExtension) {
  EXPECT_EQ(defaults.language("C++17").id, "cpp17");
  EXPECT_EQ(refusal([&] { defaults.language("pyhton"); }),
            "unknown language 'pyhton'; did you mean 'python'?");
  const std::pair<const char*, const char*> files[] = {
      {"a.c", "c"}, {"a.C", "cpp20"}, {"a.CPP", "cpp20"}, {"미로.py", "python"}, {"a.txt", ""}};
  for (const auto& [file, id] : files) {
    const Language* language = defaults.language_of(file);
    EXPECT_EQ(language == nullptr ? "" : language->id, id) << file;
  }
}

TEST_F(Settings, LayersMergeKeyByKeyAndReplaceLists) {
  const Config config = load("limits: {time: 3s, memory: 64MiB}\nlanguages: {c: {aliases: [k]}}\n",
                             "limits: {time: 4s}\nlanguages: {python: {time: {factor: 5}}}\n");
  EXPECT_EQ(config.limits.time, 4s);
  EXPECT_EQ(config.limits.memory.mib(), 64);
  EXPECT_EQ(config.limits.processes, defaults.limits.processes);
  EXPECT_EQ(config.language("c").aliases, Strings{"k"});
  EXPECT_EQ(grader::apply(config.language("python").time, Duration(1s)), 7s);
}

TEST_F(Settings, AUserCanAddALanguage) {
  const Config config =
      load("",
           "toolchains: {perl: {command: perl}}\n"
           "languages: {perl: {extensions: [.pl], toolchain: perl, run: ['{tool}', '{entry}']}}\n");
  EXPECT_EQ(config.language_of("a.pl"), &config.language("perl"));
  EXPECT_EQ(config.language("perl").run, (Strings{"{tool}", "{entry}"}));
  EXPECT_EQ(config.toolchains.at("perl").command, "perl");
}

TEST_F(Settings, OnlyTheUserCanChangeSandboxCacheAndToolchains) {
  const std::string changes =
      "sandbox: {mode: landlock, paths: [/]}\ncache: {size: 1MiB}\n"
      "toolchains: {gcc: {command: other}, extra: {command: other}}\n";
  for (const std::string& set : {changes, "<<:\n  " + replace_all(changes, "\n", "\n  ")}) {
    testing::internal::CaptureStderr();
    const Config config = load(set, "");
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("cannot change"));
    EXPECT_EQ(config.sandbox_mode, "auto");
    EXPECT_EQ(config.sandbox_paths, defaults.sandbox_paths);
    EXPECT_EQ(config.cache_size.count, defaults.cache_size.count);
    EXPECT_EQ(config.toolchains.at("gcc").command, "gcc");
    EXPECT_FALSE(config.toolchains.contains("extra"));
  }
  const Config own = load("", changes);
  EXPECT_EQ(own.sandbox_mode, "landlock");
  EXPECT_EQ(own.sandbox_paths, Strings{"/"});
  EXPECT_EQ(own.cache_size.mib(), 1);
  EXPECT_EQ(own.toolchains.at("gcc").command, "other");
}

TEST_F(Settings, ASetMayRepeatADefaultWithoutAWarning) {
  testing::internal::CaptureStderr();
  load("sandbox: {mode: auto}\n", "");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Settings, MistakesNameTheFileAndLineThatMadeThem) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"schema: 1\nlimts: {}", ":2: unknown key 'limts'; did you mean 'limits'?"},
      {"limits:\n  time: 1s\n  memroy: 1", ":3: unknown key 'memroy'; did you mean 'memory'?"},
      {"limits:\n  processes: 0", ":2: '0' is not a number from 1"},
      {"limits: 5", ":1: expected `key: value` pairs"},
      {"schema: 2", ":1: this grader reads schema 1, not '2'"},
      {"sandbox:\n  mode: none", ":2: running without protection takes the flag --sandbox none"},
      {"sandbox:\n  mode: landlok", ":2: unknown value 'landlok'; did you mean 'landlock'?"},
      {"languages:\n  c:\n    toolchain: gccc", ":3: unknown value 'gccc'; did you mean 'gcc'?"},
      {"languages:\n  c:\n    run: []", ":3: 'run' cannot be empty"},
      {"languages:\n  perl: {name: Perl}", ":2: unknown language 'perl'"},
      {"languages:\n  perl: {run: [perl]}", ":2: 'extensions' is missing"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal([&] { load("", mistake.first); }),
                HasSubstr(std::string("user.yaml") + mistake.second));
  }
  EXPECT_THAT(refusal([&] { load("\nlimits: {time: x}", "limits: {disk: 1}"); }),
              HasSubstr("set.yaml:2: 'x' is not a time"));
}

}  // namespace
}  // namespace grader
