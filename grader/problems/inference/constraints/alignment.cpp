#include "problems/inference/constraints/alignment.hpp"

namespace grader::constraints {
namespace {

constexpr int contradiction = -100;

/// What it costs a layout to have no piece for it.
int weight_of(const Announcement& said) {
  if (said.entries.empty()) return 0;
  return (said.named().empty() ? 0 : 15) + (said.is_placed ? 28 : 0);
}

class Aligner {
 public:
  explicit Aligner(std::span<const Announcement> announcements) : rest_(announcements) {}

  /// The best of the next few, since a sentence may only seem to announce something.
  const Announcement* match(const Piece& piece) {
    constexpr std::size_t reach = 4;

    const Announcement* best = nullptr;
    int best_score = 0;
    int penalty = 0;
    for (const Announcement& next : rest_.first(std::min(reach, rest_.size()))) {
      const int score = agreement_of(piece, next) - penalty;
      if (score > best_score) std::tie(best, best_score) = std::pair(&next, score);
      penalty += weight_of(next);
    }
    if (best != nullptr) rest_ = rest_.subspan(best - rest_.data() + 1);
    agreement += best_score;
    if (!piece.is_run && piece.form == Piece::Form::fields) {
      for (const auto& entry : entries_for(best, piece.width)) fields_.push_back(entry.name);
    }
    return best;
  }

  void start_case() { fields_.clear(); }

  void finish() {
    for (const Announcement& said : rest_) agreement -= weight_of(said);
  }

  int agreement = 0;

 private:
  int agreement_of_size(const std::optional<Announced>& size, const std::string& name) const {
    if (name.empty()) return 0;
    if (is_digit(name[0])) return size ? contradiction : 40;
    if (!size) return std::ranges::count(fields_, name) > 0 ? contradiction : 0;
    return fields_[size->field] == name ? 50 : fields_[size->field].empty() ? 0 : contradiction;
  }

  int agreement_of_line(const Piece& piece, const Announcement& said) const {
    const std::size_t names = said.named().size();
    if (piece.form == Piece::Form::variants || piece.form == Piece::Form::counted) return 15;
    // A named word that is as long as an earlier number in every sample is seldom so by chance.
    if (piece.form == Piece::Form::letters && names == 1)
      return (said.named()[0].is_text ? 40 : 27) + agreement_of_size(piece.length, said.items);
    if (piece.form != Piece::Form::fields)
      return names > 1 ? contradiction : 14 + agreement_of_size(piece.length, said.items);
    if (names > piece.width || piece.width == 0) return contradiction;
    // `N개의 정수가 한 줄에 하나씩` counts lines, and `M개의 문자` may count the letters of a word.
    if (!said.items.empty() && piece.width > 1 && said.is_run == !said.lines.empty())
      return contradiction;
    if (names == piece.width) return 40;
    return said.entries.size() == piece.width ? 20 : 13;
  }

  int agreement_of(const Piece& piece, const Announcement& said) const {
    if (said.entries.empty() && said.items.empty() && !said.is_run) return 0;
    if (!piece.is_run)
      return said.lines.empty() ? agreement_of_line(piece, said) - (said.is_run ? 10 : 0)
                                : contradiction;
    if (piece.count && !said.lines.empty() && !said.is_shifted &&
        (piece.count->times != 1 || piece.count->plus != 0))
      return contradiction;
    const bool counts_by_items = said.lines.empty() && piece.form == Piece::Form::fields;
    return agreement_of_line(piece, said) + (said.is_run ? 20 : 0) +
           agreement_of_size(piece.count, counts_by_items ? said.items : said.lines);
  }

  std::span<const Announcement> rest_;
  Strings fields_;
};

}  // namespace

Alignment align(const Layout& layout, std::span<const Announcement> announcements) {
  Aligner aligner(announcements);
  Alignment alignment;
  if (layout.loop == Layout::Loop::first_line)
    alignment.cases = aligner.match({Piece::Form::fields, 1});
  aligner.start_case();
  for (const Piece& piece : layout.pieces) alignment.pieces.push_back(aligner.match(piece));
  aligner.finish();
  alignment.agreement = aligner.agreement;
  return alignment;
}

std::vector<Announcement::Entry> entries_for(const Announcement* announcement, std::size_t count) {
  std::vector<Announcement::Entry> blank(count);
  if (announcement == nullptr) return blank;
  if (announcement->named().size() == count) return announcement->named();
  if (announcement->entries.size() == count) return announcement->entries;
  if (!announcement->named().empty()) return blank;
  // One phrase may speak of all the values, as in `두 정점의 번호`.
  if (announcement->entries.size() == 1 || (count == 1 && !announcement->entries.empty()))
    blank.assign(count, announcement->entries.back());
  return blank;
}

}  // namespace grader::constraints
