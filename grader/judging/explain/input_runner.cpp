#include "judging/explain/input_runner.hpp"

#include "judging/explain/brute_force.hpp"
#include "judging/explain/counterexample.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

/// A digest that is the same however the input is spaced.
std::string essence_of(std::string_view input) {
  std::string spaced;
  for (const char c : input) {
    const bool parts = is_space(c) || c == ',' || c == '[' || c == ']';
    if (!parts || (!spaced.empty() && spaced.back() != ' ')) spaced += parts ? ' ' : c;
  }
  return Hasher().add(trim_end(spaced)).digest();
}

Program run_as(Program program, const Language& language) {
  program.recipe.language = &language;
  return program;
}

}  // namespace

bool can_compare(const Problem& problem, const SearchRules& rules) {
  if (problem.right_answers == RightAnswers::several && !problem.checker) return false;
  return problem.has_answers() || rules.brute_force != nullptr;
}

InputRunner::InputRunner(TestSet& tests, const Submission& submission, const Program& program,
                         Duration patience, SearchRules rules)
    : tests_(tests),
      submission_(submission),
      patience_(patience),
      rules_(std::move(rules)),
      quick_language_(quickly_started(*program.recipe.language)),
      quick_program_(run_as(program, quick_language_)),
      quick_(tests, quick_program_, tests.problem().limits(tests.workshop().config())),
      real_(tests, program, tests.problem().limits(tests.workshop().config())) {}

TestData InputRunner::data_for(const Blob& input, const std::stop_token& stop) {
  // A function's result can be compared only with a value.
  if (!can_compare(tests_.problem(), rules_))
    return {input, Blob::of(tests_.problem().is_function() ? "null" : "")};
  if (rules_.brute_force != nullptr) return {input, rules_.brute_force->answer(input, stop)};
  return {input, tests_.fresh_answer("search", input, stop)};
}

Trial InputRunner::reviewed(Trial trial, const TestData& data, const std::stop_token& stop) const {
  constexpr std::chrono::seconds sanitized_time(2);
  const Verdict verdict = trial.result.verdict;
  const bool is_large = data.input.size() > std::int64_t{short_input};
  // Without an answer, nothing tells how long the output should be.
  const bool is_unjudged = !can_compare(tests_.problem(), rules_) &&
                           (verdict == Verdict::wa || (verdict == Verdict::ole && is_large));
  const bool is_excused =
      is_excess(verdict) && (!rules_.knows_sizes || (rules_.is_inferred && is_large));
  if (trial.failure && !is_unjudged && !is_excused) return trial;
  const bool has_ended = verdict == Verdict::ac || verdict == Verdict::wa;
  const auto fault = sanitizers_ != nullptr && has_ended
                         ? sanitizers_->examine(data, Outcome::finished, sanitized_time, stop)
                         : std::nullopt;
  trial.result.verdict = fault ? Verdict::rte : Verdict::ac;
  trial.result.message = fault ? tr("undefined behaviour: {}", fault->message) : Message{};
  trial.failure = fault ? std::optional(trial.failure.value_or(Failure{})) : std::nullopt;
  return trial;
}

bool InputRunner::is_hidden(const std::string& input, const std::stop_token& stop) {
  const Problem& problem = tests_.problem();
  if (problem.reveal == Reveal::everything) return false;
  const auto& by_size = sizes_.get("", [&] {
    std::multimap<std::int64_t, const Test*> sizes;
    for (const Test& test : problem.tests) {
      try {
        sizes.emplace(tests_.input_of(test, stop).size(), &test);
      } catch (const Error& error) {
        note_obstacle(error);  // a test that cannot be made has no data to hide
      }
    }
    return sizes;
  });
  const std::string wanted = essence_of(input);
  bool hidden = false;
  const auto last = by_size.upper_bound(3 * std::ssize(input) + 64);
  for (auto near = by_size.lower_bound(std::ssize(input) / 3); near != last; ++near) {
    const Test& test = *near->second;
    const auto essence = [&] { return essence_of(tests_.input_of(test, stop).text()); };
    if (essences_.get(std::to_string(&test - problem.tests.data()), essence) != wanted) continue;
    if (test.sample) return false;
    hidden = true;
  }
  return hidden;
}

void InputRunner::note_obstacle(const Error& error) {
  const std::lock_guard lock(mutex_);
  if (!obstacle_) obstacle_ = error.message();
}

bool InputRunner::is_fair(const TestData& data, const std::stop_token& stop) {
  const Problem& problem = tests_.problem();
  if (!problem.origin.is_imported || !(problem.checker || problem.is_interactive())) return true;
  if (!problem.is_interactive())
    return !OutputJudge(tests_).check(data, data.answer, stop).rejection;
  if (!problem.reference) return false;
  TestRunner reference(tests_, tests_.tools().program(tests_.reference(stop), stop),
                       problem.limits(tests_.workshop().config()));
  return !reference.glance(data, reference.limits().cpu, stop).failure;
}

Symptom InputRunner::symptom_of(const TestData& data, const Trial& trial) const {
  return grader::symptom_of(tests_, submission_, data, trial);
}

Symptom InputRunner::try_once(const std::string& input, const std::stop_token& stop) {
  try {
    const Blob blob = Blob::of(input);
    if ((rules_.admits && !rules_.admits(input)) || tests_.objection(blob, stop)) return {};
    // Whatever is shrunk from a failing input is no harder than one that it has answered.
    if (rules_.brute_force != nullptr && !has_failed_ && !rules_.start &&
        rules_.brute_force->is_too_long(input))
      return {};
    const TestData data = data_for(blob, stop);
    const auto real_run = [&] { return quick_.glance(data, patience_, stop); };
    const Trial trial =
        reviewed(batches_ ? batches_->glance(data, real_run, stop) : real_run(), data, stop);
    ++runs_;
    if (trial.failure && (is_hidden(input, stop) || !is_fair(data, stop))) return {};
    if (trial.failure) has_failed_ = true;
    return symptom_of(data, trial);
  } catch (const BruteForce::Unanswered&) {
    return {};
  } catch (const Error& error) {
    note_obstacle(error);
    return {};
  }
}

Symptom InputRunner::glance(const std::string& input, const std::stop_token& stop) {
  const std::string key = Hasher().add(input).digest();
  if (const std::lock_guard lock(mutex_); symptoms_.contains(key)) return symptoms_.at(key);
  const Symptom symptom = try_once(input, stop);
  const std::lock_guard lock(mutex_);
  return symptoms_[key] = symptom;
}

std::set<Symptom> InputRunner::symptoms() const {
  std::set<Symptom> all;
  for (const auto& [input, symptom] : symptoms_) all.insert(symptom);
  return all;
}

std::optional<FailingInput> InputRunner::confirm(const std::string& input, Duration time,
                                                 const std::stop_token& stop) {
  try {
    const TestData data = data_for(Blob::of(input), stop);
    Trial trial = time <= limits().cpu ? real_.glance(data, time, stop) : real_.run("", data, stop);
    trial = reviewed(std::move(trial), data, stop);
    if (!trial.failure || trial.result.borderline || !is_fair(data, stop)) return std::nullopt;
    return FailingInput{data, std::move(trial)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace grader
