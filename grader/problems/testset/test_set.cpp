#include "problems/testset/test_set.hpp"

#include "languages/arguments.hpp"
#include "languages/ending.hpp"
#include "languages/family.hpp"
#include "problems/input/generation/generate.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/model/submitted.hpp"
#include "problems/testset/runs.hpp"
#include "problems/testset/test_file.hpp"
#include "problems/testset/written.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

bool tells_of_assertion(std::string_view text) {
  return contains_any(text, {"AssertionError", "Assertion `", "assertion failed", "assertion `"});
}

const Strings& arguments_for(const Validator& validator, const TestRules& rules) {
  static const Strings none;
  const fs::path& source = validator.tool.source;
  for (const std::string& name : Strings{source.filename(), source.stem(), ""}) {
    if (rules.validator_arguments.contains(name)) return rules.validator_arguments.at(name);
  }
  return none;
}

Blob file_of(const GeneratedInput& command, const Blob& written, const std::string& test) {
  for (const std::string& name : command.files) {
    const std::optional<Blob> file = extract(written, name);
    if (!file) continue;
    file->seal();
    return *file;
  }
  throw JudgeError(tr("the problem's {} wrote no file {} for test {}",
                      command.generator.source.filename().string(), command.files.front(), test));
}

}  // namespace

RunLimits TestSet::limits_for(const Recipe& recipe) const {
  return workshop_.limits_for(*recipe.language, workshop_.config().tool_limits);
}

RunLimits TestSet::submission_limits(const Language& language) const {
  return workshop_.limits_for(language, problem_.limits(workshop_.config()));
}

Blob TestSet::output_of(const Program& program, const RunResult& result,
                        const std::string& name) const {
  const Recipe& recipe = program.recipe;
  const Ending ending = ending_of(result, program, limits_for(recipe));
  if (ending.outcome != Outcome::finished) {
    throw JudgeError(tr("the problem's {} failed to make test {}: {}\n{}", name_of(recipe), name,
                        ending.description, shorten(trim(result.errors), 2000)));
  }
  result.returned.seal();
  return result.returned;
}

Blob TestSet::generator_output(const GeneratedInput& command, const std::string& name,
                               const std::stop_token& stop) {
  const Program& program =
      tools_.program(tools_.recipe(command.generator, std::nullopt, stop), stop);
  RunRequest request =
      workshop_.request_for(program, command.expanded(), Blob::of(""), limits_for(program.recipe));
  if (!command.files.empty()) {
    request.confinement.policy = Policy::writer;
    request.limits.disk = request.limits.output;
    request.returns = Returns::everything;
  }
  return output_of(program, workshop_.run(program, request, stop), name);
}

std::optional<Message> TestSet::objection(const Blob& input, const std::stop_token& stop,
                                          const TestRules* rules) {
  for (const Validator& validator : problem_.validators) {
    if (auto found = objection_of(validator, input, rules_or_usual(rules), stop)) return found;
  }
  return std::nullopt;
}

std::string TestSet::validator_key(const TestRules& rules, const std::stop_token& stop) {
  Hasher hasher;
  for (const Validator& validator : problem_.validators) {
    hasher.add(tools_.recipe(validator.tool, std::nullopt, stop).key)
        .add(arguments_for(validator, rules));
    hasher.add(validator.protocol == Validator::Protocol::icpc ? "icpc" : "");
  }
  return hasher.digest();
}

std::optional<Message> TestSet::objection_of(const Validator& validator, const Blob& input,
                                             const TestRules& rules, const std::stop_token& stop) {
  const Recipe& recipe = tools_.recipe(validator.tool, std::nullopt, stop);
  const Program& program = tools_.program(recipe, stop);
  const RunLimits limits = limits_for(recipe);
  RunRequest request =
      workshop_.request_for(program, arguments_for(validator, rules), input, limits);
  const Strings& flags = family_of(*recipe.language).building.with_assertions;
  request.command.insert(request.command.begin() + 1, flags.begin(), flags.end());
  const RunResult result = workshop_.run(program, request, stop);
  const Message ending = ending_of(result, program, limits).description;
  // Where a description has passed the input, only a failed assertion can be meant as a refusal.
  const bool crashed =
      problem_.description && !tells_of_assertion(result.errors) &&
      (result.usage.signal != 0 || contains_any(result.errors, recipe.language->uncaught));
  if (crashed || seems_killed(result.outcome, result.usage) ||
      (result.outcome != Outcome::finished && result.outcome != Outcome::failed)) {
    throw JudgeError(
        tr("the problem's {} failed: {}. To refuse an input, assert or exit with 1\n{}",
           name_of(recipe), ending, shorten(trim(result.errors), 1000)));
  }
  if (result.usage.exit_code == 42) return std::nullopt;
  if (result.outcome == Outcome::finished) {
    if (validator.protocol == Validator::Protocol::lenient) return std::nullopt;
    return tr("{} exits with 0, but only 42 accepts an input", name_of(recipe));
  }
  const std::string said = result.errors + result.output.read(0, 1000);
  auto lines = split_lines(trim(said));
  const auto assertion = std::find_if(lines.rbegin(), lines.rend(), tells_of_assertion);
  if (assertion != lines.rend()) lines.erase(assertion.base(), lines.end());
  return tr("{} refuses it: {}", name_of(recipe),
            lines.empty() ? ending : verbatim(printable(shorten(lines.back(), 300))));
}

std::optional<Message> TestSet::fault_in(const Blob& input, const std::stop_token& stop) {
  if (problem_.description) {
    const auto violation = input::validate(*problem_.description, input.text()).violation;
    if (violation) return violation->message();
  }
  return objection(input, stop);
}

const Log* TestSet::log_for(const Test& test) const {
  return test.sample || problem_.reveal == Reveal::everything ? &workshop_.log() : nullptr;
}

Blob TestSet::fresh_input(const Test& test, const std::stop_token& stop) {
  if (const auto* file = std::get_if<StoredInput>(&test.input)) {
    const Blob saved =
        read_test_input(file->path, problem_.encoding_of_test(file->path), log_for(test));
    return problem_.description ? with_last_line_end(saved) : saved;
  }
  if (const auto* literal = std::get_if<LiteralInput>(&test.input)) return Blob::of(literal->text);
  if (const auto* generated = std::get_if<GeneratedInput>(&test.input)) {
    const Blob output = generator_output(*generated, test.name, stop);
    return generated->files.empty() ? output : file_of(*generated, output, test.name);
  }
  const auto& described = std::get<DescribedInput>(test.input);
  return described_input(*described.description, *described.style, stop);
}

Blob TestSet::described_input(const input::Description& description, const input::Style& style,
                              const std::stop_token& stop) {
  return Blob::of(input::generate(description, style, [&](const std::string& text) {
    if (stop.stop_requested()) throw Cancelled();
    return problem_.validators.empty() ? std::nullopt : objection(Blob::of(text), stop);
  }));
}

std::string TestSet::input_key(const Test& test, const std::stop_token& stop) {
  Hasher hasher;
  hasher.add("input");
  if (const auto* generated = std::get_if<GeneratedInput>(&test.input)) {
    hasher.add(tools_.recipe(generated->generator, std::nullopt, stop).key);
    return hasher.add(generated->expanded()).add(generated->files).digest();
  }
  const auto& described = std::get<DescribedInput>(test.input);
  hasher.add(std::to_string(input::generator_version)).add(described.description->digest);
  hasher.add(validator_key(test.rules(), stop));
  return hasher.add(described.style->name).digest();
}

Blob TestSet::input_of(const Test& test, const std::stop_token& stop) {
  if (std::holds_alternative<StoredInput>(test.input) ||
      std::holds_alternative<LiteralInput>(test.input)) {
    return fresh_input(test, stop);
  }
  return workshop_.cache().find_or_make(input_key(test, stop), [&] {
    const auto* command = std::get_if<GeneratedInput>(&test.input);
    if (command == nullptr || command->files.empty()) return fresh_input(test, stop);
    const std::string key =
        Hasher().add(command->generator.source.string()).add(command->arguments).digest();
    return file_of(*command,
                   written_.get(key, [&] { return generator_output(*command, test.name, stop); }),
                   test.name);
  });
}

bool TestSet::has_made_answers() const {
  return !problem_.is_interactive() || (problem_.answers_are_logs() && problem_.reference);
}

const Recipe& TestSet::reference(const std::stop_token& stop) {
  return reference_.get("", [&] {
    return workshop_.plan(
        included_solution(problem_.reference.value(), problem_, workshop_.config()),
        problem_.signature(), stop);
  });
}

Blob TestSet::fresh_answer(const std::string& name, const Blob& input, const std::stop_token& stop,
                           const TestRules* rules) {
  if (!has_made_answers()) return Blob::of("");
  const Program& program = tools_.program(reference(stop), stop);
  const TestData data{input, Blob::of(""), rules};
  const RunLimits limits = limits_for(program.recipe);
  if (!problem_.is_interactive()) {
    Blob answer = output_of(program, run_on(*this, program, data, limits, {}, stop), name);
    const Strings& due = rules_or_usual(rules).written;
    const Files written = due.empty() ? Files{} : ProgramOutput::of(answer.text()).files;
    for (const std::string& file : due) {
      if (!written.contains(file))
        throw JudgeError(tr("the problem's {} wrote no file {} for test {}",
                            problem_.reference->source.filename().string(), file, name));
    }
    return answer;
  }
  const RunResult talk = converse(
      *this, program, data, {limits},
      [](const RunResult& partner) { return partner.outcome != Outcome::finished; }, stop);
  output_of(program, talk, name);
  output_of(tools_.program(tools_.recipe(problem_.interactor().tool, std::nullopt, stop), stop),
            *talk.partner, name);
  const Blob log = extract(talk.partner->returned, interactor_log).value_or(Blob::writable());
  log.seal();
  return log;
}

bool TestSet::compares_line_ends(const Test& test) const {
  const Comparison& comparison = problem_.comparison_under(test.rules());
  return comparison.kind == Comparison::Kind::exact || comparison.flags.space_sensitive ||
         comparison.kind == Comparison::Kind::testcase_ac || problem_.checker ||
         problem_.is_interactive();
}

Blob TestSet::answer_with_files(const Test& test, const Blob& input, const std::stop_token& stop) {
  const TestRules& rules = test.rules();
  ProgramOutput answer;
  if (problem_.reference && (!test.answer || rules.expected.empty()))
    answer = ProgramOutput::of(made_answer(test, input, stop).text());
  const auto stored = [&](const fs::path& file) {
    return read_test_answer(file, true, problem_.encoding_of_test(file), log_for(test)).text();
  };
  if (test.answer) answer.printed = stored(*test.answer);
  for (const auto& [name, file] : rules.expected) {
    const bool is_text =
        is_one_of(lower_case(file.extension().string()), {".txt", ".csv", ".tsv", ".log", ".md"});
    answer.files[name] = is_text ? stored(file) : open_file(file).text();
  }
  return Blob::of(answer.text());
}

Blob TestSet::answer_of(const Test& test, const Blob& input, const std::stop_token& stop) {
  if (!test.rules().written.empty()) return answer_with_files(test, input, stop);
  if (test.answer)
    return read_test_answer(*test.answer, compares_line_ends(test),
                            problem_.encoding_of_test(*test.answer), log_for(test));
  return has_made_answers() ? made_answer(test, input, stop) : Blob::of("");
}

Blob TestSet::made_answer(const Test& test, const Blob& input, const std::stop_token& stop) {
  // Keyed by the input's own bytes, so that an answer cannot outlive its input even if a generator
  // is not deterministic.
  Hasher hasher;
  hasher.add("answer").add(reference(stop).key).add(digest_of(input));
  hasher.add({problem_.conventions.input_file, problem_.conventions.output_file});
  if (!test.rules().is_plain()) hasher.add(test.rules().run_digest());
  if (problem_.is_interactive())
    hasher.add(tools_.recipe(problem_.interactor().tool, std::nullopt, stop).key);
  return workshop_.cache().find_or_make(
      hasher.digest(), [&] { return fresh_answer(test.name, input, stop, &test.rules()); });
}

void TestSet::keep_loaded(Bytes room) {
  const std::lock_guard lock(mutex_);
  room_ = room;
}

bool TestSet::is_loaded(const Test& test) {
  const std::lock_guard lock(mutex_);
  return loaded_.contains(&test);
}

TestData TestSet::load(const Test& test, const std::stop_token& stop) {
  constexpr std::size_t most_loaded = 250;  // each holds two descriptors
  if (const std::lock_guard lock(mutex_); loaded_.contains(&test)) return loaded_.at(&test);
  const Blob input = input_of(test, stop);
  const Blob answer = answer_of(test, input, stop);
  try {
    if (problem_.is_function()) check_answer(answer.text(), *problem_.signature());
  } catch (const InputError& error) {
    throw JudgeError(tr("the answer of test {} is faulty: {}", test.name, error.message()));
  }
  const TestData data{input, answer, &test.rules(),
                      test.answer && compares_line_ends(test) &&
                          contains(open_file(*test.answer).read(0, 1 << 16), "\r")};
  const Bytes size{input.size() + answer.size()};
  const std::lock_guard lock(mutex_);
  if (size < room_ && loaded_.size() < most_loaded && loaded_.emplace(&test, data).second)
    room_ = room_ - size;
  return data;
}

}  // namespace grader
