#include "judging/explain/spread.hpp"

#include <optional>

#include "languages/lexer.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

/// Finds the expressions that brackets apply to.
class Subjects {
 public:
  explicit Subjects(const std::vector<Token>& tokens) : tokens_(tokens), opener_(tokens.size()) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      opener_[i] = i;
      if (is(i, "[") || is(i, "(")) open.push_back(i);
      if (!closes(i) || open.empty()) continue;
      opener_[i] = open.back();
      open.pop_back();
    }
  }

  std::optional<SplitSource::Line> at(std::size_t i) const {
    // The C compiler places a subscript at its start, and the C++ compiler at its end.
    if (is(i, "[")) return SplitSource::Line{0, before(i)};
    if (is(i, "]") && opener_[i] < i) return SplitSource::Line{0, before(opener_[i])};
    const std::size_t access = is(i, "(") && i > 0 && is_word(i - 1) ? access_before(i - 1) : 0;
    if (access == 0) return std::nullopt;
    return SplitSource::Line{0, before(i - 1 - access), std::string(tokens_[i - 1].text)};
  }

 private:
  bool is(std::size_t i, std::string_view text) const { return tokens_[i].text == text; }
  bool is_word(std::size_t i) const { return tokens_[i].kind == Token::Kind::word; }
  bool closes(std::size_t i) const { return is(i, "]") || is(i, ")"); }

  /// How many tokens of `.` or `->` come before.
  std::size_t access_before(std::size_t i) const {
    if (i >= 1 && is(i - 1, ".")) return 1;
    return i >= 2 && is(i - 1, ">") && is(i - 2, "-") ? 2 : 0;
  }

  /// The name, with its members and subscripts, that ends before token `end`; or "".
  std::string before(std::size_t end) const {
    constexpr std::size_t longest = 40;
    for (std::size_t start = end; start > 0 && end - start < longest;) {
      if (closes(--start)) {
        start = opener_[start];
      } else if (!is_word(start) || is_one_of(tokens_[start].text, {"return", "else"})) {
        break;
      } else if (const std::size_t access = access_before(start)) {
        start -= access;
      } else {
        const std::string_view text(tokens_[start].text.data(), tokens_[end].text.data());
        return text.size() <= longest && !contains(trim(text), "\n") ? std::string(trim(text)) : "";
      }
    }
    return "";
  }

  const std::vector<Token>& tokens_;
  std::vector<std::size_t> opener_;
};

}  // namespace

SplitSource::SplitSource(std::string_view source, const Syntax& syntax, bool breaks) {
  const std::vector<Token> tokens = breaks ? tokenize(source, syntax) : std::vector<Token>{};
  const Subjects subjects(tokens);
  std::size_t next = 0;
  int number = 0;
  bool continued = false;
  for (std::string_view line : split_lines(source)) {
    lines.push_back({++number});
    const bool is_directive = continued || (next < tokens.size() && tokens[next].line == number &&
                                            tokens[next].text == "#");
    continued = is_directive && trim_end(line).ends_with('\\');
    for (; next < tokens.size() && tokens[next].line == number; ++next) {
      std::optional<Line> own = is_directive ? std::nullopt : subjects.at(next);
      if (!own) continue;
      const auto length = static_cast<std::size_t>(tokens[next].text.data() - line.data());
      text.append(line.substr(0, length)).append("\n").append(tokens[next].text).append("\n");
      line.remove_prefix(length + 1);
      own->original = number;
      lines.insert(lines.end(), {std::move(*own), {number}});
    }
    text.append(line).append("\n");
  }
}

}  // namespace grader
