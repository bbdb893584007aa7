#include "judging/repair/probe.hpp"

#include <cmath>

#include "judging/explain/counterexample.hpp"
#include "judging/variants/instrumented.hpp"

namespace grader::repair {
namespace {

/// Makes a source report each statement that it reaches, and each value that one has set.
class ProbeWriter {
 public:
  ProbeWriter(const SyntaxTree& tree, const Variables& variables, Probe& probe)
      : tree_(tree), variables_(variables), probe_(probe), source_(tree) {}

  std::string write() {
    for (const SyntaxNode& node : tree_.nodes()) {
      if (node.is_statement() && !node.is(NodeKind::block) && is_in_code(tree_, node)) add(node);
    }
    return source_.text();
  }

 private:
  static bool has_no_effect(const SyntaxNode& node) {
    return !node.is(NodeKind::call, NodeKind::update, NodeKind::assignment) &&
           std::ranges::all_of(node.children,
                               [](const auto* part) { return has_no_effect(*part); });
  }

  bool is_set(const SyntaxNode& node) const {
    using enum NodeKind;
    const SyntaxNode& parent = *node.parent;
    if (parent.type.starts_with("pattern_") || parent.type.ends_with("_pattern")) return true;
    if (parent.is(assignment, declarator, update)) {
      const bool has_value = parent.child("right") != nullptr || parent.child("value") != nullptr;
      return &node == parent.children.front() && (has_value || parent.is(update));
    }
    if (parent.is(for_each))
      return node.role == "left" || node.role == "name" || node.role == "declarator";
    if (parent.is(binary))
      return parent.op == ">>" && node.role == "right" && contains(parent.text, "cin");
    return parent.is(unary) && parent.op == "&";
  }

  void note(const SyntaxNode& node, std::string& code) {
    const SyntaxNode* name = &node;
    while (name->is(NodeKind::index)) name = name->children.front();
    const Variable* variable = variables_.meant_by(*name);
    const ValueKind kind = variables_.kind_of(node);
    const bool can_show = !tree_.language().is_typed || is_number(kind) ||
                          kind == ValueKind::boolean || variables_.type_of(node) == "String";
    if (variable == nullptr || !can_show || !has_no_effect(node) || contains(node.text, "\n"))
      return;
    code += fmt::format("grader_value({}, {}); ", probe_.places.size(), node.text);
    probe_.places.push_back({node.text, variable, &node, kind});
  }

  /// What `node` sets each time that it runs, apart from the statements in it.
  void note_targets(const SyntaxNode& node, std::string& code) {
    const SyntaxNode* statement = node.statement();
    for (const SyntaxNode* part : node.children) {
      if (part->is_statement() ||
          part->is(NodeKind::function, NodeKind::else_clause, NodeKind::conditional) ||
          contains_any(part->type, {"comprehension", "generator"}))
        continue;
      const bool is_element_of_header =
          part->is(NodeKind::index) && (statement == nullptr || !statement->is_simple());
      if (is_set(*part) && !is_element_of_header) note(*part, code);
      note_targets(*part, code);
    }
  }

  /// The first statement of a body tells the loop's variables, or the function's parameters.
  std::string values_on_entry(const SyntaxNode& statement) {
    std::string code;
    const bool is_first = statement.parent->is(NodeKind::block) && statement.sibling(-1) == nullptr;
    const SyntaxNode& body = is_first ? *statement.parent : statement;
    if (body.role != "body") return code;
    if (body.parent->is_loop() && body.parent->op != "do") note_targets(*body.parent, code);
    for (const Variable& variable : variables_.all()) {
      if (variable.is_parameter && variable.scope == body.parent) note(*variable.identifier, code);
    }
    return code;
  }

  void add(const SyntaxNode& statement) {
    const std::string hit = fmt::format("grader_hit({})", probe_.statements.size());
    probe_.statements.push_back(&statement);
    if (statement.type == "elif_clause")
      return source_.wrap(*statement.child("condition"), " " + hit + " or (", ")");
    std::string before = values_on_entry(statement) + hit + "; ";
    if (tree_.language().is_indented && !statement.is_simple())
      before += "\n" + std::string(indent_of(tree_, statement));
    std::string after;
    if (statement.is(NodeKind::expression_statement, NodeKind::declaration))
      note_targets(statement, after);
    if (!after.empty())
      after = ";" + after.substr(0, after.size() - (tree_.language().is_indented ? 2 : 0));
    const bool is_alone = !statement.is_listed();
    source_.wrap(statement, (is_alone ? "{" : "") + before, after + (is_alone ? "}" : ""));
  }

  const SyntaxTree& tree_;
  const Variables& variables_;
  Probe& probe_;
  InstrumentedSource source_;
};

bool is_unfinished(const JobResult& run) {
  return run.ending == JobResult::Ending::unfinished;
}

void measure_suspicion(Probe& probe) {
  std::map<const SyntaxNode*, std::pair<double, double>> runs;  // that fail, and all
  double failures = 0;
  for (const Observation& observation : probe.observations) {
    failures += observation.passes() ? 0 : 1;
    std::set<std::size_t> reached;
    for (const Event& event : observation.run.events) {
      if (event.value || event.number >= probe.statements.size() ||
          !reached.insert(event.number).second)
        continue;
      auto& [failing, all] = runs[probe.statements[event.number]];
      failing += observation.passes() ? 0 : 1;
      ++all;
    }
  }
  for (const auto& [statement, counts] : runs) {
    if (counts.first > 0)
      probe.suspicion[statement] = counts.first / std::sqrt(failures * counts.second);
  }
}

}  // namespace

std::string probed_source(const SyntaxTree& tree, const Variables& variables, Probe& probe) {
  return ProbeWriter(tree, variables, probe).write();
}

Probe probe(const Subject& subject, const SyntaxTree& tree, const Variables& variables,
            Examples& examples, InputRunner& runner, const std::stop_token& stop) {
  constexpr std::int64_t least_steps = 10'000;
  constexpr std::int64_t most_steps = 20'000'000;
  constexpr std::size_t most_traced = 6;
  Probe found;
  const std::string source = probed_source(tree, variables, found);
  const auto program = build_in_harness(subject, source, {source}, stop).program;
  if (!program || examples.all().empty()) return found;

  std::vector<Job> jobs;
  for (const Example& example : examples.all())
    jobs.push_back({0, &example.input, 10 * least_steps + example.step_limit, Tracing::coverage});
  for (std::size_t i = 0; i < std::min(jobs.size(), most_traced); ++i)
    jobs[i].tracing = Tracing::everything;
  std::vector<JobResult> runs = run_jobs(subject.tests(), *program, jobs, stop);
  bool may_need_more = true;
  std::int64_t longest = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Example& example = examples.all()[i];
    // A program may need many steps on any input, as for a sieve. If the real one ends, so may
    // this.
    if (is_unfinished(runs[i]) && may_need_more) {
      const Verdict real = runner.run_briefly(example.data(), stop).result.verdict;
      jobs[i].step_limit = most_steps;
      if (!is_excess(real))
        runs[i] = run_jobs(subject.tests(), *program, {&jobs[i], 1}, stop).front();
      if (is_unfinished(runs[i]) && real == Verdict::ac) continue;
      may_need_more = !is_unfinished(runs[i]);
    }
    if (example.input.size() <= 100 || example.is_fresh) longest = std::max(longest, runs[i].steps);
    example.step_limit += 4 * runs[i].steps;
    found.observations.push_back(
        {&example, examples.score(example, runs[i], stop), std::move(runs[i]), i < most_traced});
  }
  for (Example& example : examples.all()) example.step_limit += least_steps + longest;
  examples.usual_step_limit = 10 * least_steps + 20 * longest;
  measure_suspicion(found);
  return found;
}

}  // namespace grader::repair
