#include "course/grading/assignment.hpp"

#include <cmath>

#include "judging/judge/reveal.hpp"
#include "problems/formats/native.hpp"
#include "problems/formats/unpack.hpp"
#include "support/base/names.hpp"
#include "support/sheet/sheet.hpp"

namespace grader {
namespace {

/// Gives the node's place to any InputError.
template <typename Read>
auto at_node(const Node& node, Read read) {
  const std::string& text = node.text();
  return placed(node, [&] { return read(text); });
}

Strings one_or_more(const Node& node) {
  return node.kind() == Node::Kind::scalar ? Strings{node.text()} : node.texts();
}

std::int64_t read_share(const Node& node) {
  const std::string_view text = trim(node.text());
  const auto number = parse_decimal(trim(text.substr(0, text.find('%'))));
  if (number && *number >= 0 && *number <= 100 && (text.ends_with('%') || *number == 0))
    return std::llround(*number * 100);
  throw node.error(tr("'{}' is not a share from 0% to 100%, such as 10%", node.text()));
}

LateRule read_late(const Node& node) {
  LateRule rule;
  if (node.kind() == Node::Kind::scalar) {
    rule.penalty = read_share(node);
    return rule;
  }
  node.allow_only({"penalty", "per", "most", "grace", "until"});
  if (const Node* penalty = node.find("penalty")) rule.penalty = read_share(*penalty);
  if (const Node* most = node.find("most")) rule.most = read_share(*most);
  if (const Node* grace = node.find("grace")) rule.grace = at_node(*grace, parse_period);
  if (const Node* until = node.find("until")) rule.until = at_node(*until, parse_period);
  if (const Node* per = node.find("per")) rule.per = at_node(*per, parse_period);
  if (rule.per && rule.per->length() == Seconds(0))
    throw node.at("per").error(tr("'per' cannot be 0"));
  if (rule.per || node.find("most") != nullptr) node.at("penalty");
  return rule;
}

/// A length of time after the deadline, or a deadline of its own.
Moment read_extension(const Node& node, const Assignment& assignment) {
  return at_node(node, [&](const std::string& text) {
    if (longest_digit_run(text) < 4 && !contains_any(text, {"/", ":", "-"}))
      return after(*assignment.deadline, parse_period(text), assignment.zone);
    return parse_moment(text, assignment.zone).due;
  });
}

void read_times(const Node& root, Assignment& assignment) {
  if (const Node* zone = root.find("timezone")) {
    at_node(*zone, check_zone);
    assignment.zone = zone->text();
  }
  const Node* deadline = root.find("deadline");
  for (const char* key : {"late", "extensions", "freeze"}) {
    if (deadline != nullptr || root.find(key) == nullptr) continue;
    throw root.at(key).error(tr("'{}' needs a 'deadline'", key));
  }
  if (deadline == nullptr) return;
  const WrittenMoment written = at_node(
      *deadline, [&](const std::string& text) { return parse_moment(text, assignment.zone); });
  assignment.deadline = written.due;
  if (assignment.zone.empty()) assignment.zone = written.zone;
  if (const Node* late = root.find("late")) assignment.late = read_late(*late);
  assignment.late.zone = assignment.zone;
  if (const Node* extensions = root.find("extensions")) {
    for (const auto& [student, time] : extensions->entries()) {
      assignment.extensions.push_back(
          {composed(student.text()), read_extension(time, assignment), student.place()});
    }
  }
}

void add_forbidden(const Node& node, Forbidden& forbidden) {
  if (node.kind() != Node::Kind::map) {
    throw node.error(tr("write it as: forbidden: {{headers: [algorithm], calls: [std::sort]}}"));
  }
  node.allow_only({"headers", "calls"});
  for (const auto& [kind, list] : node.entries()) {
    for (const Node& item : one_or_list(list)) {
      std::string name = item.text();
      std::erase_if(name, [](char c) { return contains("<>() ", {&c, 1}); });
      if (folded(name).empty()) throw item.error(tr("'{}' is not a name", item.text()));
      (kind.text() == "headers" ? forbidden.headers : forbidden.calls).push_back(name);
    }
  }
}

/// The keys that an assignment gives for all its problems, or for one.
void read_rules(const Node& node, Task& task) {
  if (const Node* partial = node.find("partial")) {
    task.partial = partial->choice<PartialCredit>();
  }
  if (const Node* level = node.find("feedback")) {
    task.problem.reveal = level->choice<Reveal>();
  }
  if (const Node* level = node.find("hints")) task.hints = level->choice<HintLevel>();
  if (const Node* share = node.find("whitespace")) task.whitespace_share = read_share(*share);
  if (const Node* forbidden = node.find("forbidden")) add_forbidden(*forbidden, task.forbidden);
  if (const Node* languages = node.find("languages")) {
    task.languages.clear();
    for (const Node& item : one_or_list(*languages)) {
      task.languages.push_back(
          at_node(item, [&](const std::string& name) { return task.config.language(name).id; }));
    }
  }
}

void read_server_rules(const Node& root, Assignment& assignment) {
  if (const Node* opens = root.find("opens")) {
    assignment.opens = at_node(*opens, [&](const std::string& text) {
      return parse_moment(text, assignment.zone).moment;
    });
    if (assignment.deadline && assignment.deadline <= assignment.opens) {
      throw opens->error(tr("it must open before its deadline"));
    }
  }
  if (const Node* most = root.find("max_attempts"))
    assignment.max_attempts = most->integer(1, 9999);
  if (const Node* board = root.find("scoreboard")) assignment.board = board->choice<Board>();
  if (assignment.board == Board::icpc && !(assignment.opens && assignment.deadline)) {
    throw root.at("scoreboard").error(tr("an ICPC scoreboard needs 'opens' and 'deadline'"));
  }
  if (const Node* freeze = root.find("freeze"))
    assignment.freeze =
        after(*assignment.deadline, at_node(*freeze, parse_period) * -1, assignment.zone);
}

void add_task(const Node& item, const Node& root, const TaskFinder& find, Assignment& assignment) {
  const bool detailed = item.kind() == Node::Kind::map;
  if (detailed)
    item.allow_only({"problem", "points", "partial", "names", "languages", "forbidden", "feedback",
                     "hints", "whitespace"});
  Task task = at_node(detailed ? item.at("problem") : item, find);
  for (const Task& earlier : assignment.tasks) {
    if (earlier.problem.id != task.problem.id) continue;
    throw item.error(tr("'{}' is given twice", task.problem.id));
  }
  read_rules(root, task);
  if (detailed) {
    read_rules(item, task);
    if (const Node* names = item.find("names")) task.names = one_or_more(*names);
    if (const Node* points = item.find("points")) {
      task.points = Points::of(points->number(0, most_points));
      assignment.states_points = true;
    }
  }
  assignment.tasks.push_back(std::move(task));
}

void add_rubric_line(const Node& item, Assignment& assignment) {
  if (item.kind() != Node::Kind::map)
    throw item.error(tr("write it as: rubric: [{{name: style, points: 30}}]"));
  item.allow_only({"name", "points", "description"});
  RubricLine line{composed(trim(item.at("name").text())),
                  Points::of(item.at("points").number(0, most_points))};
  if (const Node* description = item.find("description")) line.description = description->text();
  const std::string key = folded(line.name);
  if (key.empty()) throw item.error(tr("'{}' is not a name", line.name));
  if (std::ranges::any_of(assignment.rubric,
                          [&](const auto& other) { return folded(other.name) == key; }) ||
      std::ranges::any_of(assignment.tasks,
                          [&](const Task& task) { return folded(task.problem.id) == key; }))
    throw item.error(tr("'{}' is given twice", line.name));
  assignment.rubric.push_back(std::move(line));
  assignment.states_points = true;
}

}  // namespace

bool LateRule::is_late(Moment deadline, Moment submitted) const {
  return submitted > after(deadline, grace, zone);
}

std::int64_t LateRule::share_lost(Moment deadline, Moment submitted) const {
  if (!is_late(deadline, submitted)) return 0;
  if (until && submitted > after(deadline, *until, zone)) return everything;
  // A clock change moves the count by less than one period.
  std::int64_t begun = per ? std::max<std::int64_t>((submitted - deadline) / per->length(), 1) : 1;
  while (per && submitted > after(deadline, *per * begun, zone)) ++begun;
  return std::min(most, penalty * begun);
}

std::int64_t LateRule::least_lost() const {
  return share_lost(Moment(), Moment(Seconds(1)));
}

std::int64_t LateRule::most_lost() const {
  return share_lost(Moment(), Moment(std::chrono::years(11)));
}

Points Assignment::automatic_points() const {
  Points total;
  for (const Task& task : tasks) total = total + task.points;
  return total;
}

Points Assignment::points() const {
  Points total = automatic_points();
  for (const RubricLine& line : rubric) total = total + line.points;
  return total;
}

void require_bounded_scores(const Assignment& assignment) {
  for (const Task& task : assignment.tasks) {
    if (std::isfinite(task.problem.best_score) || task.partial != PartialCredit::subtasks) continue;
    throw InputError(
        tr("{} has no best score to take a share of; in an assignment file, give it partial: none "
           "or partial: tests",
           task.problem.id));
  }
}

bool is_assignment_file(const fs::path& path) {
  return is_one_of(lower_case(path.extension().string()), {".yaml", ".yml"}) &&
         path.filename() != problem_file_name && path.filename() != "metadata.yaml" &&
         !is_folder(path);
}

Task task_of(FoundProblem found, Config config) {
  Problem& problem = found.problem;
  problem.reveal = std::min(problem.reveal, Reveal::counterexample);
  const double points = problem.best_score <= most_points ? problem.best_score : 100;
  return {std::move(problem), found.set, std::move(config), Points::of(points)};
}

Assignment read_assignment(const std::string& name, const AssignmentContext& context) {
  const auto task_named = [&](const std::string& problem) {
    FoundProblem found = context.catalog.find(problem);
    Config config = found.problem.settings(context.config_of(found.set));
    return task_of(std::move(found), std::move(config));
  };
  if (!is_assignment_file(name)) {
    Assignment assignment;
    assignment.tasks.push_back(task_named(name));
    assignment.title = assignment.tasks.front().problem.title;
    return assignment;
  }
  const fs::path folder = resolve(name).parent_path();
  return parse_assignment(Node::load(name, context.catalog.encoding_of(context.catalog.own_set())),
                          fs::path(name).stem(), [&](const std::string& problem) {
                            const bool is_path =
                                contains(problem, "/") || is_package_archive(folder / problem);
                            return task_named(is_path ? (folder / problem).string() : problem);
                          });
}

Assignment parse_assignment(Node document, const std::string& name, const TaskFinder& find) {
  Assignment assignment;
  const Node& root = assignment.source.emplace(std::move(document));
  root.check_schema();
  root.allow_only({"schema",     "title",   "problems",   "deadline",  "timezone",  "late",
                   "extensions", "attempt", "partial",    "languages", "forbidden", "feedback",
                   "hints",      "missing", "file_times", "teams",     "opens",     "max_attempts",
                   "scoreboard", "freeze",  "rubric",     "whitespace"});
  const Node* title = root.find("title");
  assignment.title = verbatim(title != nullptr ? composed(title->text()) : name);
  for (const Node& item : one_or_list(root.at("problems"))) add_task(item, root, find, assignment);
  if (assignment.tasks.empty()) {
    throw root.at("problems").error(tr("list at least one problem"));
  }
  if (const Node* rubric = root.find("rubric")) {
    for (const Node& item : one_or_list(*rubric)) add_rubric_line(item, assignment);
  }
  read_times(root, assignment);
  read_server_rules(root, assignment);
  if (const Node* rule = root.find("attempt")) {
    assignment.attempt = rule->choice<AttemptRule>();
  }
  if (const Node* rule = root.find("missing"))
    assignment.missing_is_zero = rule->choice({"blank", "zero"}) == 1;
  if (const Node* rule = root.find("file_times"))
    assignment.uses_file_times = rule->choice({"false", "true"}) == 1;
  if (const Node* rule = root.find("teams"))
    assignment.teams = rule->choice({"false", "true"}) == 1;
  return assignment;
}

}  // namespace grader
