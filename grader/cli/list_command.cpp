#include "cli/invocation.hpp"
#include "problems/formats/site.hpp"

namespace grader {
namespace {

struct ListFlags {
  Strings words;

  void declare(Parser& parser) {
    parser.list("WORD", "", words,
                tr("Only problems with all these in an id, a title or an alias"));
  }
};

bool has_words(const Problem& problem, const Strings& words) {
  const std::string names = lower_case(
      join({problem.id, problem.title.en, problem.title.ko, join(problem.aliases, "\n")}, "\n"));
  return std::ranges::all_of(words, [&](const std::string& word) {
    return contains(names, lower_case(is_link(word) ? alias_of_link(word) : word));
  });
}

ExitStatus run_list(const ListFlags& flags, const Invocation& invocation) {
  std::vector<Message> faults;
  std::map<std::optional<fs::path>, Config> configs;
  std::vector<ProblemView> views;
  std::vector<ListedProblem> listing = invocation.catalog().listing(faults);
  views.reserve(listing.size());
  for (auto& [found, tests] : listing) {
    if (!has_words(found.problem, flags.words)) continue;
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
  if (views.empty()) invocation.log.warn(tr("no problem matches '{}'", join(flags.words, " ")));
  for (const Message& fault : faults) invocation.log.warn(fault);
  return faults.empty() ? ExitStatus::done : ExitStatus::bad_input;
}

}  // namespace

Command list_command() {
  return {"list", tr("List or search the problems"), run_list};
}

}  // namespace grader
