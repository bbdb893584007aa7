#include "problems/import/surroundings.hpp"

#include "problems/formats/package.hpp"
#include "problems/formats/plain_folder.hpp"
#include "problems/formats/reader.hpp"
#include "problems/formats/site.hpp"
#include "problems/import/statement_reader.hpp"

namespace grader {
namespace {

fs::path folder_around(const fs::path& source) {
  if (is_folder(source)) return source;
  return source.has_parent_path() ? source.parent_path() : ".";
}

/// cph writes `.cph/NAME_HASH.prob`, in some versions after a dot. The hash is of the source's
/// whole path, so a folder that was moved may hold several, of which the newest counts.
std::optional<fs::path> cph_file(const fs::path& source) {
  constexpr std::size_t hash_size = 32;
  const std::string start = source.filename().string() + "_";
  std::optional<fs::path> newest;
  std::error_code error;
  for (const fs::path& folder : {folder_around(source) / ".cph", folder_around(source)}) {
    for (const fs::path& file : fs::directory_iterator(folder, error)) {
      const std::string stem =
          file.stem().string().substr(file.stem().string().starts_with('.') ? 1 : 0);
      const bool is_own = (stem.starts_with(start) && stem.size() == start.size() + hash_size) ||
                          stem == source.stem() || stem == source.filename();
      if (!is_own || file.extension() != ".prob" || !is_file(file)) continue;
      if (!newest || fs::last_write_time(file) > fs::last_write_time(*newest)) newest = file;
    }
  }
  return newest;
}

std::vector<fs::path> statement_files(const fs::path& source) {
  std::vector<fs::path> files;
  const Strings names = list_names(folder_around(source));
  for (const std::string& stem :
       Strings{lower_case(source.stem().string()), "statement", "problem", "readme"}) {
    for (const std::string& name : names) {
      const fs::path lower = lower_case(name);
      // main.txt is more often an input than a statement.
      const bool is_text =
          lower.extension() == ".txt" && stem != lower_case(source.stem().string());
      if (lower.stem() == stem && is_file(folder_around(source) / name) &&
          (is_text || is_one_of(lower.extension().string(), {".md", ".html", ".htm"})))
        files.push_back((folder_around(source) / name).lexically_normal());
    }
  }
  return files;
}

/// `a`, `a-1` and `a1` are named after a.cpp, but `10001` is not after 1000.py.
bool is_named_after(const Test& test, const std::string& stem) {
  const std::string name = lower_case(fs::path(test.name).filename().string());
  if (stem.empty() || !name.starts_with(stem)) return false;
  const char next = name[stem.size()];
  return is_digit(next) ? !is_digit(stem.back()) : next < 'a' || next > 'z';
}

/// Such as `1` or `sample2`, which says nothing of the program that it is for.
bool is_common_name(const std::string& name) {
  const std::string lower = lower_case(fs::path(name).filename().string());
  return is_one_of(lower.substr(0, lower.find_first_of("-_. 0123456789")),
                   {"", "test", "testcase", "sample", "example", "input", "case", "tc"});
}

/// A repository's own README may start with a link too, but has no input and output.
bool is_a_statement(const ImportedProblem& problem) {
  const std::string& text = problem.statement;
  const bool has_its_shape = contains(text, "성능 요약") ||
                             (contains(text, "입력") && contains(text, "출력")) ||
                             (contains(text, "Input") && contains(text, "Output"));
  return !problem.samples.empty() || (!problem.aliases.empty() && has_its_shape);
}

}  // namespace

std::optional<fs::path> package_around(const fs::path& source) {
  const fs::path folder = folder_around(source);
  if (is_package(folder)) return folder;
  const fs::path above = resolve(folder).parent_path();
  if (above.filename() == "submissions" && is_package(above.parent_path()))
    return above.parent_path();
  return std::nullopt;
}

std::optional<SavedProblem> saved_beside(const fs::path& source, const Encoding& encoding) {
  if (const auto file = cph_file(source))
    return SavedProblem{file->lexically_normal(), read_importable_file(*file, encoding).front()};
  std::optional<InputError> fault;
  for (const fs::path& file : statement_files(source)) {
    try {
      ImportedProblem problem = read_importable_file(file, encoding).front();
      if (is_a_statement(problem)) return SavedProblem{file, std::move(problem)};
    } catch (const InputError& error) {
      if (open_file(file).size() > 2) fault = error;
    }
  }
  if (fault) throw InputError(fault->message());
  return std::nullopt;
}

bool may_be_saved_from_elsewhere(const fs::path& source, const std::string& number) {
  return cph_file(source) ||
         std::ranges::any_of(statement_files(source), [&](const fs::path& file) {
           std::string text = open_file(file).read(0, longest_import.count);
           std::erase(text, '\0');  // of UTF-16
           return contains(text, number) && aliases_linked_in(text) != Strings{"boj:" + number};
         });
}

Problem pairs_beside(const fs::path& source) {
  const fs::path folder = folder_around(source);
  const std::string own = lower_case(source.stem().string());
  Strings others;
  for (const fs::path& file : list_folder(folder)) {
    const std::string stem = lower_case(file.stem().string());
    if (is_usual_source(file) && stem != own && (is_digit(stem[0]) || !is_common_name(stem)))
      others.push_back(stem);
  }
  Problem problem = read_working_folder(folder);
  std::erase_if(problem.tests, [](const Test& test) {
    return is_scratch_pair(test) && open_file(test.answer.value_or("")).size() == 0;
  });
  const bool has_own = std::ranges::any_of(
      problem.tests, [&](const Test& test) { return is_named_after(test, own); });
  std::erase_if(problem.tests, [&](const Test& test) {
    const bool is_own = is_named_after(test, own);
    const auto owns_it = [&](const std::string& stem) {
      return is_named_after(test, stem) && (!is_own || stem.size() > own.size());
    };
    const bool is_for_any = is_common_name(test.name) && !is_digit(own[0]);
    return std::ranges::any_of(others, owns_it) || (has_own && !is_own && !is_for_any);
  });
  return problem;
}

bool is_scratch_pair(const Test& test) {
  return test.name == "input";
}

std::optional<std::string> alias_linked_in_source(const fs::path& source) {
  constexpr std::int64_t longest = 1 << 20;
  const Strings aliases =
      is_file(source) ? aliases_linked_in(open_file(source).read(0, longest)) : Strings{};
  return aliases.size() == 1 ? std::optional(aliases.front()) : std::nullopt;
}

}  // namespace grader
