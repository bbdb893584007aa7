#include "reports/diagnosis_words.hpp"

#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::size_t longest_code_line = 400;

}  // namespace

std::string place_text(const Suspect& suspect) {
  return fmt::format("{}:{}", printable_line(suspect.file), suspect.line);
}

Message place_text(const LineChange& change) {
  const std::string file = printable_line(change.file);
  return change.before.empty() ? tr("{0}, before line {1}", file, change.line)
                               : verbatim(fmt::format("{}:{}", file, change.line));
}

std::string source_text(const Suspect& suspect) {
  return join(code_lines(trim(suspect.source)), " ");
}

std::string name_text(const ValueHistory& history) {
  return printable_line(shorten(history.name, 40));
}

std::string values_text(const ValueHistory& history) {
  return printable_line(shorten(join(history.values, " → "), longest_code_line));
}

Strings code_lines(std::string_view code) {
  Strings lines;
  for (std::string_view line : split_lines(code)) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(shorten(line, longest_code_line));
  }
  return lines;
}

Message checks_text(const Fix& fix) {
  return tr("With it, the program passed {0} and {1}. Your file was not changed.",
            counted(fix.tests, "test"), counted(fix.inputs, "fresh input"));
}

}  // namespace grader
