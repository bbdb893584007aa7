#include "problems/compare/skim.hpp"

#include <algorithm>

#include "problems/compare/cursor.hpp"

namespace grader {
namespace {

/// Moves both readers past the bytes that they share. Returns whether that was all of both.
template <typename Reader>
bool pass_shared_bytes(Reader& expected, Reader& actual) {
  while (true) {
    const std::string_view wanted = expected.window();
    const std::string_view given = actual.window();
    const std::size_t most = std::min(wanted.size(), given.size());
    if (most == 0) return wanted.empty() && given.empty();
    const bool same = wanted.substr(0, most) == given.substr(0, most);
    const std::size_t count = same ? most : common_prefix(wanted, given);
    expected.advance(count);
    actual.advance(count);
    if (!same) return false;
  }
}

struct IdenticalStart {
  std::int64_t length;
  bool whole;
};

IdenticalStart identical_start(const Blob& expected, const Blob& actual) {
  Cursor wanted(expected);
  Cursor given(actual);
  const bool whole = pass_shared_bytes(wanted, given);
  return {wanted.offset(), whole};
}

}  // namespace

Offsets skim(const Blob& expected, const Blob& actual, Comparison::Kind kind,
             const Squeezer::Method& method) {
  using Kind = Comparison::Kind;
  const auto [length, whole] = identical_start(expected, actual);
  if (whole || kind == Kind::exact) return {length, length};

  // Each stage hands over its last shared byte, which tells the next whether a token is under way.
  const std::int64_t start = std::max<std::int64_t>(length - 1, 0);
  const auto rule =
      kind == Kind::lines || kind == Kind::spacing ? Squeezer::Rule::lines : Squeezer::Rule::tokens;
  Squeezer wanted(expected, start, rule, method);
  Squeezer given(actual, start, rule, method);
  pass_shared_bytes(wanted, given);
  const Offsets last{wanted.last_offset(), given.last_offset()};

  // A gap, and likewise a number, has to be read from its first byte.
  if (kind == Kind::spacing) {
    return {last.expected - run_before(expected, last.expected, is_space),
            last.actual - run_before(actual, last.actual, is_space)};
  }
  const auto is_in_token = [](char c) { return !is_space(c); };
  const std::int64_t back =
      kind == Kind::floats ? run_before(expected, last.expected, is_in_token) : 0;
  return {last.expected - back, last.actual - back};
}

}  // namespace grader
