#pragma once

// What a worker hands in is believed, but it must not be able to break a page or a server.

#include "judging/judge/result.hpp"

namespace grader::server {

/// Throws InputError unless reports can safely be made of it.
Result checked_result(const std::string& encoded);

/// Likewise, for a run's JSON.
void check_run_json(const std::string& json);
void check_execution_result(const std::string& record);

}  // namespace grader::server
