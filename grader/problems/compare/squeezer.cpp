#include "problems/compare/squeezer.hpp"

#include <algorithm>
#include <bit>

#include "problems/compare/cursor.hpp"

namespace grader {
namespace {

constexpr std::size_t last_bit = Sieve::block - 1;

std::size_t blocks_for(std::size_t bytes) {
  return (bytes + last_bit) / Sieve::block;
}

}  // namespace

Squeezer::Squeezer(const Blob& blob, std::int64_t start, Rule rule, const Method& method)
    : blob_(blob),
      rule_(rule),
      method_(method),
      text_(std::make_unique_for_overwrite<char[]>(blocks_for(method.piece) * Sieve::block)),
      piece_start_(start),
      piece_end_(start),
      last_before_piece_(start) {}

std::string_view Squeezer::window() {
  while (passed_ == size_) {
    if (!squeeze_next_piece()) return {};
  }
  return {text_.get() + passed_, size_ - passed_};
}

std::int64_t Squeezer::last_offset() const {
  if (passed_ == 0) return last_before_piece_;
  // Counting from the end makes this quick for a piece that is used up, which is the usual case.
  std::size_t ahead = size_ - passed_;
  std::size_t block = kept_.size() - 1;
  for (; ahead >= static_cast<std::size_t>(std::popcount(kept_[block])); --block) {
    ahead -= std::popcount(kept_[block]);
  }
  Sieve::Mask mask = kept_[block];
  for (; ahead > 0; --ahead) mask ^= std::bit_floor(mask);
  return piece_start_ + static_cast<std::int64_t>(block * Sieve::block + std::bit_width(mask)) - 1;
}

bool Squeezer::squeeze_next_piece() {
  last_before_piece_ = last_offset();
  passed_ = size_ = 0;
  char* const text = text_.get();
  std::size_t length = blob_.read_into(text, method_.piece, piece_end_);
  // Blanks at the end are left for the next piece, which shows whether they end a line.
  while (rule_ == Rule::lines && length > 0 && is_blank(text[length - 1])) --length;
  if (length == 0) return false;
  piece_start_ = piece_end_;
  piece_end_ += static_cast<std::int64_t>(length);

  const std::size_t blocks = blocks_for(length);
  const std::size_t padding = blocks * Sieve::block - length;
  std::fill_n(text + length, padding, '\0');
  marks_.resize(blocks);
  kept_.resize(blocks);
  method_.sieve.mark(text, marks_, rule_ == Rule::tokens);
  if (rule_ == Rule::tokens) {
    keep_tokens();
  } else {
    keep_lines();
  }
  kept_.back() &= ~Sieve::Mask{0} >> padding;
  after_space_ = is_space(text[length - 1]);
  size_ = method_.sieve.pack(text, kept_);
  return true;
}

/// Drops each space that follows a space.
void Squeezer::keep_tokens() {
  Sieve::Mask carry = after_space_ ? 1 : 0;
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    const Sieve::Mask spaces = marks_[i].spaces;
    kept_[i] = ~(spaces & (spaces << 1 | carry));
    carry = spaces >> last_bit;
  }
}

/// Drops each blank that comes before a line feed or a dropped blank, so it works backwards.
void Squeezer::keep_lines() {
  Sieve::Mask carry = 0;
  for (std::size_t i = marks_.size(); i-- > 0;) {
    const auto [spaces, line_feeds] = marks_[i];
    Sieve::Mask runs = spaces & ~line_feeds;  // where `reach` blanks in a row begin
    Sieve::Mask dropped = runs & (line_feeds >> 1 | carry);
    for (std::size_t reach = 1; reach < Sieve::block && runs != 0; reach *= 2) {
      dropped |= runs & dropped >> reach;
      runs &= runs >> reach;
    }
    kept_[i] = ~dropped;
    carry = (dropped | line_feeds) << last_bit;
  }
}

}  // namespace grader
