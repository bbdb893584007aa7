#include "support/base/units.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

/// Drops the commas of `1,000`. A comma anywhere else stays, so `1,5` is refused, not misread.
std::string without_separators(std::string_view number) {
  const std::size_t end = std::min(number.find('.'), number.size());
  std::string digits;
  for (std::size_t i = 0; i < number.size(); ++i) {
    const bool separator = number[i] == ',' && i > 0 && i < end && (end - i) % 4 == 0;
    if (!separator) digits += number[i];
  }
  return digits;
}

std::optional<double> parse_quantity(std::string_view text,
                                     const std::map<std::string, double>& units) {
  text = trim(text);
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,"), text.size());
  const auto number = parse_number(without_separators(text.substr(0, end)));
  const auto unit = units.find(lower_case(trim(text.substr(end))));
  if (!number || unit == units.end()) return std::nullopt;
  return *number * unit->second;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

Duration parse_duration(std::string_view text) {
  static const std::map<std::string, double> units{
      {"", 1e6},   {"s", 1e6},  {"sec", 1e6}, {"second", 1e6}, {"seconds", 1e6},
      {"초", 1e6}, {"ms", 1e3}, {"m", 60e6},  {"min", 60e6}};
  const auto micros = parse_quantity(text, units);
  if (micros && *micros >= 100e6 && *micros <= 3600e6 && is_digit(trim(text).back())) {
    throw InputError(tr("'{0}' could be seconds or milliseconds; write {0}s or {0}ms", trim(text)));
  }
  if (!micros || *micros < 1e3 || *micros > 3600e6) {
    throw InputError(tr("'{}' is not a time from 1ms to 60min; write it like 2s or 500ms", text));
  }
  return Duration(std::llround(*micros));
}

Bytes parse_bytes(std::string_view text) {
  static const std::map<std::string, double> units{{"", 0x1p20},   {"b", 1},        {"k", 0x1p10},
                                                   {"kb", 0x1p10}, {"kib", 0x1p10}, {"m", 0x1p20},
                                                   {"mb", 0x1p20}, {"mib", 0x1p20}, {"g", 0x1p30},
                                                   {"gb", 0x1p30}, {"gib", 0x1p30}};
  const auto bytes = parse_quantity(text, units);
  if (!bytes || *bytes < 1 || *bytes > 0x1p40) {
    throw InputError(tr("'{}' is not a size from 1B to 1024GiB; write it like 256MiB", text));
  }
  return {std::llround(*bytes)};
}

std::string to_string(Duration duration) {
  const auto millis = duration.count() / 1000;
  if (millis < 1000) return fmt::format("{} ms", millis);
  return fmt::format("{:g} s", std::round(static_cast<double>(millis) / 10) / 100);
}

std::string to_string(Bytes bytes) {
  const auto rounded = [&](double unit) {
    return std::round(static_cast<double>(bytes.count) / unit * 10) / 10;
  };
  if (bytes < kibibytes(1)) return fmt::format("{} B", bytes.count);
  if (bytes < mebibytes(1)) return fmt::format("{:g} KiB", rounded(0x1p10));
  if (bytes < mebibytes(2048)) return fmt::format("{:g} MiB", rounded(0x1p20));
  return fmt::format("{:g} GiB", rounded(0x1p30));
}

}  // namespace grader
