#include "languages/cpp/leading_includes.hpp"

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
  assert.h ctype.h float.h inttypes.h limits.h math.h memory.h stdbool.h stddef.h stdint.h stdio.h
  stdlib.h string.h time.h)";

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

}  // namespace

bool is_standard_header(std::string_view name) {
  static const Strings names = split_words(standard_headers);
  return is_one_of(name, names);
}

Strings leading_includes(std::string_view source) {
  std::set<std::string> found;
  while (true) {
    if (consume_line_end(source)) continue;
    if (!consume(source, "#") || !consume(source, "include") || !consume(source, "<")) break;
    const std::string_view name = source.substr(0, source.find('>'));
    source.remove_prefix(name.size());
    if (!is_standard_header(name) || !consume(source, ">") || !consume_line_end(source)) break;
    found.emplace(name);
  }
  return {found.begin(), found.end()};
}

}  // namespace grader::cpp
