// Running the largest inputs. What is said of a failure is in full_size_warning.cpp.

#include "judging/explain/full_size_check.hpp"

#include <ranges>

#include "judging/explain/counterexample.hpp"
#include "judging/judge/prepare.hpp"
#include "judging/judge/reveal.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

/// Where inputs cannot be tests, none is begun after this time. A run that is no test gets no more.
constexpr std::chrono::seconds usual_wait(3);

}  // namespace

bool FullSizeCheck::can_make_tests() const {
  return described_.has_validator() && can_compare(described_.original(), {});
}

void FullSizeCheck::add_tests(Result& result, const std::stop_token& stop) {
  if (can_make_tests()) run(result, stop);
}

void FullSizeCheck::run(Result& result, const std::stop_token& stop) {
  const Problem& problem = described_.original();
  warns_ = warns_ && problem.reveal >= Reveal::counterexample;
  const bool is_due = result.verdict == Verdict::ac && result.coverage &&
                      problem.origin.lacks_official_tests && problem.subtasks.empty() &&
                      !problem.is_interactive() && (warns_ || can_make_tests());
  if (std::exchange(has_run_, true) || !is_due) return;
  options_.progress(tr("trying the largest inputs"));
  try {
    if (described_.find(stop) != nullptr && begin(result, stop)) run_all(result, stop);
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    if (problem.reveal == Reveal::everything) described_.workshop().log().trace(error.what());
  }
  if (described_.ran_out_of_time()) {
    result.notes.push_back(
        tr("No large input was tried, since it took too long to infer the form of the input."));
  }
}

/// Returns whether there is anything to find out.
bool FullSizeCheck::begin(Result& result, const std::stop_token& stop) {
  if (!described_.knows_sizes() && (described_.is_unchecked() || !warns_)) return false;
  problem_ = *described_.find(stop);
  if (!can_compare(*problem_, {})) problem_->checker.reset();
  tests_.emplace(*problem_, described_.workshop());
  if (described_.knows_sizes()) {
    const std::optional<bool> has_full_size = tests_->has_full_size(false, stop);
    if (has_full_size) result.coverage->full_size = has_full_size;
    if (has_full_size == true) return false;
  }
  prepare_for_search(*tests_, options_.jobs, stop);
  built_ = build_as_judged(*problem_, submission_, result, described_.workshop(), stop);
  return true;
}

void FullSizeCheck::run_all(Result& result, const std::stop_token& stop) {
  constexpr std::size_t most_styles = 12;
  constexpr std::size_t most_inputs = 6;
  constexpr std::size_t least_tests = 3;
  constexpr int most_too_hard = 3;
  constexpr std::int64_t enough_bytes = 8 << 20;
  const bool decides = can_make_tests() && described_.knows_sizes();
  runner_.emplace(*tests_, built_->source, built_->program, usual_wait,
                  SearchRules{.knows_sizes = described_.knows_sizes()});
  const std::vector<input::Style> styles = large_styles(*tests_, stop);
  const Budget wait(usual_wait, &described_.workshop().sandbox(), stop);
  std::set<std::string> seen;
  std::int64_t bytes = 0;
  for (const input::Style& style : styles | std::views::take(most_styles)) {
    // Which inputs decide a verdict must not depend on the clock, or on what the cache holds.
    const bool is_enough =
        decides ? seen.size() >= least_tests && bytes >= enough_bytes : wait.share_spent() >= 1;
    if (is_enough || seen.size() == most_inputs || too_hard_ == most_too_hard) return;
    const std::optional<LargeInput> large = large_input(*tests_, style, stop);
    if (!large || !seen.insert(digest_of(large->input)).second) continue;
    bytes += large->input.size();
    run_one(*large, result, stop);
    if (result.verdict != Verdict::ac || !result.warnings.empty() || (suspicion_ && !decides))
      return;
  }
}

void FullSizeCheck::run_one(const LargeInput& large, Result& result, const std::stop_token& stop) {
  const bool compares = can_compare(*problem_, {});
  const auto answer = compares ? reference_answer(*tests_, large.input, stop) : std::nullopt;
  if (compares && !(answer && answer->is_easy)) ++too_hard_;
  if (compares && !answer) return;
  if (answer && can_make_tests() && described_.knows_sizes()) {
    run_as_test(large, *answer, result, stop);
    return;
  }
  if (!warns_ || suspicion_) return;
  const TestData data =
      answer ? TestData{large.input, answer->output} : runner_->data_for(large.input, stop);
  Trial trial = runner_->run_briefly(data, stop);
  if (!trial.failure) {
    ++survived_;
  } else if (!runner_->is_hidden(large.input.text(), stop)) {
    suspicion_ = {large.test, {data, std::move(trial)}};
  }
}

/// A file's name does not tell whether it is written for Python or for PyPy. So too much time or
/// memory counts only if PyPy fails too.
std::optional<Message> FullSizeCheck::doubt_of_python(Verdict verdict, const TestData& data,
                                                      Result result, const std::stop_token& stop) {
  if (result.language != "python" || !submission_.language_guessed) return std::nullopt;
  result.language = "pypy";
  Workshop& workshop = described_.workshop();
  try {
    const BuiltSubmission built = build_as_judged(*problem_, submission_, result, workshop, stop);
    TestRunner runner(*tests_, built.program, problem_->limits(workshop.config()));
    if (runner.run("", data, stop).failure) return std::nullopt;
    return tr(
        "{} on a large input with Python, but not with PyPy. Submit it as PyPy, and judge it "
        "with --language pypy.",
        name_of(verdict));
  } catch (const Error&) {
    return tr(
        "{} on a large input with Python. It may pass with PyPy, which is missing here or too old "
        "for this source. Install PyPy to find out, or pass --language python to make this the "
        "verdict.",
        name_of(verdict));
  }
}

/// How long the reference takes differs between machines, so it decides only whether the program's
/// own time or memory may be held against it.
void FullSizeCheck::run_as_test(const LargeInput& large, const ReferenceAnswer& answer,
                                Result& result, const std::stop_token& stop) {
  const TestData data{large.input, answer.output};
  const Limits limits = problem_->limits(described_.workshop().config());
  Trial trial = TestRunner(*tests_, built_->program, limits).run(large.test.name, data, stop);
  const Verdict verdict = trial.result.verdict;
  if (trial.failure && !is_excess(verdict) && is_disputed(*tests_, data, stop)) return;
  if (is_excess(verdict) && !answer.is_easy) {
    if (warns_ && !suspicion_ && !trial.result.borderline &&
        !runner_->is_hidden(large.input.text(), stop))
      suspicion_ = {large.test, {data, std::move(trial)}, true};
  } else if (const auto doubt =
                 is_excess(verdict) ? doubt_of_python(verdict, data, result, stop) : std::nullopt) {
    result.warnings.push_back({*doubt});
  } else {
    add_test(large, std::move(trial), result, stop);
  }
}

void FullSizeCheck::add_test(const LargeInput& large, Trial trial, Result& result,
                             const std::stop_token& stop) {
  const std::size_t position = result.tests.size();
  described_.find(stop)->tests.emplace_back(large.test).own_rules = problem_->usual_rules;
  conceal(trial.result, large.test, position, problem_->reveal);
  result.tests.push_back(trial.result);
  if (!trial.failure) {
    const std::optional<bool> before = result.coverage->full_size;
    result.coverage = {static_cast<int>(position + 1), false, large.is_full ? true : before};
    return;
  }
  result.verdict = trial.result.verdict;
  result.failed_test = position;
  result.coverage.reset();
  if (is_revealed(large.test, problem_->reveal)) result.failure = std::move(trial.failure);
  result.notes.push_back(
      tr("The problem's own tests are small, so the grader made {}. The problem's validator "
         "accepts it, and its reference solution answers it within the limits.",
         trial.result.name));
}

void FullSizeCheck::add_warnings(Result& result, const std::stop_token& stop) {
  constexpr std::chrono::minutes longest_wait(1);
  run(result, stop);
  if (result.verdict != Verdict::ac) return;
  if (suspicion_) {
    Budget(longest_wait, &described_.workshop().sandbox(), stop).step(1, [&](const auto& own) {
      if (auto warning = warning_for(result, own)) result.warnings.push_back(std::move(*warning));
    });
  } else if (survived_ > 0 && described_.knows_sizes() && !can_compare(*problem_, {})) {
    result.notes.push_back(tr("It also ended in time on {}, whose answers nothing could check.",
                              counted(survived_, "large generated input")));
  }
}

}  // namespace grader
