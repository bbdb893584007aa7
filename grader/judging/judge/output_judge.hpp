#pragma once

#include "problems/testset/runs.hpp"

namespace grader {

/// Why an answer is wrong, or nothing if it is right.
using Rejection = std::optional<Message>;

struct CheckerResult {
  Rejection rejection{};
  std::optional<double> points{};    ///< in place of the test's own
  std::string remark{};              ///< the checker's words for the judges
  std::optional<Blob> next_input{};  ///< on which the program must run again
  Files feedback{};                  ///< what the checker is to find again then
  bool is_undecided = false;         ///< the rejection is only a difference, which may be allowed
};

/// Decides whether an answer is right: by comparing, or by the problem's checker or interactor. If
/// one of those crashes, hangs or breaks its protocol, that throws JudgeError. Safe to share
/// between threads.
class OutputJudge {
 public:
  explicit OutputJudge(TestSet& tests) : tests_(tests), problem_(tests.problem()) {}

  /// Equal only for problems that decide alike.
  std::string key(const std::stop_token& stop);

  /// `feedback` is that of the pass before.
  CheckerResult check(const TestData& data, const Blob& output, const std::stop_token& stop,
                      const Files& feedback = {});

  /// Runs a program with the interactor.
  RunResult converse(const Program& program, const TestData& data, const Talk& talk,
                     const std::stop_token& stop);

  /// What the interactor made of a conversation. If the program failed first, that counts instead,
  /// and this rejects nothing.
  CheckerResult ruling_on(const RunResult& conversation, const TestData& data,
                          const std::stop_token& stop);

  /// What the interactor makes of a program that prints `output` whatever it is told.
  CheckerResult replay(const TestData& data, const Blob& output, const std::stop_token& stop);

 private:
  CheckerResult check_printed(const TestData& data, const Blob& output, const std::stop_token& stop,
                              const Files& feedback);
  const Program& program_of(const Checker& checker, const std::stop_token& stop);

  /// A checker may quote what it `judged`, so signs of a crash that are in there do not count.
  Rejection decision_of(const Checker& checker, const RunResult& result,
                        const std::stop_token& stop, std::string_view judged = {});
  CheckerResult ruling_of(const Checker& checker, const RunResult& result, const TestData& data,
                          const std::stop_token& stop, std::string_view judged = {});
  CheckerResult after_interaction(const RunResult& result, const TestData& data,
                                  const std::stop_token& stop);

  TestSet& tests_;
  const Problem& problem_;
};

}  // namespace grader
