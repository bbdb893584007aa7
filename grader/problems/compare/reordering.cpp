#include "problems/compare/reordering.hpp"

#include "problems/compare/returned.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

constexpr std::int64_t longest_reordered = 8 << 20;

/// A line of several words is a list. With `as_one_line`, every word is an item.
JsonValue items_of_text(const std::string& text, bool as_one_line, bool has_numbers) {
  JsonValue items{JsonValue::Kind::array, "", {}};
  for (const std::string_view line : split_lines(text)) {
    JsonValue words{JsonValue::Kind::array, "", {}};
    for (std::string& word : split_words(line)) {
      const bool is_number = has_numbers && parse_number(word);
      (as_one_line ? items : words)
          .items.push_back(
              {is_number ? JsonValue::Kind::real : JsonValue::Kind::string, std::move(word), {}});
    }
    if (!words.items.empty()) items.items.push_back(std::move(words));
  }
  return items;
}

/// Numbers go by value, so that two spellings of one stay side by side.
std::weak_ordering value_order(const JsonValue& left, const JsonValue& right) {
  const auto rank_of = [](const JsonValue& value) {
    const bool is_number =
        value.kind == JsonValue::Kind::integer || value.kind == JsonValue::Kind::real;
    return std::pair(is_number ? JsonValue::Kind::real : value.kind,
                     is_number ? parse_number(value.text).value_or(0) : 0);
  };
  const auto [left_kind, left_number] = rank_of(left);
  const auto [right_kind, right_number] = rank_of(right);
  if (left_kind != right_kind) return left_kind <=> right_kind;
  if (left_number != right_number) return std::weak_order(left_number, right_number);
  // Beyond 2^53, only their digits tell two integers apart.
  if (left_kind == JsonValue::Kind::real && std::abs(left_number) < 0x1p53)
    return std::weak_ordering::equivalent;
  if (left.text != right.text) return left.text <=> right.text;
  return std::lexicographical_compare_three_way(
      left.items.begin(), left.items.end(), right.items.begin(), right.items.end(), value_order);
}

void sort_items(JsonValue& value, bool inner_too) {
  for (std::size_t i = 0; inner_too && i < value.items.size(); ++i)
    sort_items(value.items[i], true);
  std::ranges::sort(value.items, [](const JsonValue& left, const JsonValue& right) {
    return std::is_lt(value_order(left, right));
  });
}

Reordering reordering_between(JsonValue expected, JsonValue actual, const Comparison& comparison) {
  for (const bool inner_too : {false, true}) {
    sort_items(expected, inner_too);
    sort_items(actual, inner_too);
    if (same_value(expected, actual, comparison))
      return inner_too ? Reordering::unclear : Reordering::outer;
  }
  return Reordering::none;
}

}  // namespace

Reordering reordering_of(const Blob& expected, const Blob& actual, const Comparison& comparison) {
  if (expected.size() > longest_reordered) return Reordering::unclear;
  if (actual.size() > 4 * longest_reordered) return Reordering::none;
  const std::string answer = expected.text();
  const std::string output = actual.text();
  if (comparison.kind == Comparison::Kind::json) {
    std::optional<JsonValue> wanted = parse_json_value(answer);
    std::optional<JsonValue> given = parse_json_value(output, answer.size() + 1);
    if (!wanted || !given) return Reordering::none;
    return reordering_between(std::move(*wanted), std::move(*given), comparison);
  }
  const auto count_words = [](const std::string& text) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
      count += !is_space(text[i]) && (i == 0 || is_space(text[i - 1])) ? 1 : 0;
    return count;
  };
  const std::size_t words = count_words(answer);
  if (words != count_words(output)) return Reordering::none;
  const std::size_t lines = split_lines(trim(answer)).size();
  const bool as_one_line = lines == 1 || lines == words;
  const bool has_numbers = comparison.kind == Comparison::Kind::floats;
  return reordering_between(items_of_text(answer, as_one_line, has_numbers),
                            items_of_text(output, as_one_line, has_numbers), comparison);
}

}  // namespace grader
