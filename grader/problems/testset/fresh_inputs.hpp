#pragma once

#include "problems/testset/test_set.hpp"

namespace grader {

/// Valid inputs from a problem's description and its seeded generators, with seeds that no test
/// has. Safe to share between threads.
class FreshInputs {
 public:
  explicit FreshInputs(TestSet& tests);

  bool exist() const { return tests_.problem().description || !seeded_.empty(); }

  /// Of an endless series. With a description it starts tiny and mostly stays small. Empty where
  /// the input is invalid, or longer than `most_bytes`.
  std::optional<Blob> at(std::size_t index, const std::stop_token& stop,
                         std::size_t most_bytes = SIZE_MAX);

  /// Made as that test is. Empty if it has no seed to vary, or the input is invalid.
  std::optional<Blob> like(const Test& test, std::size_t variant, const std::stop_token& stop);

 private:
  std::optional<Blob> generated(GeneratedInput command, std::size_t seed,
                                const std::stop_token& stop);

  TestSet& tests_;
  std::vector<const GeneratedInput*> seeded_;
  std::vector<std::atomic<std::size_t>> sizes_;  ///< of what each of those made last
};

}  // namespace grader
