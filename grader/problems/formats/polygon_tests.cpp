#include <set>

#include "problems/formats/polygon_file.hpp"

namespace grader {
namespace {

using Xml = pugi::xml_node;

constexpr double most_points = 1e9;

/// Split at blanks, except within double quotes.
Strings command_words(std::string_view command) {
  Strings words;
  bool quoted = false;
  bool between = true;
  for (const char c : command) {
    const bool parts = is_space(c) && !quoted;
    if (between && !parts) words.emplace_back();
    between = parts;
    quoted ^= c == '"';
    if (!parts && c != '"') words.back() += c;
  }
  return words;
}

class TestsetReader {
 public:
  TestsetReader(const PolygonFile& file, Xml testset, Problem& problem)
      : file_(file), testset_(testset), problem_(problem) {
    for (const Xml test : testset.child("tests").children("test")) listed_.push_back(test);
  }

  void read() {
    const auto number_in = [&](const char* key, double most) {
      return static_cast<std::int64_t>(
          file_.number(testset_, key, testset_.child_value(key), 1, most));
    };
    problem_.time_limit = std::chrono::milliseconds(number_in("time-limit", 3.6e6));
    problem_.memory_limit = Bytes{number_in("memory-limit", 1e12)};
    if (*problem_.memory_limit < mebibytes(1)) {
      throw file_.error(testset_, tr("memory-limit is in bytes, and is less than 1 MiB"));
    }
    const auto count = static_cast<std::size_t>(number_in("test-count", 1e5));
    if (!listed_.empty() && listed_.size() != count) {
      throw file_.error(testset_,
                        tr("test-count is {}, but {} tests are listed", count, listed_.size()));
    }
    listed_.resize(count);
    read_groups();
    for (std::size_t i = 0; i < count; ++i) problem_.tests.push_back(test_at(i));
    add_generators();
    const std::string next = file_.numbered(testset_, "input-path-pattern", count + 1);
    if (const auto extra = file_.package().file(next)) {
      problem_.skipped.push_back(skipped_part(*extra, tr("test-count is {}", count)));
    }
  }

 private:
  double points_of(Xml node) const {
    const pugi::xml_attribute points = node.attribute("points");
    return points.empty() ? 0 : file_.number(node, "points", points.value(), 0, most_points);
  }

  static std::string group_of(Xml test) { return test.attribute("group").value(); }

  Xml declared(const std::string& group) const {
    return testset_.child("groups").find_child_by_attribute("group", "name", group.c_str());
  }

  bool gives_percent() const {
    return testset_.parent().attribute("treat-points-from-checker-as-percent").as_bool();
  }

  /// Without points, groups only choose what the validator checks.
  void read_groups() {
    std::vector<Subtask> groups;
    for (const Xml test : listed_) {
      const auto [place, is_new] = positions_.emplace(group_of(test), groups.size());
      if (is_new) groups.push_back({place->first.empty() ? "tests" : place->first});
      groups[place->second].points += points_of(test);
    }
    double total = 0;
    for (const auto& [name, position] : positions_) {
      settle(groups[position], declared(name));
      total += groups[position].points;
    }
    if (total == 0) return;
    problem_.best_score = total;
    problem_.subtasks = std::move(groups);
    std::vector<int> visits(problem_.subtasks.size());
    for (std::size_t i = 0; i < visits.size(); ++i) refuse_cycle(i, visits);
  }

  void settle(Subtask& group, Xml declaration) const {
    const std::string policy = declaration.attribute("points-policy").value();
    if (!is_one_of(policy, {"", "each-test", "complete-group"}))
      throw file_.error(declaration, unsupported(verbatim("points-policy '" + policy + "'")));
    if (policy != "complete-group") {
      group.tally = {Tally::Score::sum, Tally::Passes::every, false};
    } else {
      if (points_of(declaration) > 0) group.points = points_of(declaration);
      if (gives_percent()) group.tally.score = Tally::Score::least;
    }
    for (const Xml dependency : declaration.child("dependencies").children("dependency")) {
      const std::string name = group_of(dependency);
      if (positions_.contains(name)) {
        group.needs.push_back(positions_.at(name));
      } else if (declared(name).empty()) {
        throw file_.error(dependency, tr("there is no group '{}'", name));
      }
    }
  }

  /// `visits` is 1 for a group whose needs are being followed, and 2 once they have been.
  void refuse_cycle(std::size_t group, std::vector<int>& visits) const {
    const Subtask& subtask = problem_.subtasks[group];
    if (visits[group] == 1) {
      throw file_.error(declared(subtask.name),
                        tr("the group '{}' depends on itself", subtask.name));
    }
    if (visits[group] == 2) return;
    visits[group] = 1;
    for (const std::size_t need : subtask.needs) refuse_cycle(need, visits);
    visits[group] = 2;
  }

  const Tool& generator_called(Xml test, const std::string& name) {
    if (generators_.contains(name)) return generators_.at(name);
    for (const Xml program :
         file_.root().child("files").child("executables").children("executable")) {
      const fs::path path = program.child("source").attribute("path").value();
      if (path.stem() == name || path.filename() == name)
        return generators_.emplace(name, file_.jury_program(program)).first->second;
    }
    throw file_.error(test, tr("the generator '{}' is not among the executables", name));
  }

  GeneratedInput command_of(Xml test, std::size_t number) {
    const Strings words = command_words(test.attribute("cmd").value());
    GeneratedInput command{generator_called(test, words.empty() ? "" : words[0]),
                           {words.begin() + 1, words.end()}};
    if (!test.attribute("from-file").empty()) {
      command.files = {test.attribute("from-file").value(), std::to_string(number),
                       fmt::format("{:02}", number), fmt::format("{:03}", number)};
    }
    return command;
  }

  static bool is_generated(Xml test) {
    return std::string_view(test.attribute("method").value()) == "generated";
  }

  Test test_at(std::size_t index) {
    const Xml listed = listed_[index];
    const std::string input = file_.numbered(testset_, "input-path-pattern", index + 1);
    const std::string answer = file_.numbered(testset_, "answer-path-pattern", index + 1);
    Test test{input, listed.attribute("sample").as_bool(), {}, {}};
    if (is_generated(listed) && !file_.package().file(input)) {
      test.input = command_of(listed, index + 1);
    } else {
      test.input = StoredInput{file_.file(listed.empty() ? testset_ : listed, input)};
    }
    if (const auto stored = file_.package().file(answer)) test.answer = *stored;
    if (!test.answer && !problem_.reference) {
      throw file_.error(testset_,
                        tr("there is no {}, nor a solution tagged main to make it", answer));
    }
    TestRules rules;
    Strings& arguments = rules.validator_arguments[""];
    arguments = {"--testset", testset_.attribute("name").value()};
    if (!group_of(listed).empty()) arguments.insert(arguments.end(), {"--group", group_of(listed)});
    if (!problem_.subtasks.empty()) {
      test.subtask = positions_.at(group_of(listed));
      const Subtask& group = problem_.subtasks[test.subtask];
      rules.points = group.tally.score == Tally::Score::least ? group.points : points_of(listed);
      rules.award = gives_percent() ? Award::percent : Award::points;
    }
    test.own_rules = std::make_shared<const TestRules>(std::move(rules));
    return test;
  }

  /// testlib seeds a generator from all its arguments, so a further one gives a new input. Only a
  /// validator can tell that it has changed nothing else.
  void add_generators() {
    constexpr int most_for_each = 3;
    std::map<fs::path, int> counts;
    std::set<Strings> seen;
    for (const Xml test : problem_.validators.empty() ? std::vector<Xml>{} : listed_) {
      if (!is_generated(test) || !test.attribute("from-file").empty()) continue;
      try {
        GeneratedInput command = command_of(test, 0);
        if (!seen.insert(command_words(test.attribute("cmd").value())).second ||
            ++counts[command.generator.source] > most_for_each)
          continue;
        command.arguments.emplace_back("{seed}");
        problem_.generators.push_back(std::move(command));
      } catch (const InputError&) {
        continue;  // a full package's tests do not need it
      }
    }
  }

  const PolygonFile& file_;
  Xml testset_;
  Problem& problem_;
  std::vector<Xml> listed_;
  std::map<std::string, std::size_t> positions_;  ///< of the groups
  std::map<std::string, Tool> generators_;
};

}  // namespace

void read_polygon_tests(const PolygonFile& file, Problem& problem) {
  const Xml judging = file.root().child("judging");
  const Xml chosen = judging.find_child_by_attribute("testset", "name", "tests");
  if (chosen.empty()) {
    throw file.error(file.root(), tr("<judging> has no testset named 'tests'"));
  }
  for (const Xml other : judging.children("testset")) {
    if (other == chosen) continue;
    problem.skipped.push_back(skipped_part(
        file.place(other),
        tr("only the testset 'tests' is judged, not '{}'", other.attribute("name").value())));
  }
  TestsetReader(file, chosen, problem).read();
}

}  // namespace grader
