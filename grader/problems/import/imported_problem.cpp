#include "problems/import/imported_problem.hpp"

#include "problems/formats/native.hpp"
#include "problems/formats/native_signature.hpp"
#include "problems/formats/site.hpp"
#include "problems/input/description/alphabet.hpp"
#include "support/config/yaml_text.hpp"

namespace grader {
namespace {

/// Its ASCII letters, its digits and its Hangul, with a dash for whatever lies between them.
std::string as_folder_name(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string name;
  while (!text.empty() && name.size() < longest) {
    const std::string_view before = text;
    const std::int64_t letter = input::take_letter(text);
    const bool is_kept = (letter >= 0xac00 && letter <= 0xd7a3) ||
                         (letter >= 0 && letter < 0x80 && std::isalnum(static_cast<int>(letter)));
    if (is_kept) {
      name += before.substr(0, before.size() - text.size());
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name;
}

std::string limits_entry(const ImportedProblem& problem) {
  Strings limits;
  if (problem.time_limit)
    limits.push_back(fmt::format("time: {}ms", problem.time_limit->count() / 1000));
  if (problem.memory_limit) {
    const std::int64_t kib = problem.memory_limit->kib();
    limits.push_back(kib % 1024 == 0 ? fmt::format("memory: {}MiB", kib / 1024)
                                     : fmt::format("memory: {}KiB", kib));
  }
  return limits.empty() ? "" : "limits: {" + join(limits, ", ") + "}\n";
}

std::string problem_file_of(const ImportedProblem& problem) {
  std::string text = "schema: 1\n";
  if (!problem.title.empty()) text += "title: " + yaml_text(problem.title) + "\n";
  if (!problem.aliases.empty()) text += "aliases: " + yaml_list(problem.aliases) + "\n";
  if (!problem.link.empty()) text += "source: " + yaml_text(problem.link) + "\n";
  text += limits_entry(problem);
  if (problem.signature) text += signature_yaml(*problem.signature);
  if (problem.tolerance) text += fmt::format("compare: {{float: {}}}\n", *problem.tolerance);
  if (problem.right_answers != RightAnswers::one)
    text += fmt::format("right_answers: {}\n", to_string(problem.right_answers));
  if (problem.is_interactive) text += "interactive: true\n";
  Strings files;
  if (!problem.input_file.empty()) files.push_back("input: " + yaml_text(problem.input_file));
  if (!problem.output_file.empty()) files.push_back("output: " + yaml_text(problem.output_file));
  return files.empty() ? text : text + "file_io: {" + join(files, ", ") + "}\n";
}

std::string with_last_line_end(const std::string& text) {
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

}  // namespace

std::string ImportedProblem::id() const {
  const bool has_site = !aliases.empty() && !contains(aliases.front(), "/");
  const std::string name = as_folder_name(has_site ? aliases.front() : lower_case(title));
  return name.empty() ? "problem" : name;
}

std::map<std::string, std::string> ImportedProblem::files() const {
  std::map<std::string, std::string> texts{{problem_file_name, problem_file_of(*this)}};
  const bool is_korean = contains_any(statement, {"입력", "니다", "한다"});
  if (!statement.empty()) texts[is_korean ? "statement.ko.md" : "statement.en.md"] = statement;
  for (int number = 1; const ImportedSample& sample : samples) {
    texts[fmt::format("samples/{}.in", number)] = with_last_line_end(sample.input);
    texts[fmt::format("samples/{}.ans", number++)] = with_last_line_end(sample.answer);
  }
  return texts;
}

std::optional<fs::path> first_conflict(const ImportedProblem& problem, const fs::path& folder) {
  for (const auto& [name, text] : problem.files()) {
    const fs::path file = folder / name;
    std::error_code unused;
    if (!fs::exists(fs::symlink_status(file, unused))) continue;
    if (!is_file(file) || open_file(file).size() != std::ssize(text) ||
        open_file(file).text() != text)
      return file;
  }
  return std::nullopt;
}

Strings write_problem(const ImportedProblem& problem, const fs::path& folder) {
  if (const auto file = first_conflict(problem, folder)) {
    throw InputError(
        tr("{} is there already, so nothing was written; name another folder with --out",
           file->string()));
  }
  Strings created;
  for (const auto& [name, text] : problem.files()) {
    if (is_file(folder / name)) continue;
    create_file(folder / name, text);
    created.push_back(name);
  }
  return created;
}

}  // namespace grader
