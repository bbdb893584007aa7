#include "judging/repair/summary.hpp"

#include <set>

#include "judging/repair/alignment.hpp"
#include "languages/lexer.hpp"

namespace grader::repair {
namespace {

/// With each operator in one piece.
Pieces tokens_of(std::string_view code, const Syntax& syntax) {
  const auto is_sign = [](std::string_view text) {
    return contains("<>=!+-&|*/", text.substr(0, 1));
  };
  Pieces tokens;
  for (const Token& token : tokenize(code, syntax)) {
    const std::string_view last = tokens.empty() ? "x" : tokens.back();
    if (is_sign(last) && is_sign(token.text) && last.data() + last.size() == token.text.data()) {
      tokens.back() = {last.data(), last.size() + 1};
    } else {
      tokens.push_back(token.text);
    }
  }
  return tokens;
}

/// A string with words that the change takes out, such as a prompt.
bool is_own_wording(std::string_view token, std::string_view after) {
  return contains_any(token, {"\"", "'"}) &&
         std::ranges::any_of(pieces_of(token), [&](std::string_view piece) {
           return piece.size() > 2 && !is_numeral(piece) && !contains(after, piece);
         });
}

std::string summary_of(const LineChange& edit, const Variables& variables, const Syntax& syntax) {
  const Pieces before = tokens_of(edit.before, syntax);
  const Pieces after = tokens_of(edit.after, syntax);
  const std::vector<Difference> found = differences(before, after);
  if (found.empty()) return "␣";
  const auto side = [&](const Pieces& tokens, std::size_t begin, std::size_t end) {
    std::string text;
    for (std::size_t i = begin; i < end; ++i) {
      const bool is_close = i == begin || contains(",;)].([", tokens[i]) ||
                            contains("([.!", tokens[i - 1]) ||
                            (i == begin + 1 && tokens[begin] == "-" && is_numeral(tokens[i]) &&
                             tokens[i].data() == tokens[begin].data() + 1);
      const bool is_own = std::ranges::count(variables.all(), tokens[i], &Variable::name) > 0;
      text += is_close ? "" : " ";
      text += is_own ? "_" : (is_own_wording(tokens[i], edit.after) ? "\"…\"" : tokens[i]);
    }
    return text.empty() ? "∅" : text;
  };
  return side(before, found.front().begin, found.back().end) + " → " +
         side(after, found.front().new_begin, found.back().new_end);
}

}  // namespace

std::string summary_of(const std::vector<LineChange>& edits, const Variables& variables,
                       const Syntax& syntax) {
  std::set<std::string> parts;
  for (const LineChange& edit : edits) parts.insert(summary_of(edit, variables, syntax));
  return join({parts.begin(), parts.end()}, "  ·  ");
}

}  // namespace grader::repair
