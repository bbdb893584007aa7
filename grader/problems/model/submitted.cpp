#include "problems/model/submitted.hpp"

#include "languages/family.hpp"
#include "languages/java/own_package.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/model/provided.hpp"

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
    const std::string& place = places.at(file.name);
    if (place != file.name) file.handed_in_as = std::exchange(file.name, place);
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
    if (match.missing.size() > 1) {
      return tr("{} were not handed in. This problem asks for: {}.", join(match.missing, ", "),
                join(problem.submit, ", "));
    }
    return tr("{} was not handed in. This problem asks for: {}.", join(match.missing, ", "),
              join(problem.submit, ", "));
  }
  if (auto misfit = misfit_with_provided(submission, problem)) return misfit;
  Bytes size;
  for (const SourceFile& file : submission.files)
    size.count += file.provided ? 0 : std::ssize(file.text);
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
  for (const SourceFile& file : submission.files) {
    if (problem.submit.empty() && !file.provided && is_reserved(file.name, problem))
      notes.push_back(tr("The problem provides its own {}, so yours was not used.", file.name));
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
  submission.checks_leaks =
      problem.checks_leaks && syntax_of(*submission.language).has_preprocessor;
  if (!problem.submit.empty()) keep_wanted(submission, problem);
  const bool runs_itself = problem.framework() == nullptr;
  if (runs_itself) drop_rivals(submission, problem);
  provide(submission, problem.provided, problem);
  if (runs_itself) java::drop_own_package({&submission.files});
  if (runs_itself) join_with_provided(submission, problem);
  auto included = problem.included.find(icpc_code(*submission.language));
  if (included == problem.included.end()) included = problem.included.find("default");
  if (included != problem.included.end()) provide(submission, included->second, problem);
  return submission;
}

Submission included_solution(const Tool& tool, const Problem& problem, const Config& config) {
  Submission solution = read_solution(tool, problem, config);
  if (const auto objection =
          problem.submit.empty() ? std::nullopt : objection_to(solution, problem))
    throw InputError({tool.source}, *objection);
  return with_included(std::move(solution), problem);
}

std::vector<fs::path> paths_handed_in(const std::vector<fs::path>& paths, const Problem& problem,
                                      const Language* language, const Config& config) {
  if (problem.submit.empty()) return source_files(paths, language, config);
  std::vector<fs::path> found;
  for (const fs::path& path : paths) {
    if (!is_folder(path)) {
      found.push_back(path);
      continue;
    }
    Strings names;
    for (const fs::path& file : files_in(path)) names.push_back(file.lexically_relative(path));
    for (const auto& [name, place] : match_files(names, problem).places)
      found.push_back(path / name);
  }
  return found;
}

NamedFiles files_to_start_from(const Problem& problem) {
  NamedFiles files = problem.provided;
  if (const auto* unit = std::get_if<UnitTestProblem>(&problem.kind);
      unit != nullptr &&
      problem.reveal >= (unit->hidden.empty() ? Reveal::counterexample : Reveal::samples))
    files.insert(unit->files.begin(), unit->files.end());
  for (const fs::path& path : problem.starters) {
    for (const fs::path& file : is_folder(path) ? files_in(path) : std::vector{path})
      files.emplace(file.lexically_relative(path.parent_path()), file);
  }
  return files;
}

}  // namespace grader
