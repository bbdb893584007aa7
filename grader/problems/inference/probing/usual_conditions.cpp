#include "problems/inference/probing/usual_conditions.hpp"

namespace grader::probing {
namespace {

/// A field, seen from where it has many values.
struct List {
  const Field* field = nullptr;
  std::size_t part = 0;  ///< it is complete after this
  std::string rows{};    ///< empty unless it is a grid
  std::string cols{};
  bool has_letters = false;

  const std::string& name() const { return field->name; }
  std::string item() const { return name() + (rows.empty() ? "[i]" : "[i][j]"); }
  std::string literal(const std::string& cell) const {
    return has_letters ? "'" + cell + "'" : cell;
  }
};

std::optional<List> list_of(const Draft& draft, const Field& field) {
  const std::vector<std::size_t> repeats = draft.repeats_around(field.line);
  const bool has_letters = field.kind > Field::Kind::real;
  const std::string cols = field.items.value_or(field.length).low;
  if (!repeats.empty() && draft.grid_row(draft.parts[repeats[0]]) == &field)
    return List{&field, repeats[0], draft.parts[repeats[0]].count.low, cols, has_letters};
  if (field.items && field.has_letter_words()) return List{&field, field.line, "1", cols, true};
  if (field.items || field.kind == Field::Kind::text)
    return List{&field, field.line, {}, {}, has_letters};
  if (repeats.empty()) return std::nullopt;
  const auto is_numeric = [](const std::string& word) { return integer_in(word).has_value(); };
  return List{&field, repeats[0], {}, {}, !std::ranges::all_of(field.words, is_numeric)};
}

bool is_number(const Field& field) {
  return field.kind == Field::Kind::integer && !field.items;
}

class ConditionMaker {
 public:
  ConditionMaker(const Draft& draft, const std::set<Limit>& limits)
      : draft_(draft), limits_(limits) {}

  std::vector<Change> make() {
    std::optional<List> previous;
    for (const Field& field : draft_.fields) {
      if (is_number(field)) on_number(field);
      const std::optional<List> list = list_of(draft_, field);
      if (!list) continue;
      on_cells(*list);
      if (list->has_letters) on_letters(*list);
      if (!list->rows.empty()) on_grid(*list);
      if (field.kind != Field::Kind::integer) continue;
      on_values(*list);
      if (!list->rows.empty()) continue;
      on_positions(*list);
      if (previous) on_pair(*previous, *list);
      previous = list;
    }
    return std::move(changes_);
  }

 private:
  /// Each form is one candidate, which goes after that part. A `;` divides it into several
  /// conditions.
  template <typename... Names>
  void add(std::size_t part, std::initializer_list<std::string_view> texts, const Names&... names) {
    constexpr std::size_t most = 1000;
    for (const std::string_view form : texts) {
      if (changes_.size() == most) return;
      changes_.emplace_back([part, text = fmt::format(fmt::runtime(form), names...)](Draft& draft) {
        Strings& conditions = draft.parts[part].conditions;
        const std::string lines = replace_all(text, "; ", "\n");
        for (const std::string_view condition : split_lines(lines)) {
          if (is_one_of(condition, conditions)) continue;
          conditions.emplace_back(condition);
          draft.guess(
              tr("The condition `{}` is a guess. The validator may need less.", conditions.back()));
        }
      });
    }
  }

  /// The last few numbers that stand beside the list, before or after it.
  std::vector<const Field*> numbers_beside(const List& list) const {
    constexpr std::size_t most = 5;
    std::vector<const Field*> numbers;
    for (const Field& field : draft_.fields) {
      if (is_number(field) && draft_.parts[field.line].parent == draft_.parts[list.part].parent)
        numbers.push_back(&field);
      if (numbers.size() > most) numbers.erase(numbers.begin());
    }
    return numbers;
  }

  void on_number(const Field& field) {
    add(field.line, {"{0} != 0", "prime({0})"}, field.name);
    for (const Limit& limit : limits_) {
      if (limit.sign[0] == '>')
        add(field.line, {"abs({0}) {1} {2}"}, field.name, limit.sign, spelled(limit.bound));
    }
    if (&field != &draft_.fields[draft_.parts[field.line].fields.front()])
      add(field.line, {"gcd({0}, {1}) == 1"}, std::prev(&field)->name, field.name);
  }

  void on_values(const List& list) {
    add(list.part, {"{1} != 0", "sum({0}) % 2 == 0", "{1} % 2 == 0", "{1} % 2 == 1", "prime({1})"},
        list.name(), list.item());
    for (const Limit& limit : limits_)
      add(list.part, {"sum({0}) {1} {2}"}, list.name(), limit.sign, spelled(limit.bound));
    for (const Field* number : numbers_beside(list)) {
      add(std::max(list.part, number->line),
          {"{1} != {2}", "sum({0}) >= {2}", "max({0}) >= {2}", "max({0}) <= {2}", "sum({0}) <= {2}",
           "sum({0}) == {2}", "count({0} == {2}) >= 1"},
          list.name(), list.item(), number->name);
    }
  }

  void on_positions(const List& list) {
    add(list.part,
        {"{0}[1] == {1}", "{0}[i] != i", "{0}[i] != {0}[i+1]", "{0}[i] <= i", "{0}[i] < i",
         "{0}[i] >= i", "{0}[i] <= len({0}) - i"},
        list.name(), list.field->values.low);
  }

  void on_pair(const List& first, const List& second) {
    add(second.part,
        {"distinct({0}, {1}) == len({0}) + len({1})", "sum({0}) == sum({1})", "{0}[i] != {1}[i]",
         "{0}[i] <= {1}[i]", "{0}[i] < {1}[i]", "{0}[i] >= {1}[i]", "{1}[i] <= {0}[i+1]",
         "{1}[i] < {0}[i+1]"},
        first.name(), second.name());
  }

  void on_letters(const List& list) {
    if (list.rows == "1") {
      add(list.part, {"distinct({0}) == {1}"}, list.name(), list.cols);
    } else if (list.rows.empty() && list.field->kind == Field::Kind::text) {
      add(list.part,
          {"{0}[i] != {0}[i+1]", "distinct({0}[i]) == len({0})", "{0}[i] <= {0}[i+1]",
           "{0}[i] < {0}[i+1]"},
          list.name());
    }
  }

  void on_cells(const List& list) {
    for (const std::string& cell : draft_.cells_of(*list.field)) {
      add(list.part, {"count({0} == {1}) >= 1", "{0} != {1}"}, list.item(), list.literal(cell));
      for (const Field* number : numbers_beside(list)) {
        add(std::max(list.part, number->line), {"count({0} == {1}) == {2}"}, list.item(),
            list.literal(cell), number->name);
      }
    }
  }

  void on_grid(const List& list) {
    Strings cells = draft_.cells_of(*list.field);
    if (cells.empty() && !list.has_letters) cells = {"0"};
    for (const std::string& cell : cells) {
      add(list.part,
          {"{0}[1][1] == {3}", "{0}[{1}][{2}] == {3}", "{0}[1][1] == {3} and {0}[{1}][{2}] == {3}",
           "{0}[i][i] == {3}", "i == j or {0}[i][j] != {3}",
           "{0}[1][j] == {3} and {0}[{1}][j] == {3}; {0}[i][1] == {3} and {0}[i][{2}] == {3}"},
          list.name(), list.rows, list.cols, list.literal(cell));
    }
    add(list.part, {"{0}[i][j] == {0}[j][i]"}, list.name());
  }

  const Draft& draft_;
  const std::set<Limit>& limits_;
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> usual_conditions(const Draft& draft, const std::set<Limit>& limits) {
  return ConditionMaker(draft, limits).make();
}

}  // namespace grader::probing
