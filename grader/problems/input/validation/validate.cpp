#include "problems/input/validation/validate.hpp"

#include <algorithm>

#include "problems/input/validation/columns.hpp"
#include "support/base/error.hpp"

namespace grader::input {
namespace {

using Items = Scanner::Items;

class Validator {
 public:
  explicit Validator(Reading& reading) : reading_(reading), scanner_(reading.scanner) {}

  void block(const Block& elements) {
    for (const Element& element : elements) std::visit(*this, element.form);
  }

  void operator()(const Grid& grid) { read_grid(grid, reading_); }
  void operator()(const Graph& graph) { read_graph(graph, reading_); }

  void operator()(const Line& line) {
    const bool is_list = scanner_.nested() && line.fields.size() > 1;
    const bool separate = scanner_.json() && !scanner_.nested();
    if (is_list) scanner_.open(tr("a list"));
    bool ended = false;
    for (const Field& each : line.fields) {
      ended =
          std::visit([&](const auto& form) { return field(form, line.fields.size() == 1); }, each);
      if (separate) scanner_.end_line();
    }
    if (is_list) scanner_.close();
    if (!separate && !ended) scanner_.end_line();
  }

  void operator()(const Requirement& condition) { check_condition(condition, reading_); }

  void operator()(const Repeat& repeat) {
    const Variable& count = reading_[repeat.count];
    scanner_.open(tr("a list"));
    const bool announced = count.fixed || scanner_.json();
    const std::int64_t due = announced ? reading_.length(repeat.count, Items::lines) : 0;
    std::vector<Quantity> sums(repeat.totals.size());
    std::set<std::string> seen;
    std::int64_t rounds = 0;
    Part part{&repeat};
    Columns columns(repeat, reading_);
    for (; announced ? rounds < due : has_round(repeat); ++rounds) {
      const std::size_t start = scanner_.position.offset;
      if (repeat.index) reading_.scope[*repeat.index] = {(rounds + 1) * one, (rounds + 1) * one};
      round(repeat.body, part);
      columns.add_round(start);
      if (repeat.distinct && !seen.insert(scanner_.since(start)).second) {
        throw Reading::breach(start, tr("this repeats an earlier one; they must be distinct"),
                              count.place);
      }
      for (std::size_t i = 0; i < sums.size(); ++i) {
        sums[i] = std::min(sums[i] + repeat.totals[i].term.evaluate(reading_.scope).low, huge);
        const Span span = reading_.span(repeat.totals[i].sum);
        if (sums[i] > span.high * one) reading_.settle(repeat.totals[i].sum, whole(sums[i]), start);
      }
      // A round can be empty, such as a column of no values.
      if (scanner_.position.offset == start && (!announced || due > most_items)) break;
    }
    if (!announced) reading_.settle(repeat.count, rounds, scanner_.position.offset);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      reading_.settle(repeat.totals[i].sum, whole(sums[i]), scanner_.position.offset);
    }
    columns.finish();
    const std::size_t closing = repeat.closing_at(scanner_.rest());
    if (repeat.until && closing == 0) {
      throw Flaw{scanner_.position.offset,
                 tr("expected the closing line {}", quote(*repeat.until))};
    }
    scanner_.position.offset += closing;
    scanner_.close();
    if (scanner_.json()) scanner_.end_line();
    reading_.keep(std::move(part));
  }

  /// Of options that all fail, the one that got furthest was probably meant.
  void operator()(const Choice& choice) {
    const Scanner::Position start = scanner_.position;
    const std::vector<bool> reached = reading_.reached;
    std::optional<Flaw> furthest;
    bool tied = false;
    Parts* const outer = reading_.parts;
    const int open_choices = reading_.open_choices;
    for (const Block& option : choice.options) {
      reading_.open_choices = open_choices + 1;
      Part part{&choice, {&option - choice.options.data()}};
      try {
        round(option, part);
        reading_.open_choices = open_choices;
        reading_.keep(std::move(part));
        return;
      } catch (const Flaw& flaw) {
        reading_.parts = outer;
        tied = furthest &&
               (flaw.offset == furthest->offset || (tied && flaw.offset < furthest->offset));
        if (!furthest || flaw.offset > furthest->offset) furthest = flaw;
        scanner_.position = start;
        reading_.reached = reached;
        for (SeriesIndex i = choice.first_series; i < choice.end_series; ++i) {
          if (reading_.watches(i)) reading_.data[i].reset();
        }
      }
    }
    if (!tied) throw Flaw(*furthest);
    throw Flaw{furthest->offset,
               tr("no alternative of one_of fits; for the first, {}", furthest->rule)};
  }

 private:
  void round(const Block& elements, Part& within) {
    Parts* const outer = reading_.parts;
    if (outer != nullptr) reading_.parts = &within.rounds.emplace_back();
    block(elements);
    reading_.parts = outer;
  }

  static std::int64_t whole(Quantity sum) {
    return static_cast<std::int64_t>(std::min<Quantity>(sum / one, INT64_MAX));
  }

  bool has_round(const Repeat& repeat) const {
    return scanner_.has_more(Items::lines) && repeat.closing_at(scanner_.rest()) == 0;
  }

  Datum& note_word(SeriesIndex series, Letters letters) {
    const Excerpt place = reading_.excerpt_since(scanner_.position.token);
    return reading_.data[series].emplace(Datum{Datum::Kind::word, std::move(letters), place});
  }

  void note_array(const Array& array, Datum datum) {
    datum.column = array.column && !scanner_.json();
    if (reading_.mender != nullptr) reading_.mender->arrange(array, datum);
    reading_.data[array.series] = std::move(datum);
  }

  void match(const Text& text, const Letters& letters) const {
    const std::string& place = reading_[text.length].place;
    std::optional<std::size_t> fitting;
    try {
      fitting = text.grammar->mismatch(letters);
    } catch (const InputError& error) {
      throw InputError(verbatim(place + ": ") + error.message());
    }
    if (!fitting) return;
    const std::string start =
        text_of({letters.begin(), letters.begin() + std::ptrdiff_t(*fitting)});
    throw Reading::breach(scanner_.position.token + (scanner_.json() ? 1 : 0) + start.size(),
                          tr("{} is {}, which does not match the pattern `{}`", text.name,
                             quote(text_of(letters)), text.grammar->pattern()),
                          place);
  }

  // Each returns whether it has ended its last line itself.

  bool field(const Number& number, bool /*alone*/) {
    const Span span = reading_.span(number.value);
    const std::int64_t value = reading_.number(number.value, span);
    if (reading_.watches(number.series)) {
      reading_.data[number.series] = reading_.last_number(number.value, span, value);
    }
    if (reading_.parts != nullptr) reading_.keep({&number, {value}});
    return false;
  }

  bool field(const Word& word, bool /*alone*/) {
    const bool bare = std::all_of(word.choices.begin(), word.choices.end(), is_bare);
    const std::string found = scanner_.word(word.name, !bare);
    const auto chosen = std::find(word.choices.begin(), word.choices.end(), found);
    reading_.keep({&word, {chosen - word.choices.begin()}});
    if (chosen == word.choices.end()) {
      throw scanner_.flaw(
          tr("{} is {}, but must be one of {}", word.name, quote(found), join(word.choices, ", ")));
    }
    if (!reading_.watches(word.series)) return false;
    Datum& datum = note_word(word.series, values_of_word(word, found));
    if (word.is_numeric()) datum.kind = Datum::Kind::number;
    datum.word = &word;
    datum.editable = word.choices.size() > 1;
    return false;
  }

  bool field(const Text& text, bool alone) {
    const auto letters = reading_.letters(text.name, text.length, text.alphabet, alone);
    if (reading_.parts != nullptr) reading_.keep({&text, text.alphabet.positions_of(letters)});
    if (text.grammar) match(text, letters);
    if (reading_.watches(text.series)) {
      Datum& datum = note_word(text.series, letters);
      datum.text = &text;
      datum.alphabet = &text.alphabet;
      datum.span = reading_.span(text.length);
      datum.editable = true;
    }
    if (!text.first || letters.empty() || text.first->has(letters.front())) return false;
    throw scanner_.flaw(tr("{} must start with one of `{}`", text.name, text.first->text));
  }

  bool field(const Array& array, bool /*alone*/) {
    const Variable& each = reading_[array.values];
    const bool column = array.column && !scanner_.json();
    scanner_.open(each.name);
    const std::int64_t length = reading_.length(array.length, column ? Items::lines : Items::words);
    const Span span = reading_.span(array.values);
    std::set<std::int64_t> seen;
    std::int64_t previous = 0;
    Part part{&array};
    const std::size_t start = scanner_.position.offset;
    const bool watched = reading_.watches(array.series);
    const bool strict = !watched || reading_.mender == nullptr;
    for (std::int64_t i = 0; i < length; ++i) {
      const std::int64_t value = reading_.number(array.values, span);
      const auto refuse = [&](const Message& why) {
        return Reading::breach(
            scanner_.position.token,
            tr("{} is {}, {}", each.name, to_string(value * unit_of(each.decimals)), why),
            each.place);
      };
      if (strict && i > 0 && array.order != Array::Order::any &&
          (array.order == Array::Order::ascending ? value < previous : value > previous)) {
        throw refuse(tr("but the array must be sorted"));
      }
      if (strict && array.distinct && !seen.insert(value).second) {
        throw refuse(tr("which came before; the values must be distinct"));
      }
      previous = value;
      if (reading_.parts != nullptr || watched) part.values.push_back(value);
      if (column) scanner_.end_line();
    }
    if (watched) note_array(array, reading_.numbers_since(start, array.values, span, part.values));
    scanner_.close();
    reading_.keep(std::move(part));
    return column;
  }

  Reading& reading_;
  Scanner& scanner_;
};

Violation locate(const Flaw& flaw, std::string_view text) {
  const std::string_view before = text.substr(0, flaw.offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](char c) { return (c & 0xc0) != 0x80; };
  return {1 + std::count(before.begin(), before.end(), '\n'),
          1 + std::count_if(line.begin(), line.end(), starts_character), flaw.rule};
}

}  // namespace

std::optional<Flaw> read_all(const Description& description, Reading& reading) {
  try {
    Validator(reading).block(description.elements);
    reading.scanner.finish();
    return std::nullopt;
  } catch (const Flaw& flaw) {
    return flaw;
  }
}

Message Violation::message() const {
  return tr("line {}, column {}: {}", line, column, rule);
}

Validation validate(const Description& description, std::string_view text) {
  Reading reading(description, text);
  if (const std::optional<Flaw> flaw = read_all(description, reading))
    return {locate(*flaw, text), {}};
  Validation result;
  for (const Bound bound : bounds_of(description)) {
    if (reading.reached[2 * bound.slot + (bound.high ? 1 : 0)]) result.reached.insert(bound);
  }
  return result;
}

std::optional<Parts> take_apart(const Description& description, std::string_view text) {
  Parts parts;
  Reading reading(description, text);
  reading.parts = &parts;
  if (read_all(description, reading)) return std::nullopt;
  settle(description, parts);
  return parts;
}

}  // namespace grader::input
