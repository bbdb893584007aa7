#pragma once

// Declares the commands and their options, for options.cpp to parse.

#include "cli/options.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace grader {

/// Declares the options of one command.
class Declaration {
 public:
  Declaration(CLI::App& app, Locale locale);

  Declaration command(const char* name, const Message& help) const;
  void flag(const char* name, bool& value, const Message& help) const;
  void option(const char* name, const char* kind, std::string& value, const Message& help) const;
  void list(const char* name, const char* kind, Strings& values, const Message& help) const;

 private:
  CLI::App& app_;
  Locale locale_;
};

void declare_commands(const Declaration& grader, Options& options);

}  // namespace grader
