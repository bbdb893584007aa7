#include "problems/inference/probing/draft.hpp"
#include "problems/inference/probing/probe.hpp"
#include "problems/inference/probing/text_form.hpp"

namespace grader::probing {
namespace {

bool is_alphanumeric(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0;
}

std::string in_quotes(const std::string& text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string alphabet_of(const std::string& letters) {
  if (letters.size() >= '~' - ' ' && letters.ends_with('~') && letters[0] + letters.size() > '~')
    return in_quotes(letters.substr(0, 1) + "-~");
  std::string text;
  for (std::size_t i = 0, last = 0; i < letters.size(); i = ++last) {
    while (is_alphanumeric(letters[i]) && is_alphanumeric(letters[last + 1]) &&
           letters[last + 1] == letters[last] + 1)
      ++last;
    if (last - i > 2) {
      text += {letters[i], '-', letters[last]};
    } else if (letters[i] != '-') {
      text += letters.substr(i, last - i + 1);
    }
  }
  if (contains(letters, "-")) text += '-';
  return is_digit(text[0]) ? in_quotes(text) : scalar(text);
}

std::string braces(const Strings& entries) {
  return "{" + join(entries, ", ") + "}";
}

Strings operator+(Strings first, const Strings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class YamlWriter {
 public:
  explicit YamlWriter(const Draft& draft) : draft_(draft) {}

  std::string block(const std::vector<std::size_t>& parts, const std::string& indent) const {
    std::string text;
    for (const std::size_t index : parts) {
      const Part& part = draft_.parts[index];
      if (part.kind == Part::Kind::line) text += line(part, indent);
      if (part.kind == Part::Kind::repeat) text += repeat(index, indent);
      if (part.kind == Part::Kind::choice) text += choice(part, indent);
      for (const std::string& condition : part.conditions) {
        const bool plain = is_alphanumeric(condition[0]);
        text += indent + "- require: " + (plain ? condition : in_quotes(condition)) + "\n";
      }
    }
    return text;
  }

 private:
  static std::string element(const std::string& kind, const Strings& entries,
                             const std::string& indent) {
    constexpr std::size_t widest = 100;
    const std::string start = indent + "- " + kind + ":";
    if (start.size() + braces(entries).size() < widest) return start + " " + braces(entries) + "\n";
    return start + "\n" + indent + "    " + join(entries, "\n" + indent + "    ") + "\n";
  }

  std::string range(const Range& open) const {
    const Range ends = draft_.closed(open);
    return scalar(ends.is_fixed() ? ends.low : ends.low + ".." + ends.high);
  }

  Strings number_keys(const Field& field, const std::string& key = "values") const {
    Strings keys{key + ": " + range(field.values)};
    if (field.kind == Field::Kind::real)
      keys.push_back(fmt::format("decimals: {}", field.decimals));
    return keys;
  }

  Strings array_keys(const Field& field, const Range& length) const {
    Strings keys{"length: " + range(length)};
    if (field.distinct && field.values.low == "1" && length.is_fixed() &&
        field.values.high == length.low && field.sorted.empty())
      return keys + Strings{"permutation: true"};
    keys = keys + number_keys(field);
    if (!field.sorted.empty()) keys.push_back("sorted: " + field.sorted);
    if (field.distinct) keys.emplace_back("distinct: true");
    return keys;
  }

  Strings text_keys(const Field& field) const {
    const Strings length{"length: " + range(field.length)};
    const auto quoted = [](const std::string& text) {
      return "'" + replace_all(text, "'", "''") + "'";
    };
    const Strings rules =
        field.rule.empty() ? Strings{} : Strings{"rules: {S: " + quoted(field.rule) + "}"};
    if (field.patterned) return length + Strings{"pattern: " + quoted(field.pattern)} + rules;
    Strings keys = length + Strings{"alphabet: " + alphabet_of(field.letters)};
    if (field.first != field.letters) keys.push_back("first: " + alphabet_of(field.first));
    return keys;
  }

  std::string value(const Field& field) const {
    if (field.kind == Field::Kind::integer) return range(field.values);
    if (field.kind == Field::Kind::real) return braces(number_keys(field));
    if (field.kind == Field::Kind::text) return braces(text_keys(field));
    Strings words;
    for (const std::string& word : field.words) words.push_back(scalar(word));
    return "[" + join(words, ", ") + "]";
  }

  /// An array holds only numbers, so a few words in a row become values of their own.
  Strings entries(const Field& field) const {
    constexpr std::int64_t most_words = 20;
    if (!field.items) return {field.name + ": " + value(field)};
    if (field.kind <= Field::Kind::real)
      return {field.name + ": " + braces(array_keys(field, *field.items))};
    const auto count = integer_in(field.items->low);
    if (!field.items->is_fixed() || !count || *count > most_words) throw Stuck();
    Strings copies;
    for (std::int64_t i = 1; i <= *count; ++i)
      copies.push_back(fmt::format("{}_{}: {}", field.name, i, value(field)));
    return copies;
  }

  std::string line(const Part& part, const std::string& indent) const {
    const Field& first = draft_.fields[part.fields.front()];
    const Strings name{"name: " + first.name};
    if (part.fields.size() == 1 && first.parents) {
      return element("tree",
                     {"vertices: " + scalar(plus(first.items->low, 1)), "format: parents",
                      "first: " + first.values.low},
                     indent);
    }
    if (part.fields.size() == 1 && first.items && first.kind <= Field::Kind::real)
      return element("array", name + array_keys(first, *first.items), indent);
    if (part.fields.size() == 1 && !first.items && first.kind == Field::Kind::text)
      return element("string", name + text_keys(first), indent);
    if (part.fields.size() == 1 && first.items && first.has_letter_words())
      return grid({.count = {"1", "1"}}, first, indent);
    Strings all;
    for (const std::size_t field : part.fields) all = all + entries(draft_.fields[field]);
    return element("line", all, indent);
  }

  std::string choice(const Part& part, const std::string& indent) const {
    std::string text = indent + "- one_of:\n";
    for (const std::size_t option : part.body) {
      const bool single = draft_.parts[option].conditions.empty();
      std::string lines = block({option}, indent + (single ? "    " : "      "));
      if (!single) lines[indent.size() + 4] = '-';
      text += lines;
    }
    return text;
  }

  std::string grid(const Part& part, const Field& row, const std::string& indent) const {
    Strings keys{"name: " + row.name, "rows: " + range(part.count),
                 "cols: " + range(row.items.value_or(row.length))};
    if (row.kind <= Field::Kind::real) keys = keys + number_keys(row);
    if (row.kind == Field::Kind::text) keys.push_back("cells: " + alphabet_of(row.letters));
    if (row.kind == Field::Kind::word) {
      keys = keys +
             Strings{"cells: " + alphabet_of(sorted_letters(join(row.words, ""))), "spaced: true"};
    }
    Strings counts;
    for (const auto& [cell, count] : part.cell_counts)
      counts.push_back(scalar(cell) + ": " +
                       (count.high.empty() ? count.low + ".." : range(count)));
    if (!counts.empty()) keys.push_back("count: " + braces(counts));
    if (!part.route.empty()) keys.push_back("route: " + part.route);
    return element("grid", keys, indent);
  }

  Strings weight_keys(const Part& edge) const {
    if (edge.fields.size() == 3) return number_keys(draft_.fields[edge.fields[2]], "weights");
    Strings named;
    for (std::size_t i = 2; i < edge.fields.size(); ++i)
      named = named + entries(draft_.fields[edge.fields[i]]);
    return named.empty() ? named : Strings{"weights: " + braces(named)};
  }

  std::string graph(const Part& part, const std::string& vertices,
                    const std::string& indent) const {
    const Edges& edges = *part.edges;
    const Part& edge = *draft_.only_line(part);
    const bool tree =
        !edges.connected.empty() && part.count.is_fixed() && part.count.low == plus(vertices, -1);
    Strings keys{"vertices: " + vertices};
    if (!tree) keys.push_back("edges: " + range(part.count));
    keys = keys + weight_keys(edge);
    if (edges.distinct) keys.emplace_back("distinct: true");
    if (draft_.is_rising(edge)) keys.emplace_back("rising: true");
    if (draft_.fields[edge.fields[0]].values.low == "0") keys.emplace_back("first: 0");
    if (tree ? edges.connected == "from-first" : edges.directed)
      keys.emplace_back("directed: true");
    if (tree) return element("tree", keys, indent);
    if (!edges.connected.empty()) keys.push_back("connected: " + edges.connected);
    if (edges.acyclic) keys.emplace_back("acyclic: true");
    if (edges.loops && edge.conditions.empty() && !draft_.is_rising(edge))
      keys.emplace_back("loops: true");
    if (edges.repeats) keys.emplace_back("repeats: true");
    return element("graph", keys, indent);
  }

  std::string repeat(std::size_t index, const std::string& indent) const {
    const Part& part = draft_.parts[index];
    if (const auto vertices = part.edges ? draft_.vertices(part) : std::nullopt)
      return graph(part, *vertices, indent);
    if (const Field* row = draft_.grid_row(part)) return grid(part, *row, indent);
    const Field* only = draft_.only_field(part);
    if (only != nullptr && !only->items && only->kind <= Field::Kind::real) {
      return element(
          "array",
          Strings{"name: " + only->name} + array_keys(*only, part.count) + Strings{"column: true"},
          indent);
    }
    Strings keys{"count: " + range(part.count)};
    if (part.until) keys.push_back("until: " + in_quotes(*part.until));
    Strings totals;
    for (const auto& [term, limit] : part.totals)
      totals.push_back(scalar(term) + ": " + scalar(limit));
    if (!totals.empty()) keys.push_back("total: " + braces(totals));
    if (part.indexed) keys.push_back("index: " + draft_.index_name(index));
    if (!part.distinct_columns.empty()) {
      keys.push_back("distinct: [" + join(part.distinct_columns, ", ") + "]");
    } else if (part.distinct) {
      keys.emplace_back("distinct: true");
    }
    if (!part.sorted.empty()) keys.push_back("sorted: " + part.sorted);
    std::string text = indent + "- repeat:\n";
    for (const std::string& key : keys) text += indent + "    " + key + "\n";
    return text + indent + "    each:\n" + block(part.body, indent + "      ");
  }

  const Draft& draft_;
};

}  // namespace

std::string scalar(const std::string& text) {
  const auto is_safe = [](char c) { return is_alphanumeric(c) || contains("_.+-*/^()%", {&c, 1}); };
  const bool starts_well =
      !text.empty() && (is_alphanumeric(text[0]) || (text[0] == '-' && text.size() > 1));
  const bool plain =
      starts_well && std::ranges::all_of(text, is_safe) && lower_case(text) != "null";
  return plain ? text : in_quotes(text);
}

std::string to_yaml(const Draft& draft) {
  return "input:\n" + YamlWriter(draft).block(draft.top, "  ");
}

}  // namespace grader::probing
