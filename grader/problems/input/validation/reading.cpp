#include "problems/input/validation/reading.hpp"

namespace grader::input {

Flaw Reading::breach(std::size_t offset, const Message& rule, const std::string& place) {
  return {offset, rule + verbatim(" (" + place + ")")};
}

void Reading::settle(VariableIndex slot, std::int64_t value, Span span, std::size_t offset) {
  const Variable& variable = (*this)[slot];
  const Quantity unit = unit_of(variable.decimals);
  if (value < span.low || value > span.high) {
    const bool low = value < span.low;
    const std::string written = (low ? variable.low : variable.high).text();
    const std::string exact = to_string((low ? span.low : span.high) * unit);
    const std::string limit = written == exact ? exact : written + " = " + exact;
    const Message due = variable.fixed ? verbatim(limit)
                        : low          ? tr("at least {}", limit)
                                       : tr("at most {}", limit);
    throw breach(offset,
                 tr("{} is {}, but must be {}", variable.name, to_string(value * unit), due),
                 variable.place);
  }
  if (value == span.low) reached[2 * slot] = true;
  if (value == span.high) reached[2 * slot + 1] = true;
  scope[slot] = {value * unit, value * unit};
}

Excerpt Reading::excerpt_since(std::size_t start) const {
  const std::string_view text = scanner.excerpt(start, scanner.position.offset - start);
  const std::size_t first =
      std::min(text.find_first_not_of(scanner.json() ? ", " : " "), text.size());
  return {start + first, text.size() - first};
}

Datum Reading::numbers_since(std::size_t start, VariableIndex slot, Span span,
                             std::vector<std::int64_t> values) const {
  const Variable& variable = (*this)[slot];
  return {Datum::Kind::numbers,
          std::move(values),
          excerpt_since(start),
          variable.decimals,
          {},
          variable.role != Variable::Role::size && span.low < span.high,
          span};
}

Datum Reading::last_number(VariableIndex slot, Span span, std::int64_t value) const {
  Datum datum = numbers_since(scanner.position.token, slot, span, {value});
  datum.kind = Datum::Kind::number;
  return datum;
}

std::int64_t Reading::number(VariableIndex slot, Span span) {
  std::int64_t value = scanner.number((*this)[slot].name, (*this)[slot].decimals);
  // A change to an earlier number may have moved this one's range.
  if (mender != nullptr && open_choices == 0 && value != within(span, value)) {
    value = within(span, value);
    mender->rewrite(last_number(slot, span, value));
  }
  settle(slot, value, span, scanner.position.token);
  return value;
}

std::int64_t Reading::length(VariableIndex slot, Scanner::Items items) {
  const bool known = (*this)[slot].fixed && !scanner.json() && items == Scanner::Items::lines;
  std::int64_t count = known ? span(slot).low : scanner.count_ahead(items);
  // Other fields may follow an array on its line.
  if ((*this)[slot].fixed && !scanner.json()) count = std::min(count, span(slot).low);
  settle(slot, count, scanner.position.offset);
  return count;
}

std::vector<std::int64_t> Reading::letters(const Message& name, VariableIndex length,
                                           const Alphabet& alphabet, bool alone) {
  const std::string text = alone ? scanner.phrase(name) : scanner.word(name, true);
  const std::size_t start = scanner.position.token + (scanner.json() ? 1 : 0);
  std::vector<std::int64_t> found;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t at = text.size() - rest.size();
    found.push_back(take_letter(rest));
    if (alphabet.has(found.back())) continue;
    throw breach(start + at,
                 tr("{} holds {}, which is not one of `{}`", name,
                    quote(text.substr(at, text.size() - rest.size() - at)), alphabet.text),
                 (*this)[length].place);
  }
  settle(length, std::ssize(found), scanner.position.token);
  return found;
}

}  // namespace grader::input
