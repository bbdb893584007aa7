#include "judging/judge/prepare.hpp"

#include <set>

#include "judging/judge/schedule.hpp"

namespace grader {
namespace {

class Builds {
 public:
  Builds(TestSet& set, std::stop_token stop) : set_(set), stop_(std::move(stop)) {}

  void add(const Tool& tool) {
    if (!seen_.insert(tool.source).second) return;
    add_planned([&]() -> const Recipe& { return set_.tools().recipe(tool, std::nullopt, stop_); });
  }

  void add_reference() {
    if (set_.problem().reference)
      add_planned([&]() -> const Recipe& { return set_.reference(stop_); });
  }

  void run(int jobs, const std::function<bool(const std::stop_token&)>& first) {
    run_in_order(1 + due_.size(), jobs, stop_, [&](std::size_t i, const std::stop_token& stop) {
      if (i == 0) return first(stop);
      try {
        set_.tools().program(*due_[i - 1], stop);
      } catch (const Error& error) {
        set_.workshop().log().trace(error.what());
      }
      return true;
    });
  }

 private:
  void add_planned(const std::function<const Recipe&()>& plan) {
    try {
      const Recipe& recipe = plan();
      if (!set_.tools().is_built(recipe, stop_)) due_.push_back(&recipe);
    } catch (const Error& error) {
      set_.workshop().log().trace(error.what());
    }
  }

  TestSet& set_;
  std::stop_token stop_;
  std::set<fs::path> seen_;
  std::vector<const Recipe*> due_;
};

}  // namespace

void prepare_for_tests(TestSet& set, const std::vector<const Test*>& tests, int jobs,
                       const std::function<bool(const std::stop_token&)>& first,
                       const std::stop_token& stop) {
  const Problem& problem = set.problem();
  Builds builds(set, stop);
  if (problem.is_interactive()) builds.add(problem.interactor().tool);
  if (problem.checker) builds.add(problem.checker->tool);
  bool has_all_answers = true;
  for (const Test* test : tests) {
    if (set.is_loaded(*test)) continue;  // it needs no makers, which the cache may have dropped
    if (const auto* generated = std::get_if<GeneratedInput>(&test->input))
      builds.add(generated->generator);
    has_all_answers = has_all_answers && test->answer.has_value();
  }
  if (!has_all_answers && !problem.is_interactive()) builds.add_reference();
  builds.run(jobs, first);
}

void prepare_for_search(TestSet& set, int jobs, const std::stop_token& stop) {
  const Problem& problem = set.problem();
  Builds builds(set, stop);
  for (const Validator& validator : problem.validators) builds.add(validator.tool);
  for (const GeneratedInput& command : problem.generators) builds.add(command.generator);
  for (const Test& test : problem.tests) {
    const auto* command = std::get_if<GeneratedInput>(&test.input);
    if (command != nullptr && command->is_seeded()) builds.add(command->generator);
  }
  builds.add_reference();
  builds.run(jobs, [](const std::stop_token& /*stop*/) { return true; });
}

}  // namespace grader
