#include "testset/test_set.hpp"

#include "base/display.hpp"
#include "base/hash.hpp"
#include "input/generate.hpp"
#include "input/validate.hpp"
#include "language/arguments.hpp"
#include "language/ending.hpp"
#include "testset/test_file.hpp"

namespace grader {
namespace {

bool tells_of_assertion(std::string_view text) {
  return contains_any(text, {"AssertionError", "Assertion `", "assertion failed", "assertion `"});
}

}  // namespace

RunLimits TestSet::limits_for(const Recipe& recipe) const {
  return workshop_.limits_for(*recipe.language, workshop_.config().tool_limits);
}

RunLimits TestSet::submission_limits(const Language& language) const {
  return workshop_.limits_for(language, problem_.limits(workshop_.config()));
}

Blob TestSet::output_of(const Recipe& recipe, const Strings& arguments, const Blob& input,
                        const std::string& name, const std::stop_token& stop) {
  const Program& program = tools_.program(recipe, stop);
  const RunLimits limits = limits_for(recipe);
  const RunResult result = workshop_.run(program, arguments, input, limits, stop);
  const Ending ending = ending_of(result, program, limits);
  if (ending.outcome != Outcome::finished) {
    throw JudgeError(tr("the problem's {} failed to make test {}: {}\n{}",
                        "문제의 {}이(가) 테스트 {}을(를) 만들지 못했습니다: {}\n{}",
                        name_of(recipe), name, ending.description,
                        shorten(trim(result.errors), 2000)));
  }
  result.returned.seal();
  return result.returned;
}

std::optional<Message> TestSet::objection(const Blob& input, const std::stop_token& stop) {
  if (!problem_.validator) return std::nullopt;
  const Recipe& recipe = tools_.recipe(*problem_.validator, std::nullopt, stop);
  const Program& program = tools_.program(recipe, stop);
  const RunLimits limits = limits_for(recipe);
  RunRequest request = workshop_.request_for(program, {}, input, limits);
  if (recipe.language->family == Family::java) {
    request.command.insert(request.command.begin() + 1, "-enableassertions");
  }
  RunResult result = workshop_.sandbox().run(request, stop);
  result.errors = recipe.layout.with_original_names(std::move(result.errors));
  const Message ending = ending_of(result, program, limits).description;
  // Where a description has passed the input, only a failed assertion can be meant as a refusal.
  const bool crashed =
      problem_.description && !tells_of_assertion(result.errors) &&
      (result.usage.signal != 0 || contains_any(result.errors, recipe.language->uncaught));
  if (crashed || (result.outcome != Outcome::finished && result.outcome != Outcome::failed)) {
    throw JudgeError(
        tr("the problem's {} failed: {}. To refuse an input, assert or exit with 1\n{}",
           "문제의 {}이(가) 실패했습니다: {}. 입력을 거부하려면 assert를 쓰거나 1로 종료하세요\n{}",
           name_of(recipe), ending, shorten(trim(result.errors), 1000)));
  }
  if (result.outcome == Outcome::finished || result.usage.exit_code == 42) return std::nullopt;
  const std::string said = result.errors + result.output.read(0, 1000);
  auto lines = split_lines(trim(said));
  const auto assertion = std::find_if(lines.rbegin(), lines.rend(), tells_of_assertion);
  if (assertion != lines.rend()) lines.erase(assertion.base(), lines.end());
  return tr("{} refuses it: {}", "{}이(가) 거부합니다: {}", name_of(recipe),
            lines.empty() ? ending : verbatim(printable(shorten(lines.back(), 300))));
}

std::optional<Message> TestSet::fault_in(const Blob& input, const std::stop_token& stop) {
  if (problem_.description) {
    const auto violation = input::validate(*problem_.description, input.text()).violation;
    if (violation) return violation->message();
  }
  return objection(input, stop);
}

Blob TestSet::fresh_input(const Test& test, const std::stop_token& stop) {
  if (const auto* file = std::get_if<StoredInput>(&test.input)) {
    const Blob saved = read_test_input(file->path, workshop_.log());
    return problem_.description ? with_last_line_end(saved) : saved;
  }
  if (const auto* literal = std::get_if<LiteralInput>(&test.input)) return Blob::of(literal->text);
  if (const auto* generated = std::get_if<GeneratedInput>(&test.input)) {
    return output_of(tools_.recipe(generated->generator, std::nullopt, stop), generated->expanded(),
                     Blob::of(""), test.name, stop);
  }
  const auto& described = std::get<DescribedInput>(test.input);
  return described_input(*described.description, *described.style, stop);
}

Blob TestSet::described_input(const input::Description& description, const input::Style& style,
                              const std::stop_token& stop) {
  return Blob::of(input::generate(description, style, [&](const std::string& text) {
    if (stop.stop_requested()) throw Cancelled();
    return problem_.validator ? objection(Blob::of(text), stop) : std::nullopt;
  }));
}

std::string TestSet::input_key(const Test& test, const std::stop_token& stop) {
  Hasher hasher;
  hasher.add("input");
  if (const auto* generated = std::get_if<GeneratedInput>(&test.input)) {
    hasher.add(tools_.recipe(generated->generator, std::nullopt, stop).key);
    return hasher.add(generated->expanded()).digest();
  }
  const auto& described = std::get<DescribedInput>(test.input);
  hasher.add(std::to_string(input::generator_version)).add(described.description->digest);
  if (problem_.validator) hasher.add(tools_.recipe(*problem_.validator, std::nullopt, stop).key);
  return hasher.add(described.style->name).digest();
}

Blob TestSet::input_of(const Test& test, const std::stop_token& stop) {
  if (std::holds_alternative<StoredInput>(test.input) ||
      std::holds_alternative<LiteralInput>(test.input)) {
    return fresh_input(test, stop);
  }
  return workshop_.cache().find_or_make(input_key(test, stop),
                                        [&] { return fresh_input(test, stop); });
}

Blob TestSet::fresh_answer(const std::string& name, const Blob& input,
                           const std::stop_token& stop) {
  if (problem_.interactor) return Blob::of("");
  return output_of(tools_.recipe(problem_.reference.value(), problem_.signature, stop), {}, input,
                   name, stop);
}

Blob TestSet::answer_of(const Test& test, const Blob& input, const std::stop_token& stop) {
  if (test.answer) {
    const bool exact = problem_.comparison.kind == Comparison::Kind::exact || problem_.checker ||
                       problem_.interactor;
    return read_test_answer(*test.answer, exact, workshop_.log());
  }
  if (problem_.interactor) return Blob::of("");
  // Keyed by the input's own bytes, so that an answer cannot outlive its input even if a generator
  // is not deterministic.
  const Recipe& reference = tools_.recipe(problem_.reference.value(), problem_.signature, stop);
  return workshop_.cache().find_or_make(
      Hasher().add("answer").add(reference.key).add(digest_of(input)).digest(),
      [&] { return fresh_answer(test.name, input, stop); });
}

void TestSet::keep_loaded(Bytes room) {
  const std::lock_guard lock(mutex_);
  room_ = room;
}

TestData TestSet::load(const Test& test, const std::stop_token& stop) {
  constexpr std::size_t most_loaded = 250;  // each holds two descriptors
  if (const std::lock_guard lock(mutex_); loaded_.contains(&test)) return loaded_.at(&test);
  const Blob input = input_of(test, stop);
  const Blob answer = answer_of(test, input, stop);
  try {
    if (problem_.signature) check_value(answer.text(), problem_.signature->returns);
  } catch (const InputError& error) {
    throw JudgeError(tr("the answer of test {} is faulty: {}",
                        "테스트 {}의 정답이 잘못되었습니다: {}", test.name, error.message()));
  }
  const Bytes size{input.size() + answer.size()};
  const std::lock_guard lock(mutex_);
  if (size < room_ && loaded_.size() < most_loaded &&
      loaded_.emplace(&test, TestData{input, answer}).second)
    room_ = room_ - size;
  return {input, answer};
}

}  // namespace grader
