#include "problems/formats/native_rules.hpp"

#include "problems/formats/native_files.hpp"
#include "problems/formats/package.hpp"

namespace grader {
namespace {

constexpr Bytes longest_arguments = kibibytes(16);

Strings read_arguments(const Node& node) {
  const Strings words = node.kind() == Node::Kind::list
                            ? node.texts()
                            : placed(node, [&] { return split_arguments(node.text()); });
  const std::string all = join(words, " ");
  if (std::ssize(all) <= longest_arguments.count && !contains(all, {"\0", 1})) return words;
  throw node.error(tr("the arguments must be text of at most {}", to_string(longest_arguments)));
}

/// A list of the problem's files, or a map from the name that a program sees to such a file.
NamedFiles read_test_files(const Node& node, const fs::path& folder) {
  if (node.kind() != Node::Kind::map) return read_named_files(node, folder);
  NamedFiles files;
  for (const auto& [name, source] : node.entries()) {
    const NamedFiles found = read_named_files(source, folder);
    if (found.size() != 1) throw source.error(tr("name one file"));
    files[inner_path(name)] = found.begin()->second;
  }
  return files;
}

NamedFiles files_beside_test(const fs::path& folder, const Problem& problem) {
  if (!is_folder(folder) || !is_beneath(resolve(folder), problem.folder))
    throw InputError(tr("{} must be a folder inside the problem's", folder.string()));
  NamedFiles files;
  for (const fs::path& file : files_in(folder)) files[file.lexically_relative(folder)] = file;
  return files;
}

std::shared_ptr<const TestRules> with_share(TestRules rules, double points, double full_marks) {
  rules.award = Award::share;
  rules.points = points;
  rules.full_marks = full_marks;
  return std::make_shared<const TestRules>(std::move(rules));
}

/// Null unless the checker or the interactor has that key.
const Node* full_marks_in(const Node& root) {
  for (const char* key : {"checker", "interactor"}) {
    const Node* node = root.find(key);
    if (node != nullptr && node->kind() == Node::Kind::map && node->find("points") != nullptr)
      return node->find("points");
  }
  return nullptr;
}

}  // namespace

std::shared_ptr<const TestRules> listed_rules(const Node& node, const fs::path& folder,
                                              const std::shared_ptr<const TestRules>& inherited) {
  const Node* arguments = node.find("arguments");
  const Node* files = node.find("files");
  const Node* writes = node.find("writes");
  if (arguments == nullptr && files == nullptr && writes == nullptr) return inherited;
  TestRules rules = inherited ? *inherited : TestRules{};
  if (arguments != nullptr) rules.arguments = read_arguments(*arguments);
  if (files != nullptr) {
    for (const auto& [name, file] : read_test_files(*files, folder)) rules.files[name] = file;
  }
  if (writes != nullptr) {
    rules.written.clear();
    for (const Node& name : one_or_list(*writes)) rules.written.push_back(inner_path(name));
  }
  return std::make_shared<const TestRules>(std::move(rules));
}

bool is_test_companion(const fs::path& path) {
  return is_one_of(path.extension().string(), {".args", ".files", ".writes"});
}

std::shared_ptr<const TestRules> stored_rules(const fs::path& folder, const std::string& name,
                                              const Problem& problem) {
  TestRules rules = problem.usual_rules ? *problem.usual_rules : TestRules{};
  if (const fs::path file = folder / (name + ".args"); fs::exists(file)) {
    const std::string text = read_text_file(file, longest_arguments, problem.encoding);
    try {
      rules.arguments = split_arguments(text);
    } catch (const InputError& error) {
      throw fault_at(file, error.message());
    }
  }
  if (const fs::path given = folder / (name + ".files"); fs::exists(given)) {
    for (const auto& [own, file] : files_beside_test(given, problem)) rules.files[own] = file;
  }
  if (const fs::path due = folder / (name + ".writes"); fs::exists(due)) {
    rules.expected = files_beside_test(due, problem);
    rules.written.clear();
    for (const auto& [own, file] : rules.expected) rules.written.push_back(own);
  }
  return std::make_shared<const TestRules>(std::move(rules));
}

void read_checker_points(const Node& root, Problem& problem) {
  const Node* node = full_marks_in(root);
  std::vector<bool> takes_mean(problem.subtasks.size());
  for (std::size_t i = 0; i < takes_mean.size(); ++i) {
    const Node* score = root.at("subtasks").items()[i].find("score");
    if (score != nullptr && node == nullptr)
      throw score->error(tr("'score' is for a checker that has 'points'"));
    takes_mean[i] = score != nullptr && score->choice({"least", "mean"}) == 1;
  }
  if (node == nullptr) return;
  const double full_marks = node->number(0.001, 1e9);
  if (problem.subtasks.empty()) {
    problem.subtasks.push_back({"tests", problem.best_score});
    takes_mean.push_back(true);
  }
  std::vector<int> counts(takes_mean.size());
  for (const Test& test : problem.tests) ++counts[test.subtask];
  for (std::size_t i = 0; i < takes_mean.size(); ++i)
    problem.subtasks[i].tally = {takes_mean[i] ? Tally::Score::sum : Tally::Score::least,
                                 Tally::Passes::every, false};
  for (Test& test : problem.tests) {
    const int sharers = takes_mean[test.subtask] ? counts[test.subtask] : 1;
    test.own_rules =
        with_share(test.rules(), problem.subtasks[test.subtask].points / sharers, full_marks);
  }
  problem.usual_rules =
      with_share(problem.usual_rules ? *problem.usual_rules : TestRules{}, 1, full_marks);
}

}  // namespace grader
