#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "support/base/files.hpp"
#include "support/base/log.hpp"
#include "support/base/text.hpp"

namespace grader {

/// Turns a problem's limit into another: times `factor`, plus `extra`.
template <typename Unit>
struct Allowance {
  double factor = 1;
  Unit extra{};
};

Duration apply(const Allowance<Duration>& allowance, Duration limit);
Bytes apply(const Allowance<Bytes>& allowance, Bytes limit);

struct Limits {
  Duration time{};
  Bytes memory;
  Bytes output;
  Bytes disk;
  int processes = 0;
};

struct ToolchainConfig {
  std::string command;
  Strings version;
  Strings locate;
  Strings paths;
  std::string install;
  std::string package;  ///< Debian's, for an autograder's image to install
  std::string runtime;  ///< the command to run, where `command` only shows where the folders are
  std::map<std::string, Strings> folders;  ///< placeholders, with patterns for a file in each
};

struct Language {
  std::string id;
  std::string name;
  std::string family;  ///< see languages/family.hpp
  Strings extensions;
  Strings aliases;
  std::string toolchain;
  std::string command;  ///< the toolchain's, without its folder
  std::string standard;
  Strings compile;
  Strings sanitize;             ///< flags that make the program report undefined behaviour
  Strings linkers;              ///< folders that may hold a faster `ld`
  Strings precompiled_headers;  ///< common sets of headers, each separated by spaces
  Strings run;
  std::map<std::string, std::string> quick_start;  ///< words of `run`, and what replaces each
  Strings environment;
  std::string fallback;
  Allowance<Duration> time;
  Allowance<Bytes> memory;
  Strings out_of_memory;   ///< what the runtime prints as it dies of a refused allocation
  Strings too_large;       ///< what the compiler prints of static data beyond its reach
  Strings stack_overflow;  ///< and of a full stack
  Strings thread_crash;    ///< and when an exception ends a thread but not the program
  Strings uncaught;        ///< and when one ends the program
  std::string check;       ///< a program that prints its input plus one
  std::map<std::string, std::string> support_files;  ///< laid beside the sources; not configurable
  bool is_script = false;  ///< a package's own `build` and `run`; not configurable either
};

/// Of the programs that call an execution API. config.yaml says what each means.
struct ClientLimits {
  Limits most;
  int queued = 0;
  int per_minute = 0;
  Bytes storage;
  std::chrono::hours keep{};
  Strings callback_hosts;
};

/// config.yaml says what each means.
struct ServerLimits {
  int queued = 0;
  int per_minute = 0;
  int failed_logins = 0;
  int connections = 0;
  Bytes upload;
  Duration patience{};
  Strings proxies;
  Duration job_deadline{};
  int job_tries = 0;
  ClientLimits clients;
};

struct Config {
  Limits limits;
  Limits compiler_limits;
  Limits tool_limits;
  Limits checker_limits;
  Bytes source_limit;
  Duration explanation_time{};
  Duration hints_time{};
  Allowance<Duration> wall;
  std::string sandbox_mode;
  std::string sandbox_cgroups;
  std::optional<int> highest_landlock_abi;
  Strings sandbox_paths;
  Bytes cache_size;
  ServerLimits server;
  std::map<std::string, ToolchainConfig> toolchains;
  std::vector<Language> languages;
  std::optional<fs::path> testlib;  ///< testlib.h, for programs that do not bring their own
  Encoding encoding;
  bool keeps_data_files = false;  ///< a folder's other files go with its sources

  /// By id or alias. Throws InputError, suggesting the nearest.
  const Language& language(std::string_view name) const;

  /// The first language that lists the file's extension, or null.
  const Language* language_of(const fs::path& file) const;
};

/// The folders of problems that a configuration file names. Throws InputError.
std::vector<fs::path> listed_sources(const fs::path& file, const Encoding& encoding);

/// The `encoding` that a configuration file names, if it exists and does. Throws InputError.
std::optional<Encoding> listed_encoding(const fs::path& file);

class Node;

/// From `{factor: 2, extra: 1s}`. Throws InputError.
Allowance<Duration> read_time_allowance(const Node& node);
Allowance<Bytes> read_memory_allowance(const Node& node);

Node default_settings();

/// The built-in defaults, then a problem set's file, then the user's. `encoding` is the one
/// that has been chosen, whatever they say. Throws InputError.
Config load_config(const std::optional<fs::path>& set_file,
                   const std::optional<fs::path>& user_file, const Log& log,
                   const Encoding& encoding = {});

}  // namespace grader
