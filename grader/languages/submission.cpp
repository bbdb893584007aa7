#include "languages/submission.hpp"

#include <algorithm>

#include "languages/family.hpp"
#include "languages/source_text.hpp"
#include "languages/tool_folders.hpp"
#include "support/base/error.hpp"

namespace grader {
namespace {

constexpr std::size_t most_entries = 2000;

void find_files(const fs::path& folder, std::vector<fs::path>& found, std::size_t& seen) {
  for (const fs::path& entry : list_folder(folder)) {
    if (++seen > most_entries) {
      throw InputError(tr("{} holds over {} files; name the source files instead", folder.string(),
                          most_entries));
    }
    if (is_of_environment(entry)) continue;
    // A link could bring in a file that its author may not read, such as a reference solution.
    const fs::file_status status = fs::symlink_status(entry);
    if (fs::is_regular_file(status)) found.push_back(entry);
    if (fs::is_directory(status) && !is_tool_folder(entry.filename()))
      find_files(entry, found, seen);
  }
}

const Language& guess_language(const std::vector<fs::path>& files, const Config& config) {
  const Language* guess = nullptr;
  for (const fs::path& file : files) {
    const Language* own = config.language_of(file);
    if (own != nullptr && guess != nullptr && own != guess) {
      throw InputError(
          tr("the files mix {} and {}; name those of one program", guess->name, own->name));
    }
    if (own != nullptr) guess = own;
  }
  if (guess != nullptr) return *guess;
  Strings ids;
  for (const Language& language : config.languages) ids.push_back(language.id);
  throw InputError(
      tr("cannot tell the language of {} from its name; pass --language with one of {}",
         files.front().string(), join(ids, ", ")));
}

std::vector<fs::path> sources_in(const fs::path& folder, const Language* named,
                                 const Config& config) {
  std::vector<fs::path> files = files_in(folder);
  std::erase_if(files, [&](const fs::path& file) {
    return !is_header(file) &&
           (named != nullptr ? !written_in(file, *named) : config.language_of(file) == nullptr);
  });
  if (std::all_of(files.begin(), files.end(), is_header)) {
    throw InputError(tr("{} holds no source file", folder.string()));
  }
  return files;
}

fs::path common_folder(const std::vector<fs::path>& files) {
  fs::path folder = files.front().parent_path();
  for (const fs::path& file : files) {
    while (!is_beneath(file, folder)) folder = folder.parent_path();
  }
  return folder;
}

/// Puts the file to start from first. Where a compiler takes all the files, any will do.
void choose_entry(Submission& submission, bool from_folder) {
  auto& files = submission.files;
  const auto sources_end = std::stable_partition(
      files.begin(), files.end(), [](const SourceFile& file) { return !file.support; });
  const auto entry =
      std::ranges::min_element(files.begin(), sources_end, {}, [&](const auto& file) {
        return std::pair(!is_entry_name(file.name), entry_rank(from_folder ? file.name : ""));
      });
  if (entry != sources_end && is_entry_name(entry->name)) {
    std::rotate(files.begin(), entry, entry + 1);
    return;
  }
  const Language& language = *submission.language;
  if (!from_folder || !needs_named_entry(language) || sources_end - files.begin() == 1) return;
  throw InputError(
      tr("cannot tell which file starts the program; call it main{}, or list the files "
         "with that one first",
         language.extensions.front()));
}

}  // namespace

std::size_t Submission::first_own_file() const {
  const auto first = std::ranges::min_element(
      files, {}, [](const SourceFile& file) { return std::pair(file.provided, file.support); });
  return first - files.begin();
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::size_t seen = 0;
  find_files(folder, files, seen);
  return files;
}

bool written_in(const fs::path& file, const Language& language) {
  const std::string extension = file.extension();
  return is_one_of(extension, language.extensions) ||
         is_one_of(lower_case(extension), language.extensions);
}

std::string read_source(const fs::path& file, Bytes limit, const Syntax& syntax,
                        const Encoding& encoding) {
  return decode_source(read_file(file, limit), syntax, encoding, verbatim(file));
}

std::string read_source(const fs::path& file, Bytes limit, const Config& config) {
  return read_source(file, limit, family_of(file, config).syntax, config.encoding);
}

void add_data_files(Submission& submission, const std::vector<fs::path>& files,
                    const fs::path& folder, Bytes limit) {
  for (const fs::path& file : files) {
    if (is_header(file) || written_in(file, *submission.language)) continue;
    const Blob content = open_file(file);
    if (content.size() > limit.count) continue;
    limit.count -= content.size();
    submission.data[file.lexically_relative(folder)] = content.text();
  }
}

bool is_entry_name(const fs::path& file) {
  return is_one_of(lower_case(file.stem().string()), {"main", "__main__", "solution", "index"});
}

std::pair<std::ptrdiff_t, fs::path> entry_rank(const std::string& path) {
  return {std::ranges::count(path, '/'), path};
}

bool needs_named_entry(const Language& language) {
  return is_one_of("{main}", language.compile) || family_of(language).modules.are_scripts;
}

bool is_header(const fs::path& file) {
  return is_one_of(lower_case(file.extension().string()), {".h", ".hh", ".hpp", ".hxx", ".inc"});
}

std::vector<fs::path> source_files(const std::vector<fs::path>& paths, const Language* language,
                                   const Config& config) {
  return paths.size() == 1 && is_folder(paths[0]) ? sources_in(paths[0], language, config) : paths;
}

Submission read_submission(const std::vector<fs::path>& paths,
                           const std::optional<std::string>& language, const Config& config) {
  const Language* named = language ? &config.language(*language) : nullptr;
  const bool from_folder = paths.size() == 1 && is_folder(paths[0]);
  const std::vector<fs::path> files = source_files(paths, named, config);
  std::vector<fs::path> places;
  for (const fs::path& file : files) places.push_back(fs::absolute(file).lexically_normal());
  const fs::path base = common_folder(places);

  Submission submission;
  Bytes total;
  bool blank = true;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (std::find(places.begin(), places.end(), places[i]) !=
        places.begin() + static_cast<long>(i)) {
      continue;
    }
    const std::string saved = read_file(files[i], config.source_limit);
    const Syntax& syntax =
        named != nullptr ? syntax_of(*named) : family_of(files[i], config).syntax;
    SourceFile source{places[i].lexically_relative(base),
                      decode_source(saved, syntax, config.encoding, verbatim(files[i])),
                      files.size() > 1 && is_header(files[i])};
    if (saved != source.text) source.saved = saved;
    total.count += std::ssize(source.text);
    if (i > 0 && total > config.source_limit) {
      throw InputError(
          tr("the files together are too large: the limit is {}", to_string(config.source_limit)));
    }
    blank = blank && (source.support || trim(source.text).empty());
    submission.files.push_back(std::move(source));
  }
  if (blank) {
    throw InputError(tr("{} is empty; has it been saved?", files.front().string()));
  }
  submission.language = named != nullptr ? named : &guess_language(files, config);
  submission.language_guessed = named == nullptr;
  for (const fs::path& file : files) {
    if (files.size() == 1 || is_header(file) || written_in(file, *submission.language)) continue;
    throw InputError(tr("{} is not a {} source file", file.string(), submission.language->name));
  }
  choose_entry(submission, from_folder);
  if (from_folder && config.keeps_data_files)
    add_data_files(submission, files_in(paths[0]), paths[0], config.source_limit);
  return submission;
}

}  // namespace grader
