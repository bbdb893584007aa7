#pragma once

#include <optional>
#include <string_view>

#include "base/message.hpp"

namespace grader {

/// What alone sets a wrong output apart from the right one, if it is something usual. With
/// `returned`, both are a function's JSON values.
std::optional<Message> near_miss(std::string_view expected, std::string_view actual, bool returned);

}  // namespace grader
