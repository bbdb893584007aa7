#pragma once

#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "support/base/error.hpp"

namespace grader {

/// Computes the value for each key once, however many threads ask. An Error is remembered like a
/// value; cancellation is not, so the next caller takes over.
template <typename Value>
class OncePerKey {
 public:
  template <typename Compute>
  const Value& get(const std::string& key, Compute compute) {
    VariableIndex& slot = find(key);
    const std::lock_guard lock(slot.mutex);
    if (slot.failure) std::rethrow_exception(slot.failure);
    try {
      if (!slot.value) slot.value.emplace(compute());
    } catch (const Error&) {
      slot.failure = std::current_exception();
      throw;
    }
    return *slot.value;
  }

 private:
  struct VariableIndex {
    std::mutex mutex;
    std::optional<Value> value;
    std::exception_ptr failure;
  };

  VariableIndex& find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    return slots_[key];
  }

  std::mutex mutex_;
  std::map<std::string, VariableIndex> slots_;
};

}  // namespace grader
