// The package as a whole, its settings and its texts.

#include <set>

#include "authoring/checks.hpp"
#include "authoring/export/packing.hpp"
#include "judging/judge/reveal.hpp"
#include "problems/formats/native_signature.hpp"
#include "problems/formats/own_limits.hpp"
#include "problems/formats/package.hpp"
#include "problems/model/statement.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

constexpr Bytes largest_attachment = mebibytes(256);

const char* code_of(Locale locale) {
  return locale == Locale::ko ? "ko" : "en";
}

/// Judges put the name above a statement themselves.
std::string without_title(std::string text) {
  if (text.starts_with("# ")) text.erase(0, text.find_first_not_of('\n', text.find('\n')));
  return text;
}

/// The pictures beside `source` that the text names.
void pack_pictures(Packing& packing, const fs::path& source, const std::string& text,
                   std::set<std::string>& packed) {
  const fs::path folder = source.parent_path();
  Strings names = list_names(folder);
  for (const std::string& inner : list_names(folder)) {
    if (!contains(text, inner + "/") || !is_folder(folder / inner)) continue;
    for (const std::string& name : list_names(folder / inner)) names.push_back(inner + "/" + name);
  }
  for (const std::string& name : names) {
    const bool is_picture = is_one_of(lower_case(fs::path(name).extension().string()),
                                      {".png", ".jpg", ".jpeg", ".svg", ".gif"});
    if (is_picture && contains(text, name) && is_file(folder / name) &&
        is_beneath(resolve(folder / name), packing.problem.folder) && packed.insert(name).second)
      packing.add("statement/" + name, read_file(folder / name, largest_attachment));
  }
}

void pack_texts(Packing& packing) {
  const Problem& problem = packing.problem;
  std::set<std::string> pictures;
  for (const auto& [locale, file] : problem.statements) {
    const std::string stem = fmt::format("statement/problem.{}", code_of(locale));
    if (is_readable_statement(file)) {
      packing.add(stem + ".md", without_title(statement_of(problem, locale)));
    } else {
      packing.add(stem + file.extension().string(), read_file(file, largest_attachment));
    }
    pack_pictures(packing, file, std::string(packing.package.files.back().content), pictures);
  }
  if (problem.statements.empty()) {
    packing.add("statement/problem.en.md",
                (problem.source.empty() ? problem.title.en : problem.source) + "\n\n" +
                    statement_of(problem, Locale::en));
    packing.warn(tr("{} has no statement; write statement/problem.en.md", problem.id));
  }
  for (const auto& [locale, file] : problem.editorials) {
    const std::string stem = fmt::format("solution/solution.{}", code_of(locale));
    if (is_readable_statement(file)) {
      packing.add(stem + ".md", text_of(problem.editorials, problem, locale));
    } else {
      packing.add(stem + file.extension().string(), read_file(file, largest_attachment));
    }
  }
  for (const fs::path& file : problem.starters) {
    if (is_file(file))
      packing.add("attachments/" + allowed_name(file.filename().string()),
                  read_file(file, largest_attachment));
  }
}

/// The same at each export, so that a judge takes a new one as an update.
std::string uuid_of(const Problem& problem) {
  const std::string digits = Hasher().add({problem.id, problem.title.en, problem.source}).digest();
  return fmt::format("{}-{}-8{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4),
                     digits.substr(12, 3), digits.substr(15, 3), digits.substr(18, 12));
}

std::string limits_text(const Packing& packing) {
  const Config& config = packing.tests.workshop().config();
  Limits limits = packing.problem.limits(config);
  // A limit that the problem does not state grows with the answer.
  if (!packing.problem.output_limit)
    limits.output = std::max(limits.output, Bytes{2 * packing.largest_answer.count});
  const auto whole_mebibytes = [](Bytes size) {
    return (size.count + mebibytes(1).count - 1) / mebibytes(1).count;
  };
  const double seconds = std::chrono::duration<double>(limits.time).count();
  const bool is_whole = limits.time % std::chrono::seconds(1) == Duration{};
  return fmt::format("limits:\n  time_limit: {}\n", seconds) +
         (is_whole ? "" : fmt::format("  time_resolution: {}\n", seconds)) +
         fmt::format("  memory: {}\n  output: {}\n  code: {}\n", whole_mebibytes(limits.memory),
                     whole_mebibytes(limits.output), (config.source_limit.count + 1023) / 1024);
}

std::string sidecar_text(const Packing& packing) {
  const Problem& problem = packing.problem;
  const Workshop& workshop = packing.tests.workshop();
  const Config defaults = load_config({}, {}, workshop.log());
  std::string text =
      fmt::format("schema: 1\nallowances:{}\n", allowances_yaml(workshop.config(), defaults));
  if (const Strings limits = changed_limits(workshop.config(), defaults); !limits.empty())
    text += fmt::format("limits: {{{}}}\n", join(limits, ", "));
  if (problem.reveal != Reveal::everything)
    text += fmt::format("reveal: {}\n", to_string(problem.reveal));
  if (problem.is_function()) text += signature_yaml(*problem.signature());
  if (!packing.languages.empty()) text += "languages:\n" + join(packing.languages, "");
  return packing.copies.empty() ? text : text + "copies:\n" + join(packing.copies, "");
}

void pack_settings(Packing& packing) {
  const Problem& problem = packing.problem;
  // DOMjudge cannot read a list here.
  const char* type = problem.is_scored() ? "scoring" : "pass-fail";
  if (problem.is_interactive())
    type = problem.is_scored() ? "[scoring, interactive]" : "interactive";
  // The keys are those of 2025-09, but problemtools knows that version only by its earlier name.
  std::string text = fmt::format("problem_format_version: 2023-07-draft\ntype: {}\nname:\n", type);
  for (const Locale locale : {Locale::en, Locale::ko}) {
    if (problem.statements.contains(locale) || (locale == Locale::en && problem.statements.empty()))
      text += fmt::format("  {}: {}\n", code_of(locale), yaml_text(problem.title.in(locale)));
  }
  text += fmt::format("uuid: {}\n", uuid_of(problem));
  if (const std::string code = provided_code(packing); !code.empty())
    text += fmt::format("languages: [{}]\n", code);
  if (!problem.source.empty()) text += fmt::format("source: {}\n", yaml_text(problem.source));
  packing.add("problem.yaml", text + limits_text(packing));
  packing.add(icpc_sidecar_name, sidecar_text(packing));
}

void refuse_leftovers_in(const fs::path& folder, const fs::path& part,
                         const std::set<std::string>& own) {
  if (is_file(folder / part) && !own.contains(part)) {
    throw InputError(tr("{} would be read as part of the package; export to an empty folder",
                        (folder / part).string()));
  }
  for (const std::string& name : is_folder(folder / part) ? list_names(folder / part) : Strings{}) {
    if (name != "__pycache__") refuse_leftovers_in(folder, part / name, own);
  }
}

}  // namespace

ExportedPackage icpc_package_of(const Problem& problem, Workshop& workshop,
                                const fs::path& templates, const Work& work) {
  TestSet tests(problem, workshop);
  Packing packing{problem, tests, templates, work};
  if (is_exported_as_copy(problem)) {
    pack_copy(packing);
    return std::move(packing.package);
  }
  refuse_course_features(packing);
  if (problem.is_function()) {
    packing.warn(
        tr("other judges do not call a function, so the packed submissions run only in this "
           "grader; there, a program must read a JSON value to a line and print one"));
  }
  if (!(problem.conventions.input_file + problem.conventions.output_file).empty())
    throw packing.refusal(tr("input or output through named files"));
  pack_input_validators(packing);
  pack_output_validator(packing);
  const ValidBank made(tests, work);
  pack_tests(packing);
  pack_submissions(packing);
  pack_texts(packing);
  pack_settings(packing);
  if (!problem.self_tests.empty()) {
    packing.warn(tr("the validator's and the checker's own tests are left out"));
  }
  return std::move(packing.package);
}

std::string icpc_short_name(const Problem& problem) {
  std::string name = lower_case(problem.id);
  // Without its Hangul, say, one problem's name would be another's.
  std::erase_if(name,
                [](char c) { return !is_digit(c) && (c < 'a' || c > 'z') && (c & 0x80) == 0; });
  return name.empty() ? "problem" : name;
}

void refuse_leftovers(const fs::path& folder, const std::vector<ZipEntry>& files) {
  std::set<std::string> own;
  for (const ZipEntry& file : files) own.insert(file.path);
  for (const char* part :
       {"data", "submissions", "include", "input_validators", "input_format_validators",
        "output_validator", "output_validators", "static_validator", "domjudge-problem.ini",
        ".timelimit", icpc_sidecar_name})
    refuse_leftovers_in(folder, part, own);
}

}  // namespace grader
