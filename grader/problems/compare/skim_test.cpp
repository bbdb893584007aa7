#include "problems/compare/skim.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <numeric>

#include "problems/compare/cursor.hpp"
#include "problems/compare/walk.hpp"

namespace grader {
namespace {

using namespace std::string_literals;
using Kind = Comparison::Kind;
using Rule = Squeezer::Rule;

constexpr std::size_t usual_piece = 1 << 16;

/// From `least` to `most`, whatever RapidCheck's current size.
std::size_t any_between(std::size_t least, std::size_t most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

std::string any_string_of(const std::string& letters, std::size_t length) {
  return *rc::gen::container<std::string>(length,
                                          rc::gen::resize(100, rc::gen::elementOf(letters)));
}

/// Mostly short, but now and then longer than two blocks.
std::string any_run_of(const std::string& letters) {
  return any_string_of(letters, any_between(1, any_between(0, 15) == 0 ? 140 : 3));
}

std::string any_blanks() {
  return any_run_of("   \t\r\v\f");
}

/// Numbers, or bytes that a careless test for spaces would take for one.
std::string any_token() {
  return any_run_of(any_between(0, 2) == 0 ? "\0\x08\x0e\x1f!\x80\x89\x8a\xa0\xff"s : "0019.");
}

struct Texts {
  std::string expected;
  std::string actual;
};

/// Texts that differ only in the spacing that `rule` ignores.
Texts respaced_texts(Rule rule) {
  const auto line_end = [] { return (any_between(0, 1) == 0 ? any_blanks() : "") + "\n"; };
  const auto any_gap = [&] { return any_between(0, 1) == 0 ? any_blanks() : line_end(); };
  Texts texts;
  for (std::size_t count = any_between(0, 30); count > 0; --count) {
    const std::string token = any_between(0, 7) == 0 ? "" : any_token();
    const std::string gap = any_gap();
    std::string other = gap;
    if (any_between(0, 2) == 0) {
      if (rule == Rule::tokens) other = any_gap();
      if (rule == Rule::lines && gap.ends_with('\n')) other = line_end();
    }
    texts.expected += token + gap;
    texts.actual += token + other;
  }
  return texts;
}

/// Respaced texts after up to two edits, so that both verdicts are common.
Texts edited_texts() {
  Texts texts = respaced_texts(*rc::gen::element(Rule::tokens, Rule::lines));
  for (std::size_t edits = any_between(0, 2); edits > 0; --edits) {
    std::string& text = any_between(0, 1) == 0 ? texts.expected : texts.actual;
    const std::size_t at = any_between(0, text.size());
    const std::size_t removed = any_between(0, 7) == 0 ? text.size() : any_between(0, 1);
    text.replace(at, removed, any_string_of("01 \r\n\0\xa0"s, any_between(0, 1)));
  }
  return texts;
}

std::vector<Squeezer::Method> both_sieves(std::size_t piece) {
  return {{portable_sieve(), piece}, {fastest_sieve(), piece}};
}

/// The offsets of the bytes that `rule` keeps, worked out one byte at a time.
std::vector<std::size_t> naively_kept(const std::string& text, Rule rule) {
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t next = text.find_first_not_of(" \t\r\v\f", i);
    const bool dropped = rule == Rule::tokens
                             ? is_space(text[i]) && (i == 0 || is_space(text[i - 1]))
                             : next != i && (next == std::string::npos || text[next] == '\n');
    if (!dropped) kept.push_back(i);
  }
  return kept;
}

void assert_naive_squeezing(const std::string& text, Rule rule, const Squeezer::Method& method) {
  const Blob blob = Blob::of(text);
  Squeezer squeezer(blob, 0, rule, method);
  std::size_t last = 0;
  for (const std::size_t at : naively_kept(text, rule)) {
    const std::string_view window = squeezer.window();
    RC_ASSERT(squeezer.last_offset() == static_cast<std::int64_t>(last));
    RC_ASSERT(!window.empty());
    RC_ASSERT(window[0] == (rule == Rule::tokens && is_space(text[at]) ? ' ' : text[at]));
    squeezer.advance(1);
    last = at;
  }
  RC_ASSERT(squeezer.window().empty());
  RC_ASSERT(squeezer.last_offset() == static_cast<std::int64_t>(last));
}

std::string summary_of(const std::optional<Difference>& found) {
  if (!found) return "accepted";
  return fmt::format("{}:{}: {}", found->line, found->column, found->description.en);
}

void assert_skimming_changes_nothing(const Texts& texts, std::size_t piece) {
  const Blob expected = Blob::of(texts.expected);
  const Blob actual = Blob::of(texts.actual);
  for (const Kind kind : {Kind::tokens, Kind::lines, Kind::exact, Kind::floats, Kind::spacing}) {
    const Comparison how{kind, 0.01};
    const std::string unaided = summary_of(walk(expected, actual, how, {}));
    for (const auto& method : both_sieves(piece)) {
      const Offsets start = skim(expected, actual, kind, method);
      RC_ASSERT(summary_of(walk(expected, actual, how, start)) == unaided);
    }
  }
}

TEST(Squeezer, TellsSpacesFromEveryOtherByteInEveryLane) {
  std::string bytes(256, '\0');
  std::iota(bytes.begin(), bytes.end(), '\0');
  EXPECT_TRUE(rc::check([&] {
    std::string text = "x";
    for (const char byte : bytes) text += std::string(any_between(1, 2), byte) + "\n" + byte + "x";
    for (const auto& method : both_sieves(usual_piece)) {
      for (const Rule rule : {Rule::tokens, Rule::lines})
        assert_naive_squeezing(text, rule, method);
    }
  }));
}

TEST(Squeezer, KeepsWhatANaiveReaderKeeps) {
  EXPECT_TRUE(rc::check([] {
    const std::string text = edited_texts().actual;
    std::size_t longest_blanks = 0;
    for (std::size_t run = 0; const char c : text) {
      run = is_blank(c) ? run + 1 : 0;
      longest_blanks = std::max(longest_blanks, run);
    }
    for (const auto& method : both_sieves(any_between(1, 200)))
      assert_naive_squeezing(text, Rule::tokens, method);
    for (const auto& method : both_sieves(longest_blanks + any_between(1, 200)))
      assert_naive_squeezing(text, Rule::lines, method);
  }));
}

TEST(Skim, ChangesNoVerdictOrMessage) {
  EXPECT_TRUE(rc::check([] {
    for (int round = 0; round < 5; ++round) {
      const Texts texts = edited_texts();
      assert_skimming_changes_nothing(texts, any_between(1, any_between(0, 1) == 0 ? 8 : 300));
    }
  }));
}

TEST(Skim, ChangesNothingAcrossTheEndOfABuffer) {
  EXPECT_TRUE(rc::check([] {
    const Texts ends = edited_texts();
    // A trailing blank on the first line leaves all the rest to the squeezers.
    const std::string blanks(any_between(0, 1), ' ');
    const char letter = *rc::gen::element('0', ' ', '\n');
    const std::string filler = "\n" + std::string(usual_piece - any_between(0, 100), letter);
    assert_skimming_changes_nothing({filler + ends.expected, blanks + filler + ends.actual},
                                    usual_piece);
  }));
}

TEST(Skim, LeavesOnlyTheLastTokenOfTextsThatAgree) {
  EXPECT_TRUE(rc::check([] {
    const Kind kind = *rc::gen::element(Kind::tokens, Kind::lines, Kind::floats, Kind::spacing);
    const Texts texts =
        respaced_texts(kind == Kind::lines || kind == Kind::spacing ? Rule::lines : Rule::tokens);
    const Blob expected = Blob::of(texts.expected + "end");
    const Blob actual = Blob::of(texts.actual + "end");
    for (const auto& method : both_sieves(usual_piece)) {
      const Offsets start = skim(expected, actual, kind, method);
      RC_ASSERT(start.expected >= std::ssize(texts.expected));
      RC_ASSERT(start.actual >= std::ssize(texts.actual));
    }
  }));
}

}  // namespace
}  // namespace grader
