#include "support/base/names.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace grader {
namespace {

enum class Sort { apart, digit, lower, upper, foreign };

const utf8proc_uint8_t* as_units(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped_whole(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto length = utf8proc_map(
      as_units(text), std::ssize(text), &result,
      static_cast<utf8proc_option_t>(options));  // NOLINT(*EnumCastOutOfRange): they are flags
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, std::free);
  if (length < 0) return std::string(text);
  return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(length)};
}

/// Ordering combining marks takes quadratic time, so long text goes in pieces. One ends before an
/// ASCII character, which changes nothing, unless there is none in it.
std::string mapped(std::string_view text, int options) {
  constexpr std::size_t longest = 512;
  std::string result;
  while (text.size() > longest) {
    std::size_t end = longest;
    while (end > 0 && (text[end] & 0x80) != 0) --end;
    if (end == 0) {
      for (end = longest; end > longest - 3 && (text[end] & 0xc0) == 0x80;) --end;
    }
    result += mapped_whole(text.substr(0, end), options);
    text.remove_prefix(end);
  }
  return result + mapped_whole(text, options);
}

/// The sort and the length of the first character.
std::pair<Sort, std::size_t> first_of(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(as_units(text), std::ssize(text), &code);
  if (length <= 0) return {Sort::apart, 1};
  if (code >= '0' && code <= '9') return {Sort::digit, 1};
  const utf8proc_category_t category = utf8proc_category(code);
  if (category == UTF8PROC_CATEGORY_LU) return {Sort::upper, length};
  if (category == UTF8PROC_CATEGORY_LL) return {Sort::lower, length};
  const bool counts = category >= UTF8PROC_CATEGORY_LT && category <= UTF8PROC_CATEGORY_NO;
  return {counts ? Sort::foreign : Sort::apart, length};
}

bool parts_between(Sort before, Sort after, bool finely) {
  if (before == after) return false;
  if (before == Sort::apart || before == Sort::foreign || after == Sort::foreign) return true;
  return finely && !(before == Sort::upper && after == Sort::lower);
}

}  // namespace

std::string composed(std::string_view text) {
  return mapped(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string unaccented(std::string_view text) {
  return mapped(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK);
}

std::vector<NamePart> parts_of_name(std::string_view text, bool finely) {
  std::vector<NamePart> parts;
  Sort before = Sort::apart;
  for (std::size_t at = 0; at < text.size();) {
    const auto [sort, length] = first_of(text.substr(at));
    if (sort != Sort::apart) {
      if (parts_between(before, sort, finely)) parts.push_back({at, at, ""});
      parts.back().end = at + length;
    }
    before = sort;
    at += length;
  }
  for (NamePart& part : parts) {
    part.folded = mapped(text.substr(part.begin, part.end - part.begin),
                         UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
  }
  return parts;
}

std::string folded(std::string_view text) {
  std::string whole;
  for (const NamePart& part : parts_of_name(composed(text), false)) whole += part.folded;
  return whole;
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

std::string_view without_leading_zeros(std::string_view text) {
  if (!is_digits(text)) return text;
  return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
}

}  // namespace grader
