#include "problems/testset/fresh_inputs.hpp"

namespace grader {
namespace {

/// Far beyond the seed of any test.
constexpr int first_seed = 100'000;
constexpr int first_variant_seed = 1'000'000'000;

constexpr std::size_t between_generated = 16;

std::vector<const GeneratedInput*> seeded_commands(const Problem& problem) {
  std::vector<const GeneratedInput*> commands;
  for (const Test& test : problem.tests) {
    const auto* generated = std::get_if<GeneratedInput>(&test.input);
    if (generated != nullptr && generated->is_seeded() && generated->seed == 1)
      commands.push_back(generated);
  }
  for (const GeneratedInput& command : problem.generators) commands.push_back(&command);
  return commands;
}

}  // namespace

FreshInputs::FreshInputs(TestSet& tests)
    : tests_(tests), seeded_(seeded_commands(tests.problem())), sizes_(seeded_.size()) {}

std::optional<Blob> FreshInputs::generated(GeneratedInput command, std::size_t seed,
                                           const std::stop_token& stop) {
  command.seed = static_cast<int>(seed);
  const Blob input = tests_.fresh_input({"search", false, std::move(command), {}}, stop);
  return tests_.fault_in(input, stop) ? std::nullopt : std::optional(input);
}

std::optional<Blob> FreshInputs::at(std::size_t index, const std::stop_token& stop,
                                    std::size_t most_bytes) {
  const auto& description = tests_.problem().description;
  std::optional<Blob> made;
  if (description && (seeded_.empty() || index % between_generated != between_generated - 2)) {
    input::Style style = input::search_style(*description, index);
    if (most_bytes != SIZE_MAX && static_cast<std::size_t>(style.scale) > most_bytes / 4) {
      style.scale = 1 + static_cast<std::int64_t>(style.seed % 4);
    }
    made = tests_.described_input(*description, style, stop);
  } else {
    const std::size_t command = (description ? index / between_generated : index) % seeded_.size();
    if (sizes_[command] / 8 > most_bytes) return std::nullopt;
    made = generated(*seeded_[command], first_seed + index, stop);
    if (made) sizes_[command] = made->size();
  }
  return made && static_cast<std::size_t>(made->size()) <= most_bytes ? made : std::nullopt;
}

std::optional<Blob> FreshInputs::like(const Test& test, std::size_t variant,
                                      const std::stop_token& stop) {
  const auto* command = std::get_if<GeneratedInput>(&test.input);
  if (command != nullptr && command->is_seeded()) {
    return generated(*command, first_variant_seed + variant, stop);
  }
  const auto* model = std::get_if<DescribedInput>(&test.input);
  if (model == nullptr) return std::nullopt;
  input::Style style = *model->style;
  style.seed = ~style.seed + variant;
  // Some patterns leave nothing but the sizes to chance.
  if (variant % 2 == 1 && style.shortfall == 0) style.shortfall = 8;
  return tests_.described_input(*model->description, style, stop);
}

}  // namespace grader
