#include "problems/formats/native_tests.hpp"

#include <set>

#include "problems/formats/native_rules.hpp"
#include "problems/formats/plain_folder.hpp"

namespace grader {
namespace {

constexpr int most_tests = 10000;

GeneratedInput read_generated(const Node& node, const Folders& folders) {
  const Strings words = split_words(node.text());
  return {find_tool(node, words.empty() ? "" : words[0], folders),
          {words.begin() + 1, words.end()}};
}

/// One entry of `tests`, which stands for `count` tests.
std::vector<Test> read_test_entry(const Node& node, const Folders& generators) {
  node.allow_only(
      {"name", "input", "generate", "count", "subtask", "arguments", "files", "writes"});
  const Node* literal = node.find("input");
  const Node* command = node.find("generate");
  const Node* count_node = node.find("count");
  const bool needs_input = node.find("arguments") == nullptr && node.find("files") == nullptr;
  if (literal != nullptr ? command != nullptr : command == nullptr && needs_input) {
    throw node.error(tr("a test needs either 'input' or 'generate'"));
  }
  const std::string& name = node.at("name").text();
  const int count = count_node == nullptr ? 1 : count_node->integer(1, most_tests);
  if (count > 1 && (command == nullptr || !contains(command->text(), "{seed}"))) {
    throw count_node->error(tr("these tests would all be the same; put {{seed}} in 'generate'"));
  }
  if (command == nullptr) {
    const std::string text = literal != nullptr ? literal->text() : "";
    return {
        {name, false, LiteralInput{text.empty() || text.ends_with('\n') ? text : text + '\n'}, {}}};
  }
  const GeneratedInput pattern = read_generated(*command, generators);
  std::vector<Test> tests;
  for (int seed = 1; seed <= count; ++seed) {
    GeneratedInput input = pattern;
    input.seed = seed;
    tests.push_back({count == 1 ? name : fmt::format("{}-{}", name, seed), false, input, {}});
  }
  return tests;
}

/// Tests that were silently passed over would let wrong programs through.
void refuse_misnamed_test_folders(const fs::path& folder) {
  for (const fs::path& entry : list_folder(folder)) {
    const std::string name = entry.filename();
    const bool near =
        is_one_of(lower_case(name), {"sample", "samples", "test", "tests", "testcases", "secret"});
    if (!near || name == "samples" || name == "tests" || !is_folder(entry)) continue;
    throw InputError(tr("{} would not be read; name it samples or tests", entry.string()));
  }
}

void refuse_misnamed_tests(const fs::path& folder) {
  for (const std::string& name : list_names(folder)) {
    const std::string lower = lower_case(name);
    const bool near = is_one_of(fs::path(lower).extension().string(),
                                {"", ".txt", ".input", ".output", ".answer", ".a"});
    if (!near || lower.starts_with("readme") || is_folder(folder / name)) continue;
    throw InputError(tr("{} would not be read; name an input NAME.in and its answer NAME.ans",
                        (folder / name).string()));
  }
}

class TestCollector {
 public:
  explicit TestCollector(Problem& problem) : problem_(problem) {
    for (const Subtask& subtask : problem.subtasks) subtasks_.push_back(subtask.name);
  }

  void add_samples(const fs::path& folder) {
    if (is_folder(folder)) add_pairs(folder, "sample/", last_subtask());
  }

  void add_stored(const fs::path& folder) {
    if (!is_folder(folder)) return;
    add_pairs(folder, "secret/", last_subtask());
    for (const fs::path& inner : list_folder(folder)) {
      if (!is_folder(inner) || is_test_companion(inner)) continue;
      const std::string name = inner.filename();
      const auto subtask = std::find(subtasks_.begin(), subtasks_.end(), name);
      if (subtask == subtasks_.end() && !subtasks_.empty()) {
        throw InputError(
            tr("{} is not named after a subtask{}", inner.string(), suggestion(name, subtasks_)));
      }
      add_pairs(inner, "secret/" + name + "/", subtask - subtasks_.begin());
    }
  }

  void add_listed(const Node& list, const Folders& generators) {
    for (const Node& entry : list.items()) {
      if (entry.kind() == Node::Kind::scalar) {
        entry.choice({"described"});
        add_described(entry);
        continue;
      }
      const Node* subtask = entry.find("subtask");
      const auto rules = listed_rules(entry, problem_.folder, problem_.usual_rules);
      for (Test& test : read_test_entry(entry, generators)) {
        test.own_rules = rules;
        test.subtask = subtask == nullptr ? last_subtask() : subtask->choice(subtasks_);
        add_unanswered(std::move(test), entry);
      }
    }
  }

  void add_described(const Node& where) {
    if (!problem_.description) {
      throw where.error(tr("there is no 'input' to make tests from"));
    }
    for (std::size_t subtask = 0; subtask <= last_subtask(); ++subtask) {
      const auto own = subtasks_.empty() ? nullptr : problem_.subtasks[subtask].description;
      if (!own && subtask < last_subtask()) continue;
      const auto description = own ? own : problem_.description;
      for (input::Style& style : input::plan_tests(*description, subtask < last_subtask())) {
        std::string name = (subtasks_.empty() ? "" : subtasks_[subtask] + "/") + style.name;
        while (taken_.contains("secret/" + name)) name += "-described";
        const DescribedInput input{description,
                                   std::make_shared<const input::Style>(std::move(style))};
        add_unanswered({name, false, input, {}, subtask}, where);
      }
    }
  }

  /// Puts the tests in judging order.
  void finish(const Node& root) {
    std::vector<Test>& tests = problem_.tests;
    if (tests.empty()) {
      throw root.error(tr(
          "the problem has no tests; describe its 'input', add samples/1.in and samples/1.ans, or "
          "list 'tests'"));
    }
    complete_rules(root);
    if (subtasks_.empty()) return;
    std::stable_sort(tests.begin(), tests.end(), [](const Test& a, const Test& b) {
      return std::pair(!a.sample, a.subtask) < std::pair(!b.sample, b.subtask);
    });
    for (std::size_t i = 0; i < subtasks_.size(); ++i) {
      const auto is_own = [&](const Test& test) { return !test.sample && test.subtask == i; };
      if (std::any_of(tests.begin(), tests.end(), is_own)) continue;
      throw root.at("subtasks")
          .items()[i]
          .error(tr("the subtask {0} has no tests; give it 'where', or put some in tests/{0}",
                    subtasks_[i]));
    }
  }

 private:
  std::size_t last_subtask() const { return subtasks_.empty() ? 0 : subtasks_.size() - 1; }
  bool needs_answers() const { return !problem_.reference && !problem_.is_interactive(); }

  /// Gives the problem's own rules to the tests that have none, and sees that all can be followed.
  void complete_rules(const Node& root) {
    const bool can_write = !problem_.is_function() && !problem_.is_interactive() &&
                           problem_.conventions.output_file.empty();
    for (Test& test : problem_.tests) {
      if (!test.own_rules) test.own_rules = problem_.usual_rules;
      const TestRules& rules = test.rules();
      if (rules.written.empty()) continue;
      if (!can_write)
        throw root.error(
            tr("written files are not checked with 'function', 'interactor' or an output in "
               "'file_io'"));
      if (!problem_.reference && rules.expected.empty())
        throw root.error(
            tr("nothing says what the test {} must write; name a 'reference', or put the files in "
               "a folder NAME.writes beside the test",
               test.name));
      problem_.conventions.policy = Policy::writer;
    }
    const auto has_rules = [](const Test& test) { return test.own_rules != nullptr; };
    if (!problem_.usual_rules && std::ranges::any_of(problem_.tests, has_rules))
      problem_.usual_rules = std::make_shared<const TestRules>();
  }

  void add_pairs(const fs::path& folder, const std::string& prefix, std::size_t subtask) {
    refuse_misnamed_tests(folder);
    Strings accompanied;
    for (const fs::path& entry : list_folder(folder)) {
      if (is_test_companion(entry)) accompanied.push_back(entry.stem());
    }
    for (Test& test : read_test_pairs(folder, needs_answers(), accompanied)) {
      if (is_one_of(test.name, accompanied))
        test.own_rules = stored_rules(folder, test.name, problem_);
      if (needs_answers() && !test.answer && test.rules().expected.empty())
        throw InputError(
            tr("{} has no answer; add {}", (folder / test.name).string(), test.name + ".ans"));
      test.name = prefix + test.name;
      test.sample = prefix == "sample/";
      test.subtask = subtask;
      taken_.insert(test.name);
      problem_.tests.push_back(std::move(test));
    }
  }

  void add_unanswered(Test test, const Node& where) {
    if (needs_answers()) {
      throw where.error(
          tr("these tests have no answers; name a 'reference' solution to make them"));
    }
    test.name = "secret/" + test.name;
    if (!taken_.insert(test.name).second) {
      throw where.error(tr("two tests are named {}", test.name));
    }
    if (taken_.size() > most_tests) {
      throw where.error(tr("a problem can list at most {} tests", most_tests));
    }
    problem_.tests.push_back(std::move(test));
  }

  Problem& problem_;
  Strings subtasks_;
  std::set<std::string> taken_;
};

}  // namespace

void add_native_tests(Problem& problem, const Node& root, const fs::path& folder,
                      const Folders& generators, const std::vector<Test>& further_tests) {
  refuse_misnamed_test_folders(folder);
  problem.usual_rules = listed_rules(root, problem.folder, nullptr);
  TestCollector collector(problem);
  collector.add_samples(folder / "samples");
  collector.add_stored(folder / "tests");
  if (root.find("tests") != nullptr) {
    collector.add_listed(root.at("tests"), generators);
  } else if (problem.description && (problem.reference || problem.is_interactive() ||
                                     (problem.tests.empty() && further_tests.empty()))) {
    collector.add_described(root.at("input"));
  }
  problem.tests.insert(problem.tests.end(), further_tests.begin(), further_tests.end());
  collector.finish(root);
  problem.origin.lacks_official_tests = (problem.description && !problem.reference) ||
                                        std::ranges::all_of(problem.tests, &Test::sample);
}

}  // namespace grader
