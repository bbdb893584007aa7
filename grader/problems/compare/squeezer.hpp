#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "problems/compare/sieve.hpp"
#include "support/base/blob.hpp"

namespace grader {

/// Reads a Blob forwards without the spacing that a comparison ignores, so that texts which agree
/// yield the same bytes.
class Squeezer {
 public:
  enum class Rule {
    tokens,  ///< the spaces after a token become one ' ', and those at the start are dropped
    lines,   ///< blanks at the end of a line are dropped
  };

  /// Tests vary these; the bytes that are read stay the same.
  struct Method {
    Sieve sieve = fastest_sieve();
    std::size_t piece = 1 << 16;  ///< how many bytes are squeezed at a time
  };

  Squeezer(const Blob& blob, std::int64_t start, Rule rule, const Method& method);

  /// The bytes at hand. Empty at the end; under `lines`, also at a run of blanks that fills a
  /// piece, since what follows it is out of sight.
  std::string_view window();

  /// At most the size of the window.
  void advance(std::size_t count) { passed_ += count; }

  /// Where in the Blob the last byte passed came from, or the start if there was none.
  std::int64_t last_offset() const;

 private:
  bool squeeze_next_piece();
  void keep_tokens();
  void keep_lines();

  const Blob& blob_;
  Rule rule_;
  Method method_;
  std::unique_ptr<char[]> text_;
  std::vector<Sieve::Marks> marks_;
  std::vector<Sieve::Mask> kept_;
  std::int64_t piece_start_;
  std::int64_t piece_end_;
  std::int64_t last_before_piece_;
  std::size_t size_ = 0;  ///< of the piece, once squeezed
  std::size_t passed_ = 0;
  bool after_space_ = true;
};

}  // namespace grader
