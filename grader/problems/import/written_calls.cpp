#include "problems/import/written_calls.hpp"

#include <span>

#include "problems/import/example_signature.hpp"
#include "problems/import/literal.hpp"
#include "problems/import/samples.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

using Passages = std::span<const PagePart>;

bool is_row(const PagePart& passage) {
  return passage.kind == PagePart::Kind::row;
}

bool heads_results(const std::string& cell) {
  return is_one_of(lower_case(cell),
                   {"result", "return", "answer", "results", "returns", "결과", "리턴값"});
}

bool is_usual_header(const PagePart& passage) {
  return is_row(passage) && heads_results(cells_of(passage).back());
}

/// `캐시크기(cacheSize)` names cacheSize.
std::string name_in(const std::string& heading) {
  const std::size_t open = heading.find('(');
  if (open == std::string::npos || !heading.ends_with(')')) return heading;
  return std::string(trim(heading.substr(open + 1, heading.size() - open - 2)));
}

/// Each example is a row. The rows start with the header, and `spare` columns end each.
WrittenCalls calls_across(Passages rows, std::size_t first = 0, std::size_t spare = 0) {
  const auto cells = [&](const PagePart& row) {
    Strings all = cells_of(row);
    all.resize(all.size() - std::min(spare, all.size()));
    return Strings(all.begin() + std::min(static_cast<std::ptrdiff_t>(first), std::ssize(all)),
                   all.end());
  };
  WrittenCalls calls;
  for (const std::string& heading : cells(rows[0])) calls.names.push_back(name_in(heading));
  calls.names.pop_back();
  for (std::size_t i = 1; i < rows.size() && is_row(rows[i]) && !is_usual_header(rows[i]); ++i)
    calls.rows.push_back(cells(rows[i]));
  return calls;
}

/// Each example is a table, with a row for each parameter and then one for the result.
WrittenCalls calls_downwards(Passages rows) {
  WrittenCalls calls;
  Strings values;
  for (const PagePart& row : rows) {
    const Strings cells = cells_of(row);
    if (!is_row(row) || row.text == rows[0].text) continue;
    const bool is_result = heads_results(cells[0]) || cells[0] == "출력";
    if (cells.size() != 2 || (!is_result && !is_plain_name(name_in(cells[0])))) break;
    values.push_back(cells[1]);
    if (is_result) calls.rows.push_back(std::exchange(values, {}));
    if (calls.rows.empty()) calls.names.push_back(name_in(cells[0]));
  }
  return calls;
}

/// The table right below the examples' heading is theirs, whatever it calls the result. It must
/// name parameters, since a whole program's samples may stand in a table too.
WrittenCalls calls_below_heading(Passages rows) {
  const Strings header = cells_of(rows[0]);
  if (header.size() == 2 && is_one_of(lower_case(header[0]), {"매개변수", "parameter"}))
    return calls_downwards(rows);
  // A parameter may be called `results` too, so the last such column is the one.
  const auto named = std::find_if(header.rbegin(), header.rend(), heads_results);
  const auto last = (named == header.rend() ? header.end() : named.base()) - 1;
  const auto first = header.begin() + (is_one_of(header[0], {"예제", "번호", "#"}) ? 1 : 0);
  const auto names_parameter = [](const std::string& cell) {
    return is_plain_name(name_in(cell)) && !is_one_of(lower_case(cell), {"input", "stdin"});
  };
  if (first >= last || !std::all_of(first, last, names_parameter)) return {};
  return calls_across(rows, first - header.begin(), header.end() - last - 1);
}

WrittenCalls calls_in_table(Passages all) {
  const auto heading = std::ranges::find_if(all, announces_examples);
  const auto below = std::find_if(heading == all.end() ? heading : heading + 1, all.end(),
                                  [](const PagePart& each) { return !trim(each.text).empty(); });
  if (below != all.end() && is_row(*below)) {
    if (WrittenCalls calls = calls_below_heading({below, all.end()}); !calls.rows.empty())
      return calls;
  }
  auto row = std::find_if(heading, all.end(), is_usual_header);
  if (row == all.end()) row = std::ranges::find_if(all, is_usual_header);
  return row == all.end() ? WrittenCalls{} : calls_across({row, all.end()});
}

/// What follows a label, on its line and on those below, up to the next label.
struct Labelled {
  std::string label;
  std::string text;
  bool has_colon = false;
  bool is_korean = false;
};

std::optional<Labelled> label_starting(std::string_view line) {
  const std::size_t colon = std::min(line.find(':'), line.size());
  Labelled part{label_of(line.substr(0, colon)),
                std::string(line.substr(std::min(colon + 1, line.size()))), colon < line.size()};
  part.is_korean = part.has_colon && is_one_of(part.label, {"입력", "출력"});
  if (part.is_korean) part.label = part.label == "입력" ? "input" : "output";
  if (is_one_of(part.label, {"input", "output", "explanation", "example", "constraints", "note"}))
    return part;
  return std::nullopt;
}

std::vector<Labelled> labelled_parts(const StatementPage& page) {
  std::vector<Labelled> parts;
  bool is_open = false;
  int depth = 0;
  for (const PagePart& passage : page.passages) {
    for (std::string_view line : split_lines(passage.text)) {
      if (std::optional<Labelled> part = label_starting(line)) {
        line = parts.emplace_back(std::move(*part)).text;
        depth = 0;
      } else if (is_open) {
        parts.back().text.append("\n").append(line);
      } else {
        continue;
      }
      // An output that is a whole value has ended, whatever follows it.
      depth += brackets_left_open(line);
      const std::string& label = parts.back().label;
      is_open = label == "input" || (label == "output" && (depth > 0 || trim(line).empty()));
    }
  }
  return parts;
}

/// One array or string without a name, or the two arrays of a list of calls.
Strings unnamed_values(const Labelled& part) {
  const std::string_view text = trim(part.text);
  if (!text.starts_with('[') && !text.starts_with('"')) return {};
  if (part.has_colon && parse_literal(text)) return {std::string(text)};
  const std::size_t end = std::min(text.find(']'), text.size() - 1) + 1;
  const Strings two{std::string(text.substr(0, end)), std::string(trim(text.substr(end)))};
  const bool are_calls = contains(two[0], "\"") && two[1].starts_with('[') &&
                         parse_literal(two[0]) && parse_literal(two[1]);
  return are_calls ? two : Strings{};
}

bool mentions_any(const StatementPage& page, const Strings& phrases) {
  return std::ranges::any_of(page.passages, [&](const PagePart& passage) {
    return contains_any(lower_case(passage.text), phrases);
  });
}

/// Whether it names the standard input, or has a section that tells the input's form.
bool describes_program(const StatementPage& page, const std::vector<Labelled>& parts) {
  return mentions_any(page, {"standard input", "stdin", "time limit per test"}) ||
         std::ranges::any_of(parts, [](const Labelled& part) {
           const std::string_view text = trim(part.text);
           return part.label == "input" && is_sentence(text.substr(0, text.find('\n')));
         });
}

/// Whether it has, outside its strings, a call, an arrow function or an object.
bool holds_code(std::string_view text) {
  bool is_braced = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '\'') {
      at = end_of_string(text, at) - 1;
    } else if (text[at] == '(' || text.substr(at, 2) == "=>" || (is_braced && text[at] == ':')) {
      return true;
    }
    is_braced = is_braced || text[at] == '{';
  }
  return false;
}

bool is_from_leetcode(const StatementPage& page) {
  return !page.links.empty() && contains(page.links.front(), "leetcode.");
}

/// LeetCode's problems for JavaScript alone are tested by code that only the site has.
[[noreturn]] void refuse_example(std::string_view text) {
  throw InputError(
      tr("it cannot be judged by the statement alone: an example is not a plain call with numbers, "
         "strings and arrays: {}",
         printable_line(shorten(join(split_words(text), " "), 60))));
}

WrittenCalls calls_in_prose(const StatementPage& page) {
  const std::vector<Labelled> parts = labelled_parts(page);
  // A whole program's sample may be `x=3` too. It stands below its label, which on Codeforces has
  // no colon. So such an example is a call only if the rest of the page agrees.
  const bool is_of_program = describes_program(page, parts);
  const bool is_like_leetcode = mentions_any(page, {"example 1:", "constraints:"});
  WrittenCalls calls;
  std::string_view unread;
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
    if (parts[i].label != "input" || parts[i + 1].label != "output") continue;
    const std::string_view input = trim(parts[i].text);
    auto [names, values] = split_assignments(input);
    const bool is_named = !names.empty() && !names[0].empty() && input.starts_with(names[0]);
    const bool is_below = trim(parts[i].text.substr(0, parts[i].text.find('\n'))).empty();
    if (is_below && (is_of_program || (is_named && !parts[i].has_colon && !is_like_leetcode)))
      continue;
    if (!is_named) {
      values = unnamed_values(parts[i]);
      names = Strings(values.size());
    }
    if (values.empty() && unread.empty()) unread = input;
    if (values.empty()) continue;
    for (const std::string_view text : {input, trim(parts[i + 1].text)}) {
      if (!parts[i].is_korean && holds_code(text)) refuse_example(text);
    }
    if (calls.rows.empty()) calls.names = names;
    values.emplace_back(trim(parts[i + 1].text));
    calls.rows.push_back(values);
    calls.is_of_programmers = parts[i].is_korean;
  }
  if (calls.rows.empty() && !unread.empty() && is_from_leetcode(page)) refuse_example(unread);
  return calls;
}

}  // namespace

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

WrittenCalls written_calls(const StatementPage& page) {
  WrittenCalls prose = calls_in_prose(page);
  // On LeetCode a table only explains an example, even if it has a column of results.
  if (!prose.rows.empty() && !prose.is_of_programmers) return prose;
  const WrittenCalls table = calls_in_table(page.passages);
  return table.rows.empty() ? prose : table;
}

}  // namespace grader
