// The only use of CLI11.

#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "cli/installation.hpp"
#include "problem/problem.hpp"

namespace grader {
namespace {

/// Declares the options of one command.
class Declaration {
 public:
  Declaration(CLI::App& app, Locale locale) : app_(app), locale_(locale) {
    app_.allow_extras();
    app_.set_help_flag("-h,--help", tr("Show this help", "이 도움말을 보여 줍니다").in(locale_));
  }

  Declaration command(const char* name, const Message& help) const {
    return {*app_.add_subcommand(name, help.in(locale_))->fallthrough(false), locale_};
  }

  void flag(const char* name, bool& value, const Message& help) const {
    app_.add_flag(name, value, help.in(locale_));
  }

  void option(const char* name, const char* kind, std::string& value, const Message& help) const {
    CLI::Option* added = app_.add_option(name, value, help.in(locale_))->type_name(kind);
    if (added->nonpositional()) added->take_last();
  }

  void list(const char* name, const char* kind, Strings& values, const Message& help) const {
    CLI::Option* added = app_.add_option(name, values, help.in(locale_))->type_name(kind);
    if (added->nonpositional()) added->allow_extra_args(false);
  }

 private:
  CLI::App& app_;
  Locale locale_;
};

void declare_common(const Declaration& command, Options& options) {
  command.option("--format", "text|json", options.format, tr("How to report", "보고 형식"));
  command.option("--locale", "en|ko", options.locale, tr("Language of messages", "메시지 언어"));
  command.option("--set", "DIR", options.set,
                 tr("Problem set to look in", "문제를 찾을 문제 모음"));
  command.option("--config", "FILE", options.config,
                 tr("Settings, in place of the user's own file", "사용자 설정 파일 대신 쓸 설정"));
  command.flag("-v,--verbose", options.verbose, tr("Log each step", "진행 과정을 기록합니다"));
}

void declare_sandbox(const Declaration& command, Options& options) {
  command.option("--sandbox", "auto|namespaces|landlock|uid|none", options.sandbox,
                 tr("How programs are confined; none protects nothing",
                    "격리 방식. none은 아무것도 보호하지 않습니다"));
  command.option("--cgroups", "auto|off", options.cgroups,
                 tr("Whether to use cgroups where the machine offers them",
                    "cgroup을 쓸 수 있을 때 쓸지 여부"));
}

void declare_running(const Declaration& command, Options& options) {
  command.list("FILE", "", options.files,
               tr("Source files, or their folder", "소스 파일 또는 그 폴더"));
  command.option("-l,--language", "ID", options.language,
                 tr("Such as cpp17 or pypy; by default the extension decides",
                    "cpp17, pypy 등. 지정하지 않으면 확장자로 정합니다"));
  command.option("--time-limit", "TIME", options.time_limit,
                 tr("Such as 2s, before the language's allowance",
                    "2s 등. 언어별 추가 시간은 따로 더해집니다"));
  command.option("--memory-limit", "SIZE", options.memory_limit,
                 tr("Such as 256MiB, likewise", "256MiB 등"));
  command.flag("--strict", options.strict,
               tr("Refuse what most judges refuse, such as a Java package",
                  "Java의 package처럼 대부분의 채점기가 거부하는 것을 거부합니다"));
  declare_sandbox(command, options);
  declare_common(command, options);
}

void declare_problem(const Declaration& command, Options& options) {
  command.option("PROBLEM", "", options.problem,
                 tr("An id, an alias such as 2178, or a folder", "ID, 2178 같은 별칭, 또는 폴더"));
}

void declare_jobs(const Declaration& command, Options& options) {
  command.option(
      "-j,--jobs", "N", options.jobs,
      tr("How many at once; by default one per core", "동시에 실행할 수. 기본은 코어 수"));
}

void declare_authoring(const Declaration& grader, Options& options) {
  const Declaration init =
      grader.command("init", tr("Start a problem set", "문제 모음을 만듭니다"));
  init.option("DIR", "", options.folder, tr("Its folder", "만들 폴더"));

  const Declaration add =
      grader.command("new", tr("Add a problem to the set", "문제 모음에 문제를 추가합니다"));
  add.option("ID", "", options.problem, tr("Its id, such as two-sum", "two-sum 같은 ID"));
  add.option("--kind", "standard|function|checker|interactive", options.kind,
             tr("Which example to start from", "어떤 예시에서 시작할지"));

  const Declaration generate =
      grader.command("generate", tr("Write a problem's tests out", "테스트를 파일로 씁니다"));
  declare_problem(generate, options);
  generate.option("--out", "DIR", options.folder, tr("Where to write them", "쓸 폴더"));
  generate.flag("--force", options.force,
                tr("Replace files that differ", "내용이 다른 파일을 덮어씁니다"));

  const Declaration validate = grader.command(
      "validate",
      tr("Check inputs against a problem's rules", "입력이 문제의 조건에 맞는지 확인합니다"));
  declare_problem(validate, options);
  validate.list("FILE", "", options.files,
                tr("Inputs; by default standard input", "입력 파일. 기본은 표준 입력"));

  const Declaration verify = grader.command(
      "verify",
      tr("Check problems, their tests and their solutions", "문제와 테스트, 풀이를 검증합니다"));
  verify.list("PROBLEM", "", options.problems,
              tr("By default all of the set's", "기본은 문제 모음 전체"));

  const Declaration strengthen = grader.command(
      "strengthen",
      tr("Find mistakes that a problem's tests miss", "테스트가 놓치는 실수를 찾습니다"));
  declare_problem(strengthen, options);
  strengthen.flag("--write", options.write,
                  tr("Add the inputs that it finds to tests/", "찾은 입력을 tests/에 추가합니다"));
  strengthen.option(
      "--time", "TIME", options.time,
      tr("How long to go on; by default up to 100s", "실행할 시간. 기본은 최대 100s"));

  for (const Declaration& command : {generate, verify, strengthen}) declare_jobs(command, options);
  for (const Declaration& command : {generate, validate, verify, strengthen})
    declare_sandbox(command, options);
  for (const Declaration& command : {init, add, generate, validate, verify, strengthen})
    declare_common(command, options);
}

void declare_judging(const Declaration& grader, Options& options) {
  const Declaration judge =
      grader.command("judge", tr("Judge a submission", "제출한 코드를 채점합니다"));
  const Declaration stress = grader.command(
      "stress",
      tr("Search for an input on which a program fails", "프로그램이 틀리는 입력을 찾습니다"));
  for (const Declaration& command : {judge, stress}) declare_problem(command, options);
  judge.flag("--samples", options.samples, tr("Only the samples", "예제만 채점합니다"));
  judge.option("--input", "FILE", options.input,
               tr("Only this input of your own", "직접 만든 이 입력만 채점합니다"));
  judge.flag("--all", options.all, tr("Go on after the first failure", "틀려도 끝까지 채점합니다"));
  judge.flag("--watch", options.watch,
             tr("Judge again on every save", "저장할 때마다 다시 채점합니다"));
  judge.flag("--no-explain", options.no_explain,
             tr("Do not explain a rejection", "틀린 이유를 설명하지 않습니다"));
  judge.option("--explain-time", "TIME", options.time,
               tr("The most to spend on that; by default 10s", "설명에 쓸 최대 시간. 기본은 10s"));
  stress.option("--time", "TIME", options.time,
                tr("How long to search; by default 30s", "찾을 시간. 기본은 30s"));
  for (const Declaration& command : {judge, stress}) {
    command.option("--reveal", "verdict|samples|counterexample|everything", options.reveal,
                   tr("How much a report may tell", "보고서에 공개할 범위"));
    declare_jobs(command, options);
    command.option("--compare", "tokens|lines|exact|float", options.compare,
                   tr("How outputs are compared", "출력을 비교하는 방식"));
    command.option("--tolerance", "ERROR", options.tolerance,
                   tr("For numbers, such as 1e-6", "수의 허용 오차. 1e-6 등"));
    command.list("--report", "FORMAT=FILE", options.reports,
                 tr("Also write a report to a file", "보고서를 파일에도 씁니다"));
    declare_running(command, options);
  }
}

void declare_commands(const Declaration& grader, Options& options) {
  declare_judging(grader, options);

  const Declaration run = grader.command(
      "run", tr("Run a program on standard input", "표준 입력으로 프로그램을 실행합니다"));
  run.option("--problem", "PROBLEM", options.problem,
             tr("Use this problem's limits and function", "이 문제의 제한과 함수를 씁니다"));
  declare_running(run, options);

  declare_common(grader.command("list", tr("List the problems", "문제 목록을 보여 줍니다")),
                 options);

  const Declaration show = grader.command("show", tr("Show a problem", "문제를 보여 줍니다"));
  declare_problem(show, options);
  show.option("--starter", "LANGUAGE", options.starter,
              tr("Print a function's starter code", "함수의 시작 코드를 출력합니다"));
  show.flag("--editorial", options.editorial, tr("Print the editorial", "해설을 출력합니다"));
  declare_common(show, options);

  const Declaration doctor = grader.command(
      "doctor", tr("Try every protection and language", "모든 보호 기능과 언어를 점검합니다"));
  declare_sandbox(doctor, options);
  declare_common(doctor, options);

  declare_authoring(grader, options);

  const Declaration cache = grader.command(
      "cache", tr("Inspect, fill or empty the cache", "캐시를 보거나 채우거나 비웁니다"));
  cache.option("ACTION", "", options.cache_action,
               tr("info, warm or clear", "info, warm, clear 중 하나"));
  cache.list("PROBLEM", "", options.problems,
             tr("What to warm; by default all", "미리 만들 문제. 기본은 전부"));
  cache.option("-l,--language", "ID", options.language,
               tr("Warm this compiler, and only the problems named",
                  "이 언어의 컴파일러와, 지정한 문제만 준비합니다"));
  cache.option("--headers", "LIST", options.headers,
               tr("Precompile these C++ headers, such as iostream,map",
                  "미리 컴파일할 C++ 헤더. iostream,map 등"));
  declare_jobs(cache, options);
  declare_sandbox(cache, options);
  declare_common(cache, options);

  const Declaration completion = grader.command(
      "completion", tr("Print bash's completion script", "bash 자동 완성 스크립트를 출력합니다"));
  completion.option("WHAT", "", options.completion_topic,
                    tr("bash, or the problems or languages that it offers",
                       "bash, 또는 자동 완성에 쓰이는 problems나 languages"));
  declare_common(completion, options);
}

void refuse_extras(const CLI::App& app) {
  Strings known;
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    if (extra.starts_with('-')) {
      for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
      }
      const std::string name = extra.substr(0, extra.find('='));
      throw InputError(
          tr("unknown option '{}'{}", "알 수 없는 옵션 '{}'{}", name, suggestion(name, known)));
    }
    if (app.get_parent() != nullptr) {
      throw InputError(tr("unexpected argument '{}'", "불필요한 인자 '{}'", extra));
    }
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    throw InputError(
        tr("unknown command '{}'{}", "알 수 없는 명령 '{}'{}", extra, suggestion(extra, known)));
  }
}

void check_choice(const char* name, const std::string& value, const Strings& choices) {
  if (value.empty() || is_one_of(value, choices)) return;
  throw InputError(tr("{} cannot be '{}'{}", "{}에 '{}'은(는) 쓸 수 없습니다{}", name, value,
                      suggestion(value, choices)));
}

void check(const Options& options) {
  check_choice("--format", options.format, {"text", "json"});
  check_choice("--locale", options.locale, {"en", "ko"});
  check_choice("--sandbox", options.sandbox, {"auto", "namespaces", "landlock", "uid", "none"});
  check_choice("--cgroups", options.cgroups, {"auto", "off"});
  check_choice("WHAT", options.completion_topic, {"bash", "problems", "languages"});
  check_choice("--compare", options.compare, comparison_names());
  check_choice("--reveal", options.reveal, reveal_names());
  check_choice("--kind", options.kind, {"standard", "function", "checker", "interactive"});
  check_choice("ACTION", options.cache_action, {"info", "warm", "clear"});
  for (const std::string& report : options.reports) {
    const std::size_t equals = report.find('=');
    if (equals == 0 || equals >= report.size() - 1) {
      throw InputError(tr("--report takes FORMAT=FILE, such as json=result.json",
                          "--report는 json=result.json처럼 형식=파일로 적습니다"));
    }
    check_choice("--report", report.substr(0, equals), {"text", "json"});
  }
  const auto require = [&](const char* command, bool given, const char* usage) {
    if (options.command != command || given) return;
    throw InputError(tr("usage: grader {} {}", "사용법: grader {} {}", command, usage));
  };
  require("judge", !options.files.empty(), "PROBLEM FILE…");
  require("stress", !options.files.empty(), "PROBLEM FILE… [--time TIME]");
  require("run", !options.files.empty(), "FILE… [--problem PROBLEM] < input");
  require("show", !options.problem.empty(), "PROBLEM");
  require("init", !options.folder.empty(), "DIR");
  require("new", !options.problem.empty(), "ID [--kind standard|function|checker|interactive]");
  require("generate", !options.problem.empty() && !options.folder.empty(), "PROBLEM --out DIR");
  require("validate", !options.problem.empty(), "PROBLEM [FILE…]");
  require("strengthen", !options.problem.empty(), "PROBLEM [--write] [--time TIME]");
  require("cache",
          options.cache_action == "warm" ||
              (options.problems.empty() && options.language.empty() && options.headers.empty()),
          "info | clear | warm [PROBLEM…] [--language ID] [--headers LIST]");
}

}  // namespace

std::string peek_option(const Strings& arguments, const std::string& name) {
  std::string value;
  for (std::size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    if (arguments[i] == name && i + 1 < arguments.size()) value = arguments[i + 1];
    if (arguments[i].starts_with(name + "=")) value = arguments[i].substr(name.size() + 1);
  }
  return value;
}

Options parse_options(const Strings& arguments, Locale locale) {
  Options options;
  CLI::App app(tr("Judges programming exercises in a sandbox.",
                  "프로그래밍 문제의 풀이를 샌드박스에서 채점합니다.")
                   .in(locale),
               "grader");
  const Declaration grader(app, locale);
  app.require_subcommand(0, 1);
  bool version = false;
  grader.flag("--version", version, tr("Show the version", "버전을 보여 줍니다"));
  declare_commands(grader, options);
  declare_common(grader, options);
  try {
    app.parse(Strings(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success&) {
    options.help = app.help();
    return options;
  } catch (const CLI::ParseError& error) {
    throw InputError(tr("{}; see grader --help", "잘못된 명령줄입니다 ({}). grader --help를 보세요",
                        error.what()));
  }
  refuse_extras(app);
  if (version) {
    options.help = "grader " + grader_version() + "\n";
    return options;
  }
  if (app.get_subcommands().empty()) {
    throw InputError(tr("name a command, as in: grader judge 2178 main.cpp\n\n{}",
                        "명령을 적으세요. 예: grader judge 2178 main.cpp\n\n{}", trim(app.help())));
  }
  refuse_extras(*app.get_subcommands().front());
  options.command = app.get_subcommands().front()->get_name();
  check(options);
  return options;
}

}  // namespace grader
