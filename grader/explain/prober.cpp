#include "explain/prober.hpp"

#include "base/hash.hpp"
#include "judge/reveal.hpp"

namespace grader {
namespace {

Program run_as(Program program, const Language& language) {
  program.recipe.language = &language;
  return program;
}

}  // namespace

Prober::Prober(TestSet& tests, const Program& program, Duration patience)
    : tests_(tests),
      patience_(patience),
      quick_language_(quickly_started(*program.recipe.language)),
      quick_program_(run_as(program, quick_language_)),
      quick_(tests, quick_program_, tests.problem().limits(tests.workshop().config())),
      real_(tests, program, tests.problem().limits(tests.workshop().config())) {}

TestData Prober::data_for(const Blob& input, const std::stop_token& stop) {
  return {input, tests_.fresh_answer("search", input, stop)};
}

bool Prober::is_hidden(const std::string& input, const std::stop_token& stop) {
  const Problem& problem = tests_.problem();
  const auto& hidden = hidden_.get("", [&] {
    std::multimap<std::int64_t, const Test*> sizes;
    for (const Test& test : problem.tests) {
      if (!is_revealed(test, problem.reveal))
        sizes.emplace(tests_.input_of(test, stop).size(), &test);
    }
    return sizes;
  });
  // A file may lack its last line end, or have a few too many.
  constexpr std::int64_t slack = 8;
  const auto is_same = [&](const Test& test) {
    return split_words(tests_.input_of(test, stop).text()) == split_words(input);
  };
  const auto is_same_sample = [&](const Test& test) { return test.sample && is_same(test); };
  return std::any_of(hidden.lower_bound(std::ssize(input) - slack),
                     hidden.upper_bound(std::ssize(input) + slack),
                     [&](const auto& entry) { return is_same(*entry.second); }) &&
         std::none_of(problem.tests.begin(), problem.tests.end(), is_same_sample);
}

Verdict Prober::try_once(const std::string& input, const std::stop_token& stop) {
  try {
    const Blob blob = Blob::of(input);
    if (tests_.objection(blob, stop)) return Verdict::skipped;
    const Verdict verdict = quick_.glance(data_for(blob, stop), patience_, stop).result.verdict;
    ++runs_;
    return verdict != Verdict::ac && is_hidden(input, stop) ? Verdict::skipped : verdict;
  } catch (const Error&) {
    return Verdict::skipped;
  }
}

Verdict Prober::glance(const std::string& input, const std::stop_token& stop) {
  const std::string key = Hasher().add(input).digest();
  if (const std::lock_guard lock(mutex_); verdicts_.contains(key)) return verdicts_.at(key);
  const Verdict verdict = try_once(input, stop);
  const std::lock_guard lock(mutex_);
  return verdicts_[key] = verdict;
}

std::optional<Failing> Prober::confirm(const std::string& input, Duration time,
                                       const std::stop_token& stop) {
  try {
    const TestData data = data_for(Blob::of(input), stop);
    Trial trial = time < limits().cpu ? real_.glance(data, time, stop) : real_.run("", data, stop);
    if (!trial.failure || trial.result.borderline) return std::nullopt;
    return Failing{data, std::move(trial)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace grader
