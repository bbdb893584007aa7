#pragma once

// The parts of `verify`. Each may throw Error for a fault of the problem.

#include <mutex>
#include <set>

#include "authoring/test_suite.hpp"
#include "authoring/verification.hpp"
#include "support/base/deadline.hpp"

namespace grader {

/// Passed with `good` if there are no `faults`, and otherwise failed with `bad`.
Check check_from(const std::string& id, std::vector<Message> faults, const Message& good,
                 const Message& bad);

/// Validates inputs, and notes the bounds that they reach. Safe to share between threads.
class InputAudit {
 public:
  explicit InputAudit(TestSet& tests) : tests_(tests) {}

  std::optional<Message> inspect(const Test& test, const Blob& input, const std::stop_token& stop);

  Check validity(const TestSuite& suite) const;
  Check bounds(const Work& work) const;

 private:
  TestSet& tests_;
  std::mutex mutex_;
  std::set<input::Bound> reached_;
};

/// A bank whose tests could all be made and are all valid. Otherwise it throws InputError.
class ValidBank : public TestSuite {
 public:
  ValidBank(TestSet& tests, const Work& work);
};

/// `made` is when the tests were made: a generator seeded by the clock needs it to have moved on.
Check check_generators(TestSuite& suite, Clock::time_point made, const Work& work);

Check check_brute_force(TestSuite& suite, const Work& work);
Check check_sanitizers(TestSuite& suite, const Work& work);
Check check_checker(TestSuite& suite, const Work& work);
Check check_self_tests(TestSuite& suite, const Work& work);

/// Runs the reference, and then each submission. Adds their rows, their checks and advice on time.
void check_solutions(TestSuite& suite, const Work& work, Verification& report);

}  // namespace grader
