#pragma once

#include "problems/formats/package.hpp"

namespace grader {

bool is_icpc_package(const fs::path& folder);

/// In the legacy, 2023-07-draft or 2025-09 format, with DOMjudge's additions. Throws InputError.
Problem read_icpc_package(const Package& package);

}  // namespace grader
