#pragma once

#include <set>

#include "authoring/test_suite.hpp"

namespace grader {

/// Finds the precompiled headers and class archives that enough of a batch would use to repay their
/// making.
class HeadStart {
 public:
  explicit HeadStart(Workshop& workshop) : workshop_(workshop) {}

  /// Of a program that is about to be compiled. Safe to call from several threads.
  void count(const Recipe& recipe);

  /// Makes those that no earlier call has begun. Likewise safe.
  void make(const Work& work);

 private:
  struct Candidate {
    const Language* language = nullptr;
    std::string sample;
  };

  Workshop& workshop_;
  std::mutex mutex_;
  std::map<std::string, Candidate> candidates_;
  std::map<Strings, int> demands_;  ///< by the keys of all that a program could use, the best first
  std::set<std::string> begun_;
};

}  // namespace grader
