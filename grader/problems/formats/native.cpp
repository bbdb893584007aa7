#include "problems/formats/native.hpp"

#include <algorithm>

#include "problems/compare/icpc.hpp"
#include "problems/formats/icpc.hpp"
#include "problems/formats/native_description.hpp"
#include "problems/formats/native_files.hpp"
#include "problems/formats/native_rules.hpp"
#include "problems/formats/native_signature.hpp"
#include "problems/formats/native_tests.hpp"
#include "problems/formats/native_unit_tests.hpp"
#include "problems/formats/own_limits.hpp"
#include "problems/formats/package.hpp"

namespace grader {
namespace {

Message read_title(const Node& node) {
  if (node.kind() != Node::Kind::map) return verbatim(node.text());
  node.allow_only({"en", "ko"});
  const Node* korean = node.find("ko");
  const Node& english = node.find("en") == nullptr && korean != nullptr ? *korean : node.at("en");
  return {english.text(), (korean != nullptr ? *korean : english).text()};
}

Comparison read_comparison(const Node& node) {
  if (node.kind() != Node::Kind::map) return Comparison::of(node.choice<Comparison::Kind>());
  node.allow_only({"float", "icpc"});
  if (const Node* flags = node.find("icpc")) {
    const Strings words = split_words(flags->text());
    return placed(*flags, [&] { return icpc_comparison(words, true); });
  }
  return {Comparison::Kind::floats, node.at("float").number(0, 1)};
}

std::map<Locale, fs::path> translations(const fs::path& folder, const std::string& stem) {
  std::map<Locale, fs::path> found;
  for (const auto& [locale, code] : {std::pair{Locale::en, "en"}, std::pair{Locale::ko, "ko"}}) {
    const fs::path file = folder / fmt::format("{}.{}.md", stem, code);
    if (is_file(file)) found[locale] = file;
  }
  if (found.empty() && is_file(folder / (stem + ".md")))
    found[Locale::en] = folder / (stem + ".md");
  return found;
}

void read_judges(const Node& root, const Folders& folders, Problem& problem) {
  if (const Node* name = root.find("validator")) {
    problem.validators.push_back({find_tool(*name, name->text(), folders)});
  }
  if (const Node* checker = root.find("checker")) problem.checker = read_checker(*checker, folders);
  if (const Node* node = root.find("interactor"))
    problem.kind = InteractiveProblem{read_checker(*node, folders)};
  const auto refuse_beside = [&](const char* key, const char* other) {
    if (root.find(key) == nullptr || root.find(other) == nullptr) return;
    throw root.at(key).error(tr("'{}' and '{}' do not go together; remove one", key, other));
  };
  if (const Node* node = root.find("interactive"))
    problem.lacks_interactor = truth_of(*node) && !problem.is_interactive();
  if (const Node* node = root.find("right_answers"))
    problem.right_answers = node->choice<RightAnswers>();
  for (const char* key : {"build", "leaks", "writes"}) refuse_beside(key, "function");
  for (const char* key : {"leaks", "writes"}) refuse_beside(key, "interactor");
  refuse_beside("file_io", "function");
  refuse_beside("file_io", "interactor");
  refuse_beside("compare", "checker");
  refuse_beside("compare", "interactor");
  refuse_beside("function", "interactor");
  if (problem.is_interactive() && problem.interactor().protocol == Checker::Protocol::icpc) {
    refuse_beside("checker", "interactor");
  }
}

void read_file_io(const Node& node, Problem& problem) {
  node.allow_only({"input", "output"});
  const auto name_of = [&](const char* key) {
    const std::string name = node.find(key) == nullptr ? "" : node.at(key).text();
    if (contains(name, "/") || name.starts_with('.'))
      throw node.at(key).error(tr("'{}' is not the plain name of a file", name));
    return name;
  };
  problem.conventions.use_files(name_of("input"), name_of("output"));
}

std::vector<ExampleSubmission> list_submissions(const fs::path& folder) {
  std::vector<ExampleSubmission> found;
  for (const fs::path& kind : is_folder(folder) ? list_folder(folder) : Folders{}) {
    for (const fs::path& path : is_folder(kind) ? list_folder(kind) : Folders{kind}) {
      if (is_one_of(path.extension().string(), {".md", ".txt"}) || path.filename() == "__pycache__")
        continue;
      ExampleSubmission& example =
          found.emplace_back(ExampleSubmission{{path}, path.lexically_relative(folder)});
      const auto verdict = verdict_folders().find(kind.filename());
      if (path == kind || verdict == verdict_folders().end()) continue;
      example.label = verdict->second;
      example.outcomes = {example.label};
    }
  }
  return found;
}

Strings aliases_in(const Node& root) {
  const Node* aliases = root.find("aliases");
  return aliases == nullptr ? Strings{} : aliases->texts();
}

}  // namespace

Strings read_aliases(const fs::path& folder, const Encoding& encoding) {
  return is_icpc_package(folder) ? Strings{}
                                 : aliases_in(Node::load(folder / problem_file_name, encoding));
}

Problem read_native_problem(const fs::path& folder, const std::optional<fs::path>& set,
                            const fs::path& bundled, const Encoding& encoding,
                            const std::vector<Test>& further_tests) {
  const Node root = Node::load(folder / problem_file_name, encoding);
  root.check_schema();
  for (const auto& [key, value] : root.entries()) {
    if (!key.text().starts_with("time") && !key.text().starts_with("memory")) continue;
    throw key.error(tr("limits are written as: limits: {{time: 2s, memory: 256MiB}}"));
  }
  root.allow_only({"schema",     "title",         "aliases",       "source",      "limits",
                   "compare",    "function",      "reference",     "brute_force", "input",
                   "validator",  "checker",       "interactor",    "subtasks",    "tests",
                   "reveal",     "allowances",    "right_answers", "interactive", "file_io",
                   "submit",     "provided",      "build",         "libraries",   "leaks",
                   "unit_tests", "student_tests", "start",         "arguments",   "files",
                   "writes"});
  Problem problem;
  problem.folder = resolve(folder);
  problem.id = problem.folder.filename();
  problem.title =
      root.find("title") == nullptr ? verbatim(problem.id) : read_title(root.at("title"));
  problem.aliases = aliases_in(root);
  problem.statements = translations(folder, "statement");
  problem.editorials = translations(folder, "editorial");
  if (is_folder(folder / "starter")) problem.starters = list_folder(folder / "starter");
  if (const Node* source = root.find("source")) problem.source = source->text();
  if (const Node* limits = root.find("limits")) read_own_limits(*limits, problem);
  if (const Node* allowances = root.find("allowances")) read_allowances(*allowances, problem);
  if (const Node* files = root.find("file_io")) read_file_io(*files, problem);
  if (const Node* level = root.find("reveal")) {
    problem.reveal = level->choice<Reveal>();
  }
  if (const Node* function = root.find("function"))
    problem.kind = FunctionProblem{read_signature(*function)};
  problem.compare_by(root.find("compare") == nullptr ? Comparison{}
                                                     : read_comparison(root.at("compare")));
  read_unit_tests(root, problem);
  read_provided_code(root, problem);

  const fs::path home = set.value_or(folder);
  const Folders solutions{home / "reference", folder / "reference", folder};
  if (const Node* name = root.find("reference")) {
    problem.reference = find_solution(*name, solutions);
  }
  if (const Node* name = root.find("brute_force")) {
    problem.brute_force = find_solution(*name, solutions);
  }
  read_judges(root, {folder, home / "reference"}, problem);
  read_description(root, problem);
  problem.submissions = list_submissions(folder / "submissions");
  if (problem.framework() != nullptr) {
    complete_unit_tests(root, problem);
    return problem;
  }
  add_native_tests(problem, root, folder,
                   {home / "generators", folder / "generators", bundled / "generators"},
                   further_tests);
  read_checker_points(root, problem);
  return problem;
}

}  // namespace grader
