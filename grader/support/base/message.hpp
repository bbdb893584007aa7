#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "support/base/record_names.hpp"

namespace grader {

enum class Locale { en, ko };

inline NameTable<Locale> name_table(Locale) {
  using enum Locale;
  return {{en, "en"}, {ko, "ko"}};
}

/// Words for a person, in every supported language. Only a report chooses between them.
struct Message {
  std::string en;
  std::string ko;

  const std::string& in(Locale locale) const { return locale == Locale::ko ? ko : en; }
  bool empty() const { return en.empty(); }
  bool operator==(const Message&) const = default;
};

/// Text that reads the same in every language, such as a path or a compiler's output.
inline Message verbatim(const std::string& text) {
  return {text, text};
}

inline Message operator+(const Message& left, const Message& right) {
  return {left.en + right.en, left.ko + right.ko};
}

namespace detail {

template <typename T>
const T& localised(const T& value, Locale /*locale*/) {
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression
}
inline const std::string& localised(const Message& value, Locale locale) {
  return value.in(locale);
}

/// From ko.po. A pattern that it lacks stays English.
const char* in_korean(const char* pattern);

template <typename... Args>
std::string fill(const char* pattern, const Args&... args) {
  return fmt::vformat(pattern, fmt::make_format_args(args...));
}

}  // namespace detail

/// Formats an English pattern, and its translation. An argument may itself be a Message. The
/// pattern must be a literal, for `scripts/messages` to find.
template <typename... Args>
Message tr(const char* pattern, const Args&... args) {
  return {detail::fill(pattern, detail::localised(args, Locale::en)...),
          detail::fill(detail::in_korean(pattern), detail::localised(args, Locale::ko)...)};
}

/// "1 test" or "2 tests". In Korean it is the number alone, for the pattern to add its counter.
template <typename Count>
Message counted(Count count, const std::string& noun) {
  const std::string number = std::to_string(count);
  return {number + " " + noun + (count == 1 ? "" : "s"), number};
}

}  // namespace grader
