#include "cli/function_source.hpp"

#include "languages/binding.hpp"
#include "languages/family.hpp"
#include "problems/import/example_signature.hpp"
#include "problems/testset/test_file.hpp"

namespace grader {
namespace {

bool is_of_site(const Problem& problem, const std::string& site) {
  return std::ranges::any_of(
      problem.aliases, [&](const std::string& alias) { return alias.starts_with(site + ":"); });
}

void refuse_baekjoons_number(const Problem& problem, const std::string& name,
                             const Submission& submission) {
  const bool is_number = !name.empty() && longest_digit_run(name) == name.size();
  if (!is_number || !is_of_site(problem, "boj") || !only_defines_function(submission)) return;
  throw InputError(
      {submission.files.front().name},
      tr("it only defines a function, but {} is a Baekjoon problem, which takes a whole program",
         name),
      tr("; for the Programmers problem, write programmers:{}", name));
}

/// LeetCode builds some arguments in ways that only the statement's prose tells.
void refuse_misread_examples(const Signature& signature, const Submission& submission) {
  const std::optional<Message> doubt = bind_function(submission, signature).doubt;
  if (!doubt) return;
  throw InputError({submission.files.front().name},
                   tr("it cannot be judged by the statement alone: {}", *doubt),
                   tr(". Check its parameters, or import the statement and correct problem.yaml"));
}

/// Empty unless they are all files.
std::vector<ImportedSample> stored_tests(const Problem& problem) {
  std::vector<ImportedSample> tests;
  for (const Test& test : problem.tests) {
    const auto* input = std::get_if<StoredInput>(&test.input);
    if (input == nullptr || !test.answer) return {};
    const auto text_of = [&](const std::string& path) {
      return read_test_input(path, problem.encoding_of_test(path), nullptr).text();
    };
    tests.push_back({text_of(input->path), text_of(*test.answer)});
  }
  return tests;
}

/// With no answer to go by, the result is what the source declares.
void take_declared_result(Signature& signature, const Submission& submission) {
  if (signature.is_class() || signature.parameters.empty()) return;
  const FunctionBinding binding = bind_function(submission, signature);
  for (const DefinedFunction& function : binding.definitions.functions) {
    if (function.name != binding.landmark() || !function.returns.is_known()) continue;
    const bool is_void = function.returns.type.scalar == Type::Scalar::none;
    signature.returns = is_void ? signature.parameters[0].type : function.returns.type;
    return;
  }
}

/// Empty unless the tests confirm that the source is to be called.
std::optional<Signature> signature_for(const Submission& submission,
                                       const std::vector<ImportedSample>& tests) {
  std::optional<Signature> signature = signature_holding(tests);
  const bool is_certain = only_defines_function(submission);
  if (!signature && is_certain) {
    throw InputError({submission.files.front().name},
                     tr("it only defines a function, but the tests are not a function's"),
                     tr("; write each argument as JSON on a line of its own, such as \"abc\" or "
                        "[1, 2], and the answer likewise. Or make it a whole program"));
  }
  if (!signature) return std::nullopt;
  if (tests.front().answer.empty()) take_declared_result(*signature, submission);
  const FunctionBinding binding = bind_function(submission, *signature);
  const bool fits = !binding.file.empty() && !binding.defect && !binding.doubt;
  return fits || is_certain ? signature : std::nullopt;
}

void make_function_problem(Problem& problem, const Signature& signature) {
  problem.kind = FunctionProblem{signature};
  problem.compare_by(problem.comparison);
}

/// The positions of the signature's parameters, in the order in which the source names them. Empty
/// unless it names them all.
std::vector<std::size_t> order_in_source(const Signature& signature, const Submission& submission) {
  const Family& family = family_of(*submission.language);
  const std::vector<Parameter>& given = signature.parameters;
  for (const SourceFile& file : submission.files) {
    const Definitions definitions =
        functions_of(*submission.language).definitions(file.text, family.syntax);
    const auto function =
        std::ranges::find(definitions.functions, signature.name, &DefinedFunction::name);
    if (function == definitions.functions.end()) continue;
    std::vector<std::size_t> order;
    for (const DefinedParameter& own : function->parameters) {
      const auto found = std::ranges::find(given, own.name, &Parameter::name);
      if (found != given.end()) order.push_back(found - given.begin());
    }
    if (order.size() == given.size()) return order;
  }
  return {};
}

/// The columns of a Programmers table may be in another order than the site's parameters. But an
/// author may also swap two names on purpose, so the names count only where the types differ too.
void follow_order_of_source(Problem& problem, Signature signature, const Submission& submission) {
  if (!signature.is_inferred || problem.description || problem.reference) return;
  const std::vector<Parameter> given = signature.parameters;
  const std::vector<std::size_t> order = order_in_source(signature, submission);
  bool differs = false;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Type own = given[order[i]].type;
    differs =
        differs || own.depth != given[i].type.depth || own.is_text() != given[i].type.is_text();
    signature.parameters[i] = given[order[i]];
  }
  const std::vector<ImportedSample> tests =
      differs ? stored_tests(problem) : std::vector<ImportedSample>{};
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const auto lines = split_lines(trim(tests[i].input));
    if (lines.size() != order.size()) continue;  // judging it says what is amiss
    std::string input;
    for (const std::size_t line : order) input.append(lines[line]).append("\n");
    problem.tests[i].input = LiteralInput{input};
  }
  if (!tests.empty()) problem.kind = FunctionProblem{signature};
}

}  // namespace

void fit_problem_to_source(Problem& problem, const std::string& name,
                           const Submission& submission) {
  if (!family_of(*submission.language).functions) return;
  if (const auto signature = problem.signature()) {
    return has_leetcodes_form(*signature) ? refuse_misread_examples(*signature, submission)
                                          : follow_order_of_source(problem, *signature, submission);
  }
  refuse_baekjoons_number(problem, name, submission);
  const bool is_open = problem.format == Format::plain || is_of_site(problem, "programmers") ||
                       is_of_site(problem, "leetcode");
  if (!is_open || problem.kind_name() != "standard" || problem.reference ||
      !problem.conventions.input_file.empty() || !lone_function(submission))
    return;
  const std::vector<ImportedSample> tests = stored_tests(problem);
  if (const auto signature = tests.empty() ? std::nullopt : signature_for(submission, tests))
    make_function_problem(problem, *signature);
}

void fit_problem_to_input(Problem& problem, const Submission& submission,
                          const std::function<Blob()>& input) {
  if (!lone_function(submission)) return;
  if (const auto signature = signature_for(submission, {{input().text(), ""}}))
    make_function_problem(problem, *signature);
}

bool withhold_unfair_rejection(Result& result, const Problem& problem,
                               const Submission& submission) {
  const std::optional<Signature> signature = problem.signature();
  const std::optional<Functions>& functions = family_of(*submission.language).functions;
  if (!signature || !signature->is_inferred || !functions || functions->excuse == nullptr ||
      result.verdict == Verdict::ac || result.verdict == Verdict::je)
    return false;
  const std::optional<Message> excuse =
      functions->excuse(result.failure ? result.failure->errors : result.compile_output,
                        has_leetcodes_form(*signature));
  if (!excuse) return false;
  for (TestResult& test : result.tests) {
    if (test.verdict == result.verdict) test.verdict = Verdict::je;
  }
  result.verdict = Verdict::je;
  result.notes = {*excuse};
  return true;
}

}  // namespace grader
