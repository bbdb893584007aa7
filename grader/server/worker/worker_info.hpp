#pragma once

#include "languages/workshop.hpp"
#include "server/store/workers.hpp"

namespace grader::server {

/// Tries this machine's protections and its speed, which takes about half a second. Throws
/// JudgeError if the sandbox cannot start.
WorkerInfo describe_worker(Workshop& workshop, const SandboxSettings& settings, int seats,
                           const std::stop_token& stop);

}  // namespace grader::server
