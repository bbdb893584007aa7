#include "authoring/test_export.hpp"
#include "cli/invocation.hpp"

namespace grader {
namespace {

struct GenerateFlags {
  std::string problem;
  std::string out;
  bool force = false;

  void declare(Parser& parser) {
    declare_problem(parser, problem);
    parser.option("--out", "DIR", out, tr("Where to write them"));
    parser.flag("--force", force, tr("Replace files that differ"));
    declare_jobs(parser);
    declare_sandbox(parser);
    parser.require("PROBLEM --out DIR", [this] { return !problem.empty() && !out.empty(); });
  }
};

ExitStatus run_generate(const GenerateFlags& flags, const Invocation& invocation) {
  const auto [problem, set, config] = invocation.open_named(flags.problem);
  JudgingContext context(invocation, config, {problem.folder});
  const StatusLine status;
  const Work work = invocation.work(status, problem.id);
  work.progress(tr("making the tests"));
  const Written written = write_tests(problem, context.workshop, flags.out, flags.force, work);
  status.show("");
  invocation.report(written);
  return ExitStatus::done;
}

}  // namespace

Command generate_command() {
  return {"generate", tr("Write a problem's tests out"), run_generate};
}

}  // namespace grader
