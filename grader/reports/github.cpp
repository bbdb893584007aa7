#include "reports/ci.hpp"
#include "reports/class_reports.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::size_t most_annotations = 10;
constexpr std::size_t longest_annotation = 4000;

struct Annotation {
  std::string file;  ///< its name in the submission; empty for none
  int line = 0;
  std::string title;
  std::string text;
  bool is_warning = false;
};

std::string command_text(std::string_view text, bool is_property) {
  std::string escaped = replace_all(replace_all(printable(text), "%", "%25"), "\n", "%0A");
  return is_property ? replace_all(replace_all(escaped, ":", "%3A"), ",", "%2C") : escaped;
}

/// The line of `file` that a compiler's line points at, as `a.cpp:4:` or `File "a.py", line 4`.
int line_in(std::string_view said, const std::string& file) {
  said = trim(said);
  for (const std::string_view lead : {"--> ", "File \"", "./"}) {
    if (said.starts_with(lead)) said.remove_prefix(lead.size());
  }
  for (const std::string& start : {file + ":", file + "\", line "}) {
    if (!said.starts_with(start)) continue;
    const std::string_view digits = said.substr(
        start.size(), said.find_first_not_of("0123456789", start.size()) - start.size());
    if (!digits.empty() && digits.size() < 9) return std::stoi(std::string(digits));
  }
  return 0;
}

/// Where a compiler labels its lines, only the errors. Otherwise the first place that it names.
std::vector<Annotation> compile_errors(const ScoredProblem& problem, const std::string& title) {
  std::vector<Annotation> labelled;
  std::vector<Annotation> other;
  const std::string& output = problem.result->compile_output;
  for (const std::string_view said : split_lines(output)) {
    for (const auto& [name, path] : problem.paths) {
      const int line = line_in(said, name);
      if (line > 0 && contains(said, "error: "))
        labelled.push_back({name, line, title, std::string(said.substr(said.find("error: ") + 7))});
      if (line > 0 && other.empty() && !contains(said, "warning: "))
        other.push_back({name, line, title, output});
    }
  }
  return labelled.empty() ? other : labelled;
}

/// One for each that failed. Those with a line go first, since only a few are shown.
std::vector<Annotation> unit_test_failures(const ScoredProblem& problem, Locale locale) {
  std::vector<Annotation> failures;
  for (const TestResult& test : problem.result->tests) {
    if (test.verdict == Verdict::ac || test.verdict == Verdict::skipped) continue;
    failures.push_back({test.line > 0 ? test.file : problem.result->file, test.line,
                        fmt::format("{}: {} ({})", problem.id, test.name, to_string(test.verdict)),
                        (test.message.empty() ? name_of(test.verdict) : test.message).in(locale)});
  }
  std::ranges::stable_partition(failures, [](const Annotation& one) { return one.line > 0; });
  return failures;
}

std::vector<Annotation> annotations_of(const ScoredProblem& problem, const Scorecard& card,
                                       Locale locale) {
  const std::string text = card.text_of(problem, locale);
  if (!problem.result) return {{"", 0, problem.id, text}};
  const Result& result = *problem.result;
  if (result.verdict == Verdict::ac && result.counterexample() == nullptr) {
    std::vector<Annotation> warnings;
    for (const Warning& warning : result.warnings) {
      warnings.push_back({warning.file.empty() ? result.file : warning.file, warning.line,
                          problem.id, warning.message.in(locale), true});
    }
    return warnings;
  }
  const Verdict verdict =
      result.verdict == Verdict::ac ? result.counterexample()->verdict : result.verdict;
  const std::string title =
      fmt::format("{}: {} ({})", problem.id, name_of(verdict).in(locale), to_string(verdict));
  if (verdict == Verdict::je) return {{"", 0, title, text}};
  if (problem.has_rows()) return unit_test_failures(problem, locale);
  if (verdict == Verdict::ce) {
    if (std::vector<Annotation> errors = compile_errors(problem, title); !errors.empty())
      return errors;
  }
  if (result.explanation && result.explanation->crash) {
    const Crash& crash = *result.explanation->crash;
    return {{crash.file, crash.line, title, crash.message.in(locale) + "\n\n" + text}};
  }
  if (result.diagnosis && !result.diagnosis->suspects.empty()) {
    const Suspect& first = result.diagnosis->suspects.front();
    const Message lead = tr("The mistake may be on this line.");
    return {{first.file, first.line, title, lead.in(locale) + "\n\n" + text}};
  }
  return {{result.file, 0, title, text}};
}

std::string command_for(const Annotation& annotation, const ScoredProblem& problem) {
  std::string properties;
  if (const auto path = problem.paths.find(annotation.file); path != problem.paths.end()) {
    properties = "file=" + command_text(path->second, true) + ",";
    if (annotation.line > 0) properties += fmt::format("line={},", annotation.line);
  }
  return fmt::format("::{} {}title={}::{}\n", annotation.is_warning ? "warning" : "error",
                     properties, command_text(annotation.title, true),
                     command_text(shorten(trim_end(annotation.text), longest_annotation), false));
}

std::string score_text(const std::optional<Points>& points, Points full) {
  return fmt::format("{} / {}", points ? to_string(*points) : "–", to_string(full));
}

/// As an entity, a character is never markup.
std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable_line(text)) {
    escaped += contains("\\`*_[]<>&|~!#@:$", {&c, 1}) ? fmt::format("&#{};", static_cast<int>(c))
                                                      : std::string(1, c);
  }
  return escaped;
}

/// Indented, since no text can end such a block.
std::string markdown_block(std::string_view text) {
  std::string block;
  for (const std::string_view line : split_lines(text))
    block.append("    ").append(line).append("\n");
  return block;
}

/// The problems' details take at most `room` bytes.
std::string markdown_summary(const Scorecard& card, Locale locale, std::size_t room) {
  std::string text = tr("### Score: {}\n\n| Problem | Verdict | Points |\n|---|---|--:|\n",
                        score_text(card.total, card.full))
                         .in(locale);
  std::string details;
  for (const ScoredProblem& problem : card.problems) {
    const bool passed = problem.result && problem.result->verdict == Verdict::ac;
    const Message verdict =
        problem.result ? name_of(problem.result->verdict) : standing_text(Standing::missing);
    text += fmt::format("| {} | {} {} | {} |\n", markdown_text(problem.id), passed ? "✅" : "❌",
                        verdict.in(locale), score_text(problem.points, problem.full));
    if (passed && problem.notes.empty() && problem.result->all_notes().empty() &&
        problem.result->warnings.empty() && problem.result->counterexample() == nullptr)
      continue;
    details += fmt::format(
        "\n#### {}\n\n{}\n", markdown_text(problem.id),
        shorten(markdown_block(card.text_of(problem, locale)), room / card.problems.size()));
  }
  constexpr std::size_t most_notes = 50;
  for (std::size_t i = 0; i < std::min(card.notes.size(), most_notes); ++i)
    details += "\n- " + markdown_text(shorten(card.notes[i].in(locale), 500)) + "\n";
  return text + details + "\n";
}

Verdict overall_verdict(const Scorecard& card) {
  if (!card.total) return Verdict::je;
  for (const ScoredProblem& problem : card.problems) {
    if (!problem.result) return Verdict::skipped;
    if (problem.result->verdict != Verdict::ac) return problem.result->verdict;
  }
  return Verdict::ac;
}

}  // namespace

std::string without_commands(const std::string& text, const std::string& token) {
  return fmt::format("::stop-commands::{0}\n{1}{2}::{0}::\n", token, text,
                     text.ends_with('\n') ? "" : "\n");
}

std::string to_github(const Scorecard& card, Locale locale, const std::string& token) {
  Page log({locale});
  std::multimap<std::size_t, std::string> commands;  // each problem's first, then each one's second
  for (const ScoredProblem& problem : card.problems) {
    log.line(card.text_of(problem, locale));
    for (std::size_t rank = 0; const Annotation& annotation : annotations_of(problem, card, locale))
      commands.emplace(rank++, command_for(annotation, problem));
  }
  for (const Message& note : card.notes) log.line(note);
  log.line(tr("Score: {}", score_text(card.total, card.full)));
  std::string text = without_commands(log.text(), token);
  for (std::size_t count = 0; const auto& [rank, command] : commands) {
    if (++count <= most_annotations) text += command;
  }
  return text;
}

std::string to_step_summary(const Scorecard& card, Locale locale) {
  return markdown_summary(card, locale, 900'000);  // a step may write 1 MiB
}

std::string to_release_body(const Scorecard& card, Locale locale) {
  return markdown_summary(card, locale, 90'000);  // GitHub takes 125,000 characters, notes and all
}

std::string to_step_outputs(const Scorecard& card) {
  return fmt::format("verdict={}\nscore={}\nmax-score={}\n", to_string(overall_verdict(card)),
                     points_text(card.total), to_string(card.full));
}

}  // namespace grader
