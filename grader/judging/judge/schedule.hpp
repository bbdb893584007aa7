#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace grader {

/// The physical cores that this process may use, within any container's quota. Two threads of one
/// core would slow each other.
int default_jobs();

/// Calls `task(i, stop)` for each i below `count`, in order, on up to `jobs` threads. A task that
/// returns false calls off all later ones, begun or not, and never an earlier one. Throws Cancelled
/// if `stop` is requested, and passes on the first other exception.
void run_in_order(std::size_t count, int jobs, const std::stop_token& stop,
                  const std::function<bool(std::size_t, const std::stop_token&)>& task);

}  // namespace grader
