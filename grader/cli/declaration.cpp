#include "cli/declaration.hpp"

namespace grader {
namespace {

constexpr const char* every_format = "text|json|junit|github|gradescope|classroom50";

void declare_common(const Declaration& command, Options& options,
                    const char* formats = "text|json") {
  command.option("--format", formats, options.format, tr("How to report", "보고 형식"));
  command.option("--locale", "en|ko", options.locale, tr("Language of messages", "메시지 언어"));
  command.option("--set", "DIR", options.set,
                 tr("Problem set to look in", "문제를 찾을 문제 모음"));
  command.option("--config", "FILE", options.config,
                 tr("Settings, in place of the user's own file", "사용자 설정 파일 대신 쓸 설정"));
  command.option("--encoding", "NAME", options.encoding,
                 tr("For text that is not UTF-8, such as windows-1252 or cp949",
                    "UTF-8이 아닌 텍스트의 인코딩. cp949, windows-1252 등"));
  command.flag("-v,--verbose", options.verbose, tr("Log each step", "진행 과정을 기록합니다"));
}

void declare_sandbox(const Declaration& command, Options& options, bool may_be_none = true) {
  command.option(
      "--sandbox",
      may_be_none ? "auto|namespaces|landlock|uid|none" : "auto|namespaces|landlock|uid",
      options.sandbox,
      tr("How programs are confined", "격리 방식") +
          (may_be_none ? tr("; none protects nothing", ". none은 아무것도 보호하지 않습니다")
                       : Message{}));
  command.option("--cgroups", "auto|off", options.cgroups,
                 tr("Whether to use cgroups where the machine offers them",
                    "cgroup을 쓸 수 있을 때 쓸지 여부"));
}

void declare_limits(const Declaration& command, Options& options) {
  command.option("--time-limit", "TIME", options.time_limit,
                 tr("Such as 2s, before the language's allowance",
                    "2s 등. 언어별 추가 시간은 따로 더해집니다"));
  command.option("--memory-limit", "SIZE", options.memory_limit,
                 tr("Such as 256MiB, likewise", "256MiB 등"));
  command.flag("--strict", options.strict,
               tr("Refuse what most judges refuse, such as a Java package",
                  "Java의 package처럼 대부분의 채점기가 거부하는 것을 거부합니다"));
}

void declare_sources(const Declaration& command, Options& options) {
  command.list("FILE", "", options.files,
               tr("Source files, or their folder", "소스 파일 또는 그 폴더"));
  command.option("-l,--language", "ID", options.language,
                 tr("Such as cpp17 or pypy; by default the extension decides",
                    "cpp17, pypy 등. 지정하지 않으면 확장자로 정합니다"));
}

void declare_running(const Declaration& command, Options& options) {
  declare_sources(command, options);
  declare_limits(command, options);
  declare_sandbox(command, options);
}

void declare_problem(const Declaration& command, Options& options) {
  command.option(
      "PROBLEM", "", options.problem,
      tr("An id, an alias such as 2178, a folder or a zip", "ID, 2178 같은 별칭, 폴더 또는 zip"));
}

void declare_jobs(const Declaration& command, Options& options) {
  command.option(
      "-j,--jobs", "N", options.jobs,
      tr("How many at once; by default one per core", "동시에 실행할 수. 기본은 코어 수"));
}

void declare_reporting(const Declaration& command, Options& options) {
  command.option("--reveal", "verdict|samples|counterexample|everything", options.reveal,
                 tr("How much a report may tell", "보고서에 공개할 범위"));
  declare_jobs(command, options);
  command.option("--compare", "spacing|tokens|lines|exact|float|testcase.ac", options.compare,
                 tr("How outputs are compared", "출력을 비교하는 방식"));
  command.option("--tolerance", "ERROR", options.tolerance,
                 tr("For numbers, such as 1e-6", "수의 허용 오차. 1e-6 등"));
  command.option("--file-io", "NAME", options.file_io,
                 tr("Programs read NAME.in and write NAME.out",
                    "프로그램이 NAME.in을 읽고 NAME.out에 씁니다"));
  command.list("--report", "FORMAT=FILE", options.reports,
               tr("Also write a report to a file", "보고서를 파일에도 씁니다"));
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
    declare_reporting(command, options);
    declare_running(command, options);
    declare_common(command, options, every_format);
  }
}

void declare_class(const Declaration& grader, Options& options) {
  const Declaration grade =
      grader.command("grade", tr("Grade a whole class", "학급 전체를 채점합니다"));
  const Declaration similar = grader.command("similar", tr("Rank a class's programs by shared code",
                                                           "코드가 많이 겹치는 풀이를 찾습니다"));
  const Declaration out =
      grader.command("export", tr("Write problems out for students, Gradescope or ICPC judges",
                                  "학생 배포용, Gradescope용, ICPC 패키지로 내보냅니다"));
  for (const Declaration& command : {grade, similar, out}) {
    command.option("ASSIGNMENT", "", options.problem,
                   tr("A problem, or an assignment file", "문제 또는 과제 파일"));
  }
  for (const Declaration& command : {grade, similar}) {
    command.option("SUBMISSIONS", "", options.submissions,
                   tr("A folder or an archive", "폴더 또는 압축 파일"));
    command.option("--out", "DIR", options.folder, tr("Where the reports go", "보고서를 쓸 폴더"));
    command.option("--roster", "FILE", options.roster,
                   tr("A list of the students, as CSV", "학생 명단 (CSV)"));
  }
  grade.option("--gradebook", "FILE", options.gradebook,
               tr("A learning system's export, to fill a copy of", "점수를 채워 넣을 LMS 성적부"));
  grade.option("--column", "HEADING", options.column,
               tr("The column to fill in it", "그 성적부에서 채울 열"));
  grade.option("--overrides", "FILE", options.overrides,
               tr("Scores and comments by hand; by default DIR/overrides.csv",
                  "직접 입력한 점수와 의견. 기본은 DIR/overrides.csv"));
  grade.flag("--explain", options.explain, tr("Explain each rejection", "틀린 이유를 설명합니다"));
  grade.option(
      "--explain-time", "TIME", options.time,
      tr("The most to spend on each; by default 10s", "설명 하나에 쓸 최대 시간. 기본은 10s"));
  grade.flag("--all", options.all, tr("Go on after the first failure", "틀려도 끝까지 채점합니다"));
  grade.flag("--force", options.force,
             tr("Reuse no earlier result", "이전 결과를 재사용하지 않습니다"));
  grade.option("--student", "NAME", options.student,
               tr("All the files are this student's", "모든 파일을 이 학생의 것으로 봅니다"));
  grade.option("--submitted", "DATE", options.submitted,
               tr("When that student handed in", "그 학생이 제출한 시각"));
  declare_limits(grade, options);
  declare_reporting(grade, options);
  declare_sandbox(grade, options);

  similar.list("--starter", "FILE", options.starters,
               tr("Code that everyone was given", "모두에게 나누어 준 코드"));
  similar.option("--min", "SHARE", options.least,
                 tr("The least score to list; by default 50%", "보여 줄 최소 점수. 기본은 50%"));
  similar.option("--top", "N", options.top,
                 tr("The most pairs to list; by default 100", "보여 줄 최대 쌍 수. 기본은 100"));

  out.option("--to", "student|gradescope|icpc", options.target,
             tr("Whom it is for", "내보낼 대상"));
  out.option("--out", "FILE", options.folder,
             tr("A folder or a zip; by default handout, autograder.zip or ID.zip",
                "폴더 또는 zip. 기본은 handout, autograder.zip, ID.zip"));
  out.flag("--force", options.force,
           tr("Replace files that differ", "내용이 다른 파일을 덮어씁니다"));
  declare_sandbox(out, options);
  declare_common(grade, options, every_format);
  for (const Declaration& command : {similar, out}) declare_common(command, options);
}

void declare_server(const Declaration& grader, Options& options) {
  const Declaration submit =
      grader.command("submit", tr("Send a solution to a server, or show your standing there",
                                  "서버에 풀이를 제출하거나, 서버에서의 내 현황을 보여 줍니다"));
  submit.option("PROBLEM", "", options.problem,
                tr("Without it: deadlines, scores and history",
                   "생략하면 마감, 점수, 제출 기록을 보여 줍니다"));
  declare_sources(submit, options);
  submit.option("--server", "URL", options.server,
                tr("By default GRADER_SERVER. The token is in GRADER_TOKEN",
                   "기본은 GRADER_SERVER. 토큰은 GRADER_TOKEN에 넣습니다"));
  submit.option("--assignment", "NUMBER", options.assignment,
                tr("Where several have the problem", "문제가 여러 과제에 있을 때 낼 과제"));
  submit.option("--input", "FILE", options.input,
                tr("Only run it there, on this input", "제출하지 않고 이 입력으로 실행만 합니다"));
  submit.flag("--no-wait", options.no_wait, tr("End once it is stored", "접수되면 바로 끝냅니다"));
  submit.flag("--no-explain", options.no_explain,
              tr("Do not wait for an explanation", "틀린 이유의 설명을 기다리지 않습니다"));

  const Declaration serve =
      grader.command("serve", tr("Start an online judge", "온라인 저지를 시작합니다"));
  serve.option("--port", "N", options.port,
               tr("By default 8080; 0 takes a free one", "기본은 8080. 0이면 빈 포트를 씁니다"));
  serve.option("--listen", "ADDRESS", options.listen,
               tr("By default 127.0.0.1; 0.0.0.0 is every network",
                  "기본은 127.0.0.1. 0.0.0.0이면 모든 네트워크"));
  serve.option("--url", "URL", options.url,
               tr("What users type, behind a reverse proxy",
                  "리버스 프록시 뒤에 둘 때 사용자가 접속하는 주소"));
  serve.option("--workers", "N", options.workers,
               tr("Submissions judged at once; by default one per core, or 0 with --broker",
                  "동시에 채점할 제출 수. 기본은 코어 수이고, --broker가 있으면 0"));
  serve.flag("--open", options.opens,
             tr("Show the set's new problems to students, once verified",
                "문제 모음의 새 문제를 검증한 뒤 학생에게 공개합니다"));
  serve.flag("--routes", options.routes,
             tr("Only list the routes, and who may use each", "경로와 접근 권한만 보여 줍니다"));
  declare_sandbox(serve, options, false);

  const Declaration worker = grader.command("worker", tr("Judge for a server that has a broker",
                                                         "브로커를 쓰는 서버의 제출을 채점합니다"));
  worker.option(
      "--server", "URL", options.server,
      tr("One or more, with commas; by default GRADER_SERVER. The token is in GRADER_TOKEN",
         "여럿이면 쉼표로 나눕니다. 기본은 GRADER_SERVER. 토큰은 GRADER_TOKEN에 넣습니다"));
  worker.option("-j,--jobs,--workers", "N", options.jobs,
                tr("Submissions judged at once; by default one per core",
                   "동시에 채점할 제출 수. 기본은 코어 수"));
  worker.option("--data", "DIR", options.data,
                tr("For its copies of problems; by default ~/.cache/grader-worker",
                   "문제의 사본을 둘 폴더. 기본은 ~/.cache/grader-worker"));
  declare_sandbox(worker, options, false);
  for (const Declaration& command : {serve, worker}) {
    command.option("--broker", "URL", options.broker,
                   tr("nats://…, which hands jobs to workers; by default GRADER_BROKER",
                      "작업을 워커에 나눠 줄 nats://… 주소. 기본은 GRADER_BROKER"));
  }

  const Declaration user =
      grader.command("user", tr("Manage a server's accounts", "서버의 계정을 관리합니다"));
  user.option("ACTION", "", options.user_action,
              tr("add, reset or list", "add, reset, list 중 하나"));
  user.option("NAME", "", options.login, tr("To log in with", "로그인할 때 쓸 아이디"));
  user.option("--role", "student|instructor|worker", options.role,
              tr("Of a new account; by default student", "새 계정의 역할. 기본은 student"));
  user.option("--name", "TEXT", options.name, tr("Their full name", "실명"));

  const Declaration backup = grader.command("backup", tr("Copy a server's data, or restore a copy",
                                                         "서버의 데이터를 백업하거나 복원합니다"));
  backup.option("--out", "FILE", options.folder, tr("The copy to write", "만들 백업 파일"));
  backup.option("--restore", "FILE", options.restore,
                tr("The copy to fill a new data folder or database from",
                   "새 데이터 폴더나 데이터베이스에 복원할 백업 파일"));
  backup.flag("--force", options.force, tr("Replace an earlier copy", "이전 백업을 덮어씁니다"));

  const Declaration migrate =
      grader.command("migrate", tr("Move a server's data from SQLite into PostgreSQL",
                                   "서버의 데이터를 SQLite에서 PostgreSQL로 옮깁니다"));

  for (const Declaration& command : {serve, user, backup, migrate}) {
    command.option("--data", "DIR", options.data,
                   tr("The server's folder; by default grader-data",
                      "서버의 데이터 폴더. 기본은 grader-data"));
    command.option("--database", "URL", options.database,
                   tr("postgresql://…, in place of SQLite; by default GRADER_DATABASE",
                      "SQLite 대신 쓸 postgresql://… 주소. 기본은 GRADER_DATABASE"));
  }
  for (const Declaration& command : {submit, serve, worker, user, backup, migrate})
    declare_common(command, options);
}

}  // namespace

void declare_commands(const Declaration& grader, Options& options) {
  declare_judging(grader, options);

  const Declaration run = grader.command(
      "run", tr("Run a program on standard input", "표준 입력으로 프로그램을 실행합니다"));
  run.option("--problem", "PROBLEM", options.problem,
             tr("Use this problem's limits and function", "이 문제의 제한과 함수를 씁니다"));
  declare_running(run, options);
  declare_common(run, options);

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
  declare_class(grader, options);
  declare_server(grader, options);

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
  declare_common(grader, options);
}

}  // namespace grader
