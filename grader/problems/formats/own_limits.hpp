#pragma once

// The limits that a problem states for itself. An export writes there what its settings had said,
// so that it judges alike without them.

#include "problems/model/problem.hpp"
#include "support/config/document.hpp"

namespace grader {

// These throw InputError.

void read_own_limits(const Node& limits, Problem& problem);

/// `false`, `true`, or a time and a memory allowance by language.
void read_allowances(const Node& allowances, Problem& problem);

/// The entries of `limits` for disk and processes, where `config` differs from the defaults.
Strings changed_limits(const Config& config, const Config& defaults);

/// What follows `allowances:` to give those of `config`.
std::string allowances_yaml(const Config& config, const Config& defaults);

}  // namespace grader
