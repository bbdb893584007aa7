#include "problems/inference/probing/draft.hpp"

#include <span>

#include "problems/inference/probing/trace.hpp"
#include "support/base/error.hpp"

namespace grader::probing {
namespace {

/// The intervals of the names so far.
class Extents {
 public:
  input::Interval of(const std::string& expression) const {
    const auto lookup = [&](const std::string& name) {
      if (!slots_.contains(name)) throw InputError(verbatim(name));
      return input::Expression{input::Expression::Kind::variable, 0, slots_.at(name)};
    };
    return input::parse_expression(expression, lookup).evaluate(scope_);
  }

  void add(const std::string& name, const Range& range) {
    scope_.push_back({of(range.low).low, of(range.high).high});
    slots_[name] = scope_.size() - 1;
  }

 private:
  input::Scope scope_;
  std::map<std::string, std::size_t> slots_;
};

}  // namespace

bool Field::has_letter_words() const {
  return kind == Kind::word &&
         std::ranges::all_of(words, [](const std::string& word) { return word.size() == 1; });
}

Message narrowed(const Field& field) {
  return tr("The validator may allow more values of {} than this range holds.", field.name);
}

std::string spelled(Wide number) {
  std::string digits = fmt::format("{}", number);
  const std::size_t figures = digits.find_last_not_of('0') + 1;
  const std::size_t zeros = digits.size() - figures;
  if (zeros < 6 || figures > (number < 0 ? 3U : 2U)) return digits;
  return fmt::format("{}e{}", digits.substr(0, figures), zeros);
}

std::string plus(const std::string& expression, Wide amount) {
  if (amount == 0) return expression;
  const std::size_t mark = expression.find('e');
  const auto figures = integer_in(expression.substr(0, mark));
  const auto zeros = mark == std::string::npos ? 0 : integer_in(expression.substr(mark + 1));
  if (figures && zeros) {
    Wide number = *figures;
    for (std::int64_t i = 0; i < *zeros; ++i) number *= 10;
    return spelled(number + amount);
  }
  const std::string undone = (amount > 0 ? "-" : "+") + spelled(amount > 0 ? amount : -amount);
  if (expression.ends_with(undone)) return expression.substr(0, expression.size() - undone.size());
  return expression + (amount > 0 ? "+" : "") + spelled(amount);
}

void Draft::guess(const Message& doubt) {
  has_guesses = true;
  const auto is_same = [&](const Message& other) { return other.en == doubt.en; };
  if (std::ranges::none_of(doubts, is_same)) doubts.push_back(doubt);
}

Range Draft::closed(Range range) const {
  if (range.high.empty()) range.high = spelled(guessed_size);
  return range;
}

std::pair<Wide, Wide> Draft::extent(const std::string& expression) const {
  Extents extents;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Part& part = parts[index];
    if (part.indexed) extents.add(index_name(index), closed({"1", part.count.high}));
    for (const std::size_t each : part.fields) {
      const Field& field = fields[each];
      if (!field.values.low.empty()) extents.add(field.name, field.values);
      if (!field.length.low.empty()) extents.add("len(" + field.name + ")", closed(field.length));
    }
  }
  const input::Interval found = extents.of(expression);
  return {found.low / input::one, found.high / input::one};
}

void Draft::tighten(Range& range, std::string_view sign, const std::string& bound) const {
  const bool upper = sign[0] == '<';
  const std::string limit = plus(bound, sign.size() == 2 ? 0 : upper ? -1 : 1);
  std::string& end = upper ? range.high : range.low;
  if (end.empty()) end = limit;
  if (plus(end, upper ? -1 : 1) == limit) end = limit;
  if (end == limit) return;
  const auto [least, greatest] =
      extent(fmt::format("({})-({})", upper ? end : limit, upper ? limit : end));
  if (least >= 0) {
    end = limit;
  } else if (greatest > 0) {
    end = fmt::format("{}({}, {})", upper ? "min" : "max", end, limit);
  }
}

std::vector<std::size_t> Draft::repeats_around(std::size_t part) const {
  std::vector<std::size_t> repeats;
  for (auto outer = parts[part].parent; outer; outer = parts[*outer].parent) {
    if (parts[*outer].kind == Part::Kind::repeat) repeats.push_back(*outer);
  }
  return repeats;
}

std::size_t Draft::first_field(std::size_t part) const {
  while (parts[part].fields.empty()) ++part;
  return parts[part].fields.front();
}

std::string Draft::index_name(std::size_t repeat) const {
  return fmt::format("round{}", std::ranges::count(std::span(parts).first(repeat + 1),
                                                   Part::Kind::repeat, &Part::kind));
}

const Part* Draft::only_line(const Part& repeat) const {
  if (repeat.kind != Part::Kind::repeat || repeat.body.size() != 1 || repeat.until ||
      !repeat.totals.empty() || repeat.distinct || !repeat.distinct_columns.empty() ||
      !repeat.sorted.empty() || repeat.indexed)
    return nullptr;
  const Part& line = parts[repeat.body.front()];
  return line.kind == Part::Kind::line ? &line : nullptr;
}

const Field* Draft::only_field(const Part& repeat) const {
  const Part* line = only_line(repeat);
  if (line == nullptr || line->fields.size() != 1 || !line->conditions.empty()) return nullptr;
  return &fields[line->fields.front()];
}

const Field* Draft::grid_row(const Part& repeat) const {
  const Field* row = only_field(repeat);
  if (row == nullptr || row->distinct || !row->sorted.empty() || row->parents) return nullptr;
  if (row->items) {
    const bool has_cells = row->kind <= Field::Kind::real || row->has_letter_words();
    return row->items->is_fixed() && has_cells ? row : nullptr;
  }
  const bool has_cells = row->kind == Field::Kind::text && row->first == row->letters &&
                         !row->patterned && !contains(row->letters, " ");
  return has_cells && row->length.is_fixed() ? row : nullptr;
}

std::optional<std::string> Draft::vertices(const Part& repeat) const {
  const Part* line = only_line(repeat);
  if (line == nullptr || line->fields.size() < 2) return std::nullopt;
  for (const std::size_t index : line->fields) {
    const bool is_only_weight = line->fields.size() == 3 && index == line->fields[2];
    if (fields[index].items ||
        fields[index].kind > (is_only_weight ? Field::Kind::real : Field::Kind::integer))
      return std::nullopt;
  }
  const Field& from = fields[line->fields[0]];
  const Field& to = fields[line->fields[1]];
  const Strings no_loops{from.name + " != " + to.name, to.name + " != " + from.name};
  const auto is_no_loops = [&](const std::string& rule) { return is_one_of(rule, no_loops); };
  const bool alike =
      is_rising(*line)
          ? is_one_of(from.values.high, Strings{to.values.high, plus(to.values.high, -1)})
          : from.values.low == to.values.low && from.values.high == to.values.high;
  if (!alike || !is_one_of(from.values.low, {"0", "1"}) ||
      !std::ranges::all_of(line->conditions, is_no_loops))
    return std::nullopt;
  const std::string count = plus(to.values.high, from.values.low == "0" ? 1 : 0);
  const auto is_count = [&](const Field& field) { return field.name == count; };
  return std::ranges::any_of(fields, is_count) ? std::optional(count) : std::nullopt;
}

bool Draft::is_rising(const Part& line) const {
  return fields[line.fields[1]].values.low == plus(fields[line.fields[0]].name, 1);
}

Strings Draft::cells_of(const Field& field) const {
  constexpr std::size_t most_cells = 12;
  Strings cells = field.words;
  if (field.kind == Field::Kind::text) {
    for (const char letter : field.letters) cells.emplace_back(1, letter);
  } else if (field.kind == Field::Kind::integer) {
    const Wide high = most(field.values);
    for (Wide cell = extent(field.values.low).first; cell <= high && cells.size() <= most_cells;
         ++cell)
      cells.push_back(spelled(cell));
  }
  return cells.size() > most_cells ? Strings{} : cells;
}

}  // namespace grader::probing
