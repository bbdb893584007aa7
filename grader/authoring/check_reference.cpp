// Whether the reference solution and the checker can be trusted.

#include "authoring/checks.hpp"
#include "judging/judge/schedule.hpp"
#include "languages/cpp/sanitizers.hpp"
#include "problems/input/generation/generate.hpp"
#include "problems/model/submitted.hpp"
#include "problems/testset/test_file.hpp"
#include "problems/testset/written.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr int fresh_inputs = 200;
constexpr int timeouts_tolerated = 2;

/// A brute force may well crash on sizes and values that it was never meant for.
bool is_too_much(Verdict verdict, const Blob& input) {
  constexpr std::int64_t most_bytes = 100;
  constexpr std::size_t most_digits = 3;
  if (verdict != Verdict::rte) return verdict == Verdict::tle || verdict == Verdict::mle;
  return input.size() > most_bytes || longest_digit_run(input.text()) > most_digits;
}

Message disagreement(const Message& where, const TestResult& result) {
  return tr("{}: {}, taking the reference's answer as right: {}", where, to_string(result.verdict),
            result.message);
}

/// Smallest first, until they are too large for it. Returns how many it agreed on.
int compare_on_tests(TestSuite& suite, TestRunner& runner, const Program& brute, const Work& work,
                     std::vector<Message>& faults) {
  const std::vector<std::size_t> order = suite.smallest_first();
  std::vector<TestResult> results(order.size());
  run_in_order(order.size(), work.jobs, work.stop, [&](std::size_t i, const std::stop_token& stop) {
    results[i] = suite.result(runner, brute, order[i], stop);
    return results[i].verdict == Verdict::ac;
  });
  const auto first = std::find_if(results.begin(), results.end(), [](const TestResult& result) {
    return result.verdict != Verdict::ac;
  });
  if (first == results.end()) return static_cast<int>(results.size());
  const TestSuite::Entry& entry = suite.entries()[order[first - results.begin()]];
  if ((entry.test->sample && first->verdict == Verdict::rte) ||
      !is_too_much(first->verdict, suite.tests().input_of(*entry.test, work.stop))) {
    faults.push_back(disagreement(verbatim(first->name), *first));
  }
  return static_cast<int>(first - results.begin());
}

int compare_on_fresh_inputs(TestSuite& suite, TestRunner& runner, const Work& work,
                            std::vector<Message>& faults) {
  TestSet& tests = suite.tests();
  const auto& description = suite.problem().description;
  std::atomic<int> agreed = 0;
  std::atomic<int> timeouts = 0;
  std::vector<Message> found(fresh_inputs);
  run_in_order(fresh_inputs, work.jobs, work.stop, [&](std::size_t i, const std::stop_token& stop) {
    input::Style style = input::search_style(*description, i);
    style.scale = std::min<std::int64_t>(style.scale, 6);
    style.aim.reset();
    const Blob text = tests.described_input(*description, style, stop);
    const Trial trial = runner.glance({text, tests.fresh_answer(style.name, text, stop)},
                                      runner.limits().cpu, stop);
    if (is_too_much(trial.result.verdict, text)) return ++timeouts <= timeouts_tolerated;
    if (!trial.failure) return ++agreed > 0;
    found[i] = disagreement(tr("on a fresh input"), trial.result) +
               verbatim("\n" + shorten(trim_end(trial.failure->input.text), 400));
    return false;
  });
  std::erase(found, Message{});
  if (!found.empty()) faults.push_back(found.front());
  return agreed;
}

/// The line that says what a sanitizer or a library assertion found.
std::string diagnosis(const Trial& trial) {
  const auto lines = split_lines(trial.failure ? std::string_view(trial.failure->errors) : "");
  for (const std::string_view line : lines) {
    if (contains_any(line, {"runtime error: ", "SUMMARY: ", "Assertion '"}))
      return shorten(line, 400);
  }
  return "";
}

}  // namespace

Check check_brute_force(TestSuite& suite, const Work& work) {
  const Problem& problem = suite.problem();
  if (problem.origin.is_imported) return {};
  if (!problem.brute_force || !problem.reference) {
    return {"brute_force", Check::Status::skipped,
            tr("no 'brute_force' is named to compare the reference with")};
  }
  Toolbox& tools = suite.tests().tools();
  Submission source = included_solution(*problem.brute_force, problem, suite.workshop().config());
  source.checks_leaks = false;
  const Program& brute =
      tools.program(suite.workshop().plan(source, problem.signature(), work.stop), work.stop);
  TestRunner runner(suite.tests(), brute, suite.limits());
  std::vector<Message> faults;
  const int tests = compare_on_tests(suite, runner, brute, work, faults);
  std::optional<std::string> fresh = "0";
  if (problem.description && faults.empty()) {
    const std::string reference = suite.tests().reference(work.stop).key;
    fresh = suite.remembered({"brute force", brute.recipe.key, reference, suite.digest()}, [&] {
      const int agreed = compare_on_fresh_inputs(suite, runner, work, faults);
      return faults.empty() ? std::optional(std::to_string(agreed)) : std::nullopt;
    });
  }
  if (faults.empty() && tests == 0 && fresh == "0") {
    faults.push_back(tr("it finishes on no input within the limits"));
  }
  return check_from(
      "brute_force", faults,
      tr("the brute force agrees on {} and {} fresh inputs", counted(tests, "test"),
         fresh.value_or("")),
      tr("{} does not agree with the reference", problem.brute_force->source.filename().string()));
}

Check check_sanitizers(TestSuite& suite, const Work& work) {
  const Problem& problem = suite.problem();
  // Where the answers are stored, the reference is just one of a package's submissions.
  const bool makes_answers = std::any_of(problem.tests.begin(), problem.tests.end(),
                                         [](const Test& test) { return !test.answer; });
  if (!problem.reference || (problem.origin.is_imported && !makes_answers)) return {};
  Workshop& workshop = suite.workshop();
  Submission source = included_solution(*problem.reference, problem, workshop.config());
  source.checks_leaks = false;
  if (source.language->sanitize.empty()) return {};
  const Language language = cpp::with_sanitizers(*source.language);
  source.language = &language;
  const Build build = workshop.build(source, problem.signature(), work.stop);
  const Check unavailable{
      "sanitizers", Check::Status::warning,
      tr("sanitizers do not work on this machine, so the reference is unchecked")};
  if (!build.program && !cpp::sanitizers_work(language, workshop, work.stop)) return unavailable;
  if (!build.program) throw JudgeError(verbatim(shorten(build.output, 2000)));

  TestRunner runner(suite.tests(), *build.program, workshop.config().tool_limits);
  const std::vector<std::size_t> order = suite.smallest_first();
  std::vector<Message> faults(order.size());
  run_in_order(order.size(), work.jobs, work.stop, [&](std::size_t i, const std::stop_token& stop) {
    // A wrong answer is for the reference's own row to report.
    const TestResult result = suite.result(runner, *build.program, order[i], stop);
    if (result.verdict != Verdict::rte) return true;
    const std::string line = diagnosis(runner.examine(*suite.entries()[order[i]].test, stop));
    faults[i] = verbatim(result.name + ": ") + (line.empty() ? result.message : verbatim(line));
    return false;
  });
  std::erase(faults, Message{});
  if (!faults.empty() && !cpp::sanitizers_work(language, workshop, work.stop)) return unavailable;
  faults.resize(std::min<std::size_t>(faults.size(), 1));
  return check_from("sanitizers", faults, tr("the reference is clean under sanitizers"),
                    tr("the reference has undefined behaviour"));
}

Check check_self_tests(TestSuite& suite, const Work& work) {
  const Problem& problem = suite.problem();
  if (problem.self_tests.empty()) return {};
  TestSet& tests = suite.tests();
  std::vector<Message> faults(problem.self_tests.size());
  work.for_each(faults.size(), [&](std::size_t i, const std::stop_token& stop) {
    const auto& [test, output, must_pass] = problem.self_tests[i];
    Rejection rejection;
    if (output) {
      const TestData data = tests.load(test, stop);
      rejection =
          OutputJudge(tests)
              .check(data,
                     read_test_input(*output, suite.problem().encoding, &suite.workshop().log()),
                     stop)
              .rejection;
    } else {
      // What is wrong with it may be just what reading it as a test would mend.
      const Blob input = must_pass
                             ? tests.input_of(test, stop)
                             : Blob::of(open_file(std::get<StoredInput>(test.input).path).text());
      rejection = tests.objection(input, stop, &test.rules());
    }
    if (must_pass && rejection) faults[i] = verbatim(test.name + ": ") + *rejection;
    if (!must_pass && !rejection) faults[i] = tr("{} is accepted, but must not be", test.name);
  });
  return check_from(
      "self_tests", faults,
      tr("the validators decide all {} of their own tests as they should", faults.size()),
      tr("a validator fails one of its own tests"));
}

Check check_checker(TestSuite& suite, const Work& work) {
  constexpr std::size_t tests_tried = 12;
  const Problem& problem = suite.problem();
  if (!problem.checker && !problem.is_interactive()) return {};
  const std::vector<std::pair<Message, std::string>> outputs{
      {tr("empty output"), ""},
      {tr("words"), "lorem ipsum #!? dolor\n"},
      {tr("bytes that are not text"), std::string("\xff\xfe\0\x80\x01\n", 6)},
      {tr("a huge number"), "-" + std::string(5000, '9') + "\n"}};
  const std::vector<std::size_t> order = suite.smallest_first();
  const std::size_t count = std::min(order.size(), tests_tried);
  OutputJudge output_judge(suite.tests());
  std::vector<Message> faults(outputs.size());
  work.for_each(outputs.size(), [&](std::size_t kind, const std::stop_token& stop) {
    const auto& [name, output] = outputs[kind];
    for (std::size_t i = 0; i < count && faults[kind].empty(); ++i) {
      const TestSuite::Entry& entry =
          suite.entries()[order[i * (order.size() - 1) / std::max<std::size_t>(count - 1, 1)]];
      suite.remembered({"rejects", output, entry.digest}, [&]() -> std::optional<std::string> {
        TestData data = suite.tests().load(*entry.test, stop);
        // The checker judges only what is printed.
        TestRules rules = entry.test->rules();
        if (!std::exchange(rules.written, {}).empty())
          data.answer = Blob::of(ProgramOutput::of(data.answer.text()).printed);
        data.rules = &rules;
        if (!problem.is_interactive() && trim(data.answer.read(0, 100)).empty() && output.empty())
          return "";
        try {
          const Blob given = Blob::of(output);
          const CheckerResult ruling = problem.is_interactive()
                                           ? output_judge.replay(data, given, stop)
                                           : output_judge.check(data, given, stop);
          const bool earns = rules.award == Award::share && ruling.points > 0;
          if (!earns && (ruling.rejection || ruling.next_input || ruling.points == 0)) return "";
          faults[kind] = tr("{}: it accepts {}", entry.test->name, name);
        } catch (const JudgeError& error) {
          faults[kind] = tr("{}: given {}, {}", entry.test->name, name, error.message());
        }
        return std::nullopt;
      });
    }
  });
  const Message what = problem.is_interactive() ? tr("the interactor") : tr("the checker");
  return check_from("checker", faults, tr("{} rejects empty and garbage output", what),
                    tr("{} must reject empty and garbage output", what));
}

}  // namespace grader
