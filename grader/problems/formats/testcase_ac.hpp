#pragma once

#include "problems/formats/package.hpp"

namespace grader {

bool is_testcase_ac_folder(const fs::path& folder);

/// Throws InputError.
Problem read_testcase_ac_folder(const Package& package);

/// Whether a folder with these files can be judged: it has a reference solution, or a stored
/// answer.
bool has_testcase_ac_answers(const Strings& files);

/// A problem without its tests and programs, which is quick to read by the thousand.
struct Outline {
  Problem problem;
  std::size_t tests = 0;
};

Outline outline_testcase_ac_folder(const fs::path& folder, const Strings& files,
                                   const Encoding& encoding);

}  // namespace grader
