// The only use of CLI11.

#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "cli/declaration.hpp"
#include "cli/installation.hpp"
#include "problem/problem.hpp"

namespace grader {
namespace {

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
    // A URL may hold a password.
    const std::size_t scheme = extra.find("://");
    const std::string shown =
        scheme == std::string::npos ? extra : extra.substr(0, scheme) + "://…";
    if (app.get_parent() != nullptr) {
      throw InputError(tr("unexpected argument '{}'", "불필요한 인자 '{}'", shown));
    }
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    throw InputError(
        tr("unknown command '{}'{}", "알 수 없는 명령 '{}'{}", shown, suggestion(extra, known)));
  }
}

void check_choice(const char* name, const std::string& value, const Strings& choices) {
  if (value.empty() || is_one_of(value, choices)) return;
  throw InputError(tr("{} cannot be '{}'{}", "{}에 '{}'은(는) 쓸 수 없습니다{}", name, value,
                      suggestion(value, choices)));
}

void check(const Options& options) {
  Strings formats{"text", "json"};
  if (is_one_of(options.command, {"judge", "stress", "grade"}))
    formats.insert(formats.end(), {"junit", "github", "gradescope", "classroom50"});
  check_choice("--format", options.format, formats);
  check_choice("--to", options.target, {"student", "gradescope", "icpc"});
  check_choice("--locale", options.locale, {"en", "ko"});
  check_choice("--sandbox", options.sandbox, {"auto", "namespaces", "landlock", "uid", "none"});
  check_choice("--cgroups", options.cgroups, {"auto", "off"});
  check_choice("WHAT", options.completion_topic, {"bash", "problems", "languages"});
  check_choice("--compare", options.compare, comparison_names());
  check_choice("--reveal", options.reveal, reveal_names());
  check_choice("--kind", options.kind, {"standard", "function", "checker", "interactive"});
  check_choice("ACTION", options.cache_action, {"info", "warm", "clear"});
  check_choice("ACTION", options.user_action, {"add", "reset", "list"});
  check_choice("--role", options.role, {"student", "instructor", "worker"});
  for (const std::string& report : options.reports) {
    const std::size_t equals = report.find('=');
    if (equals == 0 || equals >= report.size() - 1) {
      throw InputError(tr("--report takes FORMAT=FILE, such as json=result.json",
                          "--report는 json=result.json처럼 형식=파일로 적습니다"));
    }
    check_choice("--report", report.substr(0, equals), formats);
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
  require("grade", !options.submissions.empty() && !options.folder.empty(),
          "ASSIGNMENT SUBMISSIONS --out DIR");
  require("similar", !options.problem.empty(), "[ASSIGNMENT] SUBMISSIONS [--out DIR]");
  require("export", !options.problem.empty() && !options.target.empty(),
          "ASSIGNMENT --to student|gradescope [--out PATH], or PROBLEM --to icpc [--out PATH]");
  require("submit", options.problem.empty() == options.files.empty(),
          "--server URL [PROBLEM FILE…]");
  require("user",
          !options.user_action.empty() && options.login.empty() == (options.user_action == "list"),
          "add NAME [--role ROLE] | reset NAME | list");
  require("backup", options.folder.empty() != options.restore.empty(),
          "[--data DIR] --out FILE | --restore FILE");
  require("cache",
          options.cache_action == "warm" ||
              (options.problems.empty() && options.language.empty() && options.headers.empty()),
          "info | clear | warm [PROBLEM…] [--language ID] [--headers LIST]");
}

}  // namespace

Declaration::Declaration(CLI::App& app, Locale locale) : app_(app), locale_(locale) {
  app_.allow_extras();
  app_.set_help_flag("-h,--help", tr("Show this help", "이 도움말을 보여 줍니다").in(locale_));
}

Declaration Declaration::command(const char* name, const Message& help) const {
  return {*app_.add_subcommand(name, help.in(locale_))->fallthrough(false), locale_};
}

void Declaration::flag(const char* name, bool& value, const Message& help) const {
  app_.add_flag(name, value, help.in(locale_));
}

void Declaration::option(const char* name, const char* kind, std::string& value,
                         const Message& help) const {
  CLI::Option* added = app_.add_option(name, value, help.in(locale_))->type_name(kind);
  if (added->nonpositional()) added->take_last();
}

void Declaration::list(const char* name, const char* kind, Strings& values,
                       const Message& help) const {
  CLI::Option* added = app_.add_option(name, values, help.in(locale_))->type_name(kind);
  if (added->nonpositional()) added->allow_extra_args(false);
}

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
