#pragma once

#include <atomic>

#include "authoring/work.hpp"
#include "judging/judge/test_runner.hpp"

namespace grader {

/// A problem's tests, and the results that programs have had on them. Results are kept in the cache
/// by content, so only what has changed is run again. Safe to share between threads.
class TestSuite {
 public:
  struct Entry {
    const Test* test = nullptr;
    std::string digest;  ///< of its input, its answer and its rules
    std::int64_t size = 0;
    std::optional<Message> fault;  ///< why it could not be made
  };

  /// Makes every test, and shows `inspect` each input, before any answer is made from it. That
  /// returns a fault, or nothing.
  using Inspect =
      std::function<std::optional<Message>(const Test&, const Blob&, const std::stop_token&)>;
  TestSuite(TestSet& tests, const Work& work, const Inspect& inspect = {});

  TestSet& tests() const { return tests_; }
  const Problem& problem() const { return tests_.problem(); }
  Workshop& workshop() const { return tests_.workshop(); }
  Limits limits() const { return problem().limits(workshop().config()); }
  const std::vector<Entry>& entries() const { return entries_; }

  /// Positions in `entries`, of the smallest input first.
  std::vector<std::size_t> smallest_first() const;

  /// The result of the runner's program on one test.
  TestResult result(TestRunner& runner, const Program& program, std::size_t entry,
                    const std::stop_token& stop);

  /// The text that `make` gives, remembered under these keys and the way that the problem judges.
  /// If `make` gives nothing, nothing is remembered.
  std::optional<std::string> remembered(const Strings& keys,
                                        const std::function<std::optional<std::string>()>& make);

  /// A digest of all the tests.
  const std::string& digest() const { return digest_; }

  int done() const { return done_; }
  int reused() const { return reused_; }

 private:
  TestSet& tests_;
  std::string output_judge_key_;
  std::vector<Entry> entries_;
  std::string digest_;
  std::atomic<int> done_ = 0;
  std::atomic<int> reused_ = 0;
};

}  // namespace grader
