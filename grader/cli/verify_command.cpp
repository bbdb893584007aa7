#include "authoring/verify.hpp"
#include "cli/invocation.hpp"
#include "problems/formats/reader.hpp"

namespace grader {
namespace {

struct VerifyFlags {
  Strings problems;

  void declare(Parser& parser) {
    parser.list("PROBLEM", "", problems, tr("By default all of the set's"));
    declare_jobs(parser);
    declare_sandbox(parser);
  }
};

std::vector<FoundProblem> problems_to_verify(const VerifyFlags& flags, const Invocation& invocation,
                                             std::vector<Message>& unreadable) {
  const Catalog catalog = invocation.catalog();
  std::vector<FoundProblem> problems;
  for (const std::string& name : flags.problems) problems.push_back(catalog.find(name));
  if (!problems.empty()) return problems;
  if (invocation.shared.settings.set.empty() && is_package(".")) return {catalog.find(".")};
  problems = catalog.own(unreadable);
  if (!problems.empty() || !unreadable.empty()) return problems;
  throw InputError(catalog.own_set()
                       ? tr("the set has no problems yet; add one with `grader new ID`")
                       : tr("this folder is in no problem set; name a problem, or pass --set"));
}

Verification verify_one(const Invocation& invocation, OpenProblem found) {
  JudgingContext context(invocation, found.config, {found.problem.folder});
  try {
    invocation.settle(found.problem, context.workshop);
  } catch (const JudgeError&) {
    found.problem.time_rule.reset();  // the checks will meet the same fault, and say more of it
  }
  const StatusLine status;
  return verify(found.problem, context.workshop, invocation.work(status, found.problem.id));
}

ExitStatus run_verify(const VerifyFlags& flags, const Invocation& invocation) {
  VerifyView view;
  for (const FoundProblem& found : problems_to_verify(flags, invocation, view.unreadable)) {
    try {
      // The report itself has the parts that are skipped.
      view.problems.push_back(verify_one(invocation, invocation.open_quietly(found)));
    } catch (const InputError& error) {
      view.unreadable.push_back(error.message());
      continue;
    }
    if (!invocation.wants_json())
      print(to_text(view.problems.back(), style_for(STDOUT_FILENO, invocation.locale)));
  }
  invocation.report(view);
  if (!view.unreadable.empty()) return ExitStatus::bad_input;
  return view.passed() ? ExitStatus::done : ExitStatus::rejected;
}

}  // namespace

Command verify_command() {
  return {"verify", tr("Check problems, their tests and their solutions"), run_verify};
}

}  // namespace grader
