#include "problems/inference/constraints/layout.hpp"

#include "problems/inference/constraints/cursor.hpp"
#include "problems/inference/constraints/outline.hpp"

namespace grader::constraints {
namespace {

using Form = Piece::Form;
using Loop = Layout::Loop;

/// A layout's start, and where it leaves each sample.
struct Partial {
  Layout layout;
  std::vector<Cursor> cursors;
};

std::vector<Announced> sizes_in(const Partial& partial) {
  std::vector<Announced> sizes;
  for (std::size_t field = 0; field < partial.cursors[0].fields.size(); ++field) {
    const auto is_count = [&](const Cursor& cursor) { return cursor.fields[field] >= 0; };
    if (!std::ranges::all_of(partial.cursors, is_count)) continue;
    for (const auto& [times, plus] : {std::pair{1, 0}, {1, -1}, {1, 1}, {2, 0}})
      sizes.push_back({field, times, plus});
  }
  return sizes;
}

/// The forms that the next line of some sample has.
std::vector<Piece> forms_ahead(const Partial& partial, const std::vector<Announced>& sizes) {
  constexpr std::size_t most_fields = 8;
  std::vector<Piece> forms;
  for (const Cursor& cursor : partial.cursors) {
    if (cursor.rest.empty()) continue;
    const SampleLine& line = cursor.rest[0];
    const auto offer = [&](const Piece& form) {
      Piece tried = form;
      if (cursor.fits(tried, line) && std::ranges::count(forms, form) == 0) forms.push_back(form);
    };
    if (line.width <= most_fields) {
      offer({Form::fields, line.width});
      offer({Form::fields, line.width, {}, false});
    }
    for (const Announced& size : sizes) {
      offer({Form::array, 0, size, line.is_numeric});
      offer({Form::letters, 0, size, false});
    }
    offer({Form::array});
    offer({Form::counted});
    offer({Form::variants, 0, {}, line.is_numeric});
    if (!line.is_numeric) offer({Form::phrase});
  }
  return forms;
}

Seen seen_sizes(const Partial& partial, const Announced& size) {
  Seen seen;
  for (const Cursor& cursor : partial.cursors) seen.add(cursor.value(size));
  return seen;
}

/// A size of 1 or 2 fits by chance. A number is seldom the size of two things.
int cost_of_size(const Partial& partial, const Announced& size, int by_chance) {
  const auto uses = [&](const Piece& piece) {
    return (piece.count && piece.count->field == size.field) ||
           (piece.length && piece.length->field == size.field);
  };
  const Seen seen = seen_sizes(partial, size);
  return (size.times != 1 || size.plus > 0 ? 16
          : size.plus < 0                  ? 8
                                           : 0) +
         (seen.high <= 1                            ? 40
          : seen.low == seen.high && seen.high <= 3 ? by_chance
                                                    : 0) +
         (std::ranges::any_of(partial.layout.pieces, uses) ? 3 : 0);
}

int cost_of_form(const Partial& partial, const Piece& piece) {
  switch (piece.form) {
    case Form::fields:
      return piece.is_numeric ? 10 * static_cast<int>(piece.width)
                              : 15 + 15 * static_cast<int>(piece.width);
    case Form::array:
      if (!piece.length) return piece.is_run ? 90 : 42;
      return 12 + cost_of_size(partial, *piece.length, piece.is_run ? 13 : 2);
    case Form::counted:
      return piece.is_run ? 26 : 32;
    case Form::letters:
      // Numbers such as 10 and 25 are not rows of two digits.
      return 6 + cost_of_size(partial, *piece.length, 12);
    case Form::phrase:
      return 58;
    default:
      return 36 + 3 * static_cast<int>(piece.variants.size());
  }
}

int cost_of_piece(const Partial& partial, const Piece& piece) {
  const int form = cost_of_form(partial, piece);
  if (!piece.is_run) return 20 + form;
  if (!piece.count) return 105 + form;
  // In `n m`, a grid has n rows, and a list of edges or queries has m.
  const auto field = static_cast<int>(piece.count->field);
  const bool is_square = piece.length && piece.length->field == piece.count->field;
  return 25 + form + cost_of_size(partial, *piece.count, 0) + (is_square ? 2 : 0) +
         (piece.length ? std::min(field, 1)
          : field == 0 ? 1
                       : 0);
}

/// Forms that only a run can show, and those that a run to the end would not explain.
bool is_sensible(const Piece& piece, const Layout& layout) {
  if (piece.form == Form::variants) {
    const auto is_other = [&](const auto& each) {
      return each.second != piece.variants.begin()->second;
    };
    return std::ranges::any_of(piece.variants, is_other);
  }
  if (!piece.is_run) return piece.form != Form::array || piece.is_numeric;
  return (piece.form != Form::fields || piece.width > 0) &&
         (piece.count || layout.loop == Loop::once);
}

class LayoutSearch {
 public:
  explicit LayoutSearch(const Strings& inputs) {
    constexpr std::size_t most_samples = 8;
    constexpr std::size_t enough_bytes = 20'000;
    std::vector<std::string_view> sorted(inputs.begin(), inputs.end());
    std::ranges::sort(sorted, {},
                      [](std::string_view text) { return std::pair(text.size(), text); });
    // The smallest inputs fit too much, so the largest that are still small are taken.
    while (sorted.size() > 1 && sorted.back().size() > enough_bytes) sorted.pop_back();
    for (std::size_t i = 0; i < std::min(most_samples, sorted.size()); ++i) {
      samples_.push_back(sample_lines(
          sorted[sorted.size() - 1 - i * sorted.size() / std::min(most_samples, sorted.size())]));
      lines_ += samples_.back().size();
    }
  }

  std::vector<Layout> run() {
    constexpr int most_steps = 200;
    constexpr int slack = 110;
    constexpr std::size_t most_work = 3'000'000;
    start({Loop::once});
    start({Loop::first_line, {}, "", 38});
    start({Loop::end_of_input, {}, "", 115});
    const std::string last(samples_[0].empty() ? "" : samples_[0].back().text);
    if (is_end_mark(last)) start({Loop::last_line, {}, last, 42});
    for (int step = 0; step < most_steps && !open_.empty() && work_ < most_work + 20 * lines_;
         ++step) {
      const auto next = open_.extract(open_.begin());
      if (!found_.empty() && next.key() > found_.front().cost + slack) break;
      if (is_whole(next.mapped())) {
        found_.push_back(next.mapped().layout);
      } else {
        extend(next.mapped());
      }
    }
    return found_;
  }

 private:
  static bool is_end_mark(const std::string& line) {
    const Strings words = split_words(line);
    return !words.empty() && std::ranges::all_of(words, [](const std::string& word) {
      return is_one_of(lower_case(word),
                       {"0", "-1", "0.0", "-1.0", "#", ".", "*", "***", "end", "eoi"});
    });
  }

  void start(const Layout& layout) {
    Partial partial{layout, {}};
    for (const std::vector<SampleLine>& sample : samples_) {
      const std::optional<Cursor> cursor = start_of_cases(layout, sample);
      if (!cursor) return;
      if (!cursor->rest.empty()) partial.cursors.push_back(*cursor);
    }
    if (!partial.cursors.empty()) open_.emplace(layout.cost, std::move(partial));
  }

  bool is_whole(Partial& partial) {
    Layout& layout = partial.layout;
    if (layout.loop == Loop::once)
      return std::ranges::all_of(partial.cursors,
                                 [](const Cursor& each) { return each.rest.empty(); });
    // Cases of one line are a run.
    if (layout.pieces.size() < (layout.loop == Loop::last_line ? 1U : 2U)) return false;
    work_ += lines_;
    std::size_t most_cases = 0;
    for (const std::vector<SampleLine>& sample : samples_) {
      const std::optional<std::size_t> cases = walk_lines(layout, sample, {});
      if (!cases) return false;
      most_cases = std::max(most_cases, *cases);
    }
    return most_cases > 1 || layout.loop != Loop::end_of_input;
  }

  void extend(const Partial& partial) {
    constexpr std::size_t most_pieces = 9;
    constexpr int ways_to_one_place = 6;
    std::vector<std::size_t> place{static_cast<std::size_t>(partial.layout.loop)};
    for (const Cursor& cursor : partial.cursors) place.push_back(cursor.rest.size());
    if (partial.layout.pieces.size() == most_pieces || ++visits_[place] > ways_to_one_place) return;
    const std::vector<Announced> sizes = sizes_in(partial);
    for (Piece piece : forms_ahead(partial, sizes)) {
      add(partial, piece);
      piece.is_run = true;
      add(partial, piece);
      for (const Announced& size : sizes) {
        piece.count = size;
        if (partial.cursors[0].value(size) <= std::ssize(partial.cursors[0].rest))
          add(partial, piece);
      }
    }
  }

  void add(const Partial& partial, Piece piece) {
    std::vector<Cursor> cursors;
    bool has_moved = false;
    for (const Cursor& before : partial.cursors) {
      const bool fits = cursors.emplace_back(before).advance(piece);
      work_ += 1 + before.rest.size() - cursors.back().rest.size();
      if (!fits) return;
      has_moved = has_moved || cursors.back().rest.size() < before.rest.size();
    }
    if (!has_moved || !is_sensible(piece, partial.layout)) return;
    Partial longer{partial.layout, std::move(cursors)};
    longer.layout.cost += cost_of_piece(partial, piece);
    longer.layout.pieces.push_back(std::move(piece));
    const int cost = longer.layout.cost;
    open_.emplace(cost, std::move(longer));
  }

  std::vector<std::vector<SampleLine>> samples_;
  std::size_t lines_ = 0;
  std::size_t work_ = 0;
  std::multimap<int, Partial> open_;
  std::map<std::vector<std::size_t>, int> visits_;
  std::vector<Layout> found_;
};

}  // namespace

std::vector<Layout> find_layouts(const Strings& inputs) {
  return LayoutSearch(inputs).run();
}

}  // namespace grader::constraints
