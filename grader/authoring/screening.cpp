#include "authoring/screening.hpp"

#include "judging/variants/instrumented.hpp"
#include "judging/variants/variants.hpp"

namespace grader {
namespace {

repair::Edit edit_for(const Mutation& mutation, const SyntaxTree& tree) {
  const SyntaxNode* scope = &tree.root();
  for (const SyntaxNode& node : tree.nodes()) {
    if (node.begin <= mutation.offset && mutation.offset + mutation.length <= node.end())
      scope = &node;
  }
  return {{{mutation.offset, mutation.offset + mutation.length, mutation.replacement}}, scope};
}

struct Batch {
  std::vector<repair::Edit> edits;
  std::vector<std::size_t> mutations;  ///< which each edit stands for
};

struct SmallTest {
  TestData data;
  std::string input;
  std::int64_t step_limit;
};

class Screen {
 public:
  Screen(TestSuite& suite, const repair::Subject& subject, const SyntaxTree& tree,
         const Program& original)
      : suite_(suite), subject_(subject), tree_(tree), original_(original) {}

  /// Takes the tests that the unchanged solution passes in the harness, in few steps.
  void choose_tests(const std::stop_token& stop) {
    constexpr std::size_t most_tests = 30;
    constexpr std::int64_t most_steps = 50'000;
    const auto program =
        repair::build_in_harness(subject_, repair::InstrumentedSource(tree_).text(),
                                 {tree_.source()}, stop)
            .program;
    for (const std::size_t test : suite_.smallest_first()) {
      if (!program || tests_.size() == most_tests) return;
      const TestData data = suite_.tests().load(*suite_.entries()[test].test, stop);
      if (std::max(data.input.size(), data.answer.size()) > std::int64_t{repair::largest_input / 4})
        continue;
      const std::string input = data.input.text();
      const repair::Job job{0, &input, most_steps};
      const repair::JobResult run =
          repair::run_jobs(suite_.tests(), *program, {&job, 1}, stop).front();
      if (passes(run, data, stop)) tests_.push_back({data, input, 50 * run.steps + most_steps});
    }
  }

  bool has_tests() const { return !tests_.empty(); }

  /// One that does not end within its steps may only be slow, so it is left to a real run.
  std::vector<std::size_t> killed_among(std::span<const repair::Edit> edits,
                                        const repair::Variables& variables,
                                        const std::stop_token& stop) const {
    const repair::Variants variants(subject_, tree_, variables, edits, stop);
    std::vector<std::size_t> killed;
    std::vector<repair::Job> jobs;
    for (std::size_t i = 0; i < edits.size(); ++i) {
      if (variants.has(i)) jobs.push_back({i});
    }
    for (const SmallTest& test : tests_) {
      for (repair::Job& job : jobs) job = {job.variant, &test.input, test.step_limit};
      const std::vector<repair::JobResult> runs = variants.run(jobs, stop);
      std::vector<repair::Job> left;
      for (std::size_t i = 0; i < jobs.size(); ++i) {
        if (runs[i].ending == repair::JobResult::Ending::unfinished) continue;
        passes(runs[i], test.data, stop) ? left.push_back(jobs[i])
                                         : killed.push_back(jobs[i].variant);
      }
      jobs = std::move(left);
    }
    return killed;
  }

 private:
  bool passes(const repair::JobResult& run, const TestData& data,
              const std::stop_token& stop) const {
    return run.has_finished() &&
           repair::is_accepted(suite_.tests(), original_.recipe, data, run.output, stop);
  }

  TestSuite& suite_;
  const repair::Subject& subject_;
  const SyntaxTree& tree_;
  const Program& original_;
  std::vector<SmallTest> tests_;
};

}  // namespace

void screen_mutants(TestSuite& suite, const Submission& solution,
                    const std::vector<Mutation>& mutations, const Work& work,
                    const std::function<void(std::size_t)>& killed) {
  const std::optional<repair::Subject> subject =
      repair::Subject::of(suite.tests(), solution, work.stop);
  const auto tree =
      subject && subject->file().name == solution.files[solution.first_own_file()].name
          ? SyntaxTree::parse(subject->file().text, subject->language())
          : nullptr;
  if (!tree) return;
  const repair::Variables variables(*tree);
  std::vector<Batch> batches;
  std::size_t load = repair::Variants::capacity;
  for (std::size_t i = 0; i < mutations.size(); ++i) {
    repair::Edit edit = edit_for(mutations[i], *tree);
    const std::size_t weight = repair::Variants::weight(*tree, variables, edit);
    if (weight >= repair::Variants::own_build) continue;
    if (load + weight > repair::Variants::capacity / 2) batches.emplace_back();
    load = (batches.back().edits.empty() ? 0 : load) + weight;
    batches.back().edits.push_back(std::move(edit));
    batches.back().mutations.push_back(i);
  }
  const Recipe recipe = suite.workshop().plan(solution, suite.problem().signature(), work.stop);
  Screen screen(suite, *subject, *tree, suite.tests().tools().program(recipe, work.stop));
  screen.choose_tests(work.stop);
  work.for_each(
      screen.has_tests() ? batches.size() : 0, [&](std::size_t i, const std::stop_token& stop) {
        for (const std::size_t edit : screen.killed_among(batches[i].edits, variables, stop))
          killed(batches[i].mutations[edit]);
      });
}

}  // namespace grader
