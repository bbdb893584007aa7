#pragma once

// What a native problem's tests have besides an input and an answer. All throw InputError.

#include "problems/formats/native_tools.hpp"

namespace grader {

/// `inherited` with the node's `arguments`, `files` and `writes`, which may be the whole problem's.
/// Null if there are none.
std::shared_ptr<const TestRules> listed_rules(const Node& node, const fs::path& folder,
                                              const std::shared_ptr<const TestRules>& inherited);

/// Whether it is NAME.args, NAME.files or NAME.writes, which belongs to the stored test NAME.
bool is_test_companion(const fs::path& path);

/// The problem's usual rules, with what those say of the test `name` in `folder`.
std::shared_ptr<const TestRules> stored_rules(const fs::path& folder, const std::string& name,
                                              const Problem& problem);

/// Lets the checker or the interactor give points, if it has the key `points`. The tests must have
/// been read.
void read_checker_points(const Node& root, Problem& problem);

}  // namespace grader
