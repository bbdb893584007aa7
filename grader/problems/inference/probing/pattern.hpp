#pragma once

// The patterns of testlib, such as `[a-z]{1,10}|end`. The stand-in for testlib.h includes this file
// too, so it must be C++14 and need nothing else of the grader.

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

namespace grader_probe {

/// A set of characters or a choice of sequences, which comes from `least` to `most` times.
struct Pattern {
  static long long endless() { return 1'000'000'000; }

  std::string set;  ///< empty for a choice; else 256 flags
  std::vector<std::vector<Pattern>> options;
  long long least = 1;
  long long most = 1;

  /// Any text is a pattern. Spaces count only after a backslash.
  static Pattern parse(const std::string& text) {
    std::string dense;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\\' && i + 1 < text.size()) {
        dense += text[i++];
      } else if (text[i] == ' ') {
        continue;
      }
      dense += text[i];
    }
    const char* at = dense.c_str();
    return choice(at);
  }

  bool has(char letter) const { return set[static_cast<unsigned char>(letter)] != 0; }

  /// The length of its longest or its shortest text, up to `endless`.
  long long length(bool longest) const {
    long long once = set.empty() ? -1 : 1;
    for (const std::vector<Pattern>& option : options) {
      long long sum = 0;
      for (const Pattern& item : option) sum = std::min(sum + item.length(longest), endless());
      if (once < 0 || (sum > once) == longest) once = sum;
    }
    return std::min(once * (longest ? most : least), endless());
  }

  /// As in testlib, each part takes all that it can and gives nothing back.
  bool matches(const std::string& text) const {
    return end_of_match(text.c_str()) == text.c_str() + text.size();
  }

 private:
  /// Null if there is none.
  const char* end_of_match(const char* at) const {
    for (long long count = 0; count < most; ++count) {
      const char* end = !set.empty() && *at != 0 && has(*at) ? at + 1 : nullptr;
      for (std::size_t i = 0; set.empty() && i < options.size(); ++i) {
        const char* next = at;
        for (const Pattern& item : options[i]) next = next ? item.end_of_match(next) : nullptr;
        if (next != nullptr && (end == nullptr || next > end)) end = next;
      }
      if (end == nullptr) return count < least ? nullptr : at;
      if (end == at) break;
      at = end;
    }
    return at;
  }

  static Pattern choice(const char*& at) {
    Pattern result;
    result.options.resize(1);
    while (*at != 0 && *at != ')') {
      if (*at == '|') {
        result.options.resize(result.options.size() + 1);
        ++at;
      } else {
        result.options.back().push_back(*at == '(' ? choice(++at) : characters(at));
        result.options.back().back().read_counts(at);
      }
    }
    if (*at == ')') ++at;
    return result;
  }

  static unsigned char letter(const char*& at) {
    if (*at == '\\' && at[1] != 0) ++at;
    return static_cast<unsigned char>(*at++);
  }

  static Pattern characters(const char*& at) {
    const bool bracket = *at == '[';
    const bool negated = bracket && at[1] == '^';
    Pattern result;
    result.set.assign(256, negated ? 1 : 0);
    if (!bracket) result.set[letter(at)] = 1;
    if (!bracket) return result;
    for (at += negated ? 2 : 1; *at != 0 && *at != ']';) {
      const int first = letter(at);
      const int last = *at == '-' && at[1] != ']' && at[1] != 0 ? letter(++at) : first;
      for (int each = first; each <= last; ++each) result.set[each] = negated ? 0 : 1;
    }
    if (*at == ']') ++at;
    return result;
  }

  static long long count(const char*& at) {
    long long number = 0;
    for (; *at >= '0' && *at <= '9'; ++at) number = std::min(number * 10 + (*at - '0'), endless());
    return number;
  }

  void read_counts(const char*& at) {
    if (*at == '?' || *at == '*' || *at == '+') {
      least = *at == '+' ? 1 : 0;
      most = *at++ == '?' ? 1 : endless();
    } else if (*at == '{') {
      least = most = count(++at);
      if (*at == ',') most = *++at == '}' ? endless() : count(at);
      if (*at == '}') ++at;
    }
  }
};

}  // namespace grader_probe
