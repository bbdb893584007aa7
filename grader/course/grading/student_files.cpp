#include <set>

#include "course/grading/handout.hpp"
#include "course/handin/own_files.hpp"
#include "languages/family.hpp"
#include "problems/compare/icpc.hpp"
#include "problems/formats/native_signature.hpp"
#include "problems/formats/own_limits.hpp"
#include "problems/formats/package.hpp"
#include "problems/model/statement.hpp"
#include "problems/testset/test_set.hpp"
#include "support/config/yaml_text.hpp"

namespace grader {
namespace {

std::string comparison_line(const Comparison& comparison) {
  using Kind = Comparison::Kind;
  if (comparison.kind == Kind::icpc)
    return fmt::format("compare: {{icpc: {}}}\n",
                       yaml_text(join(icpc_words(comparison.flags), " ")));
  if (comparison.kind == Kind::floats ||
      (comparison.kind == Kind::json && comparison.tolerance > 0))
    return fmt::format("compare: {{float: {}}}\n", comparison.tolerance);
  if (comparison.kind == Kind::json || comparison.kind == Kind::spacing) return "";
  return fmt::format("compare: {}\n", to_string(comparison.kind));
}

std::string limits_lines(const Problem& problem, const Workshop& workshop) {
  const Config& config = workshop.config();
  const Config defaults = load_config({}, {}, workshop.log());
  const Limits limits = problem.limits(config);
  Strings entries = changed_limits(config, defaults);
  entries.insert(entries.begin(), {fmt::format("time: {}ms", limits.time.count() / 1000),
                                   fmt::format("memory: {}KiB", limits.memory.kib())});
  if (problem.output_limit || limits.output != defaults.limits.output)
    entries.push_back(fmt::format("output: {}B", limits.output.count));
  const Bytes source = problem.conventions.source_limit.value_or(config.source_limit);
  if (source != defaults.source_limit) entries.push_back(fmt::format("source: {}B", source.count));
  const std::string allowances = allowances_yaml(config, defaults);
  return fmt::format("limits: {{{}}}\n", join(entries, ", ")) +
         (trim(allowances) == "true" ? "" : "allowances:" + allowances + "\n");
}

std::string provided_code_lines(const Problem& problem) {
  Strings provided;
  for (const auto& [name, file] : problem.provided) provided.push_back(name);
  std::string text;
  for (const auto& [key, list] : std::map<std::string, Strings>{
           {"submit", problem.submit}, {"provided", provided}, {"libraries", problem.libraries}}) {
    if (!list.empty()) text += fmt::format("{}: {}\n", key, yaml_list(list));
  }
  if (!problem.start.empty()) text += fmt::format("start: {}\n", yaml_text(problem.start));
  if (const std::optional<MakeRule>& rule = problem.make) {
    text += fmt::format("build: {{make: {}{}}}\n", yaml_text(rule->target),
                        rule->program.empty() ? "" : ", program: " + yaml_text(rule->program));
  }
  return text + (problem.checks_leaks ? "leaks: fail\n" : "");
}

/// What it provides, and the unit tests whose failures students would be shown.
NamedFiles public_files(const Problem& problem) {
  NamedFiles files = problem.provided;
  const auto* unit = std::get_if<UnitTestProblem>(&problem.kind);
  if (unit != nullptr &&
      problem.reveal >= (unit->hidden.empty() ? Reveal::counterexample : Reveal::samples))
    files.insert(unit->files.begin(), unit->files.end());
  return files;
}

std::string public_settings(const Problem& problem, const Workshop& workshop) {
  std::string text = fmt::format("schema: 1\ntitle: {{en: {}, ko: {}}}\n",
                                 yaml_text(problem.title.en), yaml_text(problem.title.ko));
  if (!problem.aliases.empty()) text += fmt::format("aliases: {}\n", yaml_list(problem.aliases));
  if (!problem.source.empty()) text += fmt::format("source: {}\n", yaml_text(problem.source));
  text += limits_lines(problem, workshop) + provided_code_lines(problem);
  text += comparison_line(problem.comparison_under(problem.tests.front().rules()));
  return problem.is_function() ? text + signature_yaml(*problem.signature()) : text;
}

Files starters_of(const Problem& problem, const Config& config) {
  Files starters;
  for (const auto& [name, file] : starter_files(problem)) {
    const bool is_source = is_header(file) || config.language_of(file) != nullptr;
    starters[name] =
        is_source ? read_source(file, config.source_limit, config) : open_file(file).text();
  }
  if (!problem.is_function() || !starters.empty()) return starters;
  for (const Family* family : families()) {
    if (!family->functions) continue;
    starters[family->function_stem + family->extensions.front()] =
        family->functions->starter(*problem.signature());
  }
  return starters;
}

/// Whether a problem.yaml can say all that judging its samples takes.
bool runs_plainly(const Problem& problem) {
  const Conventions& conventions = problem.conventions;
  const auto is_plain = [](const Test& test) { return !test.sample || test.rules().is_plain(); };
  return !problem.checker && problem.included.empty() &&
         (conventions.input_file + conventions.output_file).empty() &&
         std::all_of(problem.tests.begin(), problem.tests.end(), is_plain);
}

}  // namespace

std::vector<ZipEntry> student_files(const Problem& problem, Workshop& workshop,
                                    const std::stop_token& stop) {
  const std::string folder = "problems/" + problem.id + "/";
  std::vector<ZipEntry> files;
  for (const auto& [locale, file] : problem.statements) {
    const std::string stem = folder + (locale == Locale::ko ? "statement.ko" : "statement.en");
    files.push_back(is_readable_statement(file)
                        ? ZipEntry{stem + ".md", statement_of(problem, locale)}
                        : ZipEntry{stem + file.extension().string(), open_file(file).text()});
  }
  for (const auto& [name, text] : starters_of(problem, workshop.config()))
    files.push_back({folder + "starter/" + name, text});
  for (const auto& [name, file] : !problem.origin.attachments.empty()
                                      ? Package(problem.folder, problem.folder).contents()
                                      : NamedFiles{}) {
    if (is_beneath(name, problem.origin.attachments))
      files.push_back({folder + name, open_file(file).text()});
  }
  for (const auto& [name, file] : public_files(problem))
    files.push_back({folder + name, open_file(file).text()});
  TestSet tests(problem, workshop);
  int samples = 0;
  for (const Test& test : problem.tests) {
    if (!test.sample || problem.is_interactive())
      continue;  // there, an input is the interactor's secret
    const TestData data = tests.load(test, stop);
    const std::string stem = fmt::format("{}samples/{}", folder, ++samples);
    files.push_back({stem + ".in", data.input.text()});
    files.push_back(
        {stem + ".ans", replace_all(data.answer.text(), "\n", data.lost_returns ? "\r\n" : "\n")});
  }
  if (samples > 0 && runs_plainly(problem))
    files.push_back({folder + "problem.yaml", public_settings(problem, workshop)});
  return files;
}

Written write_files(const fs::path& folder, const std::vector<ZipEntry>& files, bool force) {
  constexpr auto runnable = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  Written written{folder, {}, {}, {}};
  for (const ZipEntry& file : files) {
    const bool present = is_file(folder / file.path);
    const bool same = present && open_file(folder / file.path).text() == file.content;
    if (present && !same && !force) {
      throw InputError(tr("{} exists and differs; choose another place, or pass --force",
                          (folder / file.path).string()));
    }
    (same ? written.kept : written.created).push_back(file.path);
  }
  const std::set<std::string> kept(written.kept.begin(), written.kept.end());
  for (const ZipEntry& file : files) {
    if (kept.contains(file.path)) continue;
    make_folders((folder / file.path).parent_path());
    write_file(folder / file.path, file.content);
    std::error_code unused;  // some file systems have no modes
    if (file.executable)
      fs::permissions(folder / file.path, runnable, fs::perm_options::add, unused);
  }
  return written;
}

}  // namespace grader
