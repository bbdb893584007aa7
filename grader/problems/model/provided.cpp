#include "problems/model/provided.hpp"

#include <set>
#include "languages/family.hpp"
#include "languages/make.hpp"
#include "languages/outline.hpp"
#include "problems/model/handed_in.hpp"

namespace grader {
namespace {

/// The titles of the languages that the provided sources are in.
Strings provided_languages(const Problem& problem) {
  Strings titles;
  for (const Family* family : families()) {
    const auto is_own = [&](const auto& file) {
      return is_one_of(fs::path(file.first).extension().string(), family->extensions);
    };
    if (std::ranges::any_of(problem.provided, is_own)) titles.push_back(family->title);
  }
  return titles;
}

/// Whether it has a provided file's name, or lies in a folder that an import would take for one.
bool is_rival(const fs::path& name, const Problem& problem, const Family& family) {
  return is_reserved(name, problem) ||
         (name.filename() == family.modules.folder_file &&
          problem.provided.contains(name.parent_path().string() + name.extension().string()));
}

Strings imports_of(const SourceFile& file, const Syntax& syntax) {
  Strings names;
  for (const Import& import : imports_in(tokenize(file.text, syntax), syntax))
    names.push_back(import.name);
  return names;
}

bool uses_file(const SourceFile& user, const SourceFile& used, const Family& family) {
  const std::string stem = fs::path(used.name).stem();
  if (&user == &used) return false;
  if (!family.modules.are_scripts) return mention_of(stem, user, family.syntax) > 0;
  return std::ranges::any_of(imports_of(user, family.syntax), [&](const std::string& import) {
    return is_one_of(stem, split_at(replace_all(import, "/", "."), '.'));
  });
}

/// Whether the file uses one of the student's, by way of provided ones or not.
bool leads_to_student(const SourceFile& start, const Submission& submission, const Family& family) {
  std::vector<const SourceFile*> reached{&start};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const SourceFile& file : submission.files) {
      if (std::ranges::count(reached, &file) > 0 || !uses_file(*reached[i], file, family)) continue;
      if (!file.provided) return true;
      reached.push_back(&file);
    }
  }
  return false;
}

/// A provided library may have a `main` too, but it does not use the student's code.
bool is_provided_driver(const SourceFile& file, const Submission& submission) {
  const Family& family = family_of(*submission.language);
  const auto is_its_user = [&](const SourceFile& other) {
    return other.provided && uses_file(other, file, family);
  };
  const bool could_start = family.modules.are_scripts
                               ? std::ranges::none_of(submission.files, is_its_user)
                               : mention_of("main", file, family.syntax) > 0;
  return file.provided && could_start && leads_to_student(file, submission, family);
}

void put_driver_first(Submission& submission, const Problem& problem) {
  std::vector<SourceFile>& files = submission.files;
  const bool is_named_main = lower_case(fs::path(files.front().name).stem().string()) == "main";
  if (problem.start.empty() && is_named_main && (files.front().provided || !problem.submit.empty()))
    return;
  const auto driver = std::ranges::find_if(files, [&](const SourceFile& file) {
    return problem.start.empty() ? is_provided_driver(file, submission)
                                 : file.name == problem.start;
  });
  if (driver != files.end()) std::rotate(files.begin(), driver, driver + 1);
}

/// A source that a provided file includes must not be compiled a second time.
void spare_included_sources(Submission& submission) {
  std::set<std::string> included;
  for (const SourceFile& file : submission.files) {
    if (!file.provided) continue;
    for (const std::string& name : imports_of(file, syntax_of(*submission.language)))
      included.insert(fs::path(name).filename());
  }
  for (SourceFile& file : submission.files)
    file.support |= included.contains(fs::path(file.name).filename());
}

}  // namespace

std::optional<Message> misfit_with_provided(const Submission& submission, const Problem& problem) {
  const Family& family = family_of(*submission.language);
  if (problem.make && !family.syntax.has_preprocessor)
    return tr("This problem is built with make, which is only for C and C++.");
  if (!problem.submit.empty() || problem.framework() != nullptr) return std::nullopt;
  const Strings titles = provided_languages(problem);
  if (!titles.empty() && !is_one_of(family.title, titles))
    return tr("This problem's own code is in {}, so yours must be too.", join(titles, ", "));

  const auto is_lost = [&](const SourceFile& file) { return is_rival(file.name, problem, family); };
  if (submission.files.empty() || !std::ranges::all_of(submission.files, is_lost))
    return std::nullopt;
  return tr("The problem provides its own {}. Hand in your code under another name.",
            submission.files.front().name);
}

void drop_rivals(Submission& submission, const Problem& problem) {
  const Family& family = family_of(*submission.language);
  const auto is_provided = [&](const std::string& name) { return problem.provided.contains(name); };
  const bool provides_makefile = std::ranges::any_of(makefile_names(), is_provided);
  std::erase_if(submission.files,
                [&](const SourceFile& file) { return is_rival(file.name, problem, family); });
  std::erase_if(submission.data, [&](const auto& file) {
    const auto& [name, bytes] = file;
    return is_reserved(name, problem) ||
           (problem.make && (contains(bytes, {"\0", 1}) ||
                             (provides_makefile && is_one_of(name, makefile_names()))));
  });
}

void join_with_provided(Submission& submission, const Problem& problem) {
  for (auto& [name, text] : submission.data) {
    if (!problem.make || !is_one_of(name, makefile_names())) continue;
    // As an editor on Windows saves it, make could not read it.
    text = replace_all(text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0), "\r\n", "\n");
  }
  if (problem.provided.empty() || submission.files.empty()) return;
  if (syntax_of(*submission.language).has_preprocessor) return spare_included_sources(submission);
  put_driver_first(submission, problem);
}

}  // namespace grader
