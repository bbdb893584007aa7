#pragma once

// Which queue a job belongs in, and which jobs to offer next.

#include "server/course/syllabus.hpp"
#include "server/store/dispatch.hpp"
#include "server/store/workers.hpp"

namespace grader::server {

/// Workers with the same toolchains.
struct Pool {
  Toolchains toolchains;
  std::int64_t seats = 0;
};
using Pools = std::vector<Pool>;

Toolchains toolchains_in(const std::string& list);

/// Of those that take work, the least able first.
Pools pools_of(const std::vector<WorkerRecord>& workers);

std::int64_t seats_for(const Pools& pools, const std::string& needs);

/// Without which it would be a judge error.
Toolchains least_needs(const Edition& edition, const Strings& allowed, const std::string& language,
                       const std::string& filename);

/// An explanation also gets what makes it better, if some worker has all of that.
std::string needs_of(const Errand& errand, const Syllabus& syllabus, const Pools& pools);

/// All that `needs_of` is likely to give.
std::set<std::string> foreseen_needs(const Syllabus& syllabus);

/// The first of `waiting` that would give each pool one more than it has seats. JetStream keeps the
/// order of arrival, so a longer queue there would undo priorities and turns.
std::vector<Slot> next_in_line(std::vector<Slot> waiting, Pools pools);

}  // namespace grader::server
