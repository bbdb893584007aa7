#pragma once

#include "judging/explain/input_runner.hpp"

namespace grader {

/// Why a program ran out of time or memory on a small input, as far as runs can show it.
std::optional<Message> cause_of_stall(const FailingInput& failing, const Program& program,
                                      InputRunner& input_runner, const std::stop_token& stop);

/// How the output of a program begins that kept printing on a small input until it was stopped.
std::optional<Message> endless_output_note(const FailingInput& failing);

}  // namespace grader
