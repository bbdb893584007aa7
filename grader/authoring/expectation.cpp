#include "authoring/expectation.hpp"

#include "support/base/display.hpp"

namespace grader {
namespace {

/// ICPC packages have no word for too much memory or output, and count those as other failures.
bool is_among(Verdict verdict, const Strings& codes) {
  if (is_one_of(to_string(verdict), codes)) return true;
  if (verdict == Verdict::ole && is_one_of("WA", codes)) return true;
  return (verdict == Verdict::mle || verdict == Verdict::ole) && is_one_of("RTE", codes);
}

}  // namespace

bool Expectation::has_outcome(const std::string& outcome) {
  if (outcome == "rejected") return verdict_ != Verdict::ac;
  if (outcome == "passing") return scorer_.passes() && scorer_.score() > 0;
  if (outcome != "partial") return outcome == to_string(verdict_);
  const bool is_short = scorer_.score() < rounded_score(problem_.best_score);
  if (!problem_.origin.is_imported) return verdict_ != Verdict::ac && scorer_.score() > 0;
  return is_short && (scorer_.score() > 0 || scorer_.passes());
}

bool Expectation::has_required(const Demand& demand) const {
  for (std::size_t i = 0; i < tests_.size(); ++i) {
    if (demand.covers(i) && is_among(tests_[i].verdict, demand.required)) return true;
  }
  return demand.required.empty();
}

bool Expectation::has_message(const Demand& demand) const {
  for (std::size_t i = 0; i < tests_.size(); ++i) {
    if (demand.covers(i) && contains(tests_[i].remark, demand.message)) return true;
  }
  return demand.message.empty();
}

std::optional<Message> Expectation::breach_of(const Demand& demand) {
  for (std::size_t i = 0; i < tests_.size() && !demand.permitted.empty(); ++i) {
    const TestResult& test = tests_[i];
    if (!demand.covers(i) || test.verdict == Verdict::skipped ||
        is_among(test.verdict, demand.permitted))
      continue;
    return tr("{} is {}, where only {} is permitted", test.name, to_string(test.verdict),
              join(demand.permitted, ", ")) +
           (test.message.empty() ? Message{} : verbatim(": ") + test.message);
  }
  if (!has_required(demand)) {
    return tr("{} is required, but no test that counts for it gives that",
              join(demand.required, " | "));
  }
  if (!has_message(demand)) {
    return tr("the checker never says '{}'", printable_line(demand.message));
  }
  if (!demand.score) return std::nullopt;
  std::vector<std::optional<std::size_t>> parts(demand.subtasks.begin(), demand.subtasks.end());
  if (parts.empty()) parts.emplace_back();
  const auto [least, most] = *demand.score;
  for (const std::optional<std::size_t>& part : parts) {
    const double score = scorer_.score(part);
    if (score >= rounded_score(least) && score <= rounded_score(most)) continue;
    return verbatim(part ? problem_.subtasks[*part].name + ": " : "") +
           tr("the score is {}, not {}", score,
              least == most ? fmt::format("{}", least) : fmt::format("{}..{}", least, most));
  }
  return std::nullopt;
}

std::optional<Message> Expectation::shortfall(const ExampleSubmission& submission) {
  if (verdict_ == Verdict::je) return Message{};
  for (const std::string& outcome : submission.outcomes) {
    if (has_outcome(outcome)) return std::nullopt;
  }
  for (const Demand& demand : submission.demands) {
    if (auto breach = breach_of(demand)) return submission.outcomes.empty() ? breach : Message{};
  }
  return submission.demands.empty() ? std::optional(Message{}) : std::nullopt;
}

bool Expectation::may_gain_by_more(const ExampleSubmission& submission) const {
  return submission.outcomes.empty() &&
         std::any_of(
             submission.demands.begin(), submission.demands.end(),
             [&](const Demand& demand) { return !has_required(demand) || !has_message(demand); });
}

}  // namespace grader
