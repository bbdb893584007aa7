#pragma once

#include "testset/test_set.hpp"

namespace grader {

/// An endless series of valid inputs, from a problem's description and its seeded generators. With
/// a description it starts tiny and mostly stays small. Safe to share between threads.
class FreshInputs {
 public:
  explicit FreshInputs(TestSet& tests);

  bool exist() const { return tests_.problem().description || !seeded_.empty(); }

  /// Empty where a generator gives an invalid one.
  std::optional<Blob> at(std::size_t index, const std::stop_token& stop) const;

 private:
  TestSet& tests_;
  std::vector<const GeneratedInput*> seeded_;
};

}  // namespace grader
