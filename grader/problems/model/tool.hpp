#pragma once

#include <memory>

#include "languages/submission.hpp"

namespace grader {

/// Paths by the names that a program knows them by.
using NamedFiles = std::map<std::string, fs::path>;

/// Values for `{{name}}`.
using Constants = std::map<std::string, std::string>;

/// A program that belongs to a problem: a generator, a solution, a validator or a checker.
struct Tool {
  fs::path source;                         ///< a file, or a folder
  std::vector<fs::path> header_folders{};  ///< their headers can be included; the first one wins
  std::vector<fs::path> files{};           ///< all that the folder holds
  std::vector<fs::path> headers{};         ///< further ones, included by their bare names
  std::string language{};                  ///< empty to go by the extension
  std::string entry{};                     ///< the file to start from, or its stem
  bool scripted = false;                   ///< the folder's own `build` and `run` make it work
  std::optional<fs::path> testlib{};       ///< used if it has no testlib.h of its own
  std::shared_ptr<const Constants> constants{};
  bool runs_briefly = false;  ///< so compiling it quickly matters more than its speed
};

/// A name that `constants` lacks stays as it is.
std::string with_constants(std::string_view text,
                           const std::shared_ptr<const Constants>& constants);

/// Null if the configuration lacks it.
const Language* language_of(const Tool& tool, const Config& config);
bool is_supported(const Tool& tool, const Config& config);

/// Its source, with the headers that it may include. Throws InputError.
Submission read_tool(const Tool& tool, const Config& config);

/// Whether the source includes testlib.h.
bool uses_testlib(std::string_view source);

}  // namespace grader
