#include "authoring/test_export.hpp"
#include "cli/commands.hpp"

namespace grader {

ExitStatus generate_command(const Invocation& invocation) {
  const Options& options = invocation.options;
  const auto [problem, set, config] = invocation.open_named();
  Engine engine(invocation, config, {problem.folder});
  const StatusLine status;
  const Work work = invocation.work(status, problem.id);
  work.progress(tr("making the tests", "테스트를 만드는 중"));
  const Written written =
      write_tests(problem, engine.workshop, options.folder, options.force, work);
  status.show("");
  invocation.report(written);
  return ExitStatus::done;
}

}  // namespace grader
