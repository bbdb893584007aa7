#pragma once

#include "course/grading/assignment.hpp"
#include "course/handin/intake.hpp"

namespace grader {

struct ClassSources {
  fs::path submissions;
  std::vector<fs::path> avoid{};  ///< what may lie among them, and is no student's
  std::string only_student{};
  std::map<std::string, std::string> owners{};  ///< the student of a file, by its path
  std::map<std::string, std::size_t> chosen{};  ///< and its task
  std::optional<bool> teams{};
};

/// A class's files, sorted by student and by problem. With no tasks, all are for one problem.
struct ClassFiles {
  ClassFiles(const ClassSources& sources, const std::vector<Task>& tasks, const Config& config,
             const Catalog& catalog, const Roster& roster);
  ClassFiles(const ClassFiles&) = delete;
  ClassFiles& operator=(const ClassFiles&) = delete;

  Download download;
  Intake intake;  ///< points into the download
};

}  // namespace grader
