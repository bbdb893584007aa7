#include "problems/input/validation/scanner.hpp"

#include <algorithm>
#include <utility>

#include "support/base/display.hpp"
#include "support/base/json_value.hpp"

namespace grader::input {
namespace {

/// The offset after the JSON string that starts at `at`.
std::size_t after_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

Message what_comes(std::string_view rest) {
  if (rest.empty()) return tr("the end of the input");
  if (rest[0] == '\n') return tr("the end of the line");
  if (rest[0] == '\t') return tr("a tab");
  if (rest[0] == '\r') return tr("a carriage return");
  const std::string_view line = rest.substr(0, std::min(rest.find('\n'), std::size_t{200}));
  if (trim(line).empty()) return tr("a space at the end of the line");
  if (rest[0] == ' ' && is_space(line[1])) return tr("more than one space");
  return verbatim(quote(line));
}

}  // namespace

std::string quote(std::string_view text) {
  return "'" + replace_all(printable(shorten(text, 30)), "\u00a0", "\\u00a0") + "'";
}

Flaw Scanner::expected(const Message& what) const {
  return {position.offset,
          tr("expected {}, but found {}", what, what_comes(text_.substr(position.offset)))};
}

void Scanner::skip_blanks() {
  while (json_ && position.offset < text_.size() && text_[position.offset] == ' ')
    ++position.offset;
}

bool Scanner::take(char symbol) {
  skip_blanks();
  const bool found = position.offset < text_.size() && text_[position.offset] == symbol;
  position.offset += found ? 1 : 0;
  return found;
}

void Scanner::begin_item(const Message& what) {
  if (!position.first) {
    const std::size_t before = position.offset;
    if (!take(json_ ? ',' : ' ')) throw expected(what);
    if (!json_ && (position.offset == text_.size() || is_space(text_[position.offset]))) {
      position.offset = before;
      throw expected(what);
    }
  }
  skip_blanks();
  position.first = false;
  position.token = position.offset;
}

void Scanner::open(const Message& what) {
  if (!json_) return;
  begin_item(what);
  if (!take('[')) throw expected(verbatim("'['"));
  ++position.depth;
  position.first = true;
}

void Scanner::close() {
  if (!json_) return;
  if (!take(']')) throw expected(verbatim("']'"));
  --position.depth;
  position.first = false;
}

void Scanner::end_line() {
  if (nested()) return;
  if (!take('\n')) throw expected(tr("a line end"));
  position.first = true;
}

void Scanner::finish() const {
  if (position.offset == text_.size()) return;
  if (text_[position.offset] != '\n') throw expected(what_comes(""));
  throw Flaw{position.offset, tr("expected the end of the input, but found a blank line")};
}

std::int64_t Scanner::count_ahead(Items items) const {
  const std::string_view rest = this->rest();
  if (!json_ && items == Items::lines) {
    return trim(rest).empty() ? 0 : std::ssize(split_lines(trim_end(rest)));
  }
  std::int64_t count = 0;
  int depth = 0;
  bool inside_item = false;
  for (std::size_t at = 0; at < rest.size() && rest[at] != '\n' && depth >= 0; ++at) {
    const char c = rest[at];
    if (depth == 0 && c == (json_ ? ',' : ' ')) {
      inside_item = false;
    } else if (c != ' ' && !(json_ && c == ']') && !std::exchange(inside_item, true)) {
      ++count;
    }
    if (!json_) continue;
    depth += c == '[' ? 1 : (c == ']' ? -1 : 0);
    if (c == '"') at = after_string(rest, at) - 1;
  }
  return count;
}

bool Scanner::has_more(Items items) const {
  const std::size_t next =
      text_.find_first_not_of(items == Items::lines ? " \n" : " ", position.offset);
  return next != std::string_view::npos && text_[next] != (json_ ? ']' : '\n');
}

std::string Scanner::since(std::size_t offset) const {
  const std::string_view taken = text_.substr(offset, position.offset - offset);
  if (!json_) return std::string(taken);
  const std::string_view item = taken.substr(std::min(taken.find_first_not_of(", "), taken.size()));
  return contains(item, "\"") ? std::string(item) : replace_all(item, " ", "");
}

std::string_view Scanner::bare(const Message& what) {
  begin_item(what);
  std::size_t& end = position.offset;
  while (end < text_.size() && !is_space(text_[end]) &&
         !(json_ && (text_[end] == ',' || text_[end] == ']'))) {
    ++end;
  }
  if (end == position.token) throw expected(what);
  return text_.substr(position.token, end - position.token);
}

std::int64_t Scanner::number(const Message& what, int decimals) {
  const std::string_view token = bare(what);
  const auto refuse = [&](const Message& why) {
    return flaw(tr("{} is {}, {}", what, quote(token), why));
  };
  const bool negative = token.starts_with('-');
  const std::size_t point = std::min(token.find('.'), token.size());
  const std::string_view whole = token.substr(0, point).substr(negative ? 1 : 0);
  const std::string_view fraction = token.substr(std::min(point + 1, token.size()));
  const auto is_digits = [](std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
  };
  if (!is_digits(whole) || (point < token.size() && (decimals == 0 || !is_digits(fraction)))) {
    throw refuse(decimals == 0 ? tr("which is not a plain integer")
                               : tr("which is not a plain decimal"));
  }
  if (std::ssize(fraction) > decimals) {
    throw refuse(tr("which has more than {} decimal places", decimals));
  }
  Quantity units = 0;
  for (const char digit : whole) units = std::min(units * 10 + digit - '0', one * one * 100);
  for (int place = 0; place < decimals; ++place) {
    units = units * 10 + (place < std::ssize(fraction) ? fraction[place] - '0' : 0);
  }
  if ((whole.size() > 1 && whole[0] == '0') || (negative && units == 0)) {
    throw refuse(tr("with a needless zero or sign"));
  }
  if (negative) units = -units;
  if (units < INT64_MIN || units > INT64_MAX) {
    throw refuse(tr("which is far out of range"));
  }
  return static_cast<std::int64_t>(units);
}

std::string Scanner::string_literal(const Message& what) {
  begin_item(what);
  const std::size_t end = after_string(text_, position.token);
  auto value = parse_json_value(text_.substr(position.token, end - position.token));
  if (!value || value->kind != JsonValue::Kind::string) {
    throw expected(tr("{} in double quotes", what));
  }
  position.offset = end;
  return std::move(value->text);
}

std::string Scanner::word(const Message& what, bool quoted) {
  return json_ && quoted ? string_literal(what) : std::string(bare(what));
}

std::string Scanner::phrase(const Message& what) {
  if (json_) return string_literal(what);
  if (position.offset == text_.size()) throw expected(what);
  position.token = position.offset;
  position.offset = std::min(text_.find('\n', position.offset), text_.size());
  const std::string_view line = text_.substr(position.token, position.offset - position.token);
  if (line.starts_with(' ') || line.ends_with(' ')) {
    throw Flaw{line.starts_with(' ') ? position.token : position.offset - 1,
               tr("a line must not start or end with a space")};
  }
  return std::string(line);
}

}  // namespace grader::input
