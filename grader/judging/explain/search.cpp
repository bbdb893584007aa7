#include "judging/explain/search.hpp"

#include "judging/judge/schedule.hpp"
#include "problems/input/generation/generate.hpp"

namespace grader {
namespace {

using input::Intricacy;
using input::Pass;

/// Shrinking a large input ends after so many runs that together gain less than a thirtieth.
constexpr int fruitless_runs = 120;

constexpr std::size_t most_kept = 16;

}  // namespace

CounterexampleSearch::CounterexampleSearch(InputRunner& input_runner, std::optional<Symptom> wanted,
                                           int jobs)
    : input_runner_(input_runner),
      description_(input_runner.tests().problem().description.get()),
      fresh_(input_runner.tests()),
      jobs_(jobs),
      wanted_(std::move(wanted)) {}

bool CounterexampleSearch::fails(const std::string& input, const std::stop_token& stop) {
  const Symptom seen = input_runner_.glance(input, stop);
  if (seen.verdict == Verdict::ac || seen.verdict == Verdict::skipped) return false;
  const std::lock_guard lock(mutex_);
  if (!wanted_ || wanted_->admits(seen)) {
    wanted_ = seen;
    return true;
  }
  const auto is_near = [&](const Symptom& other) { return other.verdict == wanted_->verdict; };
  if (seen.verdict != Verdict::tle && input.size() <= small_input &&
      (!other_failure_ || (is_near(seen) && !is_near(other_failure_->second)))) {
    other_failure_ = {input, seen};
  }
  return false;
}

std::optional<CounterexampleSearch::Hit> CounterexampleSearch::first_failing_small(
    std::size_t first, std::size_t last, const Draw& draw, const Intricacy* bound,
    const std::stop_token& stop) {
  constexpr std::size_t size = 100;
  while (first < last && input_runner_.batches() != nullptr) {
    std::vector<std::optional<std::string>> texts;
    Strings due;
    while (due.size() < size && first + texts.size() < last) {
      const auto candidate = candidate_of(draw(first + texts.size(), stop), bound);
      texts.push_back(candidate ? std::optional(candidate->text) : std::nullopt);
      const auto& admits = input_runner_.rules().admits;
      if (candidate && (!admits || admits(candidate->text))) due.push_back(candidate->text);
    }
    input_runner_.batches()->run_ahead(std::move(due), stop);
    const Draw again = [&](std::size_t i, const std::stop_token& /*stop*/) {
      return texts[i - first];
    };
    if (auto hit = first_failing(first, first + texts.size(), again, bound, stop)) return hit;
    first += texts.size();
  }
  return first_failing(first, last, draw, bound, stop);
}

std::optional<Intricacy> CounterexampleSearch::candidate_of(std::optional<std::string> text,
                                                            const Intricacy* bound) const {
  if (!text || (bound != nullptr && text->size() > bound->bytes)) return std::nullopt;
  std::optional<Intricacy> candidate = input::intricacy_of(description_, std::move(*text));
  return candidate && (bound == nullptr || *candidate < *bound) ? candidate : std::nullopt;
}

std::optional<CounterexampleSearch::Hit> CounterexampleSearch::first_failing(
    std::size_t first, std::size_t last, const Draw& draw, const Intricacy* bound,
    const std::stop_token& stop) {
  std::optional<Hit> hit;
  const auto try_one = [&](std::size_t i, const std::stop_token& own_stop) {
    std::optional<Intricacy> candidate = candidate_of(draw(first + i, own_stop), bound);
    if (!candidate || !fails(candidate->text, own_stop)) return true;
    const std::lock_guard lock(mutex_);
    if (!hit || first + i < hit->index) hit = Hit{first + i, std::move(*candidate)};
    return false;
  };
  try {
    run_in_order(last - first, jobs_, stop, try_one);
  } catch (const Cancelled&) {
    if (hit) record(hit->input);
    throw;
  }
  if (hit) record(hit->input);
  return hit;
}

void CounterexampleSearch::record(const Intricacy& failing) {
  if (!found_.empty() && !(failing < found_.back())) return;
  // The first stays, in case a program that fails only now and then has misled the search.
  if (found_.size() == most_kept) found_.erase(found_.begin() + 1);
  found_.push_back(failing);
}

void CounterexampleSearch::start_from(const std::string& input, const std::stop_token& stop) {
  const std::optional<Intricacy> start = input::intricacy_of(description_, input);
  if (start && !input_runner_.tests().objection(Blob::of(input), stop)) record(*start);
}

std::optional<std::string> CounterexampleSearch::drawn(
    const std::function<std::optional<Blob>()>& make) {
  try {
    const std::optional<Blob> made = make();
    return made ? std::optional(made->text()) : std::nullopt;
  } catch (const Error& error) {
    input_runner_.note_obstacle(error);
    return std::nullopt;
  }
}

std::optional<CounterexampleSearch::Hit> CounterexampleSearch::next_fresh(
    std::size_t count, std::size_t most_bytes, const std::stop_token& stop) {
  if (!has_fresh()) return std::nullopt;
  most_bytes = std::min(most_bytes, input_runner_.rules().most_bytes);
  const Draw draw = [&](std::size_t index, const std::stop_token& own_stop) {
    return drawn([&] { return fresh_.at(index, own_stop, most_bytes); });
  };
  std::optional<Hit> hit =
      most_bytes <= small_input
          ? first_failing_small(next_fresh_, next_fresh_ + count, draw, nullptr, stop)
          : first_failing(next_fresh_, next_fresh_ + count, draw, nullptr, stop);
  next_fresh_ = hit ? hit->index + 1 : next_fresh_ + count;
  return hit;
}

void CounterexampleSearch::sweep(std::size_t count, std::size_t most_bytes,
                                 const std::stop_token& stop) {
  next_fresh(count, most_bytes, stop);
}

void CounterexampleSearch::roam(const Test* failed, std::size_t rounds,
                                const std::stop_token& stop) {
  constexpr std::size_t like_failed = 4;
  constexpr std::size_t small_ones = 200;
  const std::vector<Test>& tests = input_runner_.tests().problem().tests;
  // It gives up when a whole round brings no input that is new.
  int runs = -1;
  for (std::size_t round = 0;
       round < rounds && has_fresh() && found_.empty() && input_runner_.runs() > runs; ++round) {
    runs = input_runner_.runs();
    const bool are_bounded = input_runner_.rules().most_bytes != SIZE_MAX;
    const std::size_t count = are_bounded ? 0 : like_failed + tests.size();
    const Draw draw = [&](std::size_t index, const std::stop_token& own_stop) {
      const Test* model = index < like_failed ? failed : &tests[index - like_failed];
      return drawn([&] {
        return model == nullptr ? std::nullopt
                                : fresh_.like(*model, round * count + index, own_stop);
      });
    };
    if (!first_failing(0, count, draw, nullptr, stop)) next_fresh(small_ones, SIZE_MAX, stop);
  }
}

void CounterexampleSearch::descend(Intricacy current, const std::stop_token& stop) {
  Intricacy mark{current.bytes, current.weight, ""};
  int mark_runs = input_runner_.runs();
  const auto is_stuck = [&] {
    return current.bytes > small_input && input_runner_.runs() > mark_runs + fruitless_runs;
  };
  constexpr std::array passes{Pass::cut, Pass::lower, Pass::relabel};
  for (std::size_t turn = 0, idle = 0; idle < passes.size(); ++turn, ++idle) {
    const Pass pass = passes.at(turn % passes.size());
    mark_runs = input_runner_.runs();
    // After a success the edits are made anew, and taken up where they were: for cuts, at the other
    // half.
    for (std::size_t next = 0;;) {
      const input::Edits edits = input::edits_of(description_, current.text, pass);
      const Draw draw = [&](std::size_t i, const std::stop_token& /*stop*/) {
        return is_stuck() ? std::nullopt : std::optional(edits[i % edits.size()]());
      };
      std::optional<Hit> hit =
          current.bytes <= small_input
              ? first_failing_small(next, next + edits.size(), draw, &current, stop)
              : first_failing(next, next + edits.size(), draw, &current, stop);
      if (!hit) break;
      next = hit->index % edits.size();
      if (pass == Pass::cut && next > 0) --next;
      current = std::move(hit->input);
      const bool gained = current.bytes < mark.bytes - mark.bytes / 30 ||
                          (pass == Pass::cut && current.weight < mark.weight - mark.weight / 8);
      if (gained || current.bytes <= small_input) idle = 0;
      if (!gained) continue;
      mark = {current.bytes, current.weight, ""};
      mark_runs = input_runner_.runs();
    }
  }
}

void CounterexampleSearch::shrink(const std::stop_token& stop) {
  if (!found_.empty() && can_shrink()) {
    descend(found_.back(), stop);
  }
}

std::size_t CounterexampleSearch::least_bytes() const {
  if (description_ == nullptr || !input_runner_.rules().makes_inputs()) return 0;
  const input::Style smallest{"", 0, 0, input::Pattern::small};
  return input::generate(*description_, smallest).size();
}

void CounterexampleSearch::polish(int runs, const std::stop_token& stop) {
  const std::size_t batch = input_runner_.batches() != nullptr ? 200 : 40;
  if (found_.empty() || found_.back().bytes > small_input) return;
  const std::size_t least = least_bytes();
  int last_run = input_runner_.runs() + runs;
  // Where few inputs are smaller, most draws repeat one or are too long, and cost no run.
  for (std::size_t draws = 0;
       input_runner_.runs() < last_run && draws < 12 * static_cast<std::size_t>(runs);
       draws += batch) {
    const Intricacy best = found_.back();
    if (best.bytes <= least + least / 8) return;
    std::optional<Hit> hit;
    if (description_ != nullptr) {
      const Draw shake = [&](std::size_t seed, const std::stop_token& /*stop*/) {
        return input::shaken(*description_, best.text, seed);
      };
      hit = first_failing_small(draws, draws + batch, shake, &best, stop);
    }
    if (!hit) hit = next_fresh(batch, can_shrink() ? 2 * best.bytes : best.bytes, stop);
    if (hit && can_shrink()) descend(std::move(hit->input), stop);
    if (found_.back().bytes < best.bytes) last_run = input_runner_.runs() + runs;
  }
}

}  // namespace grader
