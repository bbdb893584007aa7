#pragma once

#include <array>
#include <string>
#include <vector>

#include "support/base/fd.hpp"
#include "support/base/units.hpp"

namespace grader::helper {

inline constexpr std::array harmless_devices{"/dev/null", "/dev/random", "/dev/urandom"};

/// Replaces this mount namespace's root with a read-only one that holds only the `visible` paths,
/// the harmless devices, /proc, /program and the working folder. Returns the one writable handle on
/// /program.
Fd pivot_into_private_root(const std::vector<std::string>& visible);

void resize_private_work_folder(Bytes size, bool is_executable);

}  // namespace grader::helper
