#pragma once

// What `diagnose` adds to a Result. A program's own text in it is not yet safe to print.

#include "support/base/record_names.hpp"
#include "support/base/text.hpp"
#include "support/base/units.hpp"

namespace grader {

/// How much of a diagnosis is shown. Each level includes those before it.
enum class HintLevel { none, line, fix };

inline NameTable<HintLevel> name_table(HintLevel) {
  using enum HintLevel;
  return {{none, "none"}, {line, "line"}, {fix, "fix"}};
}

/// A line that may be at fault.
struct Suspect {
  std::string file;
  int line = 0;
  std::string source;  ///< that line
  Message reason;      ///< never tells the fix
};

/// What a variable held, in order, on the failing input that the report shows.
struct ValueHistory {
  std::string name;
  Strings values;  ///< `…` stands for those that are left out
};

/// Lines that are replaced, without the last line's end. Lines are added in front of `line`.
struct LineChange {
  std::string file;
  int line = 0;
  std::string before;  ///< empty if lines are only added
  std::string after;   ///< empty if they are only removed
};

/// A change with which the program passed every test, and fresh inputs.
struct Fix {
  std::vector<LineChange> edits;
  std::string diff;     ///< unified, for `patch -p1` in the submission's folder
  std::string summary;  ///< such as `< → <=`: the same for the same change in another program
  int tests = 0;
  int inputs = 0;
};

/// Where a program is wrong, and how to mend it.
struct Diagnosis {
  std::vector<Suspect> suspects;  ///< the likeliest first; none if the evidence is weak
  std::vector<ValueHistory> values;
  std::optional<Fix> fix;
  std::optional<Message> why_no_fix;  ///< if one was sought in vain
  Duration time{};
};

/// The part of it that `level` shows.
inline std::optional<Diagnosis> limited_to(HintLevel level, std::optional<Diagnosis> diagnosis) {
  if (!diagnosis || level == HintLevel::none) return std::nullopt;
  if (level == HintLevel::line) {
    diagnosis->fix.reset();
    diagnosis->why_no_fix.reset();
  }
  return diagnosis;
}

}  // namespace grader
