#pragma once

#include "testset/toolbox.hpp"

namespace grader {

struct TestData {
  Blob input;  ///< sealed
  Blob answer;
};

/// Makes a problem's tests as they are asked for, from its description or by running its programs
/// in the sandbox, and keeps them in the cache. Safe to share between threads.
///
/// A failure of one of the problem's programs throws JudgeError, and a bad file InputError.
class TestSet {
 public:
  TestSet(const Problem& problem, Workshop& workshop)
      : problem_(problem), workshop_(workshop), tools_(workshop) {}

  const Problem& problem() const { return problem_; }
  Workshop& workshop() { return workshop_; }
  Toolbox& tools() { return tools_; }

  TestData load(const Test& test, const std::stop_token& stop);
  Blob input_of(const Test& test, const std::stop_token& stop);

  /// From now on the problem's tests stay loaded, as far as that much memory holds them.
  void keep_loaded(Bytes room);

  /// As `load`, but the cache is neither read nor filled.
  Blob fresh_input(const Test& test, const std::stop_token& stop);
  Blob fresh_answer(const std::string& name, const Blob& input, const std::stop_token& stop);

  /// Made anew, and accepted by the validator program.
  Blob described_input(const input::Description& description, const input::Style& style,
                       const std::stop_token& stop);

  /// Equal for equal inputs that a generator or a description makes.
  std::string input_key(const Test& test, const std::stop_token& stop);

  /// Why the problem's validator program, if it has one, refuses this input.
  std::optional<Message> objection(const Blob& input, const std::stop_token& stop);

  /// Why the description, or else that program, refuses it.
  std::optional<Message> fault_in(const Blob& input, const std::stop_token& stop);

  /// What the problem allows a submission in that language.
  RunLimits submission_limits(const Language& language) const;

 private:
  Blob answer_of(const Test& test, const Blob& input, const std::stop_token& stop);
  Blob output_of(const Recipe& recipe, const Strings& arguments, const Blob& input,
                 const std::string& name, const std::stop_token& stop);
  RunLimits limits_for(const Recipe& recipe) const;

  const Problem& problem_;
  Workshop& workshop_;
  Toolbox tools_;
  std::mutex mutex_;
  Bytes room_;
  std::map<const Test*, TestData> loaded_;
};

}  // namespace grader
