#include "problems/input/parsing/series_table.hpp"

namespace grader::input {
namespace {

Expression size_of(std::size_t count) {
  return Expression::of(static_cast<std::int64_t>(count));
}

/// A round's series as it is seen after the repeat, where the round's variables have no one value.
Series seen_from_outside(Series series, const Expression& count, const Scope& outer) {
  const auto generalise = [&](Expression& expression, bool high) {
    bool is_inner = false;
    expression.for_each_variable([&](VariableIndex slot) { is_inner |= slot > count.slot; });
    const Interval range = expression.evaluate(outer);
    if (is_inner) expression = {Expression::Kind::number, high ? range.high : range.low};
    return !is_inner || range.low == range.high;
  };
  for (Series::Level& level : series.levels) level.exact &= generalise(level.most, true);
  generalise(series.low, false);
  generalise(series.high, true);
  generalise(series.variety, true);
  series.levels.insert(series.levels.begin(), {count, !series.optional});
  series.optional = false;
  series.sources.clear();
  return series;
}

/// For a name that several alternatives have.
void widen(Series& series, const Series& other) {
  using enum Expression::Kind;
  for (std::size_t i = 1; i < series.levels.size(); ++i) {
    series.levels[i] = {Expression::combine(greatest, series.levels[i].most, other.levels[i].most),
                        false};
  }
  series.low = Expression::combine(least, series.low, other.low);
  series.high = Expression::combine(greatest, series.high, other.high);
  series.variety = series.variety + other.variety;
  series.decimals = std::max(series.decimals, other.decimals);
}

}  // namespace

Series number_series(const std::string& name, std::vector<Series::Level> levels,
                     const Variable& each) {
  const Expression per_unit{Expression::Kind::number, one * one / unit_of(each.decimals)};
  return {name,
          std::move(levels),
          each.low,
          each.high,
          (each.high - each.low) * per_unit + Expression::of(1),
          each.decimals};
}

Series letter_series(const std::string& name, std::vector<Series::Level> levels,
                     const Alphabet& alphabet) {
  return {name, std::move(levels), Expression::of(alphabet.letters.front()),
          Expression::of(alphabet.letters.back()), size_of(alphabet.letters.size())};
}

Series text_series(const std::string& name, const Expression& length, std::size_t letters) {
  // Shorter strings are as if padded with one more letter.
  const Expression variety =
      Expression::combine(Expression::Kind::power, size_of(letters + 1), length);
  return {name, {{length}}, Expression::of(0), Expression::of(INT64_MAX), variety, 0, true};
}

Series word_series(const Word& word) {
  std::size_t longest = 0;
  for (const std::string& choice : word.choices) longest = std::max(longest, choice.size());
  Series series{word.name.en,
                {},
                Expression::of(INT32_MIN),
                Expression::of(INT64_MAX),
                size_of(word.choices.size()),
                0,
                !word.is_numeric()};
  if (series.text) series.levels.push_back({size_of(longest), false});
  return series;
}

SeriesIndex SeriesTable::add(Series series) {
  in_scope_.push_back(all_.size());
  all_.push_back(std::move(series));
  watched.push_back(false);
  return in_scope_.back();
}

std::optional<SeriesIndex> SeriesTable::find(const std::string& name) const {
  const auto found = std::find_if(in_scope_.rbegin(), in_scope_.rend(),
                                  [&](SeriesIndex index) { return all_[index].name == name; });
  return found == in_scope_.rend() ? std::nullopt : std::optional(*found);
}

void SeriesTable::within(const std::function<void()>& read) {
  const std::size_t outer = in_scope_.size();
  read();
  in_scope_.resize(outer);
}

std::vector<Repeat::Column> SeriesTable::collect(SeriesIndex first, const Expression& count,
                                                 const Scope& outer, std::size_t guards) {
  std::vector<Repeat::Column> columns;
  const SeriesIndex end = size();
  for (SeriesIndex inner = first; inner < end; ++inner) {
    if (all_[inner].collected || !is_name(all_[inner].name)) continue;
    Series list = seen_from_outside(all_[inner], count, outer);
    list.guards = guards;
    all_[inner].collected = true;
    std::optional<SeriesIndex> index = find(list.name);
    if (index >= end && all_[inner].optional && all_[*index].text == list.text &&
        all_[*index].depth() == list.depth()) {
      widen(all_[*index], list);
    } else {
      index = add(std::move(list));
    }
    all_[*index].sources.push_back(inner);
    columns.push_back({inner, *index});
  }
  return columns;
}

void SeriesTable::watch(SeriesIndex index) {
  watched[index] = true;
  for (const SeriesIndex source : all_[index].sources) watch(source);
}

}  // namespace grader::input
