#include "server/course/handout.hpp"

#include "judging/judge/unit_list.hpp"
#include "problems/model/handed_in.hpp"

namespace grader::server {
namespace {

std::set<fs::path> secret_files(const Problem& problem, Reveal level) {
  std::set<fs::path> paths;
  const auto add = [&](const NamedFiles& files) {
    for (const auto& [name, path] : files) paths.insert(path);
  };
  if (const auto* unit = std::get_if<UnitTestProblem>(&problem.kind)) {
    add(unit->hidden);
    if (!shows_unit_tests(problem, level)) add(unit->files);
  }
  if (const auto* writing = std::get_if<TestWritingProblem>(&problem.kind)) {
    add(writing->correct);
    for (const auto& [name, files] : writing->faulty) add(files);
  }
  return paths;
}

}  // namespace

Reveal feedback_for(const User& user, const std::string& problem, const CourseContent& content,
                    Moment time) {
  const CourseAssignment* own = content.destination(problem, user, time, std::nullopt);
  return content.rules_for(problem, own != nullptr ? std::optional(own->id()) : std::nullopt, time)
      .feedback;
}

bool shows_unit_tests(const Problem& problem, Reveal level) {
  const auto* unit = std::get_if<UnitTestProblem>(&problem.kind);
  return unit != nullptr && unit->has_open_tests() && shows_group(*unit, false, level);
}

NamedFiles readable_files(const Problem& problem, Reveal level) {
  NamedFiles files = problem.provided;
  if (const auto* unit = std::get_if<UnitTestProblem>(&problem.kind))
    files.insert(unit->files.begin(), unit->files.end());
  // A provided folder may hold them too.
  const std::set<fs::path> secret = secret_files(problem, level);
  std::erase_if(files, [&](const auto& file) { return secret.contains(file.second); });
  return files;
}

NamedFiles starter_files(const Problem& problem) {
  if (problem.submit.empty()) return {};
  NamedFiles found;
  Strings names;
  for (const fs::path& entry : problem.starters) {
    for (const fs::path& file : is_folder(entry) ? files_in(entry) : std::vector{entry})
      found[names.emplace_back(file.lexically_relative(entry.parent_path()))] = file;
  }
  NamedFiles files;
  for (const auto& [name, place] : match_files(names, problem).places) files[place] = found[name];
  return files;
}

}  // namespace grader::server
