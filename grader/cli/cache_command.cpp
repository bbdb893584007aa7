#include "cli/commands.hpp"
#include "cli/installation.hpp"
#include "judge/schedule.hpp"
#include "testset/test_set.hpp"

namespace grader {
namespace {

std::vector<FoundProblem> problems_to_warm(const Invocation& invocation) {
  const Catalog catalog = invocation.catalog();
  std::vector<FoundProblem> problems;
  std::vector<Message> faults;
  if (invocation.options.problems.empty()) problems = catalog.all(faults);
  if (!faults.empty()) throw InputError(faults.front());
  for (const std::string& name : invocation.options.problems)
    problems.push_back(catalog.find(name));
  return problems;
}

void warm(const Invocation& invocation) {
  const StatusLine status;
  for (const FoundProblem& found : problems_to_warm(invocation)) {
    const Problem& problem = found.problem;
    status.show(Page({invocation.locale})
                    .add(tr("  Making the tests of {}…", "  {}의 테스트를 만드는 중…", problem.id))
                    .text());
    Engine engine(invocation, invocation.config(found.set), {problem.folder});
    TestSet tests(problem, engine.workshop);
    run_in_order(problem.tests.size(), invocation.jobs(), invocation.stop,
                 [&](std::size_t i, const std::stop_token& stop) {
                   tests.load(problem.tests[i], stop);
                   return true;
                 });
  }
}

}  // namespace

CacheView inspect_cache(const Cache& cache, bool probe) {
  const Message problem =
      probe ? cache.store("probe", Blob::of("")).value_or(Message{}) : Message{};
  return {cache.folder(), cache.contents(), cache.capacity(), problem};
}

ExitStatus cache_command(const Invocation& invocation) {
  const std::string& action = invocation.options.cache_action;
  const Cache cache(cache_path(), invocation.config(std::nullopt).cache_size, invocation.log);
  if (action == "clear") cache.clear();
  if (action == "warm" && inspect_cache(cache, true).problem.empty()) warm(invocation);
  const CacheView view = inspect_cache(cache, action == "warm");
  invocation.report(view);
  return view.problem.empty() ? ExitStatus::done : ExitStatus::rejected;
}

}  // namespace grader
