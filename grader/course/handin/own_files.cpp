#include "course/handin/own_files.hpp"

namespace grader {

NamedFiles files_at(const fs::path& place) {
  if (!is_folder(place)) return {{place.filename(), place}};
  NamedFiles files;
  for (const fs::path& file : files_in(place)) files[file.lexically_relative(place)] = file;
  return files;
}

NamedFiles reserved_files(const Problem& problem) {
  NamedFiles files = problem.provided;
  const auto add = [&](const NamedFiles& more) { files.insert(more.begin(), more.end()); };
  if (const auto* unit = std::get_if<UnitTestProblem>(&problem.kind)) {
    add(unit->files);
    add(unit->hidden);
  }
  if (const auto* writing = std::get_if<TestWritingProblem>(&problem.kind)) add(writing->correct);
  return files;
}

NamedFiles starter_files(const Problem& problem) {
  NamedFiles files;
  for (const fs::path& starter : problem.starters) {
    for (const auto& [name, file] : files_at(starter))
      files[file.lexically_relative(starter.parent_path())] = file;
  }
  return files;
}

}  // namespace grader
