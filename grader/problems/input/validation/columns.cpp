#include "problems/input/validation/columns.hpp"

#include <numeric>

namespace grader::input {

Columns::Columns(const Repeat& repeat, Reading& reading) : repeat_(repeat), reading_(reading) {
  for (const Repeat::Column column : repeat.columns) {
    if (reading.watches(column.outer)) reading.data[column.outer] = Datum{};
  }
}

bool Columns::precedes(const SortValues& left, const SortValues& right) const {
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (left[i] != right[i]) return (left[i] < right[i]) != repeat_.sorted[i].descending;
  }
  return false;
}

void Columns::check_order(Excerpt round) {
  SortValues key;
  for (const Repeat::SortKey each : repeat_.sorted)
    key.push_back(reading_.data[each.series]->values);
  if (reading_.mender != nullptr) {
    rounds_.push_back(round);
  } else if (!keys_.empty() && precedes(key, keys_.back())) {
    throw Reading::breach(round.offset,
                          tr("this belongs before the one above; they must be sorted"),
                          reading_[repeat_.count].place);
  } else {
    keys_.clear();
  }
  keys_.push_back(std::move(key));
}

void Columns::add_round(std::size_t start) {
  if (reading_.data.empty()) return;
  const Excerpt round = reading_.excerpt_since(start);
  if (!repeat_.sorted.empty()) check_order(round);
  for (const auto [inner, outer] : repeat_.columns) {
    std::optional<Datum>& datum = reading_.data[inner];
    if (!reading_.watches(outer) || !datum) continue;
    if (datum->word != nullptr && datum->word->choices.size() == 1) {
      datum->round = datum->place = round;
      datum->editable = true;
    }
    reading_.data[outer]->items.push_back(std::move(*datum));
    datum.reset();
  }
}

void Columns::finish() {
  const auto before = [&](const SortValues& left, const SortValues& right) {
    return precedes(left, right);
  };
  if (!std::is_sorted(keys_.begin(), keys_.end(), before)) {
    std::vector<std::size_t> order(keys_.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return before(keys_[a], keys_[b]); });
    reading_.mender->reorder(rounds_, order);
  }
  for (const Requirement& condition : repeat_.conditions) check_condition(condition, reading_);
}

}  // namespace grader::input
