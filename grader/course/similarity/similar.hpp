#pragma once

#include <stop_token>

#include "course/handin/intake.hpp"
#include "course/similarity/likeness.hpp"

namespace grader {

struct SimilarOptions {
  double least = 0.5;
  std::size_t most_pairs = 100;
  Strings problems;  ///< the id of each; one empty id if there is no assignment
  std::vector<std::vector<fs::path>> starters;  ///< likewise
};

struct SimilarPair {
  struct Side {
    const Student* student = nullptr;
    const Answer* answer = nullptr;
  };

  std::string problem;
  double score = 0;
  Side first;
  Side second;
  std::vector<Passage> passages{};
};

/// Students whom a chain of listed pairs joins.
struct SimilarGroup {
  std::string problem;
  double score = 0;  ///< of its weakest link
  std::vector<SimilarPair::Side> members;
};

struct SimilarReport {
  const Download& download;
  std::vector<SimilarPair>
      pairs{};  ///< the most alike first; one for any two students and a problem
  std::size_t programs = 0;
  std::size_t pairs_found = 0;  ///< before the list was cut
  double least = 0;
  std::vector<SetAside> unmatched{};
  std::size_t common_programs = 0;
  std::vector<SimilarGroup> groups{};  ///< the largest first, and none cut
  std::string page{};                  ///< where the HTML went, if anywhere
};

/// Compares every attempt with those of other students in the same family of languages. The report
/// points into `download` and `intake`.
SimilarReport find_similar(const Download& download, const Intake& intake, const Config& config,
                           const SimilarOptions& options, const std::stop_token& stop);

}  // namespace grader
