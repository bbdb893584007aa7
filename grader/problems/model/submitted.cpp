#include "problems/model/submitted.hpp"

#include "languages/family.hpp"
#include "problems/model/handed_in.hpp"

namespace grader {
namespace {

FileMatch match_of(const Submission& submission, const Problem& problem) {
  Strings names;
  for (const SourceFile& file : submission.files) names.push_back(file.name);
  for (const auto& [name, text] : submission.data) names.push_back(name);
  return match_files(names, problem);
}

/// Keeps the files that the problem asks for, under the names that it knows them by.
void keep_wanted(Submission& submission, const Problem& problem) {
  const auto places = match_of(submission, problem).places;
  std::erase_if(submission.files,
                [&](const SourceFile& file) { return !places.contains(file.name); });
  for (SourceFile& file : submission.files) {
    file.name = places.at(file.name);
    file.support = is_header(file.name);
  }
  for (auto& [name, text] : std::exchange(submission.data, {})) {
    if (places.contains(name)) submission.data[places.at(name)] = std::move(text);
  }
}

}  // namespace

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
  if (const FileMatch match = problem.submit.empty() ? FileMatch{} : match_of(submission, problem);
      !match.missing.empty()) {
    if (!match.doubtful.empty())
      return tr("Several files could be {}. Hand in only one of them.", match.doubtful.front());
    return tr("{} was not handed in. This problem asks for: {}.", join(match.missing, ", "),
              join(problem.submit, ", "));
  }
  Bytes size;
  for (const SourceFile& file : submission.files) size.count += std::ssize(file.text);
  if (size <= conventions.source_limit.value_or(size)) return std::nullopt;
  return tr("The source is larger than this problem's limit of {}.",
            to_string(*conventions.source_limit));
}

std::vector<Message> renamings_of(const Submission& submission, const Problem& problem) {
  std::vector<Message> notes;
  for (const auto& [name, place] : match_of(submission, problem).places) {
    if (fs::path(name).filename() != fs::path(place).filename())
      notes.push_back(tr("{} was taken as {}.", name, place));
  }
  return notes;
}

void provide(Submission& submission, const NamedFiles& provided, const Problem& problem) {
  constexpr Bytes largest = mebibytes(64);
  const Language& language = *submission.language;
  const Syntax& syntax = syntax_of(language);
  std::vector<SourceFile>& files = submission.files;
  for (const auto& [name, path] : provided) {
    const bool header = is_header(name) && syntax.has_preprocessor;
    // A framework's tests are in C++, whichever of the two they call.
    const bool is_kin =
        problem.framework() != nullptr && syntax.has_preprocessor &&
        is_one_of(fs::path(name).extension().string(), {".c", ".cpp", ".cc", ".cxx"});
    std::erase_if(files, [&own = name](const SourceFile& file) { return file.name == own; });
    if (!header && !is_kin && !written_in(name, language)) {
      submission.data[name] = with_constants(read_file(path, largest), problem.constants);
      continue;
    }
    const bool starts =
        !header && is_one_of(lower_case(fs::path(name).stem().string()), {"main", "__main__"});
    files.insert(
        starts ? files.begin() : files.end(),
        {name,
         with_constants(read_source(path, largest, syntax, problem.encoding), problem.constants),
         header, "", true});
  }
}

Submission with_included(Submission submission, const Problem& problem) {
  const auto is_of_swea = [](const std::string& alias) { return alias.starts_with("swea:"); };
  if (std::ranges::any_of(problem.aliases, is_of_swea)) submission.required_class = "Solution";
  submission.libraries = problem.libraries;
  submission.make = problem.make;
  submission.checks_leaks = problem.checks_leaks;
  if (!problem.submit.empty()) keep_wanted(submission, problem);
  provide(submission, problem.provided, problem);
  auto included = problem.included.find(icpc_code(*submission.language));
  if (included == problem.included.end()) included = problem.included.find("default");
  if (included != problem.included.end()) provide(submission, included->second, problem);
  return submission;
}

}  // namespace grader
