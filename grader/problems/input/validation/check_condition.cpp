#include "problems/input/validation/evaluator.hpp"
#include "problems/input/validation/reading.hpp"

namespace grader::input {
namespace {

std::size_t offset_of(const Item& item, const Scanner& scanner) {
  const Datum& datum = *item.datum;
  const std::string_view text = scanner.excerpt(datum.place.offset, datum.place.length);
  if (item.at < 0) return datum.place.offset;
  if (datum.kind == Datum::Kind::word) {
    const std::string before = text_of({datum.values.begin(), datum.values.begin() + item.at});
    return datum.place.offset + (scanner.json() ? 1 : 0) + before.size();
  }
  std::size_t at = 0;
  for (std::int64_t i = 0; i < item.at && at != std::string_view::npos; ++i) {
    at = text.find_first_not_of(" \n,", text.find_first_of(" \n,", at));
  }
  return datum.place.offset + (at == std::string_view::npos ? 0 : at);
}

/// For a walk that has stopped. It blames the last item that it has looked at there.
Flaw flaw_of(const Requirement& condition, const Evaluator& evaluator, const Reading& reading) {
  std::optional<Item> last;
  Strings values;
  for (const Step& step : condition.walk->steps) {
    const Item& item = evaluator.items[step.slot];
    if (step.kind == Step::Kind::item && (!last || last->rank() < item.rank())) last = item;
    if (step.kind != Step::Kind::loop && !step.is_aggregate()) continue;
    values.push_back(reading[step.slot].name.en + " = " +
                     to_string(evaluator.scope[step.slot].low));
  }
  if (!last) last = evaluator.repeated;
  const Message rule = values.empty()
                           ? tr("{} does not hold", condition.rule)
                           : tr("{} does not hold: {}", condition.rule, join(values, ", "));
  return Reading::breach(last ? offset_of(*last, reading.scanner) : reading.scanner.position.token,
                         rule, condition.place);
}

}  // namespace

void check_condition(const Requirement& condition, Reading& reading) {
  if (!condition.on_lists && condition.holds(reading.scope)) return;
  if (reading.mender != nullptr && (condition.on_lists || reading.open_choices == 0)) {
    reading.mender->meet(*condition.walk, reading);
    return;
  }
  if (!condition.on_lists) {
    throw Reading::breach(reading.scanner.position.token, tr("{} does not hold", condition.rule),
                          condition.place);
  }
  Evaluator evaluator(reading.scope, reading.data);
  const auto holds = [&] {
    return condition.walk->terms.front().evaluate(evaluator.scope).low > 0;
  };
  if (!evaluator.each(*condition.walk, holds)) throw flaw_of(condition, evaluator, reading);
}

}  // namespace grader::input
