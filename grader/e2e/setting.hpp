#pragma once

// The surroundings in which the sandbox's guards are tested. Every attempt is bounded, is aimed at
// something that the test made, and has a control in which it succeeds.

#include <optional>

#include "e2e/harness.hpp"

namespace grader::e2e {

struct Setting {
  std::string mode;
  bool ordinary = false;
  bool cgroups = true;
  Container container = Container::none;  ///< inside one, the grader must find `mode` by itself
  std::optional<int> landlock_abi{};
};

std::string name_of(const testing::TestParamInfo<Setting>& test);
std::ostream& operator<<(std::ostream& stream, const Setting& setting);

/// Each mode once or, in a full run, with each user, cgroups on and off, and in each container.
std::vector<Setting> settings();

/// Those, and in a full run each older version of Landlock.
std::vector<Setting> settings_with_older_landlock();

class InSetting : public testing::TestWithParam<Setting> {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Runs a command in the setting, with JSON output.
  Reply grader(Strings arguments, std::string_view input = "") const;

  /// Runs fixtures/attempt.c on one order.
  Reply attempt(const std::string& order, const Strings& flags = {}) const;

  void expect_done(const std::string& order, const Strings& flags = {}) const;

  /// Refused in the sandbox, and done without it.
  void expect_shut_out(const std::string& order, const Strings& control_flags = {}) const;

  /// A file that anyone could change, so that only the sandbox stands in the way.
  std::string canary(const std::string& content) const;

  /// The flags for a configuration that holds `yaml`.
  Strings with_config(const std::string& yaml) const;
  Strings with_limits(const std::string& yaml) const { return with_config("limits: " + yaml); }

  /// `v1`, `v2` or `none`, where the test knows which the grader must find.
  std::optional<std::string> expected_cgroups() const;

  const std::string mode = GetParam().mode;
  Shell shell{GetParam().ordinary};
  const std::string program = shell.write("attempt.c", attempt_source());
};

}  // namespace grader::e2e
