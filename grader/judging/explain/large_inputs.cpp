#include "judging/explain/large_inputs.hpp"

#include "problems/input/generation/generate.hpp"
#include "problems/input/shrinking/size.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

/// Forecasts the largest input's length from ever larger ones, each a quarter of the next.
bool has_manageable_size(const input::Description& description, const std::stop_token& stop) {
  constexpr double most_bytes = 32 << 20;
  const std::optional<input::MainSize> size = input::main_size_of(description);
  double before = 0;
  for (std::int64_t part = 1 << 20; size && part > 1; part /= 4) {
    if (size->span.high / part < 2) continue;
    input::Style style{"forecast", 1, input::unlimited_scale};
    style.share = {size->slot, size->span.high / part};
    try {
      const auto bytes = static_cast<double>(input::generate(description, style).size());
      if (bytes * (before > 0 ? bytes / before : 4) > most_bytes) return false;
      before = bytes;
    } catch (const InputError&) {
      return false;
    }
    if (stop.stop_requested()) throw Cancelled();
  }
  return true;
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
  std::string text;
  try {
    text = input::generate(*tests.problem().description, style);
  } catch (const InputError&) {
    return std::nullopt;
  }
  return tests.objection(Blob::of(text), stop) ? std::nullopt : std::optional(std::move(text));
}

}  // namespace

std::vector<input::Style> large_styles(TestSet& tests, const std::stop_token& stop) {
  const input::Description& description = *tests.problem().description;
  Hasher key;
  key.add(fmt::format("manageable {}", input::generator_version)).add(description.digest);
  const Blob is_manageable = tests.workshop().cache().find_or_make(key.digest(), [&] {
    return Blob::of(has_manageable_size(description, stop) ? "yes" : "no");
  });
  if (is_manageable.text() != "yes") return {};
  std::vector<input::Style> styles = input::plan_tests(description);
  std::erase_if(styles, [](const input::Style& style) {
    return style.scale != input::unlimited_scale || style.shortfall != 0;
  });
  std::ranges::stable_sort(styles, {}, rank_of);
  return styles;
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
    return Blob::of(is_full_size(*description, *text) ? "full" : "smaller");
  });
  if (outcome.text() == "none") return std::nullopt;
  return LargeInput{test, made ? *made : tests.input_of(test, stop), outcome.text() == "full"};
}

}  // namespace grader
