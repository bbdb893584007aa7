// Makes attempts, in ever looser styles, until one gives a valid input.

#include "problems/input/generation/generate.hpp"

#include <array>

#include "problems/input/generation/generate_briefly.hpp"
#include "problems/input/generation/generator.hpp"
#include "problems/input/generation/mend.hpp"
#include "problems/input/validation/validate.hpp"
#include "support/base/error.hpp"

namespace grader::input {
namespace {

constexpr int aimed_attempts = 24;
constexpr int most_attempts = 400;

/// Fewer attempts are spent on large inputs.
constexpr std::size_t bytes_per_stage = std::size_t{24} << 20;
constexpr std::size_t cost_of_mending = 64;

/// Each stage gives up more of the style: the aim, then the pattern and the shape, then the size.
Style loosened(Style style, int attempt, const Description& description) {
  gen::Random random(style.seed + attempt);
  if (attempt > 0) style.seed = random.next();
  if (style.aim && attempt < aimed_attempts) {
    const bool is_total = description.variables[style.aim->slot].role == Variable::Role::measure;
    const std::array<std::int64_t, 4> scales{style.scale, 1, unlimited_scale, 0};
    style.scale = scales.at(is_total && style.aim->high && attempt > 0 ? 2 : attempt % 4);
    return style;
  }
  style.aim.reset();
  if (attempt >= 2 * aimed_attempts) {
    style.pattern = static_cast<Pattern>(random.between(0, static_cast<int>(Pattern::outlier)));
    style.shape.reset();
  }
  if (attempt >= 3 * aimed_attempts) {
    // Just under the largest size, in case that itself is what cannot be had.
    const bool nearly = style.scale == unlimited_scale && attempt < 4 * aimed_attempts;
    style.shortfall = nearly ? random.between(1, 16) : 0;
    if (!nearly) style.scale = std::int64_t{1} << random.below(8);
  }
  return style;
}

/// Neither the pattern nor the size is left to give up.
bool is_last_hope(const Style& tried, int attempt) {
  return attempt >= 2 * aimed_attempts && tried.scale <= 4;
}

/// Gives up early once its failed attempts have cost `patience` bytes.
std::string first_valid(const Description& description, const Style& style,
                        const Objection& objection, std::size_t patience) {
  std::optional<Message> obstacle;
  std::size_t spent = 0;
  std::size_t mended_in_vain = 0;  // bytes of inputs that could hardly be smaller
  int attempt = 0;
  Experience experience{RoundCounter(description)};
  const auto attempt_in = [&](const Style& tried) -> std::optional<std::string> {
    Making making(description, tried);
    try {
      write_elements(making, experience);
      std::string& text = making.printer.text;
      text = mended(description, std::move(text), tried.seed);
      const Validation validation = validate(description, text);
      const bool missed = making.style.aim && !validation.reached.contains(*making.style.aim);
      if (validation.violation) {
        obstacle = validation.violation->rule;
        if (is_last_hope(tried, attempt) && !description.watched.empty())
          mended_in_vain += text.size();
      } else if (!missed) {
        obstacle = objection ? objection(text) : std::nullopt;
        if (!obstacle) return std::move(text);
      }
    } catch (const DeadEnd& dead_end) {
      obstacle = dead_end.why;
    }
    spent += making.printer.text.size() * (description.watched.empty() ? 1 : cost_of_mending);
    return std::nullopt;
  };
  for (; attempt < most_attempts && spent < patience; ++attempt) {
    if (mended_in_vain * cost_of_mending > bytes_per_stage) break;
    if (spent > bytes_per_stage) {
      attempt += aimed_attempts - 1 - (attempt - 1) % aimed_attempts;
      spent = 0;
    }
    if (auto text = attempt_in(loosened(style, attempt, description))) return std::move(*text);
  }
  if (experience.wasted_draws > 0 && spent < patience) {
    experience.last_resort = true;
    constexpr std::int64_t varied_sizes = 128;
    if (auto text = attempt_in({style.name, style.seed, varied_sizes})) return std::move(*text);
  }
  throw InputError(
      tr("no valid input was found in many attempts; the last obstacle: {}. If such inputs exist "
         "but are rare, list a generator under 'tests'",
         obstacle.value_or(Message{})));
}

}  // namespace

std::string generate(const Description& description, const Style& style,
                     const Objection& objection) {
  return first_valid(description, style, objection, SIZE_MAX);
}

std::optional<std::string> generate_briefly(const Description& description, const Style& style) {
  constexpr std::size_t patience = 200'000;
  try {
    return first_valid(description, style, {}, patience);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace grader::input
