#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>

namespace grader {

/// Lets runs go on together, or one alone. One that waits to be alone goes ahead of newcomers.
class Gate {
 public:
  /// A run's place, from entering until this is destroyed.
  class Pass {
   public:
    /// Waits for its turn. Throws Cancelled if `stop` is requested first.
    Pass(Gate& gate, bool alone, const std::stop_token& stop);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    /// Whether any other run has been inside at the same time.
    bool had_company() const;

   private:
    Gate& gate_;
    bool found_company_ = false;
    std::uint64_t number_ = 0;
  };

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  int inside_ = 0;
  int waiting_to_be_alone_ = 0;
  bool closed_ = false;
  std::uint64_t entries_ = 0;
};

}  // namespace grader
