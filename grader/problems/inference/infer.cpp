#include "problems/inference/infer.hpp"

#include "problems/inference/constraints/from_statement.hpp"
#include "problems/inference/probing/from_validator.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/model/statement.hpp"
#include "problems/testset/test_file.hpp"
#include "support/base/hash.hpp"
#include "support/base/record.hpp"

namespace grader {
namespace {

/// Part of a cache key. Raise it whenever a validator gives another description than before.
constexpr int probing_version = 3;

bool is_open(const Test& test, const Problem& problem) {
  return test.sample || problem.reveal == Reveal::everything;
}

bool is_stored(const Test& test) {
  return std::holds_alternative<StoredInput>(test.input) ||
         std::holds_alternative<LiteralInput>(test.input);
}

/// Adds the inputs of up to `count` of the open tests that are stored, or that are not.
void add_inputs(Strings& inputs, TestSet& tests, bool stored, int count,
                const std::stop_token& stop) {
  constexpr std::int64_t longest = 256 << 10;
  std::int64_t room = 2 * longest;
  for (const Test& test : tests.problem().tests) {
    if (is_stored(test) != stored || !is_open(test, tests.problem())) continue;
    if (count-- == 0) return;
    const Blob input = tests.input_of(test, stop);
    if (input.size() > std::min(room, longest)) continue;
    room -= input.size();
    inputs.push_back(tidied_input(input.text()));
  }
}

Strings stored_inputs(TestSet& tests, const std::stop_token& stop) {
  constexpr int most = 50;
  Strings inputs;
  add_inputs(inputs, tests, true, most, stop);
  return inputs;
}

/// What the cache keeps of an InferredInput. Its text is empty if there was none.
struct Probed {
  std::string yaml{};
  bool has_stated_bounds = false;
  std::vector<Message> doubts{};
  bool has_stated_sizes = false;
};

void map_fields(Of<Probed> auto& v, auto map) {
  map(v, Field{"yaml", v.yaml}, Field{"has_stated_bounds", v.has_stated_bounds},
      Field{"doubts", v.doubts}, Field{"has_stated_sizes", v.has_stated_sizes});
}

std::optional<InferredInput> probe_once(TestSet& tests, const std::stop_token& stop) {
  const Strings inputs = stored_inputs(tests, stop);
  Hasher key;
  key.add(fmt::format("probed {}", probing_version)).add(inputs);
  key.add(tests.validator_key(tests.rules_or_usual(nullptr), stop));
  const Blob record = tests.workshop().cache().find_or_make(key.digest(), [&] {
    const std::optional<InferredInput> made = infer_from_validator(tests, inputs, stop);
    return Blob::of(to_record(
        made ? Probed{made->yaml, made->has_stated_bounds, made->doubts, made->has_stated_sizes}
             : Probed{}));
  });
  const auto probed = from_record<Probed>(record.text());
  if (probed.yaml.empty()) return std::nullopt;
  const Node root = Node::parse(probed.yaml, "input");
  return InferredInput{.basis = InferredInput::Basis::validator,
                       .yaml = probed.yaml,
                       .description = parse_input(root.at("input"), tests.problem().signature()),
                       .has_stated_bounds = probed.has_stated_bounds,
                       .doubts = probed.doubts,
                       .has_stated_sizes = probed.has_stated_sizes};
}

}  // namespace

Strings known_inputs(TestSet& tests, const std::stop_token& stop) {
  constexpr int most_generated = 30;
  Strings inputs = stored_inputs(tests, stop);
  try {
    add_inputs(inputs, tests, false, most_generated, stop);
  } catch (const JudgeError& error) {
    tests.workshop().log().trace(error.what());
  }
  return inputs;
}

const Test* first_misfit(TestSet& tests, const input::Description& description,
                         const std::stop_token& stop) {
  for (const Test& test : tests.problem().tests) {
    if (stop.stop_requested()) throw Cancelled();
    if (is_stored(test) && is_open(test, tests.problem()) &&
        input::validate(description, tidied_input(tests.input_of(test, stop).text())).violation)
      return &test;
  }
  return nullptr;
}

std::optional<InferredInput> infer_from_examples(TestSet& tests, Strings inputs,
                                                 const std::stop_token& stop) {
  constexpr int most_attempts = 4;
  constexpr std::int64_t longest = 16 << 20;
  const Problem& problem = tests.problem();
  const std::string statement = problem.brought_statement.empty()
                                    ? text_of(problem.statements, problem, Locale::en)
                                    : problem.brought_statement;
  // A test that was too long to be among the inputs joins them only if it is needed.
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    auto inferred = infer_from_statement(statement, inputs, problem.signature());
    const Test* misfit = inferred ? first_misfit(tests, *inferred->description, stop) : nullptr;
    if (misfit == nullptr) return inferred;
    const Blob input = tests.input_of(*misfit, stop);
    if (input.size() > longest) break;
    inputs.push_back(tidied_input(input.text()));
  }
  return std::nullopt;
}

std::optional<InferredInput> infer_input(TestSet& tests, const std::stop_token& stop) {
  try {
    auto probed = tests.problem().validators.empty() ? std::nullopt : probe_once(tests, stop);
    if (probed) return probed;
  } catch (const Error& error) {
    tests.workshop().log().trace(error.what());
  }
  return infer_from_examples(tests, known_inputs(tests, stop), stop);
}

}  // namespace grader
