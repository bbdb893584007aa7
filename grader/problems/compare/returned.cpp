#include "problems/compare/returned.hpp"

#include <cmath>

#include "support/base/display.hpp"
#include "support/base/error.hpp"
#include "support/base/json_value.hpp"
#include "support/base/text.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

using Kind = JsonValue::Kind;

constexpr std::size_t shown = 60;

bool same_scalar(const JsonValue& expected, const JsonValue& actual, const Comparison& comparison) {
  const bool is_exact = comparison.integers_are_exact && expected.kind == Kind::integer &&
                        actual.kind == Kind::integer;
  const double tolerance = is_exact ? 0 : comparison.tolerance;
  const auto is_number = [](Kind kind) { return kind == Kind::integer || kind == Kind::real; };
  if (expected.kind == actual.kind && expected.text == actual.text) return true;
  if (!is_number(expected.kind) || !is_number(actual.kind)) return false;
  const auto x = parse_number(expected.text);
  const auto y = parse_number(actual.text);
  if (!x || !y) return false;
  // Beyond 2^53 neighbouring integers are the same double, so only digits can tell them apart.
  if (tolerance == 0 && expected.kind == Kind::integer && std::abs(*x) >= 0x1p53) {
    return actual.kind == Kind::real && fmt::format("{:.0f}", *y) == expected.text;
  }
  return within_tolerance(*x, *y, tolerance);
}

std::optional<Message> mismatch(const JsonValue& expected, const JsonValue& actual,
                                const Comparison& comparison, std::vector<std::size_t>& path) {
  const bool arrays = expected.kind == Kind::array && actual.kind == Kind::array;
  if (arrays && expected.items.size() == actual.items.size()) {
    for (std::size_t i = 0; i < expected.items.size(); ++i) {
      path.push_back(i);
      if (auto found = mismatch(expected.items[i], actual.items[i], comparison, path)) return found;
      path.pop_back();
    }
    return std::nullopt;
  }
  if (!arrays && same_scalar(expected, actual, comparison)) return std::nullopt;
  std::string place;
  for (const std::size_t index : path) place += fmt::format("[{}]", index);
  return (path.empty() ? Message{} : tr("at {}: ", place)) +
         tr("expected {}, returned {}", preview(expected, shown), preview(actual, shown)) +
         (arrays ? tr(" (length {}, not {})", actual.items.size(), expected.items.size())
                 : Message{});
}

}  // namespace

bool same_value(const JsonValue& expected, const JsonValue& actual, const Comparison& comparison) {
  std::vector<std::size_t> path;
  return !mismatch(expected, actual, comparison, path);
}

std::optional<Difference> compare_json(const Blob& expected, const Blob& actual,
                                       const Comparison& comparison) {
  const std::string answer = expected.text();
  const auto wanted = parse_json_value(answer);
  if (!wanted) {
    throw JudgeError(
        tr("the test's answer is not a JSON value: {}", printable(shorten(answer, shown))));
  }
  const std::string text = actual.text();
  if (text.empty()) {
    return Difference{1, 1,
                      tr("expected {}, but the program ended before the function returned",
                         preview(*wanted, shown))};
  }
  // Far more values than the answer has bytes cannot be right, and need not be held in memory.
  const auto given = parse_json_value(text, answer.size() + 1000);
  std::vector<std::size_t> path;
  const auto found = mismatch(
      *wanted,
      given.value_or(JsonValue{Kind::null, std::string(trim(text).substr(0, 2 * shown)), {}}),
      comparison, path);
  if (!found) return std::nullopt;
  return Difference{1, 1, *found};
}

}  // namespace grader
