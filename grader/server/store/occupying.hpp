#pragma once

// Keeping other servers out of a data folder or a database.

#include <functional>
#include <thread>

#include "support/base/error.hpp"

namespace grader::server {

inline Message held_by_another(const std::string& place) {
  return tr("another server is using {}", place);
}

/// A server that has just been killed may take a moment to go. Throws InputError if it stays.
inline void wait_to_occupy(const std::string& place, const std::function<bool()>& try_locking) {
  for (int tries = 40; !try_locking(); --tries) {
    if (tries == 0) throw InputError(held_by_another(place));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace grader::server
