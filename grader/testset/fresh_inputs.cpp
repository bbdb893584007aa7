#include "testset/fresh_inputs.hpp"

#include "input/validate.hpp"

namespace grader {
namespace {

/// Far beyond the seed of any test.
constexpr int first_seed = 100'000;

constexpr std::size_t between_generated = 16;

}  // namespace

FreshInputs::FreshInputs(TestSet& tests) : tests_(tests) {
  for (const Test& test : tests.problem().tests) {
    const auto* generated = std::get_if<GeneratedInput>(&test.input);
    if (generated != nullptr && generated->is_seeded() && generated->seed == 1)
      seeded_.push_back(generated);
  }
}

std::optional<Blob> FreshInputs::at(std::size_t index, const std::stop_token& stop) const {
  const auto& description = tests_.problem().description;
  Test test{fmt::format("search-{}", index), false, LiteralInput{}, {}};
  if (description && (seeded_.empty() || index % between_generated != between_generated - 2)) {
    test.input = DescribedInput{
        description, std::make_shared<input::Style>(input::search_style(*description, index))};
    return tests_.fresh_input(test, stop);
  }
  const std::size_t round = description ? index / between_generated : index;
  GeneratedInput command = *seeded_[round % seeded_.size()];
  command.seed = first_seed + static_cast<int>(index);
  test.input = std::move(command);
  const Blob input = tests_.fresh_input(test, stop);
  const bool invalid = (description && input::validate(*description, input.text()).violation) ||
                       tests_.objection(input, stop);
  return invalid ? std::nullopt : std::optional(input);
}

}  // namespace grader
