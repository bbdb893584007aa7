#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gen {

/// Throws std::invalid_argument with `cause` unless `condition` holds.
inline void require(bool condition, std::string_view cause) {
  if (!condition) throw std::invalid_argument(std::string(cause));
}

/// Throws std::invalid_argument, naming `what` and its bounds, unless low <= value <= high.
inline void require_between(std::string_view what, long long value, long long low, long long high) {
  if (low <= value && value <= high) return;
  throw std::invalid_argument(std::string(what) + " must be between " + std::to_string(low) +
                              " and " + std::to_string(high) + ", not " + std::to_string(value));
}

/// Throws std::invalid_argument, naming `what` and its bound, unless low <= value.
inline void require_at_least(std::string_view what, long long value, long long low) {
  if (low <= value) return;
  throw std::invalid_argument(std::string(what) + " must be at least " + std::to_string(low) +
                              ", not " + std::to_string(value));
}

}  // namespace gen
