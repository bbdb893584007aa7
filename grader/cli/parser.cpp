// The only use of CLI11.

#include "cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <list>

#include "cli/installation.hpp"
#include "support/base/error.hpp"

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
      throw InputError(tr("unknown option '{}'{}", name, suggestion(name, known)));
    }
    // A URL may hold a password.
    const std::size_t scheme = extra.find("://");
    const std::string shown =
        scheme == std::string::npos ? extra : extra.substr(0, scheme) + "://…";
    if (app.get_parent() != nullptr) {
      throw InputError(tr("unexpected argument '{}'", shown));
    }
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    throw InputError(tr("unknown command '{}'{}", shown, suggestion(extra, known)));
  }
}

}  // namespace

void check_choice(const char* name, const std::string& value, const Strings& choices) {
  if (value.empty() || is_one_of(value, choices)) return;
  throw InputError(tr("{} cannot be '{}'{}", name, value, suggestion(value, choices)));
}

Parser::Parser(CLI::App& app, Locale locale, SharedFlags& shared_flags)
    : shared(shared_flags), app_(app), locale_(locale) {
  app_.allow_extras();
  app_.set_help_flag("-h,--help", tr("Show this help").in(locale_));
}

void Parser::flag(const char* name, bool& value, const Message& help) {
  app_.add_flag(name, value, help.in(locale_));
}

void Parser::list(const char* name, const char* kind, Strings& values, const Message& help) {
  CLI::Option* added = app_.add_option(name, values, help.in(locale_))->type_name(kind);
  if (added->nonpositional()) added->allow_extra_args(false);
}

CLI::Option* Parser::option(const char* name, const std::string& kind, std::string& value,
                            const Message& help) {
  CLI::Option* added = app_.add_option(name, value, help.in(locale_))->type_name(kind);
  return added->nonpositional() ? added->take_last() : added;
}

void Parser::hidden_option(const char* name, std::string& value) {
  option(name, "", value, {})->group("");
}

void Parser::single_option(const char* name, const char* kind, std::string& value,
                           const Message& help) {
  add_check([name, added = option(name, kind, value, help)] {
    if (added->count() > 1) throw InputError(tr("{} can be given only once", name));
  });
}

void Parser::choice(const char* name, const Strings& choices, std::string& value,
                    const Message& help) {
  option(name, name[0] == '-' ? join(choices, "|") : "", value, help);
  add_check([name, choices, &value] { check_choice(name, value, choices); });
}

void Parser::require(const char* usage, std::function<bool()> is_complete) {
  add_check([name = app_.get_name(), usage, is_complete = std::move(is_complete)] {
    if (!is_complete()) throw InputError(tr("usage: grader {} {}", name, usage));
  });
}

void Parser::run_checks() const {
  shared.check(formats);
  for (const auto& check : checks_) check();
}

std::string peek_option(const Strings& arguments, const std::string& name) {
  std::string value;
  for (std::size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    if (arguments[i] == name && i + 1 < arguments.size()) value = arguments[i + 1];
    if (arguments[i].starts_with(name + "=")) value = arguments[i].substr(name.size() + 1);
  }
  return value;
}

CommandLine parse_command_line(const Strings& arguments, const std::vector<Command>& commands,
                               Locale locale) {
  CommandLine line;
  CLI::App app(tr("Judges programming exercises in a sandbox.").in(locale), "grader");
  Parser grader(app, locale, line.shared);
  app.require_subcommand(0, 1);
  bool version = false;
  grader.flag("--version", version, tr("Show the version"));
  std::list<Parser> parsers;  // their checks point into them
  for (const Command& command : commands) {
    CLI::App* own = app.add_subcommand(command.name, command.summary.in(locale));
    Parser& parser = parsers.emplace_back(*own->fallthrough(false), locale, line.shared);
    command.declare(parser);
    declare_common(parser);
  }
  declare_common(grader);
  try {
    app.parse(Strings(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success&) {
    line.help = app.help();
    return line;
  } catch (const CLI::ParseError& error) {
    throw InputError(tr("{}; see grader --help", error.what()));
  }
  refuse_extras(app);
  if (version) {
    line.help = "grader " + grader_version() + "\n";
    return line;
  }
  if (app.get_subcommands().empty()) {
    throw InputError(
        tr("name a command, as in: grader judge 2178 main.cpp\n\n{}", trim(app.help())));
  }
  const CLI::App& named = *app.get_subcommands().front();
  refuse_extras(named);
  const auto command = std::ranges::find(commands, named.get_name(), &Command::name);
  std::next(parsers.begin(), command - commands.begin())->run_checks();
  line.command = &*command;
  return line;
}

}  // namespace grader
