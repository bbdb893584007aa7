#include "problems/inference/probing/source_text.hpp"

#include <set>

namespace grader::probing {
namespace {

std::size_t token_length(std::string_view rest) {
  if (rest.starts_with("//")) return rest.find('\n');
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size()) + 2;
  if (rest.starts_with("&&") || rest.starts_with("||")) return 2;
  std::size_t end = 1;
  if (rest[0] == '"' || rest[0] == '\'') {
    while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  while (is_name_letter(rest[0]) && end < rest.size() &&
         (is_name_letter(rest[end]) || (is_digit(rest[0]) && rest[end] == '\'')))
    ++end;
  return end;
}

/// Together they are the whole text.
std::vector<std::string_view> tokens_of(std::string_view source) {
  std::vector<std::string_view> tokens;
  for (; !source.empty(); source.remove_prefix(tokens.back().size()))
    tokens.push_back(source.substr(0, token_length(source)));
  return tokens;
}

/// The tokens after which a condition starts, in the first argument of the call that `open` opens.
std::vector<std::size_t> condition_starts(const std::vector<std::string_view>& tokens,
                                          std::size_t open) {
  constexpr std::size_t longest = 1000;
  std::vector<std::size_t> starts{open};
  int depth = 0;
  for (std::size_t i = open + 1; i < std::min(tokens.size(), open + longest); ++i) {
    const std::string_view token = tokens[i];
    if (depth == 0 && (token == "," || token == ")")) return starts;
    if (depth == 0 && is_one_of(token, {"||", "or", "?", "&", "|", "^", "nullptr", "NULL"})) break;
    if (depth == 0 && (token == "&&" || token == "and")) starts.push_back(i);
    if (contains("([{", token)) ++depth;
    if (contains(")]}", token)) --depth;
  }
  return {};
}

}  // namespace

std::string with_watches(std::string_view source) {
  const std::vector<std::string_view> tokens = tokens_of(source);
  std::set<std::size_t> starts;
  std::string result;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (i > 0 && tokens[i] == "(" && (tokens[i - 1] == "ensure" || tokens[i - 1] == "ensuref")) {
      for (const std::size_t start : condition_starts(tokens, i)) starts.insert(start);
    }
    result += tokens[i];
    if (starts.contains(i)) result.append(" ").append(watch_mark);
  }
  return result;
}

Strings words_in(std::string_view source) {
  constexpr std::size_t longest = 20;
  constexpr std::size_t most = 40;
  Strings words;
  for (const std::string_view token : tokens_of(source)) {
    if (token.size() < 3 || token.size() > longest || !contains("\"'", token.substr(0, 1)))
      continue;
    const std::string word(token.substr(1, token.size() - 2));
    const bool plain =
        std::ranges::all_of(word, [](char c) { return c > ' ' && c <= '~' && c != '\\'; });
    if (plain && words.size() < most && !is_one_of(word, words)) words.push_back(word);
  }
  return words;
}

}  // namespace grader::probing
