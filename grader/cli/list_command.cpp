#include "cli/invocation.hpp"

namespace grader {
namespace {

struct ListFlags {
  void declare(Parser& /*parser*/) {}
};

ExitStatus run_list(const ListFlags& /*flags*/, const Invocation& invocation) {
  std::vector<Message> faults;
  std::map<std::optional<fs::path>, Config> configs;
  std::vector<ProblemView> views;
  std::vector<ListedProblem> listing = invocation.catalog().listing(faults);
  views.reserve(listing.size());
  for (auto& [found, tests] : listing) {
    if (!configs.contains(found.set)) configs.emplace(found.set, invocation.config(found.set));
    const Limits limits = found.problem.limits(configs.at(found.set));
    views.push_back({.problem = std::move(found.problem),
                     .limits = limits,
                     .tests = tests,
                     .statement = {},
                     .samples = {},
                     .declarations = {}});
  }
  invocation.report(views);
  for (const Message& fault : faults) invocation.log.warn(fault);
  return faults.empty() ? ExitStatus::done : ExitStatus::bad_input;
}

}  // namespace

Command list_command() {
  return {"list", tr("List the problems"), run_list};
}

}  // namespace grader
