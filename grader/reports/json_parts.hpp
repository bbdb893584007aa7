#pragma once

#include <cmath>

// Shared by the files that write JSON, and too heavy for any other.

#include <nlohmann/json.hpp>

#include "course/grading/points.hpp"
#include "support/base/message.hpp"
#include "support/base/units.hpp"

namespace grader {

using Json = nlohmann::ordered_json;

inline std::string document(const Json& fields) {
  Json whole{{"schema", 1}};
  whole.update(fields);
  return whole.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

inline std::int64_t millis(Duration time) {
  return time.count() / 1000;
}

inline Json or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

/// Whole where it is whole.
inline Json number_of(const std::optional<Points>& points) {
  if (!points) return {};
  return points->hundredths % 100 == 0 ? Json(points->hundredths / 100) : Json(points->value());
}

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

inline Json messages(const std::vector<Message>& list, Locale locale) {
  return array_of(list, [&](const Message& message) { return message.in(locale); });
}

/// A whole number is written as one, and no bound as null.
inline Json score_value(double score) {
  if (!std::isfinite(score)) return {};
  return score == std::floor(score) && std::abs(score) < 1e15
             ? Json(static_cast<std::int64_t>(score))
             : Json(score);
}

}  // namespace grader
