// Damaged descriptions and inputs must be refused with a message, and never crash or hang. The
// damage is seeded; GRADER_FULL multiplies the rounds, and the sanitizer build runs this too.

#include <gmock/gmock.h>

#include "gen/random.hpp"
#include "problems/input/description/rules_json.hpp"
#include "problems/input/generation/generate.hpp"
#include "problems/input/parsing/examples_for_tests.hpp"
#include "problems/input/validation/validate.hpp"
#include "support/base/process.hpp"
#include "support/base/scratch.hpp"

namespace grader::input {
namespace {

int rounds() {
  return environment("GRADER_FULL").empty() ? 150 : 3000;
}

std::string damaged(std::string text, const Strings& pieces, gen::Random& random) {
  for (int edits = random.between(1, 3); edits > 0; --edits) {
    const std::size_t at = random.below(text.size() + 1);
    const std::size_t length = random.below(random.chance(80) ? 2U : 12U);
    text.replace(at, length, random.chance(20) ? "" : random.pick(pieces));
  }
  return text;
}

TEST(Fuzz, Descriptions) {
  const Strings pieces{"0",
                       "1",
                       "9",
                       "-",
                       "..",
                       ".",
                       ",",
                       "(",
                       ")",
                       "^",
                       "/",
                       "*",
                       "n",
                       "e",
                       "e18",
                       "/0",
                       "-n",
                       "^-1",
                       "min(",
                       "len(",
                       "{",
                       "}",
                       "[",
                       "]",
                       ": ",
                       " ",
                       "\n",
                       "~",
                       "가",
                       "\xff",
                       "99999999999999999999"};
  gen::Random random(1);
  int accepted = 0;
  for (const std::string& example : example_descriptions()) {
    for (int i = 0; i < rounds(); ++i) {
      const std::string text = damaged(example, pieces, random);
      SCOPED_TRACE(text);
      try {
        const Description description = described(text);
        const Scope bounds = description.outer_bounds();
        const auto is_huge = [&, slot = 0](const Variable& variable) mutable {
          return bounds[slot++].high > 2000 * one && variable.role == Variable::Role::size;
        };
        if (std::any_of(description.variables.begin(), description.variables.end(), is_huge))
          continue;
        EXPECT_FALSE(validate(description, generate(description, search_style(description, i % 60)))
                         .violation);
        ++accepted;
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("p.yaml:"));
      }
    }
  }
  EXPECT_GT(accepted, rounds());
}

TEST(Fuzz, Inputs) {
  const Strings pieces{"0",
                       "1",
                       "2",
                       "-",
                       "-1",
                       ".",
                       " ",
                       "\n",
                       "[",
                       "]",
                       ",",
                       "\"",
                       "\\",
                       "#",
                       "S",
                       "\xff",
                       "가",
                       "9223372036854775807",
                       "-9223372036854775808",
                       std::string(1, '\0')};
  const std::vector<Argument> arguments{{"g", Argument::Scalar::string, 1},
                                        {"t", Argument::Scalar::int32, 2}};
  std::vector<Description> descriptions{described(
      "grid: {rows: 1..3, cols: 1..3, cells: \".#\"}, tree: {vertices: 1..5, weights: 1..9}",
      &arguments)};
  for (const std::string& example : example_descriptions())
    descriptions.push_back(described(example));
  gen::Random random(2);
  int refused = 0;
  for (const Description& description : descriptions) {
    for (int i = 0; i < rounds(); ++i) {
      const std::string text =
          damaged(generate(description, search_style(description, i % 60)), pieces, random);
      const auto violation = validate(description, text).violation;
      if (!violation) continue;
      ++refused;
      ASSERT_LE(violation->line, 1 + std::count(text.begin(), text.end(), '\n')) << text;
      ASSERT_FALSE(violation->rule.ko.empty());
    }
  }
  EXPECT_GT(refused, rounds() * std::ssize(descriptions) / 2);
}

/// Prints the exit status for each input of a file in which \2 parts them.
constexpr const char* exported_validator_runner = R"(
import io, os, runpy, sys
folder = sys.argv.pop()
sys.path.insert(0, folder)
main = runpy.run_path(folder + "/main.py")["main"]
for text in open(folder + "/inputs", "rb").read().split(b"\2"):
    sys.stdin = io.TextIOWrapper(io.BytesIO(text))
    print(main())
)";

TEST(Fuzz, TheExportedValidatorAgrees) {
  // Mostly damage that keeps the form, so that it reaches the rules behind it.
  const Strings pieces{"0", "1", "1",  "2",  "2",    "3", "9", "-", ".",  "#",
                       "L", " ", "\n", "\r", "\xff", "[", "]", ",", "\"", "\\"};
  Strings examples = example_descriptions();
  std::vector<Description> descriptions;
  for (const std::string& example : examples) descriptions.push_back(described(example));
  for (const auto& [example, arguments] : example_functions()) {
    examples.push_back(example);
    descriptions.push_back(described(example, &arguments));
  }
  gen::Random random(3);
  const Scratch scratch;
  fs::copy(GRADER_SOURCE_DIR "/templates/icpc/described", scratch.path());
  const int count = std::min(rounds() / 2, 400);
  std::ptrdiff_t refused = 0;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    Strings valid;
    for (int index = 17; index < 32; ++index)
      valid.push_back(generate(descriptions[i], search_style(descriptions[i], index)));
    Strings inputs;
    for (int round = 0; round < count; ++round) {
      std::string& text = inputs.emplace_back(valid[round % valid.size()]);
      if (round % 4 == 1) text = damaged(text, pieces, random);
      if (round % 4 > 1 && !text.empty())
        text[random.below(text.size())] = text[random.below(text.size())];
    }
    scratch.write("rules.json", rules_json({{"", &descriptions[i]}}));
    scratch.write("inputs", join(inputs, "\2"));
    const Strings statuses = split_words(
        capture_output({"/usr/bin/python3", "-c", exported_validator_runner, scratch.path()}, {})
            .value_or(""));
    ASSERT_EQ(statuses.size(), inputs.size()) << examples[i];
    for (int round = 0; round < count; ++round) {
      ASSERT_EQ(statuses[round], validate(descriptions[i], inputs[round]).violation ? "43" : "42")
          << examples[i] << "\n"
          << inputs[round];
    }
    refused += std::count(statuses.begin(), statuses.end(), "43");
  }
  EXPECT_GT(refused, count * std::ssize(examples) / 4);
}

}  // namespace
}  // namespace grader::input
