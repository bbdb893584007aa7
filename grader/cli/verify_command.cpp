#include "authoring/verify.hpp"
#include "cli/invocation.hpp"
#include "formats/reader.hpp"

namespace grader {
namespace {

struct VerifyFlags {
  Strings problems;

  void declare(Parser& parser) {
    parser.list("PROBLEM", "", problems,
                tr("By default all of the set's", "기본은 문제 모음 전체"));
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
  throw InputError(
      catalog.own_set()
          ? tr("the set has no problems yet; add one with `grader new ID`",
               "문제 모음에 아직 문제가 없습니다. `grader new ID`로 추가하세요")
          : tr("this folder is in no problem set; name a problem, or pass --set",
               "이 폴더는 문제 모음 안에 있지 않습니다. 문제를 적거나 --set을 주세요"));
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
  return {"verify",
          tr("Check problems, their tests and their solutions", "문제와 테스트, 풀이를 검증합니다"),
          run_verify};
}

}  // namespace grader
