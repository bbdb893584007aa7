#pragma once

// Jobe's runs and results, in terms of executions. Clients compare the words of its errors, so
// those are Jobe's own.

#include "server/clients/execution_service.hpp"
#include "server/course/outside_json.hpp"

namespace grader::server::jobe {

/// A list of pairs, each an id and a version.
Json languages(ExecutionService& service);

bool is_file_id(const std::string& id);

struct Run {
  Execution execution;
  Bytes longest_output;  ///< the rest is dropped
};

/// Gives a support file by its id.
using FileSource = std::function<std::optional<std::string>(const std::string&)>;

/// Throws InputError, or a HttpError if a support file is missing.
Run read_run(const Json& body, const ExecutionService& service, const FileSource& file_of);

/// Without a result, it says that the server is overloaded.
Json result_json(const std::optional<ExecutionResult>& result, Bytes longest_output);

}  // namespace grader::server::jobe
