// The tests in data/, and their groups.

#include <map>

#include "authoring/export/packing.hpp"
#include "problems/testset/test_file.hpp"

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
    if (!samples.empty()) pack_folder({"data/sample/"}, samples);
    if (problem_.is_scored()) {
      pack_groups();
    } else {
      pack_folder({"data/secret/"}, secrets.empty() ? samples : secrets);
    }
    if (std::is_sorted(order_.begin(), order_.end())) return;
    packing_.warn(
        tr("a package runs its samples first and then group by group, so where several "
           "tests fail, another one may give the verdict"));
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

  /// A stored test loses its CRs and byte order mark when it is read, and a made one does not.
  void pack_test(const Test& test, const std::string& stem) {
    const TestData data = packing_.tests.load(test, packing_.work.stop);
    const Log& log = packing_.tests.workshop().log();
    const std::string input = data.input.text();
    const auto cleaned = [&](const Blob& made) {
      return clean_test_data(made, test.name, {Encoding::raw}, &log).text();
    };
    const std::string answer = cleaned(data.answer);
    const bool is_exact = problem_.comparison.kind == Comparison::Kind::exact;
    if (cleaned(data.input) != input || marked_encoding(input) || has_odd_bytes(data.input) ||
        has_odd_bytes(data.answer) || (is_exact && answer != data.answer.text())) {
      throw packing_.refusal(
          tr("test {}, which is not UTF-8 with lines that end in LF", test.name));
    }
    packing_.largest_answer = std::max(packing_.largest_answer, Bytes{data.answer.size()});
    packing_.add(stem + ".in", input);
    // same_bytes.py tells by the answer's own line ends whether the output may have CRLF.
    const bool keeps_returns = is_exact && data.lost_returns && !problem_.checker;
    packing_.add(stem + ".ans", keeps_returns ? replace_all(answer, "\n", "\r\n") : answer);
    const std::string name = fs::path(stem).lexically_relative("data");
    if (const auto [first, is_new] = packed_.emplace(&test, name); is_new) {
      order_.push_back(&test - problem_.tests.data());
    } else {
      packing_.copies.push_back(
          fmt::format("  {}: {}\n", yaml_text(name), yaml_text(first->second)));
    }
  }

  void pack_folder(GroupSettings settings, const TestList& tests) {
    const std::string& folder = settings.folder;
    settings.validator_line = validator_line(*tests.front());
    pack_group_settings(packing_, settings);
    Strings names;
    for (const Test* test : tests) {
      names.push_back(own_name(*test));
      if (folder == "data/sample/" && names.back().starts_with("sample-"))
        names.back().erase(0, names.back().find('-') + 1);
    }
    names = in_sorting_order(std::move(names));
    for (std::size_t i = 0; i < tests.size(); ++i) {
      pack_test(*tests[i], folder + names[i]);
      const std::string line = validator_line(*tests[i]);
      if (line != settings.validator_line) packing_.add(folder + names[i] + ".yaml", line);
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

  void pack_groups() {
    std::vector<TestGroup> groups;
    for (std::size_t i = 0; i < problem_.subtasks.size(); ++i) add_in_order(i, groups);
    Strings names;
    for (const TestGroup& group : groups) names.push_back(group.name);
    names = in_sorting_order(std::move(names));
    for (std::string& name : names) name = fmt::format("data/secret/{}/", name);
    pack_group_settings(packing_, {"data/"});
    pack_group_settings(packing_, {"data/secret/", problem_.best_score});
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const std::vector<std::size_t>& needs = problem_.subtasks[groups[i].subtask].needs;
      GroupSettings settings{names[i], groups[i].points};
      if (groups[i].sums) settings.summed_tests = groups[i].tests.size();
      for (std::size_t j = 0; j < i && !needs.empty(); ++j) {
        if (std::find(needs.begin(), needs.end(), groups[j].subtask) != needs.end())
          settings.needs.push_back(names[j]);
      }
      pack_folder(std::move(settings), groups[i].tests);
    }
    const auto has_needs = [](const Subtask& subtask) { return !subtask.needs.empty(); };
    if (std::none_of(problem_.subtasks.begin(), problem_.subtasks.end(), has_needs)) return;
    packing_.warn(
        tr("a judge that does not read test_group.yaml will score a subtask even if one "
           "that it needs has failed"));
  }

  Packing& packing_;
  const Problem& problem_;
  std::map<const Test*, std::string> packed_;  ///< with the first name of each
  std::vector<std::ptrdiff_t> order_;          ///< their places in the problem
};

}  // namespace

void pack_tests(Packing& packing) {
  TestPacker(packing).pack();
}

}  // namespace grader
