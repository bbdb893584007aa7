// How a search's steps share the budget.

#include "judging/explain/counterexample.hpp"

#include "judging/explain/search.hpp"

namespace grader {
namespace {

constexpr std::chrono::seconds shortest_stall(3);
constexpr std::size_t usual_sweep = 300;

class Quest {
 public:
  Quest(const SearchStart& lead, InputRunner& input_runner, Budget& budget,
        const ExplainOptions& options, std::optional<Symptom> wanted)
      : search(input_runner, std::move(wanted), options.jobs),
        lead_(lead),
        input_runner_(input_runner),
        budget_(budget),
        options_(options) {}

  CounterexampleSearch search;

  void seek_mistake() {
    begin(usual_sweep, CounterexampleSearch::small_input, 0.25);
    if (search.found().empty()) start_from_test(SIZE_MAX);
    if (!search.found().empty()) return;
    budget_.needed_step(options_.stress ? 0.9 : 0.6,
                        [&](const auto& stop) { search.roam(lead_.failed, SIZE_MAX, stop); });
  }

  /// For a mistake that no test is known to show.
  void seek_briefly() {
    budget_.step(budget_.share_spent() + 0.15, [&](const auto& stop) {
      search.sweep(usual_sweep, CounterexampleSearch::small_input, stop);
    });
    budget_.step(budget_.share_spent() + 0.05,
                 [&](const auto& stop) { search.roam(lead_.failed, 1, stop); });
  }

  void simplify() {
    constexpr int polishing_runs_a_second = 15;
    if (search.found().empty()) return;
    options_.progress(tr("shrinking the failing input"));
    // Time is kept for running it again, and once more with sanitizers.
    const double kept = std::clamp(3.0 * lead_.result.time() / budget_.total(), 0.15, 0.5);
    const double last = std::max(1 - kept, (1 + budget_.share_spent()) / 2);
    budget_.needed_step(last, [&](const auto& stop) { search.shrink(stop); });
    if (is_excess(search.wanted()->verdict)) return;
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(budget_.total()).count();
    budget_.step(std::min(last, budget_.share_spent() + 0.25), [&](const auto& stop) {
      search.polish(polishing_runs_a_second * static_cast<int>(seconds), stop);
    });
  }

  /// Returns whether what it found is as simple as can be.
  bool seek_stall() {
    constexpr std::size_t small_ones = 60;
    begin(small_ones, short_input, 0.15);
    return search.can_shrink() && budget_.step(budget_.share_spent() + 0.15,
                                               [&](const auto& stop) { search.shrink(stop); });
  }

  /// The simplest that fails again. An input that is too slow only for the search's patience is the
  /// edge of a steady rise, so the larger ones before it are left for the growth to tell of.
  std::optional<FailingInput> confirmed() {
    const bool stalls = lead_.result.verdict == Verdict::tle;
    std::optional<Duration> time = stalls ? stall_time() : Duration::max();
    if (!stalls && options_.rules.is_inferred && search.wanted() &&
        search.wanted()->verdict == Verdict::tle)
      time = std::min<Duration>(lead_.result.time_limit, shortest_stall);
    std::optional<FailingInput> failing;
    if (!time) return failing;
    budget_.needed_step(1, [&](const auto& stop) {
      for (std::size_t left = search.found().size(); left > 0; --left) {
        failing = input_runner_.confirm(search.found()[left - 1].text, *time, stop);
        const Symptom again =
            failing ? input_runner_.symptom_of(failing->data, failing->trial) : Symptom{};
        if (stalls ? !runs_on(again.verdict) : !search.wanted()->admits(again)) failing.reset();
        if (failing || stalls) return;
      }
    });
    return failing;
  }

 private:
  /// The real limit, if the budget has room for it. Otherwise a program that spins gets what is
  /// left, and one that sleeps, which may well wake in time, nothing.
  std::optional<Duration> stall_time() const {
    const Result& result = lead_.result;
    const Duration room = (budget_.total() - budget_.spent()) * 3 / 4;
    if (result.tests[*result.failed_test].time >= result.time_limit / 2) {
      if (room >= result.time_limit) return result.time_limit;
      return room >= shortest_stall ? std::optional(room) : std::nullopt;
    }
    return input_runner_.limits().wall <= room ? std::optional(result.time_limit) : std::nullopt;
  }

  void start_from_test(std::size_t most_bytes) {
    if (!lead_.data || static_cast<std::size_t>(lead_.data->input.size()) > most_bytes) return;
    budget_.step(1, [&](const auto& stop) { search.start_from(lead_.data->input.text(), stop); });
  }

  void begin(std::size_t count, std::size_t most_bytes, double share) {
    start_from_test(short_input);
    if (!search.found().empty()) return;
    budget_.step(budget_.share_spent() + share,
                 [&](const auto& stop) { search.sweep(count, most_bytes, stop); });
  }

  const SearchStart& lead_;
  InputRunner& input_runner_;
  Budget& budget_;
  const ExplainOptions& options_;
};

/// A slip of form on the failing test must not hide a wrong value or a wrong order elsewhere.
std::optional<FailingInput> graver_mistake(const SearchStart& lead, InputRunner& input_runner,
                                           Budget& budget, const ExplainOptions& options) {
  using enum Mismatch::Kind;
  for (const Mismatch::Kind kind : {value, order}) {
    if (lead.symptom.mismatch == kind) break;
    const Symptom wanted{Verdict::wa, kind};
    // The search for the first has tried the same inputs.
    if (kind != value && !input_runner.symptoms().contains(wanted)) break;
    Quest quest(lead, input_runner, budget, options, wanted);
    quest.seek_briefly();
    quest.simplify();
    if (std::optional<FailingInput> failing = quest.confirmed()) return failing;
  }
  return std::nullopt;
}

}  // namespace

Counterexample counterexample_of(const FailingInput& failing, const Problem& problem) {
  constexpr std::int64_t longest_output = 1 << 20;
  const Failure& failure = *failing.trial.failure;
  Counterexample found{failing.data.input.text(),
                       excerpt_of(failing.data.answer, longest_output),
                       excerpt_of(failure.output, longest_output),
                       failing.trial.result.verdict,
                       failing.trial.result.message,
                       failure.errors,
                       failure.interactive,
                       problem.checker.has_value()};
  if (problem.description) found.pictures = input::pictures_of(*problem.description, found.input);
  return found;
}

std::optional<FailingInput> find_counterexample(const SearchStart& lead, InputRunner& input_runner,
                                                Budget& budget, const ExplainOptions& options) {
  options.progress(tr("looking for a small failing input"));
  const Verdict verdict = lead.result.verdict;
  if (verdict == Verdict::wa) {
    if (auto failing = graver_mistake(lead, input_runner, budget, options)) return failing;
  }
  Quest quest(lead, input_runner, budget, options,
              verdict == Verdict::ac && !lead.data ? std::nullopt : std::optional(lead.symptom));
  if (is_excess(verdict)) {
    const bool is_simplest = quest.seek_stall();
    std::optional<FailingInput> failing = quest.confirmed();
    if (failing) failing->is_simplest = is_simplest;
    return failing;
  }
  quest.seek_mistake();
  quest.simplify();
  if (std::optional<FailingInput> failing = quest.confirmed()) return failing;

  const auto& other = quest.search.other_failure();
  // The failing test says more than an input that gets its verdict for another reason.
  if (!other || (lead.data && other->second.verdict == verdict)) return std::nullopt;
  Quest second(lead, input_runner, budget, options, other->second);
  budget.step(1, [&](const auto& stop) { second.search.start_from(other->first, stop); });
  second.simplify();
  return second.confirmed();
}

}  // namespace grader
