#include "judging/explain/large_inputs.hpp"

#include <cmath>

#include "judging/explain/power_law.hpp"
#include "problems/input/generation/generate.hpp"
#include "problems/input/generation/generate_briefly.hpp"
#include "problems/input/shrinking/size.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

/// How long an input may be, if it is to be made in about a second. Rounds cost more than numbers.
double affordable_bytes(const input::Description& description) {
  bool has_rounds = false;
  input::for_each_element(description.elements, [&](const input::Element& element) {
    has_rounds |= std::holds_alternative<input::Repeat>(element.form);
  });
  return has_rounds ? 4 << 20 : 12 << 20;
}

/// By what the sizes must be divided for that, or 0 if the largest input is beyond any judge's. It
/// is forecast from ever larger inputs.
std::int64_t divisor_of_sizes(const input::Description& description, const std::stop_token& stop) {
  constexpr double most_bytes = 48 << 20;
  const std::optional<input::MainSize> size = input::main_size_of(description);
  if (!size || description.variables[size->slot].role != input::Variable::Role::size) return 1;
  Cost before;
  for (std::int64_t part = 1 << 20; part > 1; part /= 4) {
    if (stop.stop_requested()) throw Cancelled();
    if (size->span.high / part < 4) continue;
    const auto text = input::generate_briefly(description, {"forecast", 1, size->span.high / part});
    if (!text) return part * 4;
    const Cost now{1 + static_cast<double>(input::size_in(description, size->slot, *text)),
                   static_cast<double>(text->size())};
    const double slope =
        before.amount > 0 && now.size >= 2 * before.size
            ? std::log(now.amount / before.amount) / std::log(now.size / before.size)
            : 1;
    const auto bytes_at = [&](std::int64_t divisor) {
      const double ratio =
          static_cast<double>(size->span.high) / static_cast<double>(divisor) / now.size;
      return now.amount * std::pow(ratio, std::clamp(std::round(slope), 1.0, 3.0));
    };
    if (bytes_at(part / 4) > affordable_bytes(description))
      return bytes_at(1) > most_bytes ? 0 : part;
    before = now;
  }
  return 1;
}

std::int64_t cached_divisor(TestSet& tests, const std::stop_token& stop) {
  const input::Description& description = *tests.problem().description;
  Hasher key;
  key.add(fmt::format("divisor {}", input::generator_version)).add(description.digest);
  const Blob divisor = tests.workshop().cache().find_or_make(
      key.digest(), [&] { return Blob::of(std::to_string(divisor_of_sizes(description, stop))); });
  return std::stoll(divisor.text());
}

std::ptrdiff_t rank_of(const input::Style& style) {
  const Strings order{"largest",     "all-equal",  "all-lowest", "ascending", "descending",
                      "all-highest", "few-values", "near-zero",  "magnitudes"};
  const bool is_first_shape = style.name.starts_with("largest-") && style.shape.value_or(3) < 3;
  return is_first_shape ? 0 : std::ranges::find(order, style.name) - order.begin();
}

/// Tries the style just once, since a validator that refuses it will refuse the next one too.
std::optional<std::string> valid_text(TestSet& tests, const input::Style& style,
                                      const std::stop_token& stop) {
  std::optional<std::string> text = input::generate_briefly(*tests.problem().description, style);
  if (text && tests.objection(Blob::of(*text), stop)) text.reset();
  return text;
}

}  // namespace

std::vector<input::Style> large_styles(TestSet& tests, const std::stop_token& stop) {
  const input::Description& description = *tests.problem().description;
  const std::int64_t divisor = cached_divisor(tests, stop);
  if (divisor == 0) return {};
  std::vector<input::Style> styles = input::plan_tests(description);
  std::erase_if(styles, [](const input::Style& style) {
    return style.scale != input::unlimited_scale || style.shortfall != 0;
  });
  std::ranges::stable_sort(styles, {}, rank_of);
  if (divisor == 1) return styles;
  const input::MainSize size = input::main_size_of(description).value();
  for (input::Style& style : styles) {
    style.name += "-reduced";
    style.aim.reset();
    style.scale = size.span.high / divisor;
  }
  return styles;
}

bool is_affordable_at_full_size(TestSet& tests, const std::stop_token& stop) {
  return cached_divisor(tests, stop) == 1;
}

std::optional<LargeInput> large_input(TestSet& tests, const input::Style& style,
                                      const std::stop_token& stop) {
  const auto& description = tests.problem().description;
  const Test test{"full-size/" + style.name, false,
                  DescribedInput{description, std::make_shared<const input::Style>(style)},
                  std::nullopt};
  const Cache& cache = tests.workshop().cache();
  const std::string key = tests.input_key(test, stop);
  std::optional<Blob> made;
  const Blob outcome = cache.find_or_make(Hasher().add("large").add(key).digest(), [&] {
    const std::optional<std::string> text = valid_text(tests, style, stop);
    if (!text) return Blob::of("none");
    cache.store(key, made.emplace(Blob::of(*text)));
    return Blob::of(style.scale == input::unlimited_scale && is_full_size(*description, *text)
                        ? "full"
                        : "smaller");
  });
  if (outcome.text() == "none") return std::nullopt;
  return LargeInput{test, made ? *made : tests.input_of(test, stop), outcome.text() == "full"};
}

}  // namespace grader
