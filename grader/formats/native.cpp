#include "formats/native.hpp"

#include <algorithm>
#include <set>

#include "config/document.hpp"
#include "formats/plain_folder.hpp"

namespace grader {
namespace {

using Folders = std::vector<fs::path>;

constexpr int most_tests = 10000;

bool is_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) &&
         lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
             std::string::npos;
}

const std::string& identifier(const Node& node) {
  if (is_identifier(node.text())) return node.text();
  throw node.error(tr("'{}' is not a name of letters, digits and underscores",
                      "'{}'은(는) 영문자, 숫자, 밑줄로 된 이름이 아닙니다", node.text()));
}

Type read_type(const Node& node) {
  const std::string& text = node.text();
  try {
    return parse_type(text);
  } catch (const InputError& error) {
    throw node.error(error.message());
  }
}

Signature read_signature(const Node& node) {
  node.allow_only({"name", "parameters", "returns"});
  Signature signature{node.find("name") == nullptr ? "solution" : identifier(node.at("name")),
                      {},
                      read_type(node.at("returns"))};
  std::set<std::string> names;
  for (const Node& item : node.at("parameters").items()) {
    for (const auto& [name, type] : item.entries()) {
      if (!names.insert(identifier(name)).second) {
        throw name.error(tr("'{}' is given twice", "'{}' 항목이 두 번 나옵니다", name.text()));
      }
      signature.parameters.push_back({name.text(), read_type(type)});
    }
  }
  return signature;
}

Message read_title(const Node& node) {
  if (node.kind() != Node::Kind::map) return verbatim(node.text());
  node.allow_only({"en", "ko"});
  const Node* korean = node.find("ko");
  const Node& english = node.find("en") == nullptr && korean != nullptr ? *korean : node.at("en");
  return {english.text(), (korean != nullptr ? *korean : english).text()};
}

Comparison read_comparison(const Node& node) {
  if (node.kind() != Node::Kind::map) return named_comparison(node.choice(comparison_names()));
  node.allow_only({"float"});
  return {Comparison::Kind::floats, node.at("float").number(0, 1)};
}

void read_limits(const Node& node, Problem& problem) {
  node.allow_only({"time", "memory", "output"});
  if (const Node* time = node.find("time")) problem.time_limit = time->duration();
  if (const Node* memory = node.find("memory")) problem.memory_limit = memory->bytes();
  if (const Node* output = node.find("output")) problem.output_limit = output->bytes();
}

/// The file called `name`, with or without its extension, in the first of `folders` that has it.
/// It cannot lie elsewhere, so a problem cannot have the user's own files read.
Tool find_tool(const Node& node, const std::string& name, const Folders& folders) {
  Strings known;
  for (const fs::path& folder : folders) {
    if (!is_folder(folder)) continue;
    for (const fs::path& file : list_folder(folder)) {
      if (!is_file(file) ||
          is_one_of(file.extension().string(), {".h", ".hpp", ".md", ".txt", ".yaml"}))
        continue;
      if (file.filename() == name || (file.stem() == name && file.has_extension())) {
        return {file, folders};
      }
      known.push_back(contains(name, ".") ? file.filename() : file.stem());
    }
  }
  throw node.error(tr("there is no '{}' in {}{}", "'{}'이(가) {}에 없습니다{}", name,
                      folders.front().string(), suggestion(name, known)));
}

GeneratedInput read_generated(const Node& node, const Folders& folders) {
  const Strings words = split_words(node.text());
  return {find_tool(node, words.empty() ? "" : words[0], folders),
          {words.begin() + 1, words.end()}};
}

/// One entry of `tests`, which stands for `count` tests.
std::vector<Test> read_test_entry(const Node& node, const Folders& generators) {
  node.allow_only({"name", "input", "generate", "count"});
  const Node* literal = node.find("input");
  const Node* command = node.find("generate");
  const Node* count_node = node.find("count");
  if ((literal == nullptr) == (command == nullptr)) {
    throw node.error(tr("a test needs either 'input' or 'generate'",
                        "테스트에는 'input'과 'generate' 중 하나만 있어야 합니다"));
  }
  const std::string& name = node.at("name").text();
  const int count = count_node == nullptr ? 1 : count_node->integer(1, most_tests);
  if (count > 1 && (command == nullptr || !contains(command->text(), "{seed}"))) {
    throw count_node->error(tr("these tests would all be the same; put {{seed}} in 'generate'",
                               "테스트가 모두 같아집니다. 'generate'에 {{seed}}를 넣으세요"));
  }
  if (literal != nullptr) {
    const std::string& text = literal->text();
    return {
        {name, false, LiteralInput{text.empty() || text.ends_with('\n') ? text : text + '\n'}, {}}};
  }
  const GeneratedInput pattern = read_generated(*command, generators);
  std::vector<Test> tests;
  for (int seed = 1; seed <= count; ++seed) {
    GeneratedInput input = pattern;
    for (std::string& word : input.arguments)
      word = replace_all(word, "{seed}", std::to_string(seed));
    tests.push_back({count == 1 ? name : fmt::format("{}-{}", name, seed), false, input, {}});
  }
  return tests;
}

void add_test_folder(Problem& problem, const fs::path& folder, bool samples) {
  if (!is_folder(folder)) return;
  for (Test& test : read_test_pairs(folder, !problem.reference)) {
    test.name = (samples ? "sample/" : "secret/") + test.name;
    test.sample = samples;
    problem.tests.push_back(std::move(test));
  }
}

void add_listed_tests(Problem& problem, const Node& list, const Folders& generators) {
  std::set<std::string> names;
  for (const Test& test : problem.tests) names.insert(test.name);
  for (const Node& entry : list.items()) {
    if (!problem.reference) {
      throw entry.error(tr("this test has no answer; name a 'reference' solution to make it",
                           "이 테스트의 정답을 만들 'reference' 풀이를 지정하세요"));
    }
    for (Test& test : read_test_entry(entry, generators)) {
      test.name = "secret/" + test.name;
      if (!names.insert(test.name).second) {
        throw entry.error(tr("two tests are named {}", "{} 이름의 테스트가 둘입니다", test.name));
      }
      problem.tests.push_back(std::move(test));
    }
    if (names.size() > most_tests) {
      throw entry.error(tr("a problem can list at most {} tests",
                           "테스트는 {}개까지만 적을 수 있습니다", most_tests));
    }
  }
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

/// Tests that were silently passed over would let wrong programs through.
void refuse_misnamed_test_folders(const fs::path& folder) {
  for (const fs::path& entry : list_folder(folder)) {
    const std::string name = entry.filename();
    const bool near =
        is_one_of(lower_case(name), {"sample", "samples", "test", "tests", "testcases", "secret"});
    if (!near || name == "samples" || name == "tests" || !is_folder(entry)) continue;
    throw InputError(tr("{} would not be read; name it samples or tests",
                        "{} 폴더는 읽지 않습니다. 이름을 samples 또는 tests로 바꾸세요",
                        entry.string()));
  }
}

Strings aliases_in(const Node& root) {
  const Node* aliases = root.find("aliases");
  return aliases == nullptr ? Strings{} : aliases->texts();
}

}  // namespace

Strings read_aliases(const fs::path& folder) {
  return aliases_in(Node::load(folder / problem_file_name));
}

Problem read_native_problem(const fs::path& folder, const std::optional<fs::path>& set,
                            const fs::path& bundled) {
  const Node root = Node::load(folder / problem_file_name);
  root.check_schema();
  root.allow_only({"schema", "title", "aliases", "source", "limits", "compare", "function",
                   "reference", "brute_force", "tests"});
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
  if (const Node* limits = root.find("limits")) read_limits(*limits, problem);
  if (const Node* function = root.find("function")) problem.signature = read_signature(*function);
  problem.compare_by(root.find("compare") == nullptr ? Comparison{}
                                                     : read_comparison(root.at("compare")));

  const fs::path home = set.value_or(folder);
  const Folders solutions{home / "reference", folder / "reference", folder};
  if (const Node* name = root.find("reference")) {
    problem.reference = find_tool(*name, name->text(), solutions);
  }
  if (const Node* name = root.find("brute_force")) {
    problem.brute_force = find_tool(*name, name->text(), solutions);
  }
  refuse_misnamed_test_folders(folder);
  add_test_folder(problem, folder / "samples", true);
  add_test_folder(problem, folder / "tests", false);
  if (const Node* list = root.find("tests")) {
    add_listed_tests(problem, *list,
                     {home / "generators", folder / "generators", bundled / "generators"});
  }
  if (!problem.tests.empty()) return problem;
  throw root.error(
      tr("the problem has no tests; add samples/1.in and samples/1.ans, or list 'tests'",
         "테스트가 없습니다. samples/1.in과 samples/1.ans를 두거나 'tests'를 적으세요"));
}

}  // namespace grader
