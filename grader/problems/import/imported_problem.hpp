#pragma once

#include "problems/model/problem.hpp"

namespace grader {

struct ImportedSample {
  std::string input;
  std::string answer;

  bool operator==(const ImportedSample&) const = default;
};

/// What a statement, a browser's extension or an editor tells of a problem.
struct ImportedProblem {
  std::string title{};
  Strings aliases{};
  std::string link{};
  std::string statement{};  ///< in Markdown
  std::optional<Duration> time_limit{};
  std::optional<Bytes> memory_limit{};
  std::vector<ImportedSample> samples{};
  std::optional<Signature> signature{};
  std::optional<double> tolerance{};
  RightAnswers right_answers = RightAnswers::one;
  bool is_interactive = false;
  std::string input_file{};
  std::string output_file{};
  std::vector<Message> doubts{};  ///< on how it was read

  /// A safe name for its folder, such as `boj-2178`.
  std::string id() const;

  /// The texts of an ordinary problem folder, by their paths.
  std::map<std::string, std::string> files() const;
};

/// Whether any of those files is in `folder` already, with another text.
std::optional<fs::path> first_conflict(const ImportedProblem& problem, const fs::path& folder);

/// Returns the files that it made. Throws InputError, having written nothing, on such a conflict.
Strings write_problem(const ImportedProblem& problem, const fs::path& folder);

}  // namespace grader
