#pragma once

// Which entry of which problem's `submit` a handed-in file may be.

#include "course/handin/placing.hpp"

namespace grader {

struct FileClaim {
  /// The weakest first.
  enum class Fit {
    extension,
    doubtful,      ///< it lies in another problem's folder, or is a copy of what was handed out
    part_of_name,  ///< as `kim_stack.py` holds `stack.py`
    name,          ///< but it is not in the entry's folder
    path,
    choice,  ///< of the instructor
  };

  const HandedFile* file = nullptr;
  std::size_t problem = 0;
  std::size_t entry = 0;
  Fit fit = Fit::extension;
  std::string name{};  ///< in the program
  AttemptOrder order{};
};

bool is_file_pattern(const std::string& entry);

/// Whether its own name has the word `test`.
bool has_test_name(const std::string& path);

/// Whether it is named as one of the problem's own files, though a system may have renamed it.
bool has_reserved_name(const HandedFile& file, const Problem& problem);

/// Whether it is one of those files, apart from its line ends.
bool is_copy_of(const HandedFile& file, const NamedFiles& given, const Download& download);

/// At most one for each problem. A wanted name tells its problem. Where several problems want it,
/// or it fits only a pattern or an extension, the file's folder tells.
std::vector<FileClaim> claims_on(const HandedFile& file, const SortingRules& rules,
                                 const Placer& placer);

/// `stack.py` for `stack (2).py` or `stack_v2.py`.
std::string without_attempt(const fs::path& path);

}  // namespace grader
