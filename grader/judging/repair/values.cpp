#include "judging/repair/values.hpp"

#include <cmath>

#include "support/base/display.hpp"

namespace grader::repair {
namespace {

/// The harness of C fills the stack with the byte 5A.
bool was_never_set(const std::string& value) {
  const long double number = std::strtold(value.c_str(), nullptr);
  return std::abs(number - 0x5a5a5a5a) < 1e5L || std::abs(number - 0x5a5a5a5a5a5a5a5a) < 1e5L;
}

/// A counter may serve several loops. If one of them holds that line, only that one matters.
bool is_of_another_loop(const ValuePlace& place, const Probe& probe, int line) {
  const auto loop_of = [&](const ValuePlace& one) {
    const SyntaxNode* statement = one.node->statement();
    return one.variable == place.variable && statement != nullptr && statement->is_loop()
               ? statement
               : nullptr;
  };
  const auto holds_line = [&](const ValuePlace& one) {
    const SyntaxNode* loop = loop_of(one);
    return loop != nullptr && loop->line <= line &&
           line <= loop->line + std::ranges::count(loop->text, '\n');
  };
  return loop_of(place) != nullptr && !holds_line(place) &&
         std::ranges::any_of(probe.places, holds_line);
}

std::string shown(const std::string& value, ValueKind kind) {
  constexpr std::size_t longest = 40;
  if (was_never_set(value)) return "?";
  if (kind != ValueKind::character || !is_numeral(value) || value.size() > 3)
    return shorten(value, longest);
  const int code = std::stoi(value);
  if (code == '\n') return R"('\n')";
  return code >= ' ' && code <= '~' ? fmt::format("'{}'", static_cast<char>(code)) : value;
}

/// The first few and the last few.
Strings abridged(Strings values) {
  constexpr long at_each_end = 4;
  if (std::ssize(values) <= 2 * at_each_end + 1) return values;
  values.erase(values.begin() + at_each_end + 1, values.end() - at_each_end);
  values[at_each_end] = "…";
  return values;
}

/// The variables on those lines, and then those in the statements that set them.
std::vector<const Variable*> variables_behind(const std::vector<int>& lines, const SyntaxTree& tree,
                                              const Variables& variables) {
  std::vector<const Variable*> found;
  const auto add_those_on = [&](int line) {
    for (const SyntaxNode& node : tree.nodes()) {
      const Variable* variable = node.line == line ? variables.meant_by(node) : nullptr;
      if (variable != nullptr && std::ranges::count(found, variable) == 0)
        found.push_back(variable);
    }
  };
  for (const int line : lines) add_those_on(line);
  const std::vector<const Variable*> direct = found;
  for (const SyntaxNode& node : tree.nodes()) {
    if (node.is(NodeKind::assignment, NodeKind::declarator) && !node.children.empty() &&
        std::ranges::count(direct, variables.meant_by(*node.children.front())) > 0)
      add_those_on(node.line);
  }
  return found;
}

}  // namespace

std::vector<ValueHistory> values_that_matter(const Probe& probe, const SyntaxTree& tree,
                                             const Variables& variables,
                                             const std::vector<Suspect>& suspects,
                                             const WrongOutput& wrong) {
  constexpr std::size_t most = 4;
  const JobResult& run = probe.observations.front().run;
  std::map<const Variable*, std::map<std::string_view, Strings>> histories;
  for (const Event& event : run.events) {
    if (!event.value || event.number >= probe.places.size() || event.printed > wrong.offset)
      continue;
    const ValuePlace& place = probe.places[event.number];
    if (!suspects.empty() && is_of_another_loop(place, probe, suspects.front().line)) continue;
    Strings& values = histories[place.variable][place.name];
    const std::string value = shown(*event.value, place.kind);
    if (values.empty() || values.back() != value || place.name != place.variable->name)
      values.push_back(value);
  }
  std::vector<int> lines;
  if (!suspects.empty()) lines.push_back(suspects.front().line);
  if (wrong.statement != nullptr) lines.push_back(wrong.statement->line);
  std::vector<ValueHistory> found;
  for (const Variable* variable : variables_behind(lines, tree, variables)) {
    for (auto& [name, values] : histories[variable]) {
      // A harness tells only of the first few thousand steps.
      if (run.events.size() >= most_events - 100 && values.size() > 1) values.emplace_back("…");
      if (!variable->is_constant ||
          variable->declaration->inside(NodeKind::loop, NodeKind::for_each) != nullptr)
        found.push_back({std::string(name), abridged(values)});
    }
  }
  std::ranges::stable_partition(
      found, [](const ValueHistory& history) { return history.values.size() > 1; });
  found.resize(std::min(found.size(), most));
  return found;
}

}  // namespace grader::repair
