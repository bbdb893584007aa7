#pragma once

#include <stop_token>
#include <vector>

#include "sandbox/sandbox.hpp"
#include "support/base/files.hpp"
#include "support/base/message.hpp"

namespace grader {

struct ProtectionCheck {
  std::string name;  ///< for scripts, such as `network`
  Message label;
  bool holds = false;
};

struct ModeCheck {
  SandboxMode mode = SandboxMode::none;
  Message failure;  ///< why the mode cannot start; empty if it can
  HelperReady details;
  std::vector<ProtectionCheck> protections;
  std::vector<Message> gaps;  ///< what the mode, as it started here, does not protect

  bool works() const;
};

/// Starts `mode` and tries each protection with a small, harmless program. It aims only at a file,
/// a loopback listener and a process of the grader's own.
ModeCheck check_mode(SandboxSettings settings, SandboxMode mode, const std::stop_token& stop);

}  // namespace grader
