#include "languages/python/syntax.hpp"

namespace grader::python {
namespace {

std::size_t triple_quoted(std::string_view text) {
  const bool opens = text.starts_with("\"\"\"") || text.starts_with("'''");
  return opens ? quoted_length(text, text.substr(0, 3)) : 0;
}

bool is_f_string(std::string_view prefix, std::string_view /*string*/) {
  return is_one_of(lower_case(prefix), {"f", "rf", "fr"});
}

/// As in `# -*- coding: cp1252 -*-`, on one of the first two lines.
std::optional<Encoding> declared_encoding(std::string_view bytes) {
  const std::vector<std::string_view> lines = split_lines(bytes.substr(0, 1000));
  for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), 2); ++i) {
    const std::string_view line = trim(lines[i]);
    const std::size_t at = std::min(line.find("coding:"), line.find("coding="));
    if (!line.starts_with('#') || at == std::string_view::npos) continue;
    const std::string_view rest = trim(line.substr(at + 7));
    return Encoding::find(rest.substr(0, rest.find_first_of(" \t;:,")));
  }
  return std::nullopt;
}

std::size_t read_import(const TokenView& at, std::size_t i, std::vector<Import>& imports) {
  const bool starts = at.line(i - 1) != at.line(i) || at[i - 1] == ";" || at[i - 1] == ":";
  if (!starts || (at[i] != "import" && at[i] != "from")) return i;
  const int line = at.line(i);
  std::string from;
  if (at[i] == "from") {
    from = at.dotted(++i);
    if (at[i] != "import") return i - 1;
    if (!from.empty()) imports.push_back({from, line});
    if (!from.empty()) from += ".";
    if (at[i + 1] == "(") ++i;
  }
  do {
    Import& one = imports.emplace_back(Import{from + at.dotted(++i), line});
    if (at[i] != "as") continue;
    one.alias = at[i + 1];
    i += 2;
  } while (at[i] == ",");
  return i - 1;
}

}  // namespace

Syntax syntax() {
  return {.line_comment = "#",
          .has_block_comments = false,
          .special_string = triple_quoted,
          .holds_code = is_f_string,
          .declared_encoding = declared_encoding,
          .is_indented = true,
          .has_generics = false,
          .type_words = {"class"},
          .function_words = {"def"},
          .read_import = read_import,
          .preamble_lines = {"import", "from"},
          .keywords = split_words(
              "def class elif in not and or is lambda True False None try except yield global"),
          .narrower = {}};
}

}  // namespace grader::python
