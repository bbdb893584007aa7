#pragma once

#include <unordered_map>

#include "course/similarity/fingerprint.hpp"

namespace grader {

/// Programs for one problem in one family of languages, and how alike they are.
class Likeness {
 public:
  /// Adds a program. Those of one `author` are never a pair.
  void add(std::size_t author, const std::vector<Fingerprint>& prints);

  /// Of code that everyone was given.
  void discount(const std::vector<Fingerprint>& prints);

  /// Sets the weights. Call it after those two, and before the rest.
  void weigh();

  struct Pair {
    std::size_t first = 0;  ///< in the order of adding
    std::size_t second = 0;
    double score = 0;  ///< from 0 to 1
  };

  /// Passes on every pair with a score of at least `least`, and above 0.
  void for_each_pair(double least, const std::function<void(const Pair&)>& visit) const;

  /// How much it says of two programs that both have it: 1 if nobody else does, and 0 if it was
  /// given or most of the class has it. Copies of one program count as one.
  double weight_of(std::uint64_t hash) const;

  /// Those that are nearly all code which most of the class has, and which was not given.
  std::size_t common_programs() const;

 private:
  struct Holders {
    std::vector<std::uint32_t> programs;
    bool is_given = false;
    double weight = 0;
  };

  /// For each program, with each earlier one that it has anything in common with: the weight of
  /// that, and of each of the two.
  using Visit = std::function<void(std::size_t, std::size_t, double, const std::vector<double>&)>;
  void for_each_overlap(const Visit& visit) const;

  /// For each program, a number that its copies and its author's other programs share.
  std::vector<std::size_t> origins() const;

  std::unordered_map<std::uint64_t, Holders> holders_;
  std::vector<std::vector<const Holders*>> programs_;
  std::vector<std::size_t> authors_;  ///< of each program. Those of one author are added together
};

/// Lines of two programs that match.
struct Passage {
  struct Side {
    std::uint32_t file = 0;
    int first_line = 0;
    int last_line = 0;
  };

  Side first;
  Side second;
};

/// In the first program's order, without those that are all starter code or common to the class.
std::vector<Passage> passages_between(const std::vector<Fingerprint>& first,
                                      const std::vector<Fingerprint>& second,
                                      const Likeness& likeness);

}  // namespace grader
