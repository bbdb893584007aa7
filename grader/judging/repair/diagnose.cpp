#include "judging/repair/diagnose.hpp"

#include "judging/explain/counterexample.hpp"
#include "judging/judge/leaks.hpp"
#include "judging/repair/confirm.hpp"
#include "judging/repair/needless_edits.hpp"
#include "judging/repair/patch.hpp"
#include "judging/repair/size_edits.hpp"
#include "judging/repair/summary.hpp"
#include "judging/repair/values.hpp"
#include "languages/family.hpp"

namespace grader {
namespace repair {
namespace {

constexpr std::size_t first_draws = 20;
constexpr std::size_t all_draws = 400;
constexpr std::size_t least_draws = 60;  // for a fix, however slow the reference is
constexpr int most_refusals = 4;

/// A quick language would fit several times as many into the budget, but those rarely find a fix.
constexpr std::chrono::duration<double> time_for_a_batch{1};

class Diagnoser {
 public:
  Diagnoser(const Subject& subject, const SyntaxTree& tree, InputRunner& runner,
            const Program& program, const Result& result, const DiagnoseOptions& options,
            const std::stop_token& stop)
      : subject_(subject),
        tree_(tree),
        variables_(tree),
        runner_(runner),
        recipe_(program.recipe),
        result_(result),
        options_(options),
        budget_(
            options.budget /
                (options.level == HintLevel::line && subject.language().compiles_quickly ? 2 : 1),
            &subject.tests().workshop().sandbox(), stop),
        examples_(runner, program, result, options.jobs, stop),
        suspects_(subject.file()) {}

  Diagnosis diagnose() {
    const Crash* crash =
        result_.explanation && result_.explanation->crash ? &*result_.explanation->crash : nullptr;
    if (crash != nullptr) suspects_.add_crash(*crash);
    options_.progress(seeks_fix() ? tr("searching for a fix") : tr("searching for the wrong line"));
    budget_.step(0.3, [&](const auto& stop) { examples_.draw(first_draws, stop); });
    budget_.needed_step(1, [&](const std::stop_token& stop) {
      if (seeks_fix()) subject_.tests().workshop().compiler().make_shortcut(recipe_, stop);
      probe_ = probe(subject_, tree_, variables_, examples_, runner_, stop);
      const int line = crash != nullptr ? crash->line : 0;
      is_traced() ? search(line, stop) : search_sizes(line, stop);
    });
    if (search_) suspects_.add_changes(search_->versions());
    if (!passing_.empty()) suspects_.add_passing(passing_, examples_.all().size());
    diagnosis_.suspects = suspects_.ranked();
    if (is_traced()) add_values();
    if (options_.level == HintLevel::fix && !diagnosis_.fix) diagnosis_.why_no_fix = why_no_fix();
    diagnosis_.time = budget_.spent();
    return diagnosis_;
  }

 private:
  bool seeks_fix() const { return options_.level == HintLevel::fix && examples_.has_fresh(); }
  bool is_traced() const { return !probe_.suspicion.empty(); }

  Message why_no_fix() const {
    if (!seeks_fix())
      return tr(
          "No fix was sought, because checking one needs a reference solution and a way to make "
          "new inputs.");
    if (budget_.complete()) return tr("No fix of up to three small edits was found.");
    return tr("No fix was found within {}. The setting `limits.hints` can allow more time.",
              to_string(budget_.total()));
  }

  void search(int crash_line, const std::stop_token& stop) {
    std::set<int> urgent{crash_line};
    for (const Observation& observation : probe_.observations) {
      const WrongOutput wrong = wrong_output(probe_, observation);
      if (wrong.is_text) urgent.insert(wrong.statement->line);
      suspects_.add_output(wrong);
    }
    suspects_.add_coverage(probe_);
    const auto take = [&](const Version& version, std::vector<const Example*> undecided) {
      undecided.push_back(version.examples.front());  // which the unchanged program fails
      return accept(
          version.edit_count > 1
              ? without_needless_edits(subject_, examples_, version.text, options_.jobs, stop)
              : version.text,
          undecided, stop);
    };
    const auto compile = [&](const Version& version, const std::stop_token& own) {
      if (!seeks_fix()) return;
      TestSet& tests = subject_.tests();
      tests.workshop().build(subject_.with_text(version.text), tests.problem().signature(), own);
    };
    const double batches =
        options_.budget / time_for_a_batch / (options_.level == HintLevel::fix ? 1 : 4);
    const auto effort = static_cast<std::size_t>(batches * double{Variants::capacity});
    search_.emplace(subject_, examples_, probe_, urgent, options_.jobs)
        .run(effort, {[&] { draw_more(stop); }, compile, take}, stop);
  }

  void search_sizes(int crash_line, const std::stop_token& stop) {
    if (!examples_.shown() || !subject_.language().is_typed) return;
    const auto take = [&](const std::string& text) {
      std::vector<const Example*> all;
      for (const Example& example : examples_.all()) all.push_back(&example);
      return accept(text, all, stop);
    };
    try_larger_sizes(subject_, tree_, variables_, *examples_.shown(), crash_line, options_.jobs,
                     take, stop);
  }

  void add_values() {
    const Observation& first = probe_.observations.front();
    if (examples_.starts_with_shown() && first.example == &examples_.all().front() &&
        !first.passes())
      diagnosis_.values = values_that_matter(probe_, tree_, variables_, diagnosis_.suspects,
                                             wrong_output(probe_, first));
  }

  void draw_more(const std::stop_token& stop) {
    examples_.draw(least_draws, stop);
    if (!seeks_fix()) return;
    budget_.step(std::min(1.0, budget_.share_spent() + 0.15),
                 [&](const auto& own) { examples_.draw(all_draws, own); });
  }

  /// For a source that passes the examples. Returns whether the search is over.
  bool accept(const std::string& text, const std::vector<const Example*>& to_check,
              const std::stop_token& stop) {
    if (passing_.empty()) passing_ = text;
    if (!seeks_fix()) return true;
    const std::optional<int> unseen =
        Confirmer(subject_, examples_, budget_, options_.jobs).confirm(text, to_check, stop);
    const auto fresh = std::ranges::count(examples_.all(), true, &Example::is_fresh);
    if (!unseen || fresh + *unseen == 0) return ++refusals_ == most_refusals;
    passing_ = text;
    Fix& fix = diagnosis_.fix.emplace(fix_for(subject_.file(), text));
    fix.summary = summary_of(fix.edits, variables_, syntax_of(*recipe_.language));
    fix.tests = static_cast<int>(subject_.tests().problem().tests.size());
    fix.inputs = static_cast<int>(fresh) + *unseen;
    return true;
  }

  const Subject& subject_;
  const SyntaxTree& tree_;
  Variables variables_;
  InputRunner& runner_;
  const Recipe& recipe_;
  const Result& result_;
  const DiagnoseOptions& options_;
  Budget budget_;
  Examples examples_;
  Probe probe_;
  std::optional<FixSearch> search_;
  Suspects suspects_;
  std::string passing_;  ///< the fix, or else the first source that passed every example
  int refusals_ = 0;
  Diagnosis diagnosis_;
};

/// The problem with a description, if that is the only way to new inputs or to the failing test.
const Problem& with_fresh_inputs(DescribedProblem& described, const Result& result,
                                 const std::stop_token& stop) {
  const Problem& original = described.original();
  TestSet tests(original, described.workshop());
  const bool needs_description = (original.has_answers() && !FreshInputs(tests).exist()) ||
                                 result.failed_test >= original.tests.size();
  const Problem* found = needs_description ? described.find(stop) : nullptr;
  return found != nullptr ? *found : original;
}

}  // namespace
}  // namespace repair

bool may_diagnose(const Problem& problem, const Result& result) {
  const bool has_small_failure =
      result.counterexample() != nullptr || (result.failure && result.failure->input.complete);
  if (problem.is_interactive() || problem.framework() != nullptr || result.verdict == Verdict::je)
    return false;
  // The harness sees no leak, and the message names the line.
  if (result.failed_test && tells_of_leak(result.tests[*result.failed_test].message)) return false;
  return has_small_failure || (result.failed_test && !is_excess(result.verdict));
}

std::optional<Diagnosis> diagnose(DescribedProblem& problem, const Submission& submission,
                                  const Result& result, const DiagnoseOptions& options,
                                  const std::stop_token& stop) {
  using namespace repair;
  if (options.level == HintLevel::none || !may_diagnose(problem.original(), result))
    return std::nullopt;
  const auto unable = [&](const Message& why) {
    return limited_to(options.level, Diagnosis{{}, {}, {}, why});
  };
  const Family& family = family_of(*submission.language);
  if (family.repairing == nullptr)
    return unable(tr("Fixes are sought only in C, C++, Java, JavaScript and Python."));
  Workshop& workshop = problem.workshop();
  try {
    TestSet tests(with_fresh_inputs(problem, result, stop), workshop);
    const BuiltSubmission built =
        build_as_judged(tests.problem(), submission, result, workshop, stop);
    const std::optional<Subject> subject = Subject::of(tests, built.source, stop);
    if (!subject) return unable(tr("No fix is sought where the tests use files or arguments."));
    const auto tree = SyntaxTree::parse(subject->file().text, subject->language());
    if (!tree)
      return unable(
          tr("No fix is sought in a source of over 32 KiB, or one that cannot be parsed."));
    const bool is_inferred = problem.inferred() && &tests.problem() != &problem.original();
    InputRunner runner(tests, built.source, built.program, std::chrono::milliseconds(300),
                       {.is_inferred = is_inferred, .most_bytes = is_inferred ? 3000 : SIZE_MAX});
    return Diagnoser(*subject, *tree, runner, built.program, result, options, stop).diagnose();
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    workshop.log().trace(error.what());
    return std::nullopt;
  }
}

}  // namespace grader
