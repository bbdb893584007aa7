#include "problems/formats/native_description.hpp"

#include "problems/model/inferred_input.hpp"

namespace grader {
namespace {

constexpr std::size_t most_subtasks = 50;

void narrow(Subtask& subtask, const Node& where, const Node& root, const Problem& problem) {
  if (!problem.description) {
    throw where.error(tr("'where' narrows the 'input', and there is none"));
  }
  try {
    subtask.description = parse_input(root.at("input"), problem.signature(), &where);
  } catch (const InputError& error) {
    throw InputError(tr("{} (in the subtask {})", error.message(), subtask.name));
  }
  const std::vector<Message>& general = problem.description->constraints;
  for (const Message& constraint : subtask.description->constraints) {
    if (std::find(general.begin(), general.end(), constraint) != general.end()) continue;
    subtask.constraints.push_back(constraint);
  }
}

Subtask read_subtask(const Node& node, const Node& root, const Problem& problem) {
  node.allow_only({"name", "points", "where", "needs", "score"});
  Strings earlier;
  for (const Subtask& other : problem.subtasks) earlier.push_back(other.name);
  Subtask subtask;
  subtask.name =
      node.find("name") == nullptr ? std::to_string(earlier.size() + 1) : node.at("name").text();
  if (!input::is_name("_" + replace_all(subtask.name, "-", "")) || subtask.name.empty() ||
      is_one_of(subtask.name, earlier)) {
    throw node.error(tr("each subtask needs a name of its own, of letters, digits, - and _"));
  }
  subtask.points = node.at("points").integer(0, 1'000'000);
  if (const Node* needs = node.find("needs")) {
    for (const Node& name :
         needs->kind() == Node::Kind::list ? needs->items() : std::vector{*needs}) {
      const auto found = std::find(earlier.begin(), earlier.end(), name.text());
      if (found == earlier.end()) {
        throw name.error(tr("'{}' is not a subtask above this one{}", name.text(),
                            earlier.empty() ? Message{} : suggestion(name.text(), earlier)));
      }
      subtask.needs.push_back(found - earlier.begin());
    }
  }
  if (const Node* where = node.find("where")) narrow(subtask, *where, root, problem);
  return subtask;
}

}  // namespace

void read_description(const Node& root, Problem& problem) {
  if (const Node* list = root.find("input"))
    problem.description = parse_input(*list, problem.signature());
  const Node* subtasks = root.find("subtasks");
  if (subtasks == nullptr) return;
  if (subtasks->items().size() > most_subtasks) {
    throw subtasks->error(tr("a problem can have at most {} subtasks", most_subtasks));
  }
  for (const Node& node : subtasks->items())
    problem.subtasks.push_back(read_subtask(node, root, problem));
  if (problem.subtasks.empty()) return;
  problem.best_score = 0;
  for (const Subtask& subtask : problem.subtasks) problem.best_score += subtask.points;
  if (!problem.subtasks.back().description) return;
  throw subtasks->items().back().error(
      tr("the last subtask takes the samples and every other test, so it cannot have 'where'; add "
         "one without, if need be for 0 points"));
}

}  // namespace grader
