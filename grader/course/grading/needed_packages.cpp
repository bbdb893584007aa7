#include "course/grading/needed_packages.hpp"

#include "course/handin/own_files.hpp"
#include "problems/model/handed_in.hpp"

namespace grader {
namespace {

/// Where a student writes the tests, they may import anything that the judge offers.
Strings junit_packages(const Problem& problem) {
  std::string text;
  for (const auto& [name, file] : reserved_files(problem)) {
    if (name.ends_with(".java")) text += open_file(file).text();
  }
  Strings packages{"junit5"};
  const std::map<std::string, Strings> signs{
      {"junit4", {"org.junit.Test", "org.junit.Assert.", "org.junit.Assert;", "org.junit.*"}},
      {"libassertj-core-java", {"org.assertj."}},
      {"libhamcrest-java", {"org.hamcrest."}}};
  for (const auto& [package, imports] : signs) {
    if (std::holds_alternative<TestWritingProblem>(problem.kind) || contains_any(text, imports))
      packages.push_back(package);
  }
  return packages;
}

Strings framework_packages(const Problem& problem) {
  if (problem.framework() == nullptr) return {};
  const Framework framework = problem.framework()->framework;
  if (framework == Framework::pytest) return {"python3-pytest"};
  if (framework == Framework::junit) return junit_packages(problem);
  if (framework == Framework::catch2) return {"libcatch2-dev|catch2"};
  return {"libgtest-dev", "libgmock-dev"};
}

/// By Debian's rules for names, and their best-known exceptions. Empty if it comes with the system.
std::string library_package(const std::string& library, const Language& language) {
  const std::string name = replace_all(lower_case(library), "_", "-");
  if (written_in("a.py", language)) return "python3-" + (name == "cv2" ? "opencv" : name);
  if (written_in("a.java", language)) return fmt::format("lib{0}-java|libgoogle-{0}-java", name);
  if (is_one_of(name, {"m", "pthread", "dl", "rt"})) return "";
  return name == "z" ? "zlib1g-dev" : fmt::format("lib{}-dev", name);
}

}  // namespace

Strings needed_packages(const Task& task) {
  const Problem& problem = task.problem;
  const Language* own = problem.submit.empty() ? nullptr : language_for(problem, task.config);
  Strings needs;
  for (const Language& language : task.config.languages) {
    const std::string& package = task.config.toolchains.at(language.toolchain).package;
    const bool is_allowed = task.languages.empty() ? own == nullptr || own == &language
                                                   : is_one_of(language.id, task.languages);
    if (is_allowed && !package.empty()) needs.push_back("/" + language.command + "|" + package);
  }
  std::ranges::copy(framework_packages(problem), std::back_inserter(needs));
  if (problem.make) needs.emplace_back("/make|make");
  // A problem that takes any language has the libraries of its reference's.
  if (own == nullptr) own = language_for(problem, task.config);
  if (own == nullptr && problem.reference) own = language_of(*problem.reference, task.config);
  for (const std::string& library : own == nullptr ? Strings{} : problem.libraries)
    needs.push_back(library_package(library, *own));
  std::erase(needs, "");
  return needs;
}

}  // namespace grader
