#include "server/versions/needs.hpp"

#include "course/grading/admission.hpp"
#include "languages/toolchain.hpp"
#include "problems/model/fitting.hpp"
#include "problems/model/handed_in.hpp"
#include "server/versions/snapshot.hpp"

namespace grader::server {
namespace {

Toolchains toolchains_of(const std::vector<const Tool*>& tools, const Config& config) {
  Toolchains names;
  for (const Tool* tool : tools) {
    if (const Language* language = language_of(*tool, config))
      names.insert(plain_toolchain(language->toolchain));
  }
  return names;
}

/// Whether the framework itself is among the problem's files.
bool brings_framework(const Problem& problem) {
  return std::ranges::any_of(own_files(problem), [](const NamedFiles* files) {
    return std::ranges::any_of(*files, [](const auto& file) {
      const std::string name = file.second.filename();
      return name == "catch.hpp" || (name.starts_with("junit-") && name.ends_with(".jar"));
    });
  });
}

Toolchains toolchains_for_unit_tests(const Problem& problem, const Config& config) {
  const Framework framework = problem.framework()->framework;
  Toolchains names;
  if (!brings_framework(problem)) names.insert(to_string(framework));
  for (const Language* language :
       {language_for(problem, config), harness_language(framework, config)}) {
    if (language != nullptr) names.insert(plain_toolchain(language->toolchain));
  }
  return names;
}

}  // namespace

std::string plain_toolchain(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '+'; },
      '_');
  return name;
}

std::string needs_text(const Toolchains& toolchains) {
  std::string text;
  for (const std::string& name : toolchains) text += "-" + name;
  return text;
}

bool meets(const Toolchains& toolchains, const std::string& needs) {
  const Strings wanted = split_at(needs, '-');
  return std::all_of(wanted.begin(), wanted.end(),
                     [&](const std::string& name) { return toolchains.contains(name); });
}

Toolchains installed_toolchains(const Config& config) {
  Toolchains names;
  for (const auto& [name, toolchain] : config.toolchains) {
    if (is_installed(toolchain)) names.insert(plain_toolchain(name));
  }
  return names;
}

const Language* harness_language(Framework framework, const Config& config) {
  if (framework == Framework::pytest) return config.language_of("harness.py");
  return config.language_of(framework == Framework::junit ? "Harness.java" : "harness.cpp");
}

Toolchains toolchains_for_verdicts(const Problem& problem, const Config& config) {
  if (problem.framework() != nullptr) return toolchains_for_unit_tests(problem, config);
  std::vector<const Tool*> tools = needed_for_verdicts(problem);
  const auto is_described = [](const Test& test) {
    return std::holds_alternative<DescribedInput>(test.input);
  };
  if (std::any_of(problem.tests.begin(), problem.tests.end(), is_described)) {
    for (const Validator& validator : problem.validators) tools.push_back(&validator.tool);
  }
  if (problem.answers_are_logs() && problem.reference) tools.push_back(&*problem.reference);
  Toolchains names = toolchains_of(tools, config);
  if (problem.make) names.insert("make");
  return names;
}

Toolchains toolchains_for_explanations(const Problem& problem, const Config& config) {
  Toolchains names = toolchains_of(tools_of(problem), config);
  names.merge(toolchains_for_verdicts(problem, config));
  return names;
}

const Language& language_under(const Strings& allowed, const std::string& named,
                               const std::string& filename, const Config& config) {
  const Language& language = config.language(named);
  if (allowed.empty() || is_one_of(language.id, allowed)) return language;
  const Language* kin = language_for(filename, allowed, config);
  return kin != nullptr && is_one_of(kin->id, allowed) ? *kin : language;
}

}  // namespace grader::server
