#include "problems/model/submitted.hpp"

#include "languages/family.hpp"

namespace grader {

std::string icpc_code(const Language& language) {
  const std::string& code = family_of(language).icpc_code;
  return code.empty() ? language.id : code;
}

std::optional<Message> objection_to(const Submission& submission, const Problem& problem) {
  const Conventions& conventions = problem.conventions;
  const Language& language = *submission.language;
  if (!conventions.languages.empty() && !is_one_of(icpc_code(language), conventions.languages)) {
    return tr("This problem does not take {}. It takes: {}.", language.name,
              join(conventions.languages, ", "));
  }
  Bytes size;
  for (const SourceFile& file : submission.files) size.count += std::ssize(file.text);
  if (size <= conventions.source_limit.value_or(size)) return std::nullopt;
  return tr("The source is larger than this problem's limit of {}.",
            to_string(*conventions.source_limit));
}

Submission with_included(Submission submission, const Problem& problem) {
  constexpr Bytes largest = mebibytes(64);
  const Language& language = *submission.language;
  const auto is_of_swea = [](const std::string& alias) { return alias.starts_with("swea:"); };
  if (std::ranges::any_of(problem.aliases, is_of_swea)) submission.required_class = "Solution";
  auto included = problem.included.find(icpc_code(language));
  if (included == problem.included.end()) included = problem.included.find("default");
  if (included == problem.included.end()) return submission;
  std::vector<SourceFile>& files = submission.files;
  for (const auto& [name, path] : included->second) {
    const bool header = is_header(name) && syntax_of(language).has_preprocessor;
    if (!header && !written_in(name, language)) {
      submission.data[name] = with_constants(read_file(path, largest), problem.constants);
      continue;
    }
    std::erase_if(files, [&own = name](const SourceFile& file) { return file.name == own; });
    const bool starts =
        !header && is_one_of(lower_case(fs::path(name).stem().string()), {"main", "__main__"});
    files.insert(starts ? files.begin() : files.end(),
                 {name,
                  with_constants(read_source(path, largest, syntax_of(language), problem.encoding),
                                 problem.constants),
                  header});
  }
  return submission;
}

}  // namespace grader
