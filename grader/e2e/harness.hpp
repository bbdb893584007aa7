#pragma once

// Runs the real, installed grader as a user would, with a cache and a home of the test's own.

#include <gmock/gmock.h>
#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>

#include "e2e/container.hpp"
#include "support/base/scratch.hpp"
#include "support/base/text.hpp"

namespace grader::e2e {

using testing::HasSubstr;
using testing::Not;

/// What a finished command left.
struct Reply {
  int status = -1;  ///< the exit status, or 128 plus the signal
  std::string out;
  std::string err;

  /// The value at a JSON pointer in standard output: a string as it is, anything else as JSON, and
  /// `(absent)` if there is none.
  std::string operator[](const std::string& pointer) const;
  std::string verdict() const { return (*this)["/verdict"]; }
};

std::ostream& operator<<(std::ostream& stream, const Reply& reply);

/// A command that has been started.
struct Running {
  pid_t pid;
  Blob out;
  Blob err;

  Reply wait() const;
};

/// A working folder and an environment in which to run commands.
class Shell {
 public:
  /// With `ordinary`, root runs commands as `nobody`. Any other user stays as they are.
  explicit Shell(bool ordinary = false);

  const fs::path& folder() const { return scratch_.path(); }

  /// Writes a file that belongs to the shell's user.
  std::string write(const fs::path& name, std::string_view bytes) const;

  Running start(const Strings& command, std::string_view input = "") const;
  Reply run(const Strings& command, std::string_view input = "") const;

  Reply grader(Strings arguments, std::string_view input = "") const;

  /// Saves `source` as `name` and judges it, with JSON output.
  Reply judge(const std::string& problem, const std::string& name, std::string_view source,
              Strings flags = {}) const;

  /// Whether this machine offers the mode to the shell's user.
  bool has_mode(const std::string& mode) const;

  /// Runs later commands in cgroups that belong to the shell's user.
  const DelegatedCgroups& delegate_cgroups();

  std::map<std::string, std::string> variables;
  Container container = Container::none;
  bool explains = false;  ///< otherwise `judge` is given --no-explain, to save the time
  bool hints = false;     ///< likewise `--hints none`, which a later flag overrules

 private:
  Scratch scratch_;
  bool as_nobody_;
  std::optional<DelegatedCgroups> cgroups_;
};

/// A copy of the build, installed once for each test program where any user can run it.
const fs::path& installation();
std::string grader_path();

/// Whether the slow matrices are wanted.
bool full_run();

/// The kernel's own version, or 0.
int landlock_abi();

/// The text of fixtures/attempt.c.
std::string attempt_source();

/// Waits until `holds`. The deadline only turns a hang into a failure.
bool eventually(const std::function<bool()>& holds);

}  // namespace grader::e2e
