#include "cli/installation.hpp"
#include "cli/invocation.hpp"

namespace grader {
namespace {

struct InitFlags {
  std::string folder;

  void declare(Parser& parser) {
    parser.option("DIR", "", folder, tr("Its folder", "만들 폴더"));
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
    parser.option("ID", "", id, tr("Its id, such as two-sum", "two-sum 같은 ID"));
    parser.choice("--kind", {"standard", "function", "checker", "interactive"}, kind,
                  tr("Which example to start from", "어떤 예시에서 시작할지"));
    parser.require("ID [--kind standard|function|checker|interactive]",
                   [this] { return !id.empty(); });
  }
};

ExitStatus run_new(const NewFlags& flags, const Invocation& invocation) {
  const std::optional<fs::path> set = invocation.catalog().own_set();
  if (!set) {
    throw InputError(
        tr("this folder is in no problem set; make one with `grader init DIR`, or pass --set",
           "이 폴더는 문제 모음 안에 있지 않습니다. `grader init 폴더`로 만들거나 --set을 주세요"));
  }
  invocation.report(new_problem(*set, flags.id, flags.kind, bundled_set_path() / "templates"));
  return ExitStatus::done;
}

}  // namespace

Command init_command() {
  return {"init", tr("Start a problem set", "문제 모음을 만듭니다"), run_init};
}

Command new_command() {
  return {"new", tr("Add a problem to the set", "문제 모음에 문제를 추가합니다"), run_new};
}

}  // namespace grader
