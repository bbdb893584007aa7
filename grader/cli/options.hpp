#pragma once

#include <optional>
#include <string>

#include "base/text.hpp"

namespace grader {

/// The command line, as typed. A value that was not given is empty.
struct Options {
  std::string command;
  std::optional<std::string> help;  ///< text to print instead of running a command

  std::string problem;
  Strings files;
  std::string cache_action = "info";
  Strings problems;
  std::string headers;
  std::string completion_topic = "bash";

  std::string format = "text";
  Strings reports;
  std::string locale;
  std::string set;
  std::string config;
  std::string encoding;
  bool verbose = false;

  std::string language;
  std::string time_limit;
  std::string memory_limit;
  std::string compare;
  std::string tolerance;
  std::string file_io;
  std::string sandbox;
  std::string cgroups;
  std::string jobs;
  std::string reveal;
  std::string input;
  bool samples = false;
  bool all = false;
  bool watch = false;
  bool strict = false;
  bool no_explain = false;

  std::string starter;
  bool editorial = false;

  std::string folder;
  std::string kind = "standard";
  std::string time;
  bool force = false;
  bool write = false;

  std::string submissions;
  std::string roster;
  std::string gradebook;
  std::string column;
  std::string overrides;
  std::string student;
  std::string submitted;
  bool explain = false;

  Strings starters;
  std::string least;
  std::string top;
  std::string target;

  std::string data;
  std::string database;
  std::string broker;
  std::string port;
  std::string listen;
  std::string url;
  std::string workers;
  bool routes = false;
  bool opens = false;
  std::string user_action;
  std::string login;
  std::string name;
  std::string role = "student";
  std::string restore;
  std::string server;
  std::string assignment;
  bool no_wait = false;
};

/// The value of `--name VALUE` or `--name=VALUE`, found without parsing the rest. A bad command
/// line must be refused in the language and the format that it asks for.
std::string peek_option(const Strings& arguments, const std::string& name);

/// `arguments` lacks the program's name. Throws InputError.
Options parse_options(const Strings& arguments, Locale locale);

}  // namespace grader
