#pragma once

#include <functional>

#include "support/base/error.hpp"

namespace grader {

/// For a test: the message of the InputError that `action` throws.
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace grader
