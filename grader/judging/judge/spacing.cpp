#include "judging/judge/spacing.hpp"

#include "problems/compare/cursor.hpp"

namespace grader {
namespace {

/// Whether `next` would be part of an item that starts with `first`.
bool continues_item(char first, char next) {
  const auto is_letter = [](char c) { return is_ascii_letter(c) || (c & 0x80) != 0; };
  return is_digit(first) ? is_digit(next) || next == '.' : is_letter(first) && is_letter(next);
}

class ItemReader {
 public:
  explicit ItemReader(const Blob& text) : cursor_(text) {}

  /// At the end, the item is empty.
  void advance() {
    gap.clear();
    item.clear();
    take(gap, is_space);
    take(item, [&](char c) { return item.empty() || continues_item(item.front(), c); });
  }

  std::string gap;  ///< before the item
  std::string item;

 private:
  void take(std::string& text, const auto& belongs) {
    for (; !cursor_.window().empty() && belongs(cursor_.window().front()); cursor_.advance(1))
      text += cursor_.window().front();
  }

  Cursor cursor_;
};

}  // namespace

std::optional<Blob> respaced(const Blob& answer, const Blob& output, bool must_match) {
  constexpr std::size_t piece_size = 1 << 16;
  ItemReader wanted(answer);
  ItemReader given(output);
  const Blob whole = Blob::writable();
  std::string piece;
  bool has_changed = false;
  bool follows_sign = false;  // which is a part of its number, unlike the one in `3-5`
  for (char previous = ' ';; previous = given.item.front()) {
    wanted.advance();
    given.advance();
    if (must_match ? wanted.item != given.item : wanted.item.empty() != given.item.empty())
      return std::nullopt;
    has_changed |= wanted.gap != given.gap;
    piece.append(wanted.gap).append(given.item);
    if (given.item.empty()) break;
    if (wanted.gap.empty() && continues_item(previous, given.item.front())) return std::nullopt;
    if (follows_sign && wanted.gap.empty() && !given.gap.empty() && is_digit(given.item.front()))
      return std::nullopt;
    follows_sign = given.item == "-" && (previous == ' ' || !wanted.gap.empty());
    if (piece.size() >= piece_size) whole.append(std::exchange(piece, {}));
  }
  if (!has_changed) return std::nullopt;
  whole.append(piece);
  whole.seal();
  return whole;
}

bool differs_only_in_spacing(TestSet& tests, const TestData& data, const Blob& output,
                             const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  const TestRules& rules = tests.rules_or_usual(data.rules);
  if (!std::holds_alternative<BatchProblem>(problem.kind) || problem.conventions.passes > 1 ||
      !rules.written.empty())
    return false;
  const bool must_match = !problem.checker && problem.right_answers == RightAnswers::one &&
                          problem.comparison.kind != Comparison::Kind::floats &&
                          problem.comparison.kind != Comparison::Kind::icpc;
  const std::optional<Blob> mended = respaced(data.answer, output, must_match);
  if (!mended) return false;
  try {
    const CheckerResult ruling = OutputJudge(tests).check(data, *mended, stop);
    return !ruling.rejection && ruling.points.value_or(rules.points) >= rules.points;
  } catch (const JudgeError&) {
    return false;  // the checker has ruled on the real output, and that stands
  }
}

}  // namespace grader
