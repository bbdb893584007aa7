#include "judging/explain/chatter.hpp"

#include "languages/family.hpp"
#include "languages/lexer.hpp"

namespace grader {
namespace {

/// What a string token prints as it stands: the pieces between its escapes and placeholders.
Strings fixed_pieces(std::string_view literal) {
  const std::size_t first = literal.find_first_not_of(literal.front());
  if (first == std::string_view::npos) return {};
  literal = literal.substr(first, literal.find_last_not_of(literal.front()) + 1 - first);
  std::string marked;
  for (std::size_t at = 0; at < literal.size(); ++at) {
    const char c = literal[at];
    const bool opens = c == '{' || literal.substr(at).starts_with("${");
    marked += opens || c == '\\' || c == '%' ? '\n' : c;
    if (c == '\\') ++at;
    if (c == '%')
      at = std::min(literal.find_first_not_of("0123456789.+-lhLz", at + 1), literal.size());
    if (opens) at = std::min(literal.find('}', at), literal.size());
  }
  return split_at(marked, '\n');
}

/// The longest first, since one may hold another.
std::vector<Chatter> suspects_in(const Submission& submission, std::string_view answer,
                                 std::string_view output) {
  std::vector<Chatter> all;
  for (const SourceFile& file : submission.files) {
    if (file.provided) continue;
    for (const Token& token : tokenize(file.text, syntax_of(*submission.language))) {
      if (token.kind != Token::Kind::string) continue;
      for (const std::string& piece : fixed_pieces(token.text)) {
        const std::string text(trim(piece));
        if (text.find_first_not_of("0123456789-. ") != std::string::npos && !contains(answer, text))
          all.push_back({text, file.place_of(token.line)});
      }
    }
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const Chatter& each) { return each.text.size(); });
  std::vector<Chatter> printed;
  std::string left(output);
  for (const Chatter& each : all) {
    if (!contains(left, each.text)) continue;
    printed.push_back(each);
    left = replace_all(left, each.text, "\n");
  }
  return printed;
}

void strike(const Chatter& chatter, std::string& line) {
  for (std::size_t at = 0; (at = line.find(chatter.text, at)) != std::string::npos;) {
    const std::size_t end = line.find_first_not_of(" \t", at + chatter.text.size());
    line.erase(at, chatter.takes_line ? std::string::npos : end - at);
    if (at == line.size()) line.resize(trim_end(line).size());
  }
}

}  // namespace

std::string without(const std::vector<Chatter>& chatter, std::string_view output) {
  std::string kept;
  for (const std::string_view whole : split_lines(output)) {
    std::string line(whole);
    for (const Chatter& each : chatter) strike(each, line);
    if (!line.empty() || whole.empty()) kept += line + "\n";
  }
  if (!output.ends_with('\n') && kept.ends_with('\n')) kept.pop_back();
  return kept;
}

bool is_in(const std::vector<Chatter>& chatter, std::string_view text) {
  return std::ranges::any_of(chatter,
                             [&](const Chatter& each) { return contains(text, each.text); });
}

std::vector<std::vector<Chatter>> chatter_in(const Submission& submission, std::string_view answer,
                                             std::string_view output) {
  constexpr std::size_t most = 6;
  constexpr std::size_t longest_output = 1 << 16;
  if (output.size() > longest_output) return {};
  std::vector<Chatter> chatter = suspects_in(submission, answer, output);
  if (chatter.empty() || chatter.size() > most) return {};
  const Strings due = split_words(answer);
  std::vector<std::vector<Chatter>> ways;
  for (unsigned lines = 0; lines < 1U << chatter.size() && ways.size() < most; ++lines) {
    for (std::size_t i = 0; i < chatter.size(); ++i) chatter[i].takes_line = (lines >> i & 1U) != 0;
    if (split_words(without(chatter, output)) == due) ways.push_back(chatter);
  }
  return ways;
}

}  // namespace grader
