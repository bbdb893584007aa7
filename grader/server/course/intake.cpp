#include "server/course/intake.hpp"

#include "course/grading/admission.hpp"
#include "languages/family.hpp"
#include "languages/source_text.hpp"
#include "problems/model/handed_in.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/encoding.hpp"

namespace grader::server {
namespace {

void check_apart(const std::string& name, const std::string& other) {
  if (is_beneath(name, other) || is_beneath(other, name))
    throw InputError(tr("'{}' is given twice", name));
}

std::vector<SourceFile> decoded(const std::vector<SentFile>& sent, const Config& config) {
  check_file_count(sent.size());
  std::vector<SourceFile> files;
  Bytes total;
  for (const auto& [path, bytes, encoding] : sent) {
    const std::string name = checked_name(path, sent.size() == 1);
    total.count += std::ssize(bytes);
    check_source_size(total, config.source_limit);
    std::string text =
        decode_source(bytes, family_of(name, config).syntax, encoding, verbatim(name));
    for (const SourceFile& earlier : files) check_apart(name, earlier.name);
    files.push_back({name, std::move(text), sent.size() > 1 && is_header(name)});
  }
  std::stable_partition(files.begin(), files.end(), std::not_fn(&SourceFile::support));
  if (!files.front().support && !trim(files.front().text).empty()) return files;
  throw InputError(tr("there is no code to judge"));
}

void require_offered(const Language& language, const Strings& offered) {
  if (is_one_of(language.id, offered)) return;
  throw InputError(tr("{} cannot be used for this problem here; these can: {}", language.name,
                      join(offered, ", ")));
}

/// For a problem with `submit`.
SourceCode files_asked_for(std::vector<SentFile> sent, const Language& language, bool is_guessed,
                           const LoadedVersion& loaded) {
  const Config& config = loaded.config;
  if (sent.size() == 1 && sent.front().name == nameless_source) {
    sent.front().name =
        name_fitting(loaded.problem.submit.front(), family_of(language), loaded.problem);
  }
  Files files;
  for (const auto& [name, bytes, encoding] : wanted_files(sent, loaded)) {
    check_file_count(files.size() + 1);
    for (const auto& earlier : files) check_apart(name, earlier.first);
    const bool is_source = is_header(name) || config.language_of(name) != nullptr;
    files[name] =
        is_source ? decode_source(bytes, syntax_of(language), encoding, verbatim(name)) : bytes;
  }
  Submission submission = submission_of(files, loaded.problem, language.id, config);
  if (const auto objection = objection_to(submission, loaded.problem)) throw InputError(*objection);
  if (std::ranges::all_of(files, [](const auto& file) { return trim(file.second).empty(); }))
    throw InputError(tr("there is no code to judge"));
  return {std::move(submission.files), language.id, is_guessed, std::move(submission.data)};
}

}  // namespace

SourceCode source_from(const std::vector<SentFile>& sent, const std::string& named,
                       const LoadedVersion& loaded, const Strings& offered,
                       const Strings& allowed) {
  const Config& config = loaded.config;
  if (!loaded.problem.submit.empty()) {
    const Language& language =
        named.empty() ? fixed_language(loaded, allowed) : config.language(named);
    require_offered(language, offered);
    return files_asked_for(sent, language,
                           named.empty() && &language == &fixed_language(loaded, {}), loaded);
  }
  std::vector<SourceFile> files =
      decoded(sent.size() == 1 ? std::vector{lone_source(sent.front(), loaded)} : sent, config);
  const std::string& name = files.front().name;
  const Language* language =
      named.empty() ? language_for(name, allowed, config) : &config.language(named);
  if (language == nullptr) {
    throw InputError(tr("cannot tell the language of {} from its name; name one of {}", name,
                        join(offered, ", ")));
  }
  require_offered(*language, offered);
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

const Language& fixed_language(const LoadedVersion& loaded, const Strings& allowed) {
  const Language* own = language_for(loaded.problem, loaded.config);
  if (own == nullptr)
    throw InputError(tr("'submit' of {} names no source file", loaded.problem.id));
  return language_under(allowed, own->id, "main" + own->extensions.front(), loaded.config);
}

std::string name_fitting(const std::string& pattern, const Family& family, const Problem& problem) {
  const std::string& usual = problem.is_function() ? family.function_stem : family.program_stem;
  std::string name;
  for (const std::string& stem : Strings{usual, family.function_stem, "my_work"}) {
    name = replace_all(replace_all(pattern, "*", stem), "?", "1");
    if (!is_reserved(name, problem)) break;
  }
  return name;
}

std::string usual_filename(const Language& language, const Problem& problem) {
  // Provided code may import it by that name.
  for (const fs::path& file : problem.starters) {
    if (!problem.provided.empty() && written_in(file, language) &&
        !is_reserved(file.filename(), problem))
      return file.filename();
  }
  return name_fitting("*" + language.extensions.front(), family_of(language), problem);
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
