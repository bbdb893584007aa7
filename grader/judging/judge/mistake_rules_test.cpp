#include <gmock/gmock.h>

#include "languages/family.hpp"
#include "languages/mistake.hpp"
#include "support/base/files.hpp"

namespace grader::mistakes {
namespace {

std::set<char> letters_used_in(std::string_view text) {
  std::set<char> letters;
  for (std::size_t at = 0; (at = text.find('$', at)) != std::string_view::npos; ++at)
    letters.insert(text.at(at + (text.at(at + 1) == '{' ? 2 : 1)));
  return letters;
}

/// Checks one of the patterns in a rule's `find`.
void expect_captures(const Rule& rule, const std::string& pattern) {
  const std::string captures = fmt::format(" {} {}", pattern, rule.inside);
  const std::string uses = fmt::format("{} {} {} {}", rule.change != nullptr ? rule.change : "",
                                       rule.with, rule.without, rule.advice.en);
  for (const char letter : letters_used_in(uses)) {
    const bool is_known = contains("0_K", {&letter, 1}) ||
                          letters_used_in(rule.said).contains(letter) ||
                          contains(captures, fmt::format(" {}=", letter));
    EXPECT_TRUE(is_known || rule.where != nullptr) << letter << " in " << rule.advice.en;
  }
}

TEST(MistakeRules, UseOnlyWhatTheyCapture) {
  for (const Family* family : families()) {
    if (family->hints.rules == nullptr) continue;
    for (const Rule& rule : family->hints.rules()) {
      EXPECT_EQ(letters_used_in(rule.advice.ko), letters_used_in(rule.advice.en)) << rule.advice.en;
      for (const std::string& pattern :
           split_at(replace_all(fmt::format("{} ", rule.find), " || ", "\n"), '\n'))
        expect_captures(rule, pattern);
    }
  }
}

TEST(MistakeRules, TakeAnyPieceOfAnySource) {
  constexpr std::size_t length = 700;
  const std::string text =
      read_file(GRADER_SOURCE_DIR "/grader/e2e/fixtures/mistakes.txt", mebibytes(1));
  const Evidence evidence{~0U, {{0, 2, "error: x undeclared"}}, "-1 2.5 99999", "0.25", "[None -3"};
  for (const Family* family : families()) {
    for (std::size_t at = 0; family->hints.rules != nullptr && at < text.size(); at += 3 * length) {
      const CodeView code(std::string_view(text).substr(at, length), family->syntax);
      for (const Rule& rule : family->hints.rules()) {
        for (const Site& site : sites_of(rule, code, evidence)) {
          EXPECT_FALSE(advice_at(site).empty());
          EXPECT_FALSE(rule.change != nullptr && changed_at({site}).empty());
        }
      }
    }
  }
}

}  // namespace
}  // namespace grader::mistakes
