// Changes to a string with a pattern, which few ordinary cuts leave whole. Each change tries many
// candidates, and takes the first that still matches.

#include "problems/input/generation/make_text.hpp"
#include "problems/input/shrinking/changes.hpp"
#include "problems/input/shrinking/cut.hpp"

namespace grader::input {
namespace {

constexpr std::size_t most_patterned = 12;
constexpr std::int64_t longest_taken_singly = 40;

/// What is left of the string without the dropped letters still matches.
bool matches(const Part& part, const std::vector<bool>& dropped) {
  const Text& text = *part.as<Text>();
  Letters letters;
  for (std::size_t i = 0; i < part.values.size(); ++i) {
    if (dropped.empty() || !dropped[i]) letters.push_back(text.alphabet.letters[part.values[i]]);
  }
  return !text.grammar->mismatch(letters);
}

/// Cuts the first stretch of `size` letters from `first` on that can go. If that has to, it takes a
/// later letter along, such as a closing bracket.
void cut_matching(Parts& parts, const Part& part, std::int64_t first, std::int64_t size) {
  const std::int64_t length = part.extent(0);
  const bool is_short = length <= longest_taken_singly;
  const std::int64_t tries = is_short ? length - first - size + 1 : 1 + 100'000 / length;
  for (std::int64_t tried = 0; tried < std::min(tries, length - first - size + 1); ++tried) {
    Cut cut{part.axes[0], std::vector<bool>(length)};
    std::fill_n(cut.dropped.begin() + first + (is_short ? 0 : tried), size, true);
    if (is_short && tried > 0) cut.dropped[first + size + tried - 1] = true;
    if (!matches(part, cut.dropped)) continue;
    cut.apply(parts);
    return;
  }
}

/// A new string takes its place.
void respell(Parts& parts, Part& part, std::int64_t length, Pattern pattern,
             std::uint64_t seed = 0) {
  const Text& text = *part.as<Text>();
  const Lengths& lengths = text.grammar->lengths();
  length -= (length - lengths.least) % std::max<std::int64_t>(lengths.step, 1);
  gen::Random random(seed + length);
  const auto letters = make_text(text, length, {0, part.extent(0)}, pattern, random);
  if (!letters) return;
  part.values.assign(part.values.size(), 0);
  const Letters positions = text.alphabet.positions_of(*letters);
  std::copy(positions.begin(), positions.end(), part.values.begin());
  Cut cut{part.axes[0], std::vector<bool>(part.values.size(), true)};
  std::fill_n(cut.dropped.begin(), positions.size(), false);
  if (cut.dimension != no_dimension) cut.apply(parts);
}

void lower_letter(Part& part, std::int64_t at) {
  constexpr std::int64_t most_tried = 100;
  const std::int64_t was = part.values[at];
  for (part.values[at] = 0; part.values[at] < std::min(was, most_tried); ++part.values[at]) {
    if (matches(part, {})) return;
  }
  part.values[at] = was;
}

using PartChange = std::function<void(Parts&, Part&)>;
using AddChange = std::function<void(const PartChange&)>;

/// Calls `propose` with each of the first few strings that have a pattern.
Changes for_patterned(const Parts& parts,
                      const std::function<void(const Part&, const AddChange&)>& propose) {
  Changes changes;
  std::size_t index = 0;
  std::size_t found = 0;
  for_each_part(parts, [&](const Part& part) {
    const std::size_t own = index++;
    const auto* text = part.as<Text>();
    if (text == nullptr || !text->grammar || found++ >= most_patterned) return;
    propose(part, [&](const PartChange& change) {
      changes.emplace_back([=](Parts& all) {
        std::vector<Part*> listed;
        for_each_part(all, [&](Part& each) { listed.push_back(&each); });
        change(all, *listed[own]);
      });
    });
  });
  return changes;
}

}  // namespace

void respell_misfit(Parts& parts, gen::Random& random) {
  Part* misfit = nullptr;
  for_each_part(parts, [&](Part& part) {
    const auto* text = part.as<Text>();
    if (misfit == nullptr && text != nullptr && text->grammar && !matches(part, {})) misfit = &part;
  });
  if (misfit != nullptr) respell(parts, *misfit, misfit->extent(0), Pattern::random, random.next());
}

Changes pattern_cuts_of(const Parts& parts) {
  return for_patterned(parts, [](const Part& part, const AddChange& add) {
    if (part.axes[0] == no_dimension) return;
    const std::int64_t length = part.extent(0);
    const std::int64_t least = part.as<Text>()->grammar->lengths().least;
    for (std::int64_t shorter = least; shorter < length; shorter = 2 * shorter + 2) {
      for (const Pattern pattern : {Pattern::lowest, Pattern::highest, Pattern::random}) {
        add([=](Parts& all, Part& own) { respell(all, own, shorter, pattern); });
      }
    }
    const auto add_cut = [&](std::int64_t first, std::int64_t size) {
      add([=](Parts& all, Part& own) { cut_matching(all, own, first, size); });
    };
    if (length <= longest_taken_singly) {
      for (std::int64_t size = length; size > 0; --size) {
        for (std::int64_t first = 0; first + size <= length; ++first) add_cut(first, size);
      }
      return;
    }
    for (const std::vector<Stretch>& level : stretches_of(length)) {
      for (const auto [first, last] : level) {
        add_cut(first, last - first);
        if (last - first > 1) add_cut(first, last - first - 1);
      }
    }
  });
}

Changes pattern_lowerings_of(const Parts& parts) {
  return for_patterned(parts, [](const Part& part, const AddChange& add) {
    const std::int64_t length = part.extent(0);
    add([=](Parts& all, Part& own) { respell(all, own, length, Pattern::lowest); });
    for (std::int64_t at = 0; at < length && length <= longest_taken_singly; ++at) {
      add([=](Parts& /*all*/, Part& own) { lower_letter(own, at); });
    }
  });
}

}  // namespace grader::input
