#pragma once

#include "languages/workshop.hpp"
#include "support/base/record_names.hpp"

namespace grader {

struct LanguageCheck {
  enum class Status { works, missing, broken };

  std::string id;
  std::string name;
  Status status = Status::missing;
  std::string program;
  std::string version;
  Message problem;  ///< what is wrong, and how to fix it
};

inline NameTable<LanguageCheck::Status> name_table(LanguageCheck::Status) {
  using enum LanguageCheck::Status;
  return {{works, "works"}, {missing, "missing"}, {broken, "broken"}};
}

/// Runs the language's `check` program or, for a function problem, a small function through its
/// driver, so that a fault of the installation or the driver is not held against a submission. With
/// `recompile` the cache cannot answer for the compiler. `memory` is the limit under which the
/// submission failed, since a large one can be the cause. Throws JudgeError.
void require_working_language(const Language& language, bool as_function, bool recompile,
                              Workshop& workshop, const std::stop_token& stop, Bytes memory = {});

/// Finds the language's toolchain, then builds and runs its `check` program in the sandbox.
LanguageCheck check_language(const Language& language, Workshop& workshop,
                             const std::stop_token& stop);

}  // namespace grader
