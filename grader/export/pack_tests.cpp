// data/, with its groups and their scores.

#include <cmath>

#include "export/packing.hpp"
#include "testset/test_file.hpp"

namespace grader {
namespace {

using TestList = std::vector<const Test*>;

struct TestGroup {
  std::string name;
  std::size_t subtask = 0;
  TestList tests;
  double points = 0;
  bool sums = false;
};

/// Names that sort in this order, which is how a package says it.
Strings in_sorting_order(Strings names) {
  for (std::string& name : names) name = replace_all(allowed_name(name), ".", "_");
  if (std::adjacent_find(names.begin(), names.end(), std::greater_equal<>()) == names.end())
    return names;
  const std::size_t width = std::to_string(names.size()).size();
  for (std::size_t i = 0; i < names.size(); ++i)
    names[i] = fmt::format("{:0{}}-{}", i + 1, width, names[i]);
  return names;
}

class TestPacker {
 public:
  explicit TestPacker(Packing& packing) : packing_(packing), problem_(packing.problem) {}

  void pack() {
    TestList samples;
    TestList secrets;
    for (const Test& test : problem_.tests) (test.sample ? samples : secrets).push_back(&test);
    if (!samples.empty()) pack_folder("data/sample/", samples, "");
    if (problem_.is_scored()) {
      pack_groups();
    } else {
      pack_folder("data/secret/", secrets.empty() ? samples : secrets, "");
    }
  }

 private:
  std::string validator_line(const Test& test) const {
    Strings entries;
    const Subtask* subtask = problem_.is_scored() ? &problem_.subtasks[test.subtask] : nullptr;
    if (subtask != nullptr && subtask->description)
      entries.push_back(
          fmt::format("{}: {}", described_validator_name, yaml_list({subtask->name})));
    for (const auto& [name, words] : test.rules().validator_arguments) {
      for (std::size_t i = 0; i < problem_.validators.size(); ++i)
        entries.push_back(fmt::format("{}: {}", packed_validator_name(i), yaml_list(words)));
    }
    return entries.empty() ? "" : "input_validator_args: {" + join(entries, ", ") + "}\n";
  }

  /// Without the names of the folders that it lands in.
  std::string own_name(const Test& test) const {
    std::string name = test.name;
    const std::string group = problem_.is_scored() ? problem_.subtasks[test.subtask].name : "";
    for (const std::string& folder : Strings{"secret/", "tests/", group + "/"}) {
      if (name.starts_with(folder)) name.erase(0, folder.size());
    }
    return replace_all(name, "/", "-");
  }

  void pack_folder(const std::string& folder, const TestList& tests, std::string settings) {
    const std::string usual = validator_line(*tests.front());
    settings += usual;
    if (!packing_.default_validator_flags.empty())
      settings += "output_validator_args: " + yaml_list(packing_.default_validator_flags) + "\n";
    if (!settings.empty()) packing_.add(folder + "test_group.yaml", settings);
    Strings names;
    for (const Test* test : tests) {
      names.push_back(own_name(*test));
      if (folder == "data/sample/" && names.back().starts_with("sample-"))
        names.back().erase(0, names.back().find('-') + 1);
    }
    names = in_sorting_order(std::move(names));
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const Test& test = *tests[i];
      const TestData data = packing_.tests.load(test, packing_.work.stop);
      const std::string stem = folder + names[i];
      const Log& log = packing_.tests.workshop().log();
      packing_.add(stem + ".in", data.input.text());
      packing_.add(
          stem + ".ans",
          (test.answer ? clean_test_data(data.answer, test.name, log) : data.answer).text());
      if (validator_line(test) != usual) packing_.add(stem + ".yaml", validator_line(test));
    }
  }

  bool is_needed(std::size_t index) const {
    return std::any_of(
        problem_.subtasks.begin(), problem_.subtasks.end(), [&](const Subtask& other) {
          return std::find(other.needs.begin(), other.needs.end(), index) != other.needs.end();
        });
  }

  /// Samples never score in a package, so each is in its subtask's group as well. A group there
  /// shares its points equally, and only a pass-fail one can be required.
  std::vector<TestGroup> groups_of(std::size_t index) const {
    const Subtask& subtask = problem_.subtasks[index];
    TestGroup whole{subtask.name, index, {}, subtask.points};
    for (const Test& test : problem_.tests) {
      if (test.subtask == index) whole.tests.push_back(&test);
    }
    whole.sums = subtask.tally.score == Tally::Score::sum && subtask.points > 0;
    const auto differs = [&](const Test* test) {
      return test->rules().points != whole.tests.front()->rules().points;
    };
    if (!whole.sums ||
        (!is_needed(index) && std::none_of(whole.tests.begin(), whole.tests.end(), differs)))
      return {whole};
    std::vector<TestGroup> singles;
    for (const Test* test : whole.tests)
      singles.push_back(
          {subtask.name + "-" + own_name(*test), index, {test}, test->rules().points});
    return singles;
  }

  /// Each comes after those that it needs.
  void add_in_order(std::size_t index, std::vector<TestGroup>& groups) const {
    const auto is_own = [&](const TestGroup& group) { return group.subtask == index; };
    if (std::any_of(groups.begin(), groups.end(), is_own)) return;
    for (const std::size_t need : problem_.subtasks[index].needs) add_in_order(need, groups);
    for (TestGroup& group : groups_of(index)) groups.push_back(std::move(group));
  }

  std::string score_line(double points) const {
    const double rounded = rounded_score(points);
    if (rounded == std::floor(rounded)) return fmt::format("max_score: {:.0f}\n", rounded);
    throw packing_.refusal(
        tr("{} points, which is not a whole number", "정수가 아닌 배점({}점)", rounded));
  }

  void pack_groups() {
    std::vector<TestGroup> groups;
    for (std::size_t i = 0; i < problem_.subtasks.size(); ++i) add_in_order(i, groups);
    Strings names;
    for (const TestGroup& group : groups) names.push_back(group.name);
    names = in_sorting_order(std::move(names));
    packing_.add("data/secret/test_group.yaml", score_line(problem_.best_score));
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const std::vector<std::size_t>& needs = problem_.subtasks[groups[i].subtask].needs;
      Strings required;
      for (std::size_t j = 0; j < i && !needs.empty(); ++j) {
        if (std::find(needs.begin(), needs.end(), groups[j].subtask) != needs.end())
          required.push_back("secret/" + names[j]);
      }
      pack_folder("data/secret/" + names[i] + "/", groups[i].tests,
                  score_line(groups[i].points) +
                      (groups[i].sums ? "score_aggregation: sum\n" : "") +
                      (required.empty() ? "" : "require_pass: " + yaml_list(required) + "\n"));
    }
  }

  Packing& packing_;
  const Problem& problem_;
};

}  // namespace

void pack_tests(Packing& packing) {
  TestPacker(packing).pack();
}

}  // namespace grader
