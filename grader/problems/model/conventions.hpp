#pragma once

#include "sandbox/filter.hpp"
#include "support/config/config.hpp"

namespace grader {

/// How the judges that a package was made for run programs.
struct Conventions {
  struct Allowances {
    std::optional<Allowance<Duration>> time;
    std::optional<Allowance<Bytes>> memory;
  };

  struct ToolLimits {
    std::optional<Duration> time{};
    std::optional<Bytes> memory{};
    std::optional<Bytes> output{};
    Bytes disk{};

    void apply_to(Limits& limits) const;
  };

  bool allowances = true;                              ///< for slower languages
  std::map<std::string, Allowances> own_allowances{};  ///< by language, in place of the usual ones
  bool prefers_pypy = false;
  bool keeps_data_files = false;
  bool checker_wants_trimmed = false;    ///< the output and the answer, without trailing blanks
  bool output_limit_comes_last = false;  ///< a program runs on past it, and may fail otherwise
  Policy policy = Policy::program;
  std::string input_file{};  ///< a submission reads this, and not standard input
  std::string output_file{};
  int passes = 1;       ///< the most times that the checker may have a submission run on one test
  Strings languages{};  ///< by their ICPC codes; empty for all
  std::optional<Bytes> source_limit{};
  std::optional<Bytes> disk_limit{};
  std::optional<int> processes{};
  ToolLimits compiler{};  ///< its `disk` is only the least
  ToolLimits checker{};

  /// Sets the two files, of which either may be empty, and the policy that they need.
  void use_files(const std::string& input, const std::string& output);
};

}  // namespace grader
