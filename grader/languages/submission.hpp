#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/config/config.hpp"

namespace grader {

struct Syntax;

struct SourceFile {
  std::string name;            ///< as its author knows it, relative to the submission's folder
  std::string text;            ///< UTF-8 with LF line ends, line for line as saved
  bool support = false;        ///< a header: present, but not handed to the compiler
  std::string saved{};         ///< the file's own bytes, if they are known and differ from `text`
  bool provided = false;       ///< it is the problem's own, so no hint or rule is about it
  std::string handed_in_as{};  ///< if the problem has given it another `name`

  const std::string& own_name() const { return handed_in_as.empty() ? name : handed_in_as; }
  std::string place_of(int line) const { return own_name() + ":" + std::to_string(line); }
};

/// How a program builds itself with its Makefile.
struct MakeRule {
  std::string target;   ///< empty for the first
  std::string program;  ///< the file to run; empty for the only executable that is made
};

/// The source of one program. The first file is the one to start from.
struct Submission {
  std::vector<SourceFile> files;
  const Language* language = nullptr;
  bool language_guessed = false;
  std::map<std::string, std::string> data{};  ///< other files, laid beside it and where it runs
  std::string
      required_class{};  ///< for a program's `main`, if its site does not want the usual one
  bool may_gain_imports = true;  ///< those that LeetCode adds to a function's source
  Strings libraries{};           ///< installed ones that it may use
  std::optional<MakeRule> make{};
  bool checks_leaks = false;

  /// The position of the first file that is its author's, a source rather than a header.
  std::size_t first_own_file() const;
};

/// `paths`, or the sources in it if it is one folder: those of `language`, or of any if that is
/// null.
std::vector<fs::path> source_files(const std::vector<fs::path>& paths, const Language* language,
                                   const Config& config);

/// The files in a folder and beneath it, without links and the folders of tools.
std::vector<fs::path> files_in(const fs::path& folder);

/// Reads some files, or the sources in one folder. Without `language`, extensions decide it.
/// Throws InputError for a file that is missing, empty, binary, too large or of no known language.
Submission read_submission(const std::vector<fs::path>& paths,
                           const std::optional<std::string>& language, const Config& config);

/// As read_file, then decoded as decode_source does.
std::string read_source(const fs::path& file, Bytes limit, const Syntax& syntax,
                        const Encoding& encoding);

/// With the syntax that its extension gives, and the configuration's encoding.
std::string read_source(const fs::path& file, Bytes limit, const Config& config);

/// Adds those of `files` that are not its sources, named from `folder`, as far as `limit` holds
/// them.
void add_data_files(Submission& submission, const std::vector<fs::path>& files,
                    const fs::path& folder, Bytes limit);

/// By its extension.
bool written_in(const fs::path& file, const Language& language);

/// Whether it is `main.py` or the like, from which a folder's program starts.
bool is_entry_name(const fs::path& file);

/// Of several such files, a program starts from the one with the least of this: the outermost.
std::pair<std::ptrdiff_t, fs::path> entry_rank(const std::string& path);

/// Whether the toolchain must be told which file starts a program, and then finds the others.
bool needs_named_entry(const Language& language);

/// Whether the file's extension is that of a C or C++ header.
bool is_header(const fs::path& file);

}  // namespace grader
