#pragma once

// What a validator did in one run against the stand-in for testlib.h.

#include <map>
#include <optional>

#include "support/base/text.hpp"

namespace grader::probing {

/// A place in the validator's code. It is the same in every run.
using Site = std::int64_t;

struct Read {
  enum class Kind : char { integer = 'i', real = 'r', token = 't', line = 'l' };

  Kind kind = Kind::integer;
  Site site = 0;
  bool starts_line = false;
  std::int64_t low = 0;  ///< of a text, these bound its length; of a real, they are millionths
  std::int64_t high = 0;
  std::int64_t length = 0;  ///< of a real: its decimal places, or -1 if any number will do
  std::int64_t items = -1;  ///< not negative if one call read a whole array
  std::string name{};
  std::string pattern{};
  std::string text{};
  std::optional<std::size_t> field{};  ///< set once the trace has been folded

  bool is_text() const { return kind == Kind::token || kind == Kind::line; }
};

/// One condition of an `ensure`. Only the first `most_logged` of a site are there.
struct Comparison {
  static constexpr std::size_t most_logged = 100;

  Site site = 0;
  Site leader = 0;     ///< the first condition of that `ensure`
  std::string sign{};  ///< `?` unless it compares two integers
  std::int64_t left = 0;
  std::int64_t right = 0;
  std::size_t position = 0;  ///< the number of reads before it
  bool after_closing = false;
};

/// An `ensure` that failed, or a value outside what its read allows.
struct Failure {
  Site check = 0;         ///< a check in a helper function has one for each use
  std::int64_t part = 0;  ///< which of its conditions
  std::int64_t line = 0;  ///< 0 for a read
  std::string text{};     ///< the condition, or the read's name

  /// The text does not count, since one read can have many names, such as `a_1` and `a_2`.
  bool operator==(const Failure& other) const { return check == other.check && part == other.part; }
  bool operator<(const Failure& other) const {
    return std::pair(check, part) < std::pair(other.check, other.part);
  }
};

struct Trace {
  enum class Ending {
    broken,     ///< the validator crashed, or ran out of time
    complete,   ///< it came to the end of the input
    endless,    ///< it went on reading
    malformed,  ///< it could not read what was there
  };

  Ending ending = Ending::broken;
  std::vector<Read> reads;  ///< without those of closing lines
  std::vector<Comparison> comparisons;
  std::vector<Failure> failures;
  std::map<Site, std::string>
      closings;  ///< lines that ended a loop, by the site of their first read

  bool accepted() const { return ending == Ending::complete && failures.empty(); }
};

/// A validator can print anything. So what is no record is skipped, and texts are printable ASCII.
Trace parse_trace(std::string_view log);

/// Empty unless all of `text` is an integer.
std::optional<std::int64_t> integer_in(std::string_view text);

}  // namespace grader::probing
