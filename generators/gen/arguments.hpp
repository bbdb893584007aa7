#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gen/random.hpp"
#include "gen/require.hpp"

namespace gen {

/// A generator's `key=value` arguments. Every mistake throws std::invalid_argument.
class Arguments {
 public:
  /// Each of `words` must set one of `keys`, or `seed`, and no key may be set twice.
  Arguments(const std::vector<std::string>& words, const std::vector<std::string_view>& keys) {
    std::string known;
    for (const std::string_view key : keys) known += std::string(key) + ", ";
    for (const std::string& word : words) {
      const auto equals = word.find('=');
      require(equals != std::string::npos,
              "expected key=value, not '" + word + "'; the keys are " + known + "seed");
      const std::string key = word.substr(0, equals);
      require(key == "seed" || std::find(keys.begin(), keys.end(), key) != keys.end(),
              "unknown argument '" + key + "'; the keys are " + known + "seed");
      require(!has(key), key + " is given twice");
      values_.emplace_back(key, word.substr(equals + 1));
    }
  }

  bool has(std::string_view key) const {
    for (const auto& entry : values_) {
      if (entry.first == key) return true;
    }
    return false;
  }

  /// The value of a required argument, as it was written.
  std::string text(std::string_view key) const {
    for (const auto& entry : values_) {
      if (entry.first == key) return entry.second;
    }
    throw std::invalid_argument("missing argument " + std::string(key) + "=...");
  }

  /// A required decimal integer in [low, high].
  template <typename Integer>
  Integer integer(std::string_view key, Integer low, Integer high) const {
    const std::string digits = text(key);
    const char* const end = digits.data() + digits.size();
    Integer value = 0;
    const auto parsed = std::from_chars(digits.data(), end, value);
    require(parsed.ec == std::errc() && parsed.ptr == end && low <= value && value <= high,
            std::string(key) + " must be an integer between " + std::to_string(low) + " and " +
                std::to_string(high) + ", not '" + digits + "'");
    return value;
  }

  /// An optional decimal integer in [low, high].
  template <typename Integer>
  Integer integer(std::string_view key, Integer low, Integer high, Integer fallback) const {
    return has(key) ? integer(key, low, high) : fallback;
  }

  /// The value that a required argument names in `choices`, an array of Named.
  template <typename Choices>
  auto choice(std::string_view key, const Choices& choices) const {
    std::string names;
    for (const auto& option : choices) {
      if (has(key) && option.name == text(key)) return option.value;
      names += (names.empty() ? "" : ", ") + std::string(option.name);
    }
    throw std::invalid_argument(std::string(key) + " must be one of " + names +
                                (has(key) ? ", not '" + text(key) + "'" : ""));
  }

  /// The value that an optional argument names in `choices`.
  template <typename Choices, typename Value>
  Value choice(std::string_view key, const Choices& choices, Value fallback) const {
    return has(key) ? choice(key, choices) : fallback;
  }

  /// The `seed` argument: any unsigned 64-bit number, 1 when absent.
  std::uint64_t seed() const {
    return integer<std::uint64_t>("seed", 0, std::numeric_limits<std::uint64_t>::max(), 1);
  }

 private:
  std::vector<std::pair<std::string, std::string>> values_;
};

/// The whole `main` of a generator that takes `keys` and `seed`: prints the string that
/// `make_test(const Arguments&, Random&)` returns, and gives the exit status. That is 0 on success,
/// 2 for a bad argument and 1 for any other failure, with a message on stderr.
template <typename MakeTest>
int run_program(int argc, const char* const* argv, const std::vector<std::string_view>& keys,
                MakeTest make_test) {
  const auto fail = [&](const char* cause, int status) {
    std::fprintf(stderr, "%s: %s\n", argc > 0 ? argv[0] : "generator", cause);
    return status;
  };
  try {
    const Arguments arguments({argv + std::min(argc, 1), argv + argc}, keys);
    Random random(arguments.seed());
    const std::string test = make_test(arguments, random);
    const bool written = std::fwrite(test.data(), 1, test.size(), stdout) == test.size();
    return written && std::fflush(stdout) == 0 ? 0 : fail("cannot write the test", 1);
  } catch (const std::invalid_argument& error) {
    return fail(error.what(), 2);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}

}  // namespace gen
