#include "cli/counterexample_file.hpp"

#include <unistd.h>

namespace grader {
namespace {

std::optional<fs::path> save_in(const fs::path& folder, const std::string& input) {
  constexpr int most_files = 1000;
  try {
    for (int number = 1; number <= most_files; ++number) {
      const fs::path file = folder / (number == 1 ? "counterexample.in"
                                                  : fmt::format("counterexample-{}.in", number));
      std::error_code unused;
      if (!fs::exists(fs::symlink_status(file, unused))) {
        create_file(file, input);
        return file;
      }
      if (is_file(file) && open_file(file).size() == std::ssize(input) &&
          open_file(file).text() == input) {
        return file;
      }
    }
  } catch (const Error&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<fs::path> save_among_temporaries(const std::string& input) {
  std::error_code unused;
  std::string folder = fs::temp_directory_path(unused) / "counterexample-XXXXXX";
  return mkdtemp(folder.data()) == nullptr ? std::nullopt : save_in(folder, input);
}

/// Whether a program runs just the same without the problem.
bool is_self_contained(const Problem& problem) {
  const Conventions& conventions = problem.conventions;
  const TestRules rules = problem.tests.empty() ? TestRules{} : problem.tests.back().rules();
  return problem.included.empty() && problem.provided.empty() && problem.submit.empty() &&
         problem.libraries.empty() && !problem.usual_rules && rules.is_plain() &&
         (conventions.input_file + conventions.output_file).empty() &&
         !conventions.keeps_data_files;
}

}  // namespace

std::optional<fs::path> save_input(const std::string& input) {
  const std::optional<fs::path> file = save_in("", input);
  return file ? file : save_among_temporaries(input);
}

void save_counterexample(Counterexample& found, const Problem& problem, const RerunFlags& flags) {
  // Within a problem's folder, the file might be taken for a test.
  const std::optional<fs::path> file =
      !problem.folder.empty() && is_beneath(resolve("."), resolve(problem.folder))
          ? save_among_temporaries(found.input)
          : save_input(found.input);
  if (!file) return;

  // Only `judge` can join an interactor to the program.
  Strings words{"grader", "run"};
  const bool needs_judge =
      problem.is_interactive() || problem.conventions.passes > 1 || !flags.file_io.empty();
  if (needs_judge) words = {"grader", "judge", flags.problem};
  for (const std::string& source : flags.sources.files) {
    words.push_back(source.starts_with('-') ? "./" + source : source);
  }
  const bool needs_problem =
      problem.is_function() || found.verdict != Verdict::wa || !is_self_contained(problem);
  const auto pass_on = [&](const char* flag, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {flag, value});
  };
  if (needs_problem && !needs_judge) pass_on("--problem", flags.problem);
  if (needs_problem || needs_judge) pass_on("--set", flags.settings.set);
  pass_on("--language", flags.sources.language);
  pass_on("--file-io", flags.file_io);
  pass_on("--config", flags.settings.config);
  pass_on("--time-limit", flags.limits.time);
  pass_on("--memory-limit", flags.limits.memory);
  found.rerun =
      shell_words(words) + (needs_judge ? " --input " : " < ") + shell_words({file->string()});
}

}  // namespace grader
