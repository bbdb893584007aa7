#include "cli/invocation.hpp"
#include "languages/family.hpp"
#include "problems/model/statement.hpp"
#include "support/base/display.hpp"

#include "problems/model/submitted.hpp"

namespace grader {
namespace {

struct ShowFlags {
  std::string problem;
  std::string starter;
  std::string files;
  bool editorial = false;

  void declare(Parser& parser) {
    declare_problem(parser, problem);
    parser.option("--starter", "LANGUAGE", starter, tr("Print a function's starter code"));
    parser.option("--files", "DIR", files,
                  tr("Write the provided files and the starter code there"));
    parser.flag("--editorial", editorial, tr("Print the editorial"));
    parser.require("PROBLEM", [this] { return !problem.empty(); });
  }
};

constexpr Bytes longest_text = mebibytes(4);

std::string starter_of(const Problem& problem, const Language& language) {
  for (const fs::path& file : problem.starters) {
    if (is_one_of(file.extension().string(), language.extensions))
      return read_source(file, longest_text, syntax_of(language), problem.encoding);
  }
  if (!problem.submit.empty())
    throw InputError(tr("{} has no starter code in {}", problem.id, language.name));
  if (!problem.is_function()) {
    throw InputError(
        tr("{} has no starter code: a solution reads standard input and prints its answer",
           problem.id));
  }
  return functions_of(language).starter(*problem.signature());
}

/// A file that is there already may hold the student's work, so it is left as it is.
Written write_start(const Problem& problem, const fs::path& folder) {
  NamedFiles files = files_to_start_from(problem);
  for (const Test& test : problem.tests) {
    if (!test.sample || problem.is_interactive()) continue;
    for (const auto& [name, file] : test.rules().files) files.emplace(test.name + "/" + name, file);
  }
  if (files.empty()) throw InputError(tr("{} has no files to start from", problem.id));
  Written written{
      folder, {}, {}, tr("Next: grader judge {}", shell_words({problem.id, folder.string()}))};
  for (const auto& [name, file] : files) {
    const bool is_present = fs::exists(fs::symlink_status(folder / name));
    (is_present ? written.kept : written.created).push_back(name);
    if (!is_present) create_file(folder / name, open_file(file).text());
  }
  return written;
}

std::string editorial_of(const Problem& problem, Locale locale) {
  if (problem.editorials.empty()) throw InputError(tr("{} has no editorial", problem.id));
  return text_of(problem.editorials, problem, locale);
}

ProblemView view_of(const Problem& problem, JudgingContext& context, const Invocation& invocation) {
  ProblemView view{problem,
                   problem.limits(context.config),
                   problem.tests.size(),
                   statement_of(problem, invocation.locale),
                   samples_of(problem, context.workshop, invocation.stop),
                   {}};
  if (!problem.is_function()) return view;
  for (const Family* family : families()) {
    if (family->functions)
      view.declarations[family->title] = family->functions->declaration(*problem.signature());
  }
  return view;
}

ExitStatus run_show(const ShowFlags& flags, const Invocation& invocation) {
  const auto [problem, set] = invocation.find(flags.problem);
  JudgingContext context(invocation, problem.settings(invocation.config(set)), {problem.folder});
  for (const Message& part : problem.skipped) invocation.log.warn(part);
  const auto print_part = [&](const char* name, const std::string& text) {
    print(invocation.wants_json() ? json_field(name, text) : printable(text));
  };
  if (!flags.starter.empty()) {
    print_part("starter", starter_of(problem, context.config.language(flags.starter)));
  } else if (!flags.files.empty()) {
    invocation.report(write_start(problem, flags.files));
  } else if (flags.editorial) {
    print_part("editorial", editorial_of(problem, invocation.locale));
  } else {
    invocation.report(view_of(problem, context, invocation));
  }
  return ExitStatus::done;
}

}  // namespace

Command show_command() {
  return {"show", tr("Show a problem"), run_show};
}

}  // namespace grader
