#pragma once

#include <map>

#include "judging/repair/alignment.hpp"
#include "support/base/text.hpp"

namespace grader::repair {

/// The text that right answers have around their values. A phrase has no digit and is in more than
/// one answer, so it belongs to the output's format and not to one test.
class Phrases {
 public:
  explicit Phrases(Strings answers);

  /// Words, separators and lines: the commonest first.
  const Strings& plain() const { return plain_; }

  /// For a format with that many values, the text before, between and after them. The values are
  /// numbers, or else any words.
  std::vector<Strings> around(std::size_t count, bool of_numbers) const;

  int decimals() const { return decimals_; }  ///< that the answers' numbers have, or -1
  int padding() const { return padding_; }    ///< the width to which they have zeros in front, or 0

 private:
  template <typename Phrase>
  std::vector<Phrase> commonest(const std::map<Phrase, int>& counts, std::size_t most) const;

  Strings answers_;
  Strings plain_;
  int decimals_ = -1;
  int padding_ = 0;
};

}  // namespace grader::repair
