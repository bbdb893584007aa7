#pragma once

#include "cli/commands.hpp"
#include "server/store/data_folder.hpp"

namespace grader::server {

inline DataFolder data_folder_of(const Options& options) {
  return DataFolder(options.data.empty() ? "grader-data" : options.data);
}

ExitStatus serve_command(const Invocation& invocation);
ExitStatus user_command(const Invocation& invocation);
ExitStatus backup_command(const Invocation& invocation);

}  // namespace grader::server
