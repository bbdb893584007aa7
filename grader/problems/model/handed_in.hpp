#pragma once

// The files of a problem that names them in `submit`.

#include "problems/model/problem.hpp"
#include "sandbox/bundle.hpp"

namespace grader {

/// Which of the files that were handed in are the ones that the problem asks for.
struct FileMatch {
  std::map<std::string, std::string> places;  ///< the name in the program, by the name as handed in
  Strings missing;                            ///< entries of `submit`
  Strings doubtful;                           ///< those of them that several files could be
};

/// A file matches by its path, by its name in any folder, or by a name that holds the wanted one,
/// as `kim_812_Stack-1.py` does. If none does, a file of each wanted extension is taken.
FileMatch match_files(const Strings& handed_in, const Problem& problem);

/// What it provides, its unit tests, and its correct version.
std::vector<const NamedFiles*> own_files(const Problem& problem);

/// Whether the problem has a file of that name itself, which a student's cannot replace.
bool is_reserved(const std::string& name, const Problem& problem);

/// Likewise, in just that folder.
bool is_own_path(const std::string& path, const Problem& problem);

/// What `submit` and the problem's own files are written in, or null if they do not tell.
const Language* language_for(const Problem& problem, const Config& config);

/// The wanted ones among `files`, which are as saved, under their own names. A file that is missing
/// is left to `objection_to`. Throws InputError if they are too large or cannot be decoded.
Submission submission_of(const Files& files, const Problem& problem,
                         const std::optional<std::string>& language, const Config& config);

/// As read_submission does, for any problem.
Submission read_handed_in(const std::vector<fs::path>& paths, const Problem& problem,
                          const std::optional<std::string>& language, const Config& config);

/// A reference or an example submission, as if it were handed in.
Submission read_solution(const Tool& tool, const Problem& problem, const Config& config);

}  // namespace grader
