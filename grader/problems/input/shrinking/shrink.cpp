#include "problems/input/shrinking/changes.hpp"

#include "problems/input/generation/mend.hpp"

namespace grader::input {

std::vector<std::vector<Stretch>> stretches_of(std::int64_t length) {
  constexpr std::int64_t all_tried = 64;
  constexpr std::int64_t sampled = 6;
  std::vector<std::vector<Stretch>> levels;
  for (std::int64_t size = (length + 1) / 2; size > 0; size /= 2) {
    const std::int64_t count = (length + size - 1) / size;
    const std::int64_t taken = length <= all_tried ? count : std::min(count, sampled);
    std::vector<Stretch>& level = levels.emplace_back();
    for (std::int64_t i = 0; i < taken; ++i) {
      const std::int64_t last = length - size * (taken == 1 ? 0 : i * (count - 1) / (taken - 1));
      level.push_back({std::max<std::int64_t>(last - size, 0), last});
    }
  }
  return levels;
}

std::vector<std::int64_t> steps_towards(std::int64_t plain, std::int64_t value) {
  const Quantity sign = value < plain ? -1 : 1;
  const Quantity gap = (Quantity{value} - plain) * sign;
  const Quantity size = value * sign;
  Quantity unit = 1;
  while (unit * 10 <= size) unit *= 10;
  // Of a long number only the first digit is lowered, or finding a threshold would take for ever.
  const Quantity round = size / unit * unit;
  std::vector<Quantity> gaps{0, 1, 2};
  for (const Quantity target :
       {Quantity{9}, unit / 1000, unit / 10, unit - 1, round / unit / 2 * unit, round - unit, round,
        unit == 10 ? size - 1 : 0}) {
    gaps.push_back(target - plain * sign);
  }
  if (gap <= 10) gaps.insert(gaps.end(), {gap / 2, gap - 1});
  std::sort(gaps.begin(), gaps.end());
  gaps.erase(std::unique(gaps.begin(), gaps.end()), gaps.end());
  std::vector<std::int64_t> steps;
  for (const Quantity each : gaps) {
    if (each >= 0 && each < gap) steps.push_back(static_cast<std::int64_t>(plain + each * sign));
  }
  return steps;
}

std::optional<Intricacy> intricacy_of(const Description* description, std::string text) {
  if (description == nullptr) return Intricacy{text.size(), 0, std::move(text)};
  std::optional<Parts> parts = take_apart(*description, text);
  if (!parts) return std::nullopt;
  return Intricacy{text.size(), weight_of(*parts), std::move(text)};
}

Edits edits_of(const Description* description, const std::string& text, Pass pass) {
  if (description == nullptr) {
    if (pass == Pass::relabel) return {};
    return pass == Pass::cut ? text_cuts_of(text) : text_lowerings_of(text);
  }
  const auto parts = std::make_shared<const Parts>(take_apart(*description, text).value());
  const auto propose =
      pass == Pass::cut ? cuts_of : (pass == Pass::lower ? lowerings_of : relabellings_of);
  Edits edits;
  for (Change& change : propose(*parts)) {
    edits.emplace_back([description, parts, change = std::move(change)] {
      Parts changed = *parts;
      change(changed);
      settle(*description, changed);
      return mended(*description, put_together(*description, changed), 0);
    });
  }
  return edits;
}

std::string shaken(const Description& description, const std::string& text, std::uint64_t seed) {
  gen::Random random(seed);
  Parts parts = take_apart(description, text).value();
  for (int cuts = random.chance(75) ? 1 : 2; cuts > 0; --cuts) {
    cut_at_random(parts, random);
    settle(description, parts);
  }
  for (int changes = random.between(0, 3); changes > 0; --changes) change_at_random(parts, random);
  settle(description, parts);
  respell_misfit(parts, random);
  settle(description, parts);
  return mended(description, put_together(description, parts), seed);
}

}  // namespace grader::input
