#pragma once

// How a command declares its flags, and how the command line is read.

#include <functional>
#include <memory>

#include "cli/flags.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace grader {

struct Invocation;

enum class ExitStatus { done = 0, rejected = 1, bad_input = 2, judge_error = 3 };

/// Binds one command's flags to their fields, in the order of its help. A name without a dash is an
/// operand. `kind` is how the help shows the value. A value that is not given stays as it was.
class Parser {
 public:
  Parser(CLI::App& app, Locale locale, SharedFlags& shared_flags);

  void flag(const char* name, bool& value, const Message& help);
  void list(const char* name, const char* kind, Strings& values, const Message& help);

  /// If it is given twice, the last counts.
  CLI::Option* option(const char* name, const std::string& kind, std::string& value,
                      const Message& help);

  /// For the grader's own use, and so not in the help.
  void hidden_option(const char* name, std::string& value);

  /// Giving it twice is an error.
  void single_option(const char* name, const char* kind, std::string& value, const Message& help);
  void choice(const char* name, const Strings& choices, std::string& value, const Message& help);

  /// `check` runs once the fields are filled, and throws InputError.
  void add_check(std::function<void()> check) { checks_.push_back(std::move(check)); }

  /// Refuses a command line with `usage` unless it `is_complete`.
  void require(const char* usage, std::function<bool()> is_complete);
  void run_checks() const;

  SharedFlags& shared;
  Strings formats{"text", "json"};  ///< that `--format` takes

 private:
  CLI::App& app_;
  Locale locale_;
  std::vector<std::function<void()>> checks_;
};

template <typename Flags>
using Action = ExitStatus (*)(const Flags&, const Invocation&);

struct Command {
  /// `Flags` is the command's own struct, with a method `declare(Parser&)`.
  template <typename Flags>
  Command(const char* command_name, Message help, Action<Flags> action)
      : name(command_name), summary(std::move(help)) {
    const auto flags = std::make_shared<Flags>();
    declare = [flags](Parser& parser) { flags->declare(parser); };
    if (action)
      run = [flags, action](const Invocation& invocation) { return action(*flags, invocation); };
  }

  std::string name;
  Message summary;
  std::function<void(Parser&)> declare;
  std::function<ExitStatus(const Invocation&)> run;  ///< empty if another program runs it
};

/// Throws InputError unless `value` is empty or one of `choices`.
void check_choice(const char* name, const std::string& value, const Strings& choices);

/// The value of `--name VALUE` or `--name=VALUE`, found without parsing the rest. A bad command
/// line must be refused in the language and the format that it asks for.
std::string peek_option(const Strings& arguments, const std::string& name);

struct CommandLine {
  const Command* command = nullptr;  ///< null if `help` is to be printed instead
  std::string help;
  SharedFlags shared;
};

/// Fills the flags of the command that is named. `arguments` lacks the program's name. Throws
/// InputError.
CommandLine parse_command_line(const Strings& arguments, const std::vector<Command>& commands,
                               Locale locale);

}  // namespace grader
