#pragma once

#include "problems/testset/toolbox.hpp"

namespace grader {

struct TestData {
  Blob input;  ///< sealed
  Blob answer;
  const TestRules* rules = nullptr;  ///< null for a new input
  bool lost_returns =
      false;  ///< the answer's file has CRLF line ends, and they would have mattered
};

/// Whether the text is valid, and comes near the bounds of the description.
bool is_full_size(const input::Description& description, const std::string& text);

/// Makes a problem's tests as they are asked for, from its description or by running its programs
/// in the sandbox, and keeps them in the cache. Safe to share between threads.
///
/// A failure of one of the problem's programs throws JudgeError, and a bad file InputError.
class TestSet {
 public:
  TestSet(const Problem& problem, Workshop& workshop)
      : problem_(problem), workshop_(workshop), tools_(workshop) {
    if (!problem.tests.empty()) usual_rules_ = problem.tests.back().rules();
    if (problem.usual_rules) usual_rules_ = *problem.usual_rules;
  }

  const Problem& problem() const { return problem_; }
  Workshop& workshop() { return workshop_; }
  Toolbox& tools() { return tools_; }

  /// New inputs are from now on under that test's rules, and not the problem's usual ones or
  /// the last test's. Call it first.
  void follow(const Test& test) { usual_rules_ = test.rules(); }
  const TestRules& rules_or_usual(const TestRules* rules) const {
    return rules != nullptr ? *rules : usual_rules_;
  }

  TestData load(const Test& test, const std::stop_token& stop);
  Blob input_of(const Test& test, const std::stop_token& stop);

  /// From now on the problem's tests stay loaded, as far as that much memory holds them.
  void keep_loaded(Bytes room);
  bool is_loaded(const Test& test);

  /// As `load`, but the cache is neither read nor filled.
  Blob fresh_input(const Test& test, const std::stop_token& stop);
  Blob fresh_answer(const std::string& name, const Blob& input, const std::stop_token& stop,
                    const TestRules* rules = nullptr);

  /// Whether one of the samples, or of all the tests, comes near the bounds of the description.
  /// Empty if there is none, or a test that does not fit it leaves that open.
  std::optional<bool> has_full_size(bool samples_only, const std::stop_token& stop);

  /// Made anew, and accepted by the validator program.
  Blob described_input(const input::Description& description, const input::Style& style,
                       const std::stop_token& stop);

  /// Equal for equal inputs that a generator or a description makes.
  std::string input_key(const Test& test, const std::stop_token& stop);

  /// Why one of the problem's validator programs refuses this input.
  std::optional<Message> objection(const Blob& input, const std::stop_token& stop,
                                   const TestRules* rules = nullptr);

  /// Equal only for validators that decide alike.
  std::string validator_key(const TestRules& rules, const std::stop_token& stop);

  /// Why the description, or else one of those, refuses it.
  std::optional<Message> fault_in(const Blob& input, const std::stop_token& stop);

  /// With what the problem includes in submissions. The problem must have one.
  const Recipe& reference(const std::stop_token& stop);

  /// What `make` returns, which is made once and kept in the cache.
  Blob remembered(const std::string& key, const std::function<Blob()>& make) {
    return written_.get(key, [&] { return workshop_.cache().find_or_make(key, make); });
  }

  /// What the problem allows a submission in that language.
  RunLimits submission_limits(const Language& language) const;

 private:
  /// Null if a warning would give away the name of a hidden test.
  const Log* log_for(const Test& test) const;

  Blob answer_of(const Test& test, const Blob& input, const std::stop_token& stop);
  Blob made_answer(const Test& test, const Blob& input, const std::stop_token& stop);
  Blob answer_with_files(const Test& test, const Blob& input, const std::stop_token& stop);
  Blob output_of(const Program& program, const RunResult& result, const std::string& name) const;
  Blob generator_output(const GeneratedInput& command, const std::string& name,
                        const std::stop_token& stop);
  std::optional<Message> objection_of(const Validator& validator, const Blob& input,
                                      const TestRules& rules, const std::stop_token& stop);
  bool has_made_answers() const;
  bool compares_line_ends(const Test& test) const;
  RunLimits limits_for(const Recipe& recipe) const;

  const Problem& problem_;
  Workshop& workshop_;
  Toolbox tools_;
  TestRules usual_rules_;
  OncePerKey<Recipe> reference_;
  OncePerKey<std::optional<bool>> full_size_;
  OncePerKey<Blob> written_;  ///< also the files of generators that write several tests at once
  std::mutex mutex_;
  Bytes room_;
  std::map<const Test*, TestData> loaded_;
};

}  // namespace grader
