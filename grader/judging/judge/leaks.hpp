#pragma once

#include "problems/testset/test_set.hpp"

namespace grader {

/// What the message of a test that leaked starts with.
Message leak_heading();
bool tells_of_leak(const Message& message);

/// Looks for lost memory in a second build and a second run of a program, whose own time and memory
/// are then as they would be without it. Safe to share between threads.
class LeakCheck {
 public:
  LeakCheck(TestSet& tests, const Program& program) : tests_(tests), recipe_(program.recipe) {}

  /// What the program leaks on that test, if its problem asks. Empty too if that run does not get
  /// to its end. Throws JudgeError if there can be no such build.
  std::optional<Message> leak_on(const TestData& data, RunLimits limits,
                                 const std::stop_token& stop);

 private:
  /// The first of those addresses that is in a file of the student's, as FILE:LINE, or "".
  std::string own_place(const Program& program, const Strings& addresses,
                        const std::stop_token& stop) const;

  TestSet& tests_;
  const Recipe& recipe_;
  Language language_;
  OncePerKey<Program> program_;
};

}  // namespace grader
