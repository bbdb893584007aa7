#include "problems/import/calls.hpp"

#include "problems/import/literal.hpp"
#include "problems/import/samples.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

/// The examples as they are written. The last value of each is the result.
struct WrittenCalls {
  Strings names;
  std::vector<Strings> rows;
};

bool is_name_letter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::optional<WrittenCalls> calls_in_table(const StatementPage& page) {
  const std::vector<Passage>& all = page.passages;
  const auto heading = std::ranges::find_if(all, announces_examples);
  const auto is_header = [](const Passage& passage) {
    return passage.kind == Passage::Kind::row &&
           is_one_of(lower_case(cells_of(passage).back()),
                     {"result", "return", "answer", "results", "returns", "결과", "리턴값"});
  };
  auto row = std::find_if(heading, all.end(), is_header);
  if (row == all.end()) row = std::ranges::find_if(all, is_header);
  if (row == all.end()) return std::nullopt;
  WrittenCalls calls{cells_of(*row), {}};
  for (++row; row != all.end() && row->kind == Passage::Kind::row && !is_header(*row); ++row)
    calls.rows.push_back(cells_of(*row));
  calls.names.pop_back();
  return calls;
}

/// `nums = [1,2], k = 3` gives the names and the values. A comma counts only outside strings and
/// brackets, and before a name and its `=`.
std::pair<Strings, Strings> split_assignments(std::string_view text) {
  Strings names;
  Strings values;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') at = end_of_string(text, at) - 1;
    depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
    if (text[at] != '=' || depth > 0) continue;
    std::string_view before = trim_end(text.substr(start, at - start));
    const std::size_t length =
        std::find_if_not(before.rbegin(), before.rend(), is_name_letter) - before.rbegin();
    names.emplace_back(before.substr(before.size() - length));
    before = trim(before.substr(0, before.size() - length));
    if (names.size() > 1) values.emplace_back(before.substr(0, before.find_last_not_of(',') + 1));
    start = at + 1;
  }
  if (!names.empty()) values.emplace_back(trim(text.substr(start)));
  return {names, values};
}

/// What follows a label, on its line and on those below, up to the next label.
struct Labelled {
  std::string label;
  std::string text;
};

std::vector<Labelled> labelled_parts(const StatementPage& page) {
  std::vector<Labelled> parts;
  bool is_open = false;
  for (const Passage& passage : page.passages) {
    for (const std::string_view line : split_lines(passage.text)) {
      const std::size_t colon = std::min(line.find(':'), line.size());
      const std::string label = label_of(line.substr(0, colon));
      if (is_one_of(label, {"input", "output", "explanation", "example", "constraints", "note"})) {
        parts.push_back({label, std::string(line.substr(std::min(colon + 1, line.size())))});
        is_open = true;
      } else if (is_open) {
        parts.back().text.append("\n").append(line);
      }
      // An output that is a whole value has ended, whatever follows it.
      if (is_open && parts.back().label != "input" &&
          (parts.back().label != "output" || is_whole_literal(parts.back().text)))
        is_open = false;
    }
  }
  return parts;
}

std::optional<WrittenCalls> calls_in_prose(const StatementPage& page) {
  const std::vector<Labelled> parts = labelled_parts(page);
  WrittenCalls calls;
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
    if (parts[i].label != "input" || parts[i + 1].label != "output") continue;
    const std::string_view input = trim(parts[i].text);
    auto [names, values] = split_assignments(input);
    const bool is_call =
        !names.empty() && input.starts_with(names.front()) && !names.front().empty();
    if (!is_call) continue;
    if (calls.rows.empty()) calls.names = names;
    values.emplace_back(trim(parts[i + 1].text));
    calls.rows.push_back(values);
  }
  return calls.rows.empty() ? std::nullopt : std::optional(calls);
}

/// A column with one bare word in it, such as `FRANCE`, holds strings that lack their quotes.
std::vector<JsonValue> values_of_column(const WrittenCalls& calls, std::size_t column) {
  std::vector<JsonValue> values;
  bool has_bare_word = false;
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

std::string parameter_name(const Strings& names, std::size_t index) {
  const std::string& name = names[index];
  const bool is_fit = !name.empty() && !is_digit(name[0]) &&
                      std::ranges::all_of(name, is_name_letter) &&
                      std::ranges::count(names, name) == 1;
  return is_fit ? name : fmt::format("argument{}", index + 1);
}

}  // namespace

std::optional<ExampleCalls> example_calls(const StatementPage& page) {
  std::optional<WrittenCalls> calls = calls_in_table(page);
  if (!calls) calls = calls_in_prose(page);
  if (!calls || calls->rows.empty()) return std::nullopt;
  const std::size_t count = calls->names.size();
  for (std::size_t i = 0; i < calls->rows.size(); ++i) {
    if (calls->rows[i].size() == count + 1) continue;
    throw InputError(tr("example {} does not have one value for each of {}, and one result", i + 1,
                        join(calls->names, ", ")));
  }
  ExampleCalls found{{"solution", {}, {}}, std::vector<ImportedSample>(calls->rows.size())};
  for (std::size_t column = 0; column <= count; ++column) {
    const std::vector<JsonValue> values = values_of_column(*calls, column);
    for (std::size_t i = 0; i < values.size(); ++i)
      (column < count ? found.samples[i].input : found.samples[i].answer) +=
          json_text(values[i]) + "\n";
    if (column == count) {
      found.signature.returns = type_holding(values);
    } else {
      found.signature.parameters.push_back(
          {parameter_name(calls->names, column), type_holding(values)});
    }
  }
  return found;
}

}  // namespace grader
