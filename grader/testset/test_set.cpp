#include "testset/test_set.hpp"

#include <set>

#include "base/display.hpp"
#include "base/hash.hpp"
#include "language/arguments.hpp"
#include "language/ending.hpp"
#include "testset/test_file.hpp"

namespace grader {
namespace {

/// Adds the headers in `folder` and in the folders directly inside it.
void add_headers(const fs::path& folder, Submission& program, Bytes limit) {
  if (!is_folder(folder)) return;
  std::set<std::string> present;
  for (const SourceFile& file : program.files) present.insert(file.name);
  for (const fs::path& entry : list_folder(folder)) {
    for (const fs::path& file : is_folder(entry) ? list_folder(entry) : std::vector{entry}) {
      const std::string name = file.lexically_relative(folder);
      if (!is_header(file) || present.contains(name)) continue;
      program.files.push_back({name, read_text_file(file, limit), true});
    }
  }
}

std::string name_of(const Recipe& recipe) {
  return recipe.layout.with_original_names(recipe.layout.main);
}

std::string digest_of(const Blob& data) {
  Hasher hasher;
  data.for_each_piece([&](std::string_view piece) { hasher.stream(piece); });
  return hasher.digest();
}

}  // namespace

const Recipe& TestSet::recipe_of(const Tool& tool, const std::optional<Signature>& signature,
                                 const std::stop_token& stop) {
  return recipes_.get(tool.source, [&] {
    const Config& config = workshop_.config();
    Submission program = read_submission({tool.source}, std::nullopt, config);
    if (is_c_or_cpp(program.language->family)) {
      for (const fs::path& folder : tool.header_folders)
        add_headers(folder, program, config.source_limit);
    }
    return workshop_.plan(program, signature, stop);
  });
}

Blob TestSet::output_of(const Recipe& recipe, const Strings& arguments, const Blob& input,
                        const Test& test, const std::stop_token& stop) {
  const Program& program = programs_.get(recipe.key, [&] {
    Build build = workshop_.build(recipe, stop);
    if (build.program) return std::move(*build.program);
    throw JudgeError(tr("the problem's {} does not compile:\n{}{}",
                        "문제의 {}이(가) 컴파일되지 않습니다:\n{}{}", name_of(recipe),
                        shorten(build.output, 2000),
                        build.notes.empty() ? Message{} : build.notes.front()));
  });
  const RunLimits limits = workshop_.limits_for(*recipe.language, workshop_.config().tool_limits);
  const RunResult result = workshop_.run(program, arguments, input, limits, stop);
  const Ending ending = ending_of(result, program, limits);
  if (ending.outcome != Outcome::finished) {
    throw JudgeError(tr("the problem's {} failed to make test {}: {}\n{}",
                        "문제의 {}이(가) 테스트 {}을(를) 만들지 못했습니다: {}\n{}",
                        name_of(recipe), test.name, ending.description,
                        shorten(trim(result.errors), 2000)));
  }
  result.returned.seal();
  return result.returned;
}

Blob TestSet::input_of(const Test& test, const std::stop_token& stop) {
  if (const auto* file = std::get_if<StoredInput>(&test.input))
    return read_test_input(file->path, workshop_.log());
  if (const auto* literal = std::get_if<LiteralInput>(&test.input)) return Blob::of(literal->text);
  const auto& generated = std::get<GeneratedInput>(test.input);
  const Recipe& generator = recipe_of(generated.generator, std::nullopt, stop);
  return workshop_.cache().find_or_make(
      Hasher().add("input").add(generator.key).add(generated.arguments).digest(),
      [&] { return output_of(generator, generated.arguments, Blob::of(""), test, stop); });
}

Blob TestSet::answer_of(const Test& test, const Blob& input, const std::stop_token& stop) {
  if (test.answer) {
    const bool exact = problem_.comparison.kind == Comparison::Kind::exact;
    return read_test_answer(*test.answer, exact, workshop_.log());
  }
  // Keyed by the input's own bytes, so that an answer cannot outlive its input even if a generator
  // is not deterministic.
  const Recipe& reference = recipe_of(problem_.reference.value(), problem_.signature, stop);
  return workshop_.cache().find_or_make(
      Hasher().add("answer").add(reference.key).add(digest_of(input)).digest(),
      [&] { return output_of(reference, {}, input, test, stop); });
}

TestData TestSet::load(const Test& test, const std::stop_token& stop) {
  const Blob input = input_of(test, stop);
  const Blob answer = answer_of(test, input, stop);
  try {
    if (problem_.signature) check_value(answer.text(), problem_.signature->returns);
  } catch (const InputError& error) {
    throw JudgeError(tr("the answer of test {} is faulty: {}",
                        "테스트 {}의 정답이 잘못되었습니다: {}", test.name, error.message()));
  }
  return {input, answer};
}

}  // namespace grader
