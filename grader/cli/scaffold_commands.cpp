#include "cli/installation.hpp"
#include "cli/invocation.hpp"

namespace grader {
namespace {

struct InitFlags {
  std::string folder;

  void declare(Parser& parser) {
    parser.option("DIR", "", folder, tr("Its folder"));
    parser.require("DIR", [this] { return !folder.empty(); });
  }
};

ExitStatus run_init(const InitFlags& flags, const Invocation& invocation) {
  invocation.report(init_set(flags.folder, bundled_set_path() / "templates",
                             invocation.encodings().for_set(std::nullopt)));
  return ExitStatus::done;
}

struct NewFlags {
  std::string id;
  std::string kind = "standard";

  void declare(Parser& parser) {
    parser.option("ID", "", id, tr("Its id, such as two-sum"));
    parser.choice("--kind",
                  {"standard", "function", "checker", "interactive", "points", "provided", "make",
                   "files", "pytest", "junit", "catch2", "googletest", "student-tests"},
                  kind, tr("Which example to start from"));
    parser.require("ID [--kind KIND]", [this] { return !id.empty(); });
  }
};

ExitStatus run_new(const NewFlags& flags, const Invocation& invocation) {
  const std::optional<fs::path> set = invocation.catalog().own_set();
  if (!set) {
    throw InputError(
        tr("this folder is in no problem set; make one with `grader init DIR`, or pass --set"));
  }
  invocation.report(new_problem(*set, flags.id, flags.kind, bundled_set_path() / "templates"));
  return ExitStatus::done;
}

}  // namespace

Command init_command() {
  return {"init", tr("Start a problem set"), run_init};
}

Command new_command() {
  return {"new", tr("Add a problem to the set"), run_new};
}

}  // namespace grader
