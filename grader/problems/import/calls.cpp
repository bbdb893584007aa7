#include "problems/import/calls.hpp"

#include "problems/import/example_signature.hpp"
#include "problems/import/literal.hpp"
#include "problems/import/written_calls.hpp"
#include "support/base/display.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

/// As in `문자열 s가`.
bool is_called_string(const std::string& name, const std::string& text) {
  Strings phrases;
  for (const char* particle : {"이", "가", "을", "를", "은", "는", "와", "과", "의"})
    phrases.push_back("문자열 " + lower_case(name) + particle);
  return is_plain_name(name) && contains_any(text, phrases);
}

/// A column with one bare word in it, such as `FRANCE`, holds strings that lack their quotes. So
/// does one of digits, if the statement calls it a string.
std::vector<JsonValue> values_of_column(const WrittenCalls& calls, std::size_t column,
                                        const std::string& text) {
  std::vector<JsonValue> values;
  const auto is_digits = [&](const Strings& row) { return parse_number(row[column]).has_value(); };
  bool has_bare_word = column < calls.names.size() && std::ranges::all_of(calls.rows, is_digits) &&
                       is_called_string(calls.names[column], text);
  for (const Strings& row : calls.rows) {
    const std::optional<JsonValue> value = parse_literal(row[column]);
    if (!value && row[column].starts_with('[')) {
      throw InputError(tr("the value {} of example {} cannot be read; write it as JSON",
                          shorten(row[column], 60), values.size() + 1));
    }
    has_bare_word = has_bare_word || !value;
    values.push_back(value.value_or(JsonValue{JsonValue::Kind::string, row[column], {}}));
  }
  for (std::size_t i = 0; i < values.size() && has_bare_word; ++i) {
    if (values[i].kind != JsonValue::Kind::string)
      values[i] = {JsonValue::Kind::string, calls.rows[i][column], {}};
  }
  return values;
}

/// Makes each result such as `2, nums = [1,2,_]` into the items that count. False if none is such.
bool take_kept_items(WrittenCalls& calls) {
  bool has_any = false;
  for (Strings& row : calls.rows) {
    const std::size_t comma = row.back().find(',');
    if (comma == std::string::npos || calls.names.empty()) continue;
    const auto length = parse_number(trim(row.back().substr(0, comma)));
    const auto [names, values] = split_assignments(row.back().substr(comma + 1));
    std::optional<JsonValue> list = values.size() == 1 ? parse_literal(values[0]) : std::nullopt;
    if (!length || !list || names[0] != calls.names[0] || *length < 0 ||
        *length > static_cast<double>(list->items.size()))
      continue;
    list->items.resize(static_cast<std::size_t>(*length));
    row.back() = json_text(*list);
    has_any = true;
  }
  return has_any;
}

/// A list and a tree look like arrays, so it takes both the parameter's name and the statement.
void settle_nodes(Parameter& parameter, const std::string& text) {
  const std::string& name = parameter.name;
  Type& type = parameter.type;
  if (type.scalar != Type::Scalar::int32 || type.depth != (name == "lists" ? 2 : 1)) return;
  if (contains_any(text, {"linked list", "linked-list"}) &&
      (name.starts_with("head") || is_one_of(name, {"l1", "l2", "list1", "list2", "lists"}))) {
    type = {Type::Scalar::list_node, type.depth - 1};
  } else if (contains_any(text, {"binary tree", "binary search tree", "bst"}) &&
             (name.starts_with("root") || is_one_of(name, {"p", "q", "subRoot"}))) {
    type = {Type::Scalar::tree_node};
  }
}

bool is_changed_in_place(const Signature& signature, const std::string& text) {
  if (signature.parameters.empty()) return false;
  const Type first = signature.parameters[0].type;
  return contains_any(text, {"in-place", "in place", "do not return anything"}) &&
         first.scalar != Type::Scalar::list_node && first.written_depth() > 0 &&
         first.written_depth() == signature.returns.written_depth() &&
         first.is_text() == signature.returns.is_text();
}

/// As in `Note that pos is not passed as a parameter`.
void refuse_values_not_passed(const WrittenCalls& calls, const std::string& text) {
  for (const std::string& name : calls.names) {
    if (name.empty() || !contains(text, " " + lower_case(name) + " is not passed")) continue;
    throw InputError(tr(
        "it cannot be judged by the statement alone: `{}` is no argument, but tells the site how "
        "to build the others",
        name));
  }
}

void name_function(Signature& signature, const WrittenCalls& calls, const std::string& text) {
  signature.is_named = calls.is_of_programmers;
  for (std::size_t i = 0; i < calls.names.size(); ++i) {
    const std::string& name = calls.names[i];
    if (is_plain_name(name) && std::ranges::count(calls.names, name) == 1)
      signature.parameters[i].name = name;
    if (!calls.is_of_programmers) settle_nodes(signature.parameters[i], text);
  }
  if (!calls.is_of_programmers && is_changed_in_place(signature, text))
    signature.gives = Signature::Gives::nothing;
}

std::vector<ImportedSample> samples_of(const WrittenCalls& calls, const std::string& text) {
  const std::size_t count = calls.names.size();
  for (std::size_t i = 0; i < calls.rows.size(); ++i) {
    if (calls.rows[i].size() == count + 1) continue;
    throw InputError(tr("example {} does not have one value for each of {}, and one result", i + 1,
                        join(calls.names, ", ")));
  }
  std::vector<ImportedSample> samples(calls.rows.size());
  for (std::size_t column = 0; column <= count; ++column) {
    const std::vector<JsonValue> values = values_of_column(calls, column, text);
    for (std::size_t i = 0; i < values.size(); ++i)
      (column < count ? samples[i].input : samples[i].answer) += json_text(values[i]) + "\n";
  }
  return samples;
}

}  // namespace

std::optional<ExampleCalls> example_calls(const StatementPage& page) {
  constexpr std::size_t most_parameters = 64;
  WrittenCalls calls = written_calls(page);
  if (calls.rows.empty() || calls.names.size() > most_parameters) return std::nullopt;
  std::string text;
  for (const PagePart& passage : page.passages) text += lower_case(passage.text) + "\n";
  refuse_values_not_passed(calls, replace_all(text, "\u00a0", " "));
  const bool gives_length = take_kept_items(calls);
  std::vector<ImportedSample> samples = samples_of(calls, text);
  std::optional<Signature> signature = signature_holding(samples);
  if (!signature)
    throw InputError(tr("its examples call one method with different numbers of arguments"));
  if (!signature->is_class()) name_function(*signature, calls, text);
  if (gives_length) signature->gives = Signature::Gives::length;
  return ExampleCalls{std::move(*signature), std::move(samples)};
}

}  // namespace grader
