#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/base/fd.hpp"

namespace grader::helper {

/// The Landlock rules of a helper's runs: every access that this kernel can refuse is refused,
/// except for those allowed here.
class Landlock {
 public:
  /// Uses no more of the kernel's Landlock than `highest_abi` has.
  explicit Landlock(int highest_abi);

  /// 0 if the kernel has no Landlock.
  int abi() const { return abi_; }

  // A path that does not exist is left out.
  void allow_reading(const std::string& path);
  void allow_device(const std::string& path);
  void allow_writing(const std::string& folder);

  /// A fresh ruleset for one run, which may also read the file `attachment` unless that is -1.
  Fd ruleset(int attachment) const;

  /// Confines the calling process to `ruleset` plus reading `proc_folder`. Allocates nothing, and
  /// returns false with errno set on failure.
  static bool confine(int ruleset, const char* proc_folder);

 private:
  struct Rule {
    Fd path;
    std::uint64_t rights;
  };

  void allow(const std::string& path, std::uint64_t rights);
  std::uint64_t known_rights() const;

  int abi_;
  std::vector<Rule> rules_;
};

}  // namespace grader::helper
