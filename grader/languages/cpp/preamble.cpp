#include "languages/cpp/preamble.hpp"

#include <optional>
#include <set>

namespace grader::cpp {
namespace {

constexpr const char* standard_headers = R"(
  bits/stdc++.h algorithm any array atomic bit bitset cassert cctype cerrno cfloat charconv chrono
  cinttypes climits clocale cmath compare complex concepts cstdarg cstddef cstdint cstdio cstdlib
  cstring ctime deque exception forward_list fstream functional initializer_list iomanip ios
  iosfwd iostream istream iterator limits list locale map memory numbers numeric optional ostream
  queue random ranges regex set span sstream stack stdexcept string string_view tuple type_traits
  unordered_map unordered_set utility valarray variant vector
  assert.h ctype.h float.h inttypes.h limits.h malloc.h math.h memory.h stdbool.h stddef.h stdint.h
  stdio.h stdlib.h string.h time.h)";

bool consume(std::string_view& text, std::string_view start) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

/// Moves past blanks and comments, and past the line's end if nothing else comes before it.
bool consume_line_end(std::string_view& text) {
  // A backslash, its trigraph or a lone CR can move a comment's end.
  const auto skip_to = [&](std::string_view end) {
    const std::size_t at = text.find(end);
    if (at == std::string_view::npos || contains_any(text.substr(0, at), {"\\", "?\?/", "\r"})) {
      text = {};
      return false;
    }
    text.remove_prefix(at + end.size());
    return true;
  };
  while (consume(text, "/*")) skip_to("*/");
  return consume(text, "//") ? skip_to("\n") : consume(text, "\n");
}

/// Takes the rest of a directive's line. Empty if it might go on in the next.
std::optional<std::string_view> consume_rest(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.size() == text.size() || contains_any(line, {"\\", "?\?/", "\r", "/*", "R\""}))
    return std::nullopt;
  text.remove_prefix(line.size() + 1);
  return trim(line);
}

bool read_macro(std::string_view& text, Preamble& preamble) {
  constexpr std::size_t most_macros = 100;
  const auto line =
      text.starts_with(' ') || text.starts_with('\t') ? consume_rest(text) : std::nullopt;
  const std::string_view name =
      line.value_or("").substr(0, line.value_or("").find_first_of(" \t("));
  if (name.empty() || !std::ranges::all_of(name, is_name_letter) ||
      preamble.macros.size() == most_macros)
    return false;
  preamble.macros.emplace_back(name);
  return true;
}

bool read_pragma(std::string_view& text, Preamble& preamble, bool follows_header) {
  constexpr std::size_t longest = 1000;
  const bool is_gcc = consume(text, "GCC ");
  std::string_view line = consume_rest(text).value_or("");
  if (!is_gcc) return line.starts_with("warning") || line.starts_with("comment");
  line = trim(line.substr(0, line.find("//")));
  const auto is_plain = [](char c) {
    return is_name_letter(c) || contains(" \t(\"),.=-", {&c, 1});
  };
  if (follows_header || !(line.starts_with("optimize") || line.starts_with("target")) ||
      !std::ranges::all_of(line, is_plain))
    return false;
  preamble.pragmas.append("#pragma GCC ").append(line).append("\n");
  return preamble.pragmas.size() < longest;
}

bool read_header(std::string_view& text, std::set<std::string>& headers) {
  if (!consume(text, "<")) return false;
  const std::string_view name = text.substr(0, text.find('>'));
  text.remove_prefix(name.size());
  if (!is_standard_header(name) || !consume(text, ">") || !consume_line_end(text)) return false;
  headers.emplace(name);
  return true;
}

/// Before version 14, g++ reads a whole source before its pragmas define macros such as
/// `__AVX2__`. After a precompiled header they are defined already, which a source could notice
/// by their names, or through a later header.
bool may_notice_pragmas(std::string_view source, std::size_t headers) {
  std::string rest(source);
  for (const char* harmless : {"__builtin_", "__int128", "__gcd(", "__lg(", "__VA_ARGS__"})
    rest = replace_all(rest, harmless, " ");
  std::size_t includes = 0;
  for (std::size_t at = 0; (at = rest.find("include", at)) != std::string::npos; ++at) ++includes;
  return includes > headers || contains_any(rest, {"__", "##", "_Pragma"});
}

}  // namespace

bool is_standard_header(std::string_view name) {
  static const Strings names = split_words(standard_headers);
  return is_one_of(name, names);
}

std::string Preamble::text() const {
  std::string source = pragmas;
  for (const std::string& header : headers) source += "#include <" + header + ">\n";
  return source;
}

Preamble preamble_of(std::string_view source) {
  const std::string_view whole = source;
  Preamble preamble;
  std::set<std::string> headers;
  const auto read_directive = [&] {
    if (consume(source, "include")) return read_header(source, headers);
    if (consume(source, "pragma ")) return read_pragma(source, preamble, !headers.empty());
    return headers.empty() && consume(source, "define") && read_macro(source, preamble);
  };
  for (bool goes_on = true; goes_on;)
    goes_on = consume_line_end(source) || (consume(source, "#") && read_directive());
  if (!preamble.pragmas.empty() && may_notice_pragmas(whole, headers.size())) return {};
  preamble.headers = {headers.begin(), headers.end()};
  return preamble;
}

}  // namespace grader::cpp
