#pragma once

// In CI the working folder is a student's checkout, and nothing in it may decide a verdict.

#include "cli/invocation.hpp"

namespace grader {

/// Whether a report for CI is asked for, or this is a job of GitHub or GitLab.
bool runs_in_ci(const OutputFlags& output);

/// As Invocation::catalog, but without --set it passes over, with a warning, any problem set that
/// came with those files. `problem` is the name that will be looked up.
Catalog catalog_apart_from(const Strings& submitted, const std::string& problem,
                           const Invocation& invocation);

}  // namespace grader
