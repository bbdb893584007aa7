#pragma once

// The parts of a Sandbox that only its own files see.

#include "sandbox/channel.hpp"
#include "sandbox/sandbox.hpp"
#include "support/base/process.hpp"

namespace grader {

struct Sandbox::Helper {
  Confinement confinement;
  HelperReady ready;
  std::optional<ChildProcess> process;
  std::optional<Channel> channel;  ///< last, so that it closes first and the process can end
};

/// How one run is joined to the grader.
struct Sandbox::Wiring {
  int input = -1;
  Fd output{};  ///< a pipe; without one, the output is kept
  Peers peers{};
  std::function<void(const Usage&)> on_times{};  ///< told now and then as its wall time advances
};

}  // namespace grader
