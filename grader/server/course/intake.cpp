#include "server/course/intake.hpp"

#include "course/grading/admission.hpp"
#include "languages/family.hpp"
#include "languages/source_text.hpp"
#include "support/base/display.hpp"
#include "support/base/encoding.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

constexpr std::size_t most_files = 100;
constexpr std::size_t longest_path = 200;

/// One file loses any folder. Those of several stay, so that they can include each other.
std::string name_for(const std::string& sent, bool is_alone) {
  std::string name = replace_all(sent, "\\", "/");
  if (is_alone) name.erase(0, name.rfind('/') + 1);
  const std::string padded = "/" + name + "/";
  if (name.size() <= longest_path && printable_line(name) == name &&
      !contains_any(padded, {"//", "/./", "/../"}))
    return composed(name);
  throw InputError(tr("'{}' will not do as a file's name", printable_line(shorten(sent, 60))));
}

std::vector<SourceFile> decoded(const std::vector<SentFile>& sent, const Config& config) {
  if (sent.empty() || sent.size() > most_files) {
    throw InputError(tr("send 1 to {} files", most_files));
  }
  std::vector<SourceFile> files;
  Bytes total;
  for (const auto& [path, bytes, encoding] : sent) {
    const std::string name = name_for(path, sent.size() == 1);
    total.count += std::ssize(bytes);
    check_source_size(total, config.source_limit);
    std::string text =
        decode_source(bytes, family_of(name, config).syntax, encoding, verbatim(name));
    for (const SourceFile& earlier : files) {
      if (!is_beneath(name, earlier.name) && !is_beneath(earlier.name, name)) continue;
      throw InputError(tr("'{}' is given twice", name));
    }
    files.push_back({name, std::move(text), sent.size() > 1 && is_header(name)});
  }
  std::stable_partition(files.begin(), files.end(), std::not_fn(&SourceFile::support));
  if (!files.front().support && !trim(files.front().text).empty()) return files;
  throw InputError(tr("there is no code to judge"));
}

}  // namespace

void check_source_size(Bytes size, Bytes limit) {
  if (size <= limit) return;
  throw TooLarge(tr("the source is too large: the limit is {}", to_string(limit)));
}

SourceCode source_from(const std::vector<SentFile>& sent, const std::string& named,
                       const LoadedVersion& loaded, const Strings& offered,
                       const Strings& allowed) {
  const Config& config = loaded.config;
  std::vector<SourceFile> files = decoded(sent, config);
  const std::string& name = files.front().name;
  const Language* language =
      named.empty() ? language_for(name, allowed, config) : &config.language(named);
  if (language == nullptr) {
    throw InputError(tr("cannot tell the language of {} from its name; name one of {}", name,
                        join(offered, ", ")));
  }
  if (!is_one_of(language->id, offered)) {
    throw InputError(tr("{} cannot be used for this problem here; these can: {}", language->name,
                        join(offered, ", ")));
  }
  for (SourceFile& file : files) {
    if (file.support || written_in(file.name, *language)) continue;
    if (files.size() > 1) {
      throw InputError(tr("{} is not a {} source file", file.name, language->name));
    }
    file.name = usual_filename(*language, loaded.problem);
  }
  const bool is_guessed = named.empty() && language == config.language_of(name);
  return {std::move(files), language->id, is_guessed};
}

std::string usual_filename(const Language& language, const Problem& problem) {
  const Family& family = family_of(language);
  return (problem.is_function() ? family.function_stem : family.program_stem) +
         language.extensions.front();
}

std::string starter_for(const Problem& problem, const Language& language) {
  for (const fs::path& file : problem.starters) {
    if (written_in(file, language) && is_file(file))
      return read_source(file, mebibytes(4), syntax_of(language), problem.encoding);
  }
  return problem.is_function() ? functions_of(language).starter(*problem.signature())
                               : std::string(family_of(language).starter);
}

}  // namespace grader::server
