#pragma once

// A statement as its reader sees it, whether it was saved as HTML or Markdown, or pasted as text.

#include "support/base/text.hpp"

namespace grader {

struct PagePart {
  enum class Kind { line, heading, item, row, code };

  Kind kind = Kind::line;
  std::string text;  ///< a row's cells are separated by tabs; only code has several lines
};

struct StatementPage {
  std::vector<PagePart> passages;
  std::string title;      ///< of the browser's window
  Strings links;          ///< where it says that it was saved from, and those at its very top
  bool is_plain = false;  ///< so each passage is a line, as it was typed, and may be blank
};

/// Powers become `10^5`, and indexes `a_i`. Throws InputError if it is nested too deeply.
StatementPage read_html(const std::string& html);
StatementPage read_markdown(const std::string& markdown);
StatementPage read_plain_text(std::string_view text);

/// By how its lines start. Markdown may hold HTML too.
enum class Markup { none, html, markdown };
Markup markup_of(std::string_view text);

/// The cells of a row, without the blanks around them.
Strings cells_of(const PagePart& row);

std::string as_markdown(const StatementPage& page);

}  // namespace grader
