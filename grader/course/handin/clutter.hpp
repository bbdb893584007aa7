#pragma once

#include "course/handin/download.hpp"

namespace grader {

/// Why an item cannot be anyone's answer, if it is such a thing as a project file or test data.
std::optional<Message> as_clutter(const Item& item, const fs::path& own_name);

/// Whether it is what a compiler makes of a source.
bool is_built(const Item& item);

}  // namespace grader
