#include "problems/model/statement.hpp"

#include <cmath>

#include "problems/model/latex.hpp"

namespace grader {
namespace {

constexpr std::string_view placeholder = "{{constraints}}";

/// After Hangul, `은(는)` and the like can be settled, by whether the syllable ends in a consonant.
std::string with_particles(std::string text) {
  constexpr std::int64_t first_syllable = 0xac00;
  constexpr std::size_t syllable_size = 3;
  for (const std::string both : {"은(는)", "이(가)"}) {
    for (std::size_t at = text.find(both, syllable_size); at != std::string::npos;
         at = text.find(both, at + 1)) {
      std::string_view before = std::string_view(text).substr(at - syllable_size);
      const std::int64_t syllable = input::take_letter(before) - first_syllable;
      if (syllable >= 0)
        text.replace(at, both.size(),
                     both.substr(syllable % 28 == 0 ? syllable_size + 1 : 0, syllable_size));
    }
  }
  return text;
}

std::string as_sentence(const Message& constraint, Locale locale) {
  std::string text = with_particles(constraint.in(locale));
  for (const char* start : {"the ", "each ", "every ", "no ", "an ", "in "}) {
    if (text.starts_with(start)) text[0] = static_cast<char>(text[0] - 'a' + 'A');
  }
  return text;
}

std::string constraint_list(const Problem& problem, Locale locale) {
  std::string text;
  if (!problem.description) return text;
  for (const Message& constraint : problem.description->constraints) {
    const std::string line = "- " + as_sentence(constraint, locale) + "\n";
    if (!contains("\n" + text, "\n" + line)) text += line;
  }
  return text;
}

std::string subtask_list(const Problem& problem, Locale locale) {
  if (!problem.is_scored()) return "";
  std::string text = tr("\n## Subtasks\n\n").in(locale);
  for (const Subtask& subtask : problem.subtasks) {
    if (!subtask.listed) continue;
    Strings parts;
    for (const Message& constraint : subtask.constraints) parts.push_back(constraint.in(locale));
    for (const std::size_t other : subtask.needs) {
      parts.push_back(tr("needs {}", problem.subtasks[other].name).in(locale));
    }
    text += "- " + subtask.name;
    if (std::isfinite(subtask.points)) text += tr(" ({} points)", subtask.points).in(locale);
    text += (parts.empty() ? "" : ": " + join(parts, "; ")) + "\n";
  }
  return text;
}

/// The offset after a heading that announces constraints, and after the blank lines under it.
std::optional<std::size_t> under_heading(const std::string& text) {
  for (const std::string_view line : split_lines(text)) {
    const std::string title =
        lower_case(trim(line.substr(std::min(line.find_first_not_of('#'), line.size()))));
    if (!line.starts_with('#') ||
        !is_one_of(title, {"constraints", "제한", "제한사항", "제한 사항"}))
      continue;
    return std::min(text.find_first_not_of('\n', line.data() + line.size() - text.data()),
                    text.size());
  }
  return std::nullopt;
}

}  // namespace

bool is_readable_statement(const fs::path& file) {
  return !is_one_of(file.extension().string(), {".pdf", ".html"});
}

std::string text_of(const std::map<Locale, fs::path>& files, const Problem& problem,
                    Locale locale) {
  if (files.empty()) return "";
  const fs::path& file = files.contains(locale) ? files.at(locale) : files.begin()->second;
  if (!is_readable_statement(file))
    return problem.as_known(tr("The text is in {}\n", file.string())).in(locale);
  const std::string text = read_text_file(file, mebibytes(4), problem.encoding);
  return file.extension() == ".tex" ? latex_as_markdown(text, problem.constants.get())
                                    : with_constants(text, problem.constants);
}

Strings missing_pictures(const Problem& problem) {
  Strings missing;
  for (const auto& [locale, file] : problem.statements) {
    const std::string text =
        is_readable_statement(file) ? text_of(problem.statements, problem, locale) : "";
    bool is_code = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '`') is_code = !is_code;
      const std::size_t close = is_code || text.compare(at, 2, "![") != 0 ? at : text.find(']', at);
      if (close == std::string::npos) break;
      if (close == at || text.compare(close, 2, "](") != 0) continue;
      const bool is_bracketed = text[close + 2] == '<';
      const std::size_t begin = close + (is_bracketed ? 3 : 2);
      at = std::min(text.find_first_of(is_bracketed ? ">\n" : ") \n", begin), text.size());
      const std::string name = replace_all(text.substr(begin, at - begin), "%20", " ");
      // LaTeX lets the extension go unsaid.
      const auto is_there = [&](const char* extension) {
        return is_file(file.parent_path() / (name + extension));
      };
      if (!contains_any(name, {":", "%"}) && !is_one_of(name, missing) &&
          std::ranges::none_of(std::array{"", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".eps"},
                               is_there))
        missing.push_back(name);
    }
  }
  return missing;
}

std::string statement_of(const Problem& problem, Locale locale) {
  std::string text = text_of(problem.statements, problem, locale);
  const std::string constraints = constraint_list(problem, locale);
  if (constraints.empty() && !problem.is_scored()) return text;
  if (!text.empty()) text = std::string(trim_end(text)) + "\n";
  if (contains(text, placeholder)) {
    text = replace_all(text, placeholder, trim_end(constraints));
  } else if (const auto at = under_heading(text)) {
    const bool list_follows = *at == text.size() || text[*at] == '-';
    text.insert(*at, (*at == text.size() ? "\n" : "") + constraints + (list_follows ? "" : "\n"));
  } else if (!constraints.empty()) {
    text += (text.empty() ? "" : "\n") + tr("## Constraints\n\n").in(locale) + constraints;
  }
  // An exported statement has its list already.
  const bool lists_them =
      problem.origin.is_imported && contains_any(text, {"\n## Subtasks\n", "\n## 서브태스크\n"});
  return lists_them ? text : text + subtask_list(problem, locale);
}

}  // namespace grader
