#include "problems/input/generation/style.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "gen/random.hpp"

namespace grader::input {
namespace {

/// What a description holds, as far as that decides which tests are worth having.
struct Survey {
  Strings shapes;             ///< of the element that has the most
  bool has_sequence = false;  ///< many values in an order that can matter
  bool has_text = false;
  bool has_weights = false;
  bool has_numbers = false;
  bool has_size = false;
  std::set<VariableIndex> counts;  ///< of rounds that share a total

  explicit Survey(const Description& description) {
    for (const Variable& variable : description.variables) {
      has_size |= variable.role == Variable::Role::size && !variable.fixed;
      has_numbers |= variable.role == Variable::Role::value && !variable.fixed;
    }
    for_each_element(description.elements, [&](const Element& element) {
      std::visit([&](const auto& form) { note(form); }, element.form);
      const auto* repeat = std::get_if<Repeat>(&element.form);
      if (repeat == nullptr || repeat->totals.empty()) return;
      counts.insert(repeat->count);
      description.variables[repeat->count].high.for_each_variable(
          [&](VariableIndex slot) { counts.insert(slot); });
    });
  }

  void note(const Line& line) {
    for (const Field& field : line.fields) {
      has_text |= std::holds_alternative<Text>(field);
      has_sequence |= has_text || std::holds_alternative<Array>(field);
    }
  }
  void note(const Grid& grid) {
    has_sequence |= !grid.route && !grid.regions && grid.counts.empty();
    consider(shapes_of(grid));
  }
  void note(const Graph& graph) {
    has_weights |= graph.weights.has_value();
    consider(shapes_of(graph));
  }
  void note(const Repeat& /*repeat*/) { has_sequence = true; }
  void note(const Choice& /*choice*/) {}
  void note(const Requirement& /*condition*/) {}

  void consider(const Strings& more) {
    if (more.size() > shapes.size()) shapes = more;
  }

  std::vector<Pattern> patterns() const {
    using enum Pattern;
    if (!has_sequence && !has_weights && !has_numbers) return {};
    std::vector found{lowest, highest};
    if (has_sequence || has_weights || shapes.empty()) {
      found.insert(found.end(), {equal, extremes, few, small, magnitudes, outlier});
    }
    if (has_sequence) found.insert(found.end(), {ascending, descending, alternating});
    if (has_text) found.push_back(palindrome);
    return found;
  }
};

/// A test's name depends on nothing but the description, and is safe in a file name.
std::string name_of(const Description& description, Bound bound) {
  std::string name;
  for (const std::string& word : split_words(description.variables[bound.slot].name.en)) {
    if (is_one_of(word, {"the", "of", "in", "each", "connected", "grid", "×"})) continue;
    for (const char c : word + " ") {
      const bool kept = is_digit(c) || is_name({&c, 1});
      if (kept || (!name.empty() && name.back() != '-')) name += kept ? c : '-';
    }
  }
  return name + (bound.high ? "max" : "min");
}

class Plan {
 public:
  void add(std::string name, std::int64_t scale, Pattern pattern = Pattern::random,
           std::optional<std::size_t> shape = {}, std::optional<Bound> aim = {}) {
    const std::string stem = name;
    for (int copy = 2; !names_.insert(name).second; ++copy) name = fmt::format("{}-{}", stem, copy);
    // Seeding by name leaves the other tests as they are when one is added.
    std::uint64_t seed = 0;
    for (const unsigned char c : name) seed = gen::Random(seed + c).next();
    styles.push_back({name, seed, scale, pattern, shape, aim});
  }

  std::vector<Style> styles;

 private:
  std::set<std::string> names_;
};

}  // namespace

std::vector<Style> plan_tests(const Description& description, bool brief) {
  using enum Pattern;
  constexpr std::int64_t medium = 300;
  const Survey survey(description);
  Plan plan;
  plan.add("smallest", 0, lowest);
  plan.add("smallest", 0, highest);
  for (const std::int64_t scale : {1, 2, 3, 4}) plan.add("tiny", scale, small);
  for (const Pattern pattern : {random, few, small, random}) plan.add("small", 12, pattern);
  for (const Bound bound : bounds_of(description)) {
    const Variable& variable = description.variables[bound.slot];
    if (variable.role == Variable::Role::items) continue;
    plan.add(name_of(description, bound), 6, random, {}, bound);
  }
  if (!brief && survey.has_size) {
    for (const Pattern pattern : {random, few}) plan.add("medium", medium, pattern);
  }
  for (int i = 0; i < (brief ? 1 : 2); ++i) {
    plan.add("large", unlimited_scale);
    plan.styles.back().shortfall = unlimited_scale;
  }
  // Where sizes compete, each in turn is at its largest and the others take what is left.
  for (const Bound bound : bounds_of(description)) {
    const Variable& variable = description.variables[bound.slot];
    if (!bound.high || variable.role != Variable::Role::size ||
        !(variable.traded || survey.counts.contains(bound.slot)))
      continue;
    plan.add(name_of(description, bound) + "-large", unlimited_scale, random, {}, bound);
  }
  for (const Pattern pattern : survey.patterns()) {
    // Beside the shapes, which are all largest, only a sum that overflows needs the full size.
    const bool full = survey.shapes.empty() || survey.has_sequence || pattern == highest;
    if (brief && !full) continue;
    constexpr std::size_t longest_shape = 1;
    plan.add(enum_name(pattern), full ? unlimited_scale : medium, pattern,
             pattern == highest ? std::optional(longest_shape) : std::nullopt);
  }
  for (std::size_t shape = 0; shape < survey.shapes.size(); ++shape) {
    plan.add("largest-" + survey.shapes[shape], unlimited_scale, random, shape);
  }
  for (int i = 0; i < 2 && survey.shapes.empty(); ++i) plan.add("largest", unlimited_scale);
  return plan.styles;
}

Style search_style(const Description& description, std::uint64_t index) {
  gen::Random random(index);
  constexpr std::array<std::int64_t, 16> scales{1, 2, 2, 3,  3,  4,  4,   5,
                                                6, 6, 8, 12, 20, 50, 100, 1000};
  constexpr std::uint64_t between_largest = 64;
  Style style{fmt::format("search-{}", index), random.next()};
  style.scale = scales.at(random.below(std::min<std::uint64_t>(1 + index / 8, scales.size())));
  if (index % between_largest == between_largest - 1) style.scale = unlimited_scale;
  if (random.chance(50)) style.shortfall = unlimited_scale;
  const NameTable<Pattern>& patterns = table_of<Pattern>();
  if (random.chance(60)) style.pattern = patterns[random.below(patterns.size())].value;
  const std::vector<Bound> bounds = bounds_of(description);
  if (index > between_largest && !bounds.empty() && random.chance(4))
    style.aim = random.pick(bounds);
  return style;
}

}  // namespace grader::input
