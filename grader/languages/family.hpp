#pragma once

// The interface of a language. Its commands and allowances are settings, in config.yaml. All else
// that is particular to it is a Family, which the language's own folder fills in. Every field has a
// default, and a null function means that there is nothing special to do.

#include <set>
#include <stop_token>

#include "languages/arguments.hpp"
#include "languages/diagnostics.hpp"
#include "languages/layout.hpp"
#include "languages/syntax.hpp"
#include "languages/trace.hpp"

namespace grader {

class Cache;
class Compiler;
struct Definitions;
struct FunctionBinding;
struct Recipe;
struct Repairing;
struct RunResult;
struct Shortcut;
namespace mistakes {
struct Rule;
}

/// How the files of one program find each other.
struct Modules {
  bool are_scripts = false;      ///< any file can be run, and imports the others by their names
  std::string folder_file{};     ///< the file that an import of its folder means
  bool folder_file_runs = true;  ///< whether that one may start a program
  /// The stems of the files that an import may mean, given the names of the submission's folders.
  /// By default any step of `a.b.c` may be a file.
  Strings (*stems_in)(const std::string& import, const std::set<std::string>& folders) = nullptr;
  /// Whether a file starts a program other than by defining `main`.
  bool (*starts_program)(const std::vector<Token>&) = nullptr;
};

struct Building {
  Layout (*lay_out)(const Submission&, const std::optional<Signature>&) = lay_out_files;
  /// The name that other judges need a program's only file to have.
  std::string (*required_name)(const SourceFile&) = nullptr;
  /// Why the installed toolchain cannot build or start the program, whatever the compiler says.
  std::optional<Message> (*objection)(const Recipe&) = nullptr;
  /// In place of running the compile command once.
  RunResult (*compile)(const Compiler&, const Recipe&, const std::stop_token&) = nullptr;
  /// Does ahead of time what the first compilation would otherwise wait for.
  void (*prepare)(const Compiler&, const Recipe&, const std::stop_token&) = nullptr;
  /// Those that a recipe may use, the best first. Making them takes only language and toolchain.
  std::vector<Shortcut> (*shortcuts)(const Recipe&, Bytes compiler_memory) = nullptr;
  bool precompiles_headers = false;
  Strings no_warnings{};      ///< flags of the compiler
  Strings check_only{};       ///< likewise, to stop once it has found the errors
  Strings with_assertions{};  ///< flags of the runtime
  /// Fills the recipe's `linking`. Throws JudgeError, with what to install, if a library is
  /// missing.
  void (*link)(Recipe&, const Cache&, const std::stop_token&) = nullptr;
};

/// What becomes of a value that a declared type cannot hold.
enum class Typing {
  none,    ///< it is passed as it is
  loose,   ///< a number is converted
  strict,  ///< it cannot be passed
};

/// How a language takes function problems.
struct Functions {
  /// The function's first line, as a solution must write it.
  std::string (*declaration)(const Signature&) = nullptr;
  /// A solution that compiles, runs and returns a blank value.
  std::string (*starter)(const Signature&) = nullptr;
  Definitions (*definitions)(std::string_view source, const Syntax&) = nullptr;
  /// Rewrites those, if their parameters are not simply one for each of the signature's.
  void (*adapt)(Definitions&, const Signature&) = nullptr;
  /// Makes the program call the function in `layout.main`. See driver.hpp.
  void (*add_driver)(Layout& layout, const FunctionBinding&) = nullptr;
  ArgumentFormat arguments = ArgumentFormat::counted;
  Typing typing = Typing::strict;
  Strings containers{};        ///< that its driver can fill, as DeclaredType names them
  bool prefers_class = false;  ///< the function's usual place is `class Solution`
  /// Why a solution of a site's problem may be right, if what its compiler or its failed run
  /// printed shows that the site would have run it differently.
  std::optional<Message> (*excuse)(std::string_view errors, bool is_of_leetcode) = nullptr;
};

/// What explains a rejection.
struct Explaining {
  /// For a source that was written for another compiler. If there are any, no others are given.
  std::vector<Message> (*on_dialect)(const CompileError&) = nullptr;
  /// For the first of the diagnostics, which is an error in that file.
  std::optional<Mend> (*mend)(std::span<const Diagnostic>, const SourceFile&) = nullptr;
  std::optional<Message> (*on_missing_import)(const CompileError&) = nullptr;
  std::vector<Cause> (*usual_causes)() = nullptr;
  /// Reads what the runtime printed as an exception ended the program.
  Trace (*read_trace)(Lines errors, const Submission&) = nullptr;
  Strings exact_lines{};  ///< flags of the compiler, if a trace's lines may be wrong without them
  /// What the runtime prints as it starts to die of a full stack, if the rest can outlast a limit.
  Strings slow_overflow{};
  std::string missing_return{};  ///< the warning for that, where sanitizers cannot see it
  /// Beginners' mistakes, and how many of their changes one rejection may build in vain.
  const std::vector<mistakes::Rule>& (*rules)() = nullptr;
  int most_changes = 8;
};

/// Languages whose `family` in config.yaml is the same, such as C++17 and C++20, share one.
struct Family {
  std::string name{};       ///< the value of `family`
  std::string title{};      ///< for people
  Strings extensions{};     ///< tell a package's programs from its data, whatever the settings say
  std::string compiler{};   ///< a language that names no family and has this command belongs here
  std::string icpc_code{};  ///< in ICPC packages; if empty, the language's id
  std::string editor_mode = "text/plain";  ///< CodeMirror's
  std::string_view starter{};              ///< a whole program that does nothing yet
  std::string program_stem = "main";       ///< of the usual name of a program's file
  std::string function_stem = "solution";  ///< and of a function's
  const Family* compared_with = nullptr;   ///< for similarity, if its sources can pass for those
  bool is_rare = false;  ///< few machines have it, so a package is made to do without it
  Syntax syntax{};
  Modules modules{};
  Building building{};
  std::optional<Functions> functions{};
  Explaining hints{};
  const Repairing* repairing = nullptr;  ///< without it, no line is named and no fix is sought
};

/// The one list, in list.cpp.
const std::vector<const Family*>& families();

/// One with all the defaults, if the language has no other.
const Family& family_of(const Language& language);

/// By its extension.
const Family& family_of(const fs::path& file, const Config& config);

/// What a header is read as, which may belong to either of two languages.
const Family& header_family();

inline const Syntax& syntax_of(const Language& language) {
  return family_of(language).syntax;
}

/// Throws InputError if `language` cannot be used for a function problem.
const Functions& functions_of(const Language& language);

}  // namespace grader
