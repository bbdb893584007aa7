#include "languages/results.hpp"

#include <cmath>

#include "languages/json_text.hpp"
#include "support/base/units.hpp"

namespace grader {
namespace {

using ResultKind = JsonValue::Kind;

constexpr std::size_t most_result_values = 1 << 22;

std::size_t count_in(const JsonValue& number) {
  return static_cast<std::size_t>(
      std::clamp(parse_number(number.text).value_or(0), 0.0, double{most_result_values}));
}

/// The driver writes each array as `[extent, room, items]`. See grader_driver_blocks.c.
struct LengthFinder {
  enum Extent { written, zeros_may_follow, unknown };

  JsonValue zero;
  bool has_site_rule;  ///< Programmers reads only as many items as the answer has

  void settle(JsonValue& array, const JsonValue* answer) const {
    if (array.items.size() != 3) return;
    const std::size_t extent = count_in(array.items[0]);
    const std::size_t room = count_in(array.items[1]);
    array = json_array(std::move(array.items[2].items));
    std::vector<JsonValue>& items = array.items;
    if (answer == nullptr && extent == unknown) {
      throw InputError(
          tr("the length of the array that the function returns cannot be told; get it from "
             "malloc, or add the parameter size_t* result_len"));
    }
    const std::size_t wanted = answer != nullptr ? answer->items.size() : room;
    if (items.size() < wanted && extent != written)
      items.resize(std::max(items.size(), std::min(wanted, room)), zero);
    if (items.size() > wanted && (extent == unknown || (has_site_rule && items.size() < room)))
      items.resize(wanted);
    for (std::size_t i = 0; i < items.size(); ++i) {
      const bool is_answered = answer != nullptr && i < wanted;
      settle(items[i], is_answered ? &answer->items[i] : answer != nullptr ? &zero : nullptr);
    }
  }
};

/// The driver writes `[length, argument]`. A length that the argument does not have stays as it is.
void keep_first_items(JsonValue& value) {
  if (value.items.size() != 2) return;
  JsonValue length = std::move(value.items[0]);
  value = json_array(std::move(value.items[1].items));
  const double count = is_json_number(length) ? parse_number(length.text).value_or(-1) : -1;
  if (count < 0 || count > static_cast<double>(value.items.size()) || count != std::floor(count)) {
    value = std::move(length);
  } else {
    value.items.resize(static_cast<std::size_t>(count));
  }
}

/// Examples that happen to be whole numbers must not demand that a real one be exact.
void round_if_near(JsonValue& value) {
  constexpr double tolerance = 1e-5;
  const auto number = value.kind == ResultKind::real ? parse_number(value.text) : std::nullopt;
  if (number && std::abs(*number - std::round(*number)) <= tolerance)
    value.text = fmt::format("{:.1f}", std::round(*number));
}

/// From the type that the source declares to the one that the problem has.
struct ResultConversion {
  Type own;
  Type given;
  bool is_inferred;

  bool unquotes() const { return is_inferred && own.is_text() && given.is_number(); }
  bool rounds() const {
    return is_inferred && own.scalar == Type::Scalar::real && given.is_integer();
  }
  bool is_needed() const { return own.is_node() || unquotes() || rounds(); }

  void apply(JsonValue& value, int depth = 0) const {
    if (depth < own.depth) {
      for (JsonValue& item : value.items) apply(item, depth + 1);
    } else if (own.is_node() && given.written_depth() == 0) {
      if (!value.items.empty()) value = JsonValue(value.items.front());
    } else if (own.is_node() && value.kind == ResultKind::null) {
      value = json_array();
    } else if (unquotes()) {
      unquote_number(value);
    } else if (rounds()) {
      round_if_near(value);
    }
  }
};

}  // namespace

Blob function_result(const Blob& returned, const Blob& answer, const Recipe& recipe) {
  if (!recipe.signature || recipe.signature->is_class() || recipe.layout.calls.empty())
    return returned;
  const Signature& signature = *recipe.signature;
  const BoundCall& call = recipe.layout.calls.front();
  const ResultConversion conversion{call.answer.type, signature.returns, signature.is_inferred};
  const bool has_length = call.gives == Signature::Gives::length;
  if (!conversion.is_needed() && !has_length && !call.answer.lacks_length) return returned;
  std::optional<JsonValue> value = parse_json_value(
      returned.text(), most_result_values + 4 * static_cast<std::size_t>(answer.size()));
  if (!value) return returned;
  if (call.answer.lacks_length) {
    const std::optional<JsonValue> wanted = parse_json_value(answer.text());
    const bool is_bool = call.answer.type.scalar == Type::Scalar::boolean;
    LengthFinder{*parse_json_value(is_bool ? "false" : "0"), signature.is_inferred}.settle(
        *value, wanted ? &*wanted : nullptr);
  }
  if (has_length) keep_first_items(*value);
  conversion.apply(*value);
  return Blob::of(json_text(*value) + "\n");
}

}  // namespace grader
