#include "problems/import/statement_reader.hpp"

#include "problems/formats/site.hpp"
#include "problems/import/calls.hpp"
#include "problems/import/companion.hpp"
#include "problems/import/samples.hpp"
#include "problems/import/stated_rules.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

void read_samples(const StatementPage& page, ImportedProblem& problem) {
  ProgramSamples found = program_samples(page);
  problem.samples = std::move(found.samples);
  problem.doubts = std::move(found.doubts);
}

void read_examples(const StatementPage& page, ImportedProblem& problem) {
  if (auto calls = has_sample_labels(page) ? std::nullopt : example_calls(page)) {
    problem.signature = std::move(calls->signature);
    problem.samples = std::move(calls->samples);
  } else {
    read_samples(page, problem);
  }
}

/// Pasting flattens LeetCode's `10⁵` and `2³¹` into `105` and `231`, which are never its bounds.
void restore_powers(PagePart& passage) {
  std::string& line = passage.text;
  if (!contains(line, "<=")) return;
  std::string restored;
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t end =
        std::max(std::min(line.find_first_not_of("0123456789,.", at), line.size()), at + 1);
    std::string number = line.substr(at, end - at);
    if (number == "231") number = "2^31";
    if (number.size() == 3 && number >= "103" && number <= "109") number.insert(2, "^");
    restored += number;
    at = end;
  }
  line = restored;
}

std::string first_words(const StatementPage& page) {
  if (!page.title.empty()) return page.title;
  for (const PagePart& passage : page.passages) {
    const std::string_view text = trim(passage.text);
    if (text.empty() || is_link(text)) continue;
    const bool is_title =
        passage.kind == PagePart::Kind::heading ||
        (page.is_plain && passage.kind == PagePart::Kind::line && text.size() < 80 &&
         !contains_any(lower_case(text), {"input", "입력", "limit", "제한", "example"}));
    return is_title ? std::string(text) : "";
  }
  return "";
}

/// BaekjoonHub writes `[Gold II] Title - 1202`, LeetHub `1. Title`, and Baekjoon `1000번: Title`.
/// Returns the number.
std::string take_number(std::string& title) {
  const std::size_t dash = title.rfind(" - ");
  const std::size_t digits = std::min(title.find_first_not_of("0123456789"), title.size());
  std::string number;
  if (title.starts_with('[') && dash != std::string::npos && title.find("] ") < dash &&
      longest_digit_run(title.substr(dash + 3)) == title.size() - dash - 3) {
    number = title.substr(dash + 3);
    title = title.substr(0, dash).substr(title.find("] ") + 2);
  }
  for (const std::string_view mark : {". ", "번: "}) {
    if (!number.empty() || digits == 0 || title.compare(digits, mark.size(), mark) != 0) continue;
    number = title.substr(0, digits);
    title.erase(0, digits + mark.size());
  }
  return number;
}

void read_names(const StatementPage& page, ImportedProblem& problem) {
  problem.title = first_words(page);
  const std::string number = take_number(problem.title);
  problem.title = shorten(problem.title, 200);
  for (const std::string& link : page.links) {
    const bool is_swea = contains(link, "swexpertacademy.com/") && !number.empty();
    const bool is_saved_from = !page.title.empty() && is_link(link);
    if (!site_alias(link) && !is_swea && !is_saved_from) continue;
    problem.link = link;
    if (is_swea) problem.aliases.push_back("swea:" + number);
    problem.aliases.push_back(alias_of_link(link));
    if (problem.aliases.front().starts_with("leetcode:") && !number.empty())
      problem.aliases.push_back("leetcode:" + number);
    return;
  }
  if (!number.empty() && contains(page.title, "번: ")) problem.aliases = {"boj:" + number};
}

}  // namespace

ImportedProblem read_statement(const std::string& text) {
  const Markup markup = markup_of(text);
  StatementPage page = markup == Markup::html       ? read_html(text)
                       : markup == Markup::markdown ? read_markdown(text)
                                                    : read_plain_text(text);
  ImportedProblem problem;
  // Samples may have been pasted below a saved statement, with no fences around them.
  const StatementPage as_text = page.is_plain ? StatementPage{} : read_plain_text(text);
  const bool is_labelled = has_sample_labels(as_text);
  if (is_labelled) read_samples(as_text, problem);
  if (problem.samples.empty()) read_examples(page, problem);
  if (problem.samples.empty() && !is_labelled) read_examples(as_text, problem);
  if (page.is_plain && problem.signature && contains(text, "Constraints"))
    std::ranges::for_each(page.passages, restore_powers);
  read_names(page, problem);
  read_stated_rules(page, problem);
  problem.statement = as_markdown(page);
  return problem;
}

std::vector<ImportedProblem> read_importable(const std::string& text, const std::string& file) {
  try {
    const std::string_view start = trim(text);
    if (start.empty()) throw InputError(tr("it is empty"));
    const bool is_json = start.starts_with('{') || start == "[]" ||
                         (start.starts_with('[') && trim(start.substr(1)).starts_with('{'));
    return is_json ? read_companion_json(text) : std::vector{read_statement(text)};
  } catch (const InputError& error) {
    throw InputError({file}, error.cause(), error.remedy());
  }
}

std::vector<ImportedProblem> read_importable_file(const fs::path& file, const Encoding& encoding) {
  if (lower_case(file.extension().string()) == ".pdf") {
    throw InputError({file}, tr("a PDF cannot be read"),
                     tr("; copy its text, with the samples, into a text file"));
  }
  return read_importable(read_text_file(file, longest_import, encoding), file);
}

InputError lacks_samples(const std::string& file) {
  return InputError(
      {file}, tr("it has no sample input and output"),
      tr("; copy them from the problem's page, and paste them at its end under the lines 'Sample "
         "Input 1' and 'Sample Output 1'. For a function, paste the table of examples, or the "
         "lines 'Input: n = 3' and 'Output: 6'"));
}

}  // namespace grader
