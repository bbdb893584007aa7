#include "server/course/sent_files.hpp"

#include "languages/tool_folders.hpp"
#include "problems/model/handed_in.hpp"
#include "support/archive/archive.hpp"
#include "support/base/display.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

/// The name to keep a file under, by its name as it was sent.
using Places = std::map<std::string, std::string>;

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// What an editor, a build or a system leaves in a folder.
bool is_by_product(const std::string& path, const Problem& problem) {
  const auto is_asked_for = [&](const std::string& step) {
    return std::ranges::any_of(problem.submit, [&](const std::string& wanted) {
      return is_one_of(step, split_at(wanted, '/'));
    });
  };
  return std::ranges::any_of(split_at(path, '/'), [&](const std::string& step) {
    const bool is_hidden = step.starts_with('.') && step != "." && step != "..";
    return (is_hidden || is_tool_folder(step) || is_one_of(step, {"__MACOSX", "site-packages"})) &&
           !is_asked_for(step);
  });
}

void visit_files(const SentFile& archive, const Encoding& of_names, const Problem& problem,
                 const std::function<void(const ArchiveEntry&)>& visit) {
  // Only in a zip can a file be passed over without unpacking it.
  const bool is_zip = archive.bytes.starts_with("PK");
  Quota listed{
      .most_bytes = mebibytes(is_zip ? 64 : 16), .most_entries = 2000, .takes_links = true};
  Quota skipped{mebibytes(is_zip ? 256 : 16), 20'000};
  const Skipping skipping{[&](const std::string& path) { return is_by_product(path, problem); },
                          skipped};
  const auto visit_file = [&](const ArchiveEntry& entry) {
    if (!entry.is_folder && entry.link.empty()) visit(entry);
  };
  try {
    read_archive(Blob::of(archive.bytes), listed, of_names, visit_file, &skipping);
  } catch (const EncodingError&) {
    throw;
  } catch (const InputError& error) {
    throw InputError(tr("{} is refused: {}", archive.name, error.message()));
  }
}

Places places_among(const Strings& names, const LoadedVersion& loaded) {
  if (!loaded.problem.submit.empty()) {
    FileMatch match = match_files(names, loaded.problem);
    if (match.doubtful.empty()) return std::move(match.places);
    throw InputError(
        tr("Several files could be {}. Hand in only one of them.", match.doubtful.front()));
  }
  Places places;
  for (const std::string& name : names) {
    if (is_header(name) || loaded.config.language_of(name) != nullptr)
      places[name] = fs::path(name).filename();
  }
  if (places.size() == 1) return places;
  throw InputError(tr("for this problem an archive must hold one source file, and this holds {}",
                      places.size()));
}

std::vector<SentFile> extracted(const SentFile& archive, const Encoding& of_names,
                                const LoadedVersion& loaded) {
  std::map<std::string, Bytes> sizes;
  Strings names;
  visit_files(archive, of_names, loaded.problem, [&](const ArchiveEntry& entry) {
    if (sizes.emplace(entry.path, entry.size).second) return names.push_back(entry.path);
    throw InputError(tr("'{}' is given twice", printable_line(shorten(entry.path, 60))));
  });
  const Places places = places_among(names, loaded);
  Bytes total;
  for (const auto& [name, place] : places) total = total + sizes[name];
  check_source_size(total, loaded.config.source_limit);
  std::vector<SentFile> files;
  visit_files(archive, of_names, loaded.problem, [&](const ArchiveEntry& entry) {
    if (!places.contains(entry.path)) return;
    SentFile& file = files.emplace_back(SentFile{places.at(entry.path), "", archive.encoding});
    entry.extract([&](std::string_view piece) { file.bytes += piece; });
  });
  return files;
}

/// Names in an encoding that nobody has told do no harm, as long as none of them is needed.
std::vector<SentFile> wanted_in(const SentFile& archive, const LoadedVersion& loaded) {
  try {
    return extracted(archive, archive.encoding, loaded);
  } catch (const EncodingError&) {
    std::vector<SentFile> files = extracted(archive, {"ISO-8859-1"}, loaded);
    if (!std::ranges::all_of(loaded.problem.submit, is_ascii) ||
        !std::ranges::all_of(files, is_ascii, &SentFile::name))
      throw;
    return files;
  }
}

/// Without the steps that say where it lay on its author's machine.
std::string relative_name(const std::string& sent) {
  Strings steps = split_at(replace_all(sent, "\\", "/"), '/');
  std::erase_if(steps, [](const std::string& step) { return step == "." || step == ".."; });
  return checked_name(join(steps, "/"), false);
}

}  // namespace

void check_source_size(Bytes size, Bytes limit) {
  if (size <= limit) return;
  throw TooLarge(tr("the source is too large: the limit is {}", to_string(limit)));
}

std::string checked_name(const std::string& sent, bool is_alone) {
  constexpr std::size_t longest_path = 200;
  std::string name = replace_all(sent, "\\", "/");
  if (is_alone) name.erase(0, name.rfind('/') + 1);
  const std::string padded = "/" + name + "/";
  if (name.size() <= longest_path && printable_line(name) == name &&
      !contains_any(padded, {"//", "/./", "/../"}))
    return composed(name);
  throw InputError(tr("'{}' will not do as a file's name", printable_line(shorten(sent, 60))));
}

void check_file_count(std::size_t count) {
  constexpr std::size_t most_files = 100;
  if (count == 0 || count > most_files) throw InputError(tr("send 1 to {} files", most_files));
}

bool is_to_unpack(const SentFile& file, const Problem& problem) {
  return archive_ending(file.name) > 0 && !is_one_of(file.name, problem.submit);
}

std::vector<SentFile> wanted_files(const std::vector<SentFile>& sent, const LoadedVersion& loaded) {
  check_file_count(sent.size());
  std::map<std::string, SentFile> all;
  Strings names;
  const auto add = [&](SentFile file) {
    if (all.emplace(names.emplace_back(relative_name(file.name)), std::move(file)).second) return;
    throw InputError(tr("'{}' is given twice", names.back()));
  };
  int archives = 0;
  for (const SentFile& file : sent) {
    const bool is_archive = is_to_unpack(file, loaded.problem);
    if (is_archive && ++archives > 1) throw InputError(tr("send one archive at a time"));
    std::ranges::for_each(is_archive ? wanted_in(file, loaded) : std::vector{file}, add);
  }
  std::vector<SentFile> files;
  Bytes total;
  for (const auto& [name, place] : places_among(names, loaded)) {
    files.emplace_back(std::move(all.at(name))).name = place;
    total.count += std::ssize(files.back().bytes);
  }
  check_source_size(total, loaded.config.source_limit);
  return files;
}

SentFile lone_source(const SentFile& sent, const LoadedVersion& loaded) {
  return is_to_unpack(sent, loaded.problem) ? wanted_in(sent, loaded).front() : sent;
}

std::vector<SentFile> files_of(const SourceCode& code) {
  std::vector<SentFile> files;
  for (const SourceFile& file : code.files) {
    // That one stands in where only a Makefile or the like was asked for.
    if (file.name != "-") files.push_back({file.name, file.text});
  }
  for (const auto& [name, bytes] : code.data) files.push_back({name, bytes});
  return files;
}

bool is_plain_text(std::string_view bytes) {
  return is_utf8(bytes) && !contains(bytes, {"\0", 1});
}

}  // namespace grader::server
