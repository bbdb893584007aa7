#include "explain/explain.hpp"

#include <future>

#include "base/deadline.hpp"
#include "explain/autopsy.hpp"
#include "explain/growth.hpp"
#include "explain/near_miss.hpp"
#include "explain/search.hpp"
#include "explain/stall.hpp"
#include "judge/reveal.hpp"

namespace grader {
namespace {

using std::chrono::milliseconds;
using Step = std::function<void(const std::stop_token&)>;

constexpr std::int64_t longest_output = 1 << 20;

/// A program that hangs on an input of this size is not merely slow.
constexpr std::size_t short_input = 200;
constexpr std::size_t tiny_input = 48;
constexpr milliseconds longest_stall(3000);

bool is_excess(std::optional<Verdict> verdict) {
  return verdict == Verdict::tle || verdict == Verdict::mle;
}

bool has_small_numbers(const std::string& input) {
  const Strings words = split_words(replace_all(input, ",", " "));
  return std::all_of(words.begin(), words.end(), [](const std::string& word) {
    return std::count_if(word.begin(), word.end(), is_digit) <= 2;
  });
}

/// How long a run of the search may take: a few times what the tests took, and little where it is
/// a hang that is sought.
Duration patience_for(const Result& result, const ExplainOptions& options) {
  if (result.verdict == Verdict::tle) return result.time_limit / 10;
  if (result.verdict == Verdict::ac && options.stress) return result.time_limit;
  Duration longest{};
  for (const TestResult& test : result.tests) {
    if (test.verdict != Verdict::tle) longest = std::max(longest, test.time);
  }
  return 3 * longest + milliseconds(500);
}

class Explainer {
 public:
  Explainer(TestSet& tests, const Submission& submission, const Program& program,
            const Result& result, const ExplainOptions& options, std::stop_token stop)
      : tests_(tests),
        problem_(tests.problem()),
        submission_(submission),
        program_(program),
        result_(result),
        options_(options),
        stop_(std::move(stop)),
        prober_(tests, program, patience_for(result, options)),
        autopsy_(tests, submission, *program.recipe.language) {
    for (const Test& test : problem_.tests) {
      if (result.failed_test && test.name == result.tests[*result.failed_test].name)
        failed_ = &test;
    }
  }

  Explanation explain() {
    const bool shown = failed_ != nullptr && is_revealed(*failed_, problem_.reveal);
    const bool searches =
        problem_.reveal >= Reveal::counterexample && (problem_.reference || problem_.interactor);
    std::stop_source building;
    const std::stop_callback with_caller(stop_, [&] { building.request_stop(); });
    // Compiling with sanitizers takes about as long as the search, so the two go on together.
    const bool sanitizes = !program_.recipe.language->sanitize.empty() && (shown || searches);
    std::future<bool> built = std::async(
        is_excess(result_.verdict) || failed_ == nullptr || !sanitizes ? std::launch::deferred
                                                                       : std::launch::async,
        [&] {
          bool works = false;
          attempt(1, building.get_token(),
                  [&](const auto& stop) { works = sanitizes && autopsy_.build(stop); });
          return works;
        });
    if (shown) step(1, [&](const auto& stop) { test_data_ = tests_.load(*failed_, stop); });
    if (searches) find_counterexample();
    if (is_excess(result_.verdict) && !stall_explained_) explain_excess();
    if (failing_ || (test_data_ && !is_excess(result_.verdict))) {
      find_crash(built);
      find_near_miss();
    }
    building.request_stop();
    return finished(searches);
  }

 private:
  Clock::time_point time_at(double share) const {
    return start_ + std::chrono::round<Duration>(options_.budget * share);
  }

  /// Runs a step until that share of the budget has passed. Returns whether it ended by itself.
  bool attempt(double share, const std::stop_token& stop, const Step& task) const {
    try {
      return Clock::now() < time_at(share) && until(time_at(share), stop, task);
    } catch (const Error& error) {
      if (problem_.reveal == Reveal::everything) tests_.workshop().log().trace(error.what());
      return true;
    } catch (const Cancelled&) {
      return false;
    }
  }

  bool step(double share, const Step& task) const {
    const bool ended = attempt(share, stop_, task);
    if (stop_.stop_requested()) throw Cancelled();
    return ended;
  }

  /// A step without which the explanation is less than it could be.
  void needed_step(double share, const Step& task) { explanation_.complete &= step(share, task); }

  double share_used() const { return 1.0 * (Clock::now() - start_) / options_.budget; }

  void start_from_test(Search& search, std::size_t most_bytes) const {
    if (!test_data_ || static_cast<std::size_t>(test_data_->input.size()) > most_bytes) return;
    step(1, [&](const auto& stop) { search.start_from(test_data_->input.text(), stop); });
  }

  void search_for_mistake(Search& search) {
    constexpr std::size_t small_ones = 300;
    constexpr int polishing_runs_a_second = 50;
    start_from_test(search, short_input);
    if (search.found().empty()) {
      step(0.25, [&](const auto& stop) { search.sweep(small_ones, Search::small_input, stop); });
    }
    if (search.found().empty()) start_from_test(search, SIZE_MAX);
    if (search.found().empty()) {
      needed_step(options_.stress ? 0.9 : 0.6,
                  [&](const auto& stop) { search.roam(failed_, stop); });
    }
    if (search.found().empty()) return;
    options_.progress(tr("shrinking the failing input", "틀리는 입력을 줄이는 중"));
    const double last = std::max(0.8, (1 + share_used()) / 2);
    needed_step(last, [&](const auto& stop) { search.shrink(stop); });
    if (is_excess(search.wanted())) return;
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(options_.budget).count();
    step(std::min(last, share_used() + 0.25), [&](const auto& stop) {
      search.polish(polishing_runs_a_second * static_cast<int>(seconds), stop);
    });
  }

  void search_for_stall(Search& search) {
    constexpr std::size_t small_ones = 60;
    start_from_test(search, short_input);
    if (search.found().empty()) {
      step(0.15, [&](const auto& stop) { search.sweep(small_ones, short_input, stop); });
    }
    shrunk_fully_ = step(share_used() + 0.15, [&](const auto& stop) { search.shrink(stop); });
  }

  /// The simplest that fails again. An input that is only too slow for the search's patience is the
  /// edge of a steady rise, and the larger ones before it are for `growth` to tell of.
  void confirm(const Search& search) {
    const bool stalls = result_.verdict == Verdict::tle;
    needed_step(1, [&](const auto& stop) {
      for (auto found = search.found().rbegin(); found != search.found().rend(); ++found) {
        failing_ = prober_.confirm(found->text, stalls ? longest_stall : Duration::max(), stop);
        if (failing_ && failing_->trial.result.verdict != search.wanted()) failing_.reset();
        if (failing_ || stalls) return;
      }
    });
  }

  void find_counterexample() {
    options_.progress(tr("looking for a small failing input", "틀리는 작은 입력을 찾는 중"));
    const bool accepted = result_.verdict == Verdict::ac;
    Search search(prober_, accepted ? std::nullopt : std::optional(result_.verdict), options_.jobs);
    if (is_excess(result_.verdict)) {
      search_for_stall(search);
    } else {
      search_for_mistake(search);
    }
    confirm(search);
    if (!failing_ && search.other_failure() && !is_excess(result_.verdict)) {
      Search second(prober_, prober_.glance(*search.other_failure(), stop_), options_.jobs);
      step(0.9, [&](const auto& stop) {
        second.start_from(*search.other_failure(), stop);
        second.shrink(stop);
      });
      confirm(second);
    }
    if (failing_ && is_excess(failing_->trial.result.verdict)) explain_stall();
  }

  void explain_stall() {
    const std::string input = failing_->data.input.text();
    if (input.size() > short_input) return;
    const bool tiny = input.size() <= tiny_input && (shrunk_fully_ || has_small_numbers(input));
    needed_step(1, [&](const auto& stop) {
      const std::optional<Message> cause = cause_of_stall(*failing_, tiny, program_, prober_, stop);
      if (cause) explanation_.notes.push_back(*cause);
      stall_explained_ = cause.has_value();
    });
  }

  void explain_excess() {
    if (failed_ == nullptr || problem_.reveal < Reveal::counterexample) return;
    options_.progress(tr("measuring at rising sizes", "크기를 키워 가며 측정하는 중"));
    needed_step(1, [&](const auto& stop) {
      explanation_.growth =
          measure_growth(tests_, program_, *failed_, result_.verdict == Verdict::mle, stop);
    });
  }

  void find_crash(std::future<bool>& built) {
    const Failure& failure = failing_ ? *failing_->trial.failure : *result_.failure;
    if (program_.recipe.language->sanitize.empty()) {
      if (failure.outcome != Outcome::finished)
        explanation_.crash = exception_in(failure.errors, submission_);
      return;
    }
    options_.progress(tr("running with sanitizers", "새니타이저로 실행하는 중"));
    if (!built.get()) {
      explanation_.complete &= share_used() < 1;
      return;
    }
    const Duration time = failure.outcome == Outcome::cpu ? milliseconds(700) : options_.budget / 2;
    needed_step(1, [&](const auto& stop) {
      explanation_.crash =
          autopsy_.examine(failing_ ? failing_->data : *test_data_, failure.outcome, time, stop);
    });
  }

  void find_near_miss() {
    const Failure& failure = failing_ ? *failing_->trial.failure : *result_.failure;
    const Blob& answer = failing_ ? failing_->data.answer : test_data_->answer;
    if (failure.outcome != Outcome::finished || failure.interactive ||
        std::max(answer.size(), failure.output.size()) > longest_output) {
      return;
    }
    const auto note =
        near_miss(answer.text(), failure.output.text(), problem_.signature.has_value());
    if (note) explanation_.notes.push_back(*note);
  }

  Explanation finished(bool searched) {
    if (failing_) {
      const auto& [data, trial] = *failing_;
      Counterexample found{data.input.text(),
                           excerpt_of(data.answer, longest_output),
                           excerpt_of(trial.failure->output, longest_output),
                           trial.result.verdict,
                           trial.result.message,
                           trial.failure->errors,
                           trial.failure->interactive};
      if (problem_.description)
        found.pictures = input::pictures_of(*problem_.description, found.input);
      explanation_.counterexample = std::move(found);
    } else if (searched && prober_.runs() > 0 && !is_excess(result_.verdict)) {
      explanation_.notes.push_back(
          tr("The search tried {} inputs, and found none to show on which the program fails.",
             "입력 {}개를 시도했지만, 보여 줄 수 있는 틀리는 입력은 찾지 못했습니다.",
             prober_.runs()));
    }
    explanation_.inputs_tried = prober_.runs();
    explanation_.time = std::chrono::duration_cast<Duration>(Clock::now() - start_);
    explanation_.budget = options_.budget;
    return explanation_;
  }

  const Clock::time_point start_ = Clock::now();
  TestSet& tests_;
  const Problem& problem_;
  const Submission& submission_;
  const Program& program_;
  const Result& result_;
  const ExplainOptions& options_;
  std::stop_token stop_;
  Prober prober_;
  Autopsy autopsy_;
  const Test* failed_ = nullptr;
  std::optional<TestData> test_data_;  ///< of that test, if it is revealed
  std::optional<Failing> failing_;
  bool shrunk_fully_ = false;
  bool stall_explained_ = false;
  Explanation explanation_;
};

}  // namespace

std::optional<Explanation> explain(const Problem& problem, const Submission& submission,
                                   const Result& result, const ExplainOptions& options,
                                   Workshop& workshop, const std::stop_token& stop) {
  const bool due = result.failed_test || (options.stress && result.verdict == Verdict::ac);
  if (!due || problem.reveal == Reveal::verdict) return std::nullopt;
  try {
    Submission built_as = submission;
    built_as.language = &workshop.config().language(result.language);
    const Build build = workshop.build(workshop.plan(built_as, problem.signature, stop), stop);
    if (!build.program) return std::nullopt;
    TestSet tests(problem, workshop);
    return Explainer(tests, built_as, *build.program, result, options, stop).explain();
  } catch (const Error& error) {
    workshop.log().trace(error.what());
    return std::nullopt;
  }
}

}  // namespace grader
