#include "judging/variants/variants.hpp"

#include <numeric>

#include "judging/variants/instrumented.hpp"

namespace grader::repair {
namespace {

/// Where a variant stands beside the original.
struct Site {
  enum class Form { none, before, after, statement, condition, value };

  Form form = Form::none;
  const SyntaxNode* node = nullptr;

  auto operator<=>(const Site&) const = default;
};

bool is_condition(const SyntaxNode& node) {
  using enum NodeKind;
  const SyntaxNode& whole = node.parent->is(parentheses) ? *node.parent : node;
  return whole.role == "condition" && whole.parent->is(if_statement, loop) &&
         !node.is(parentheses, boolean, declaration, expression_statement);
}

bool is_plain_value(const SyntaxNode& node, const SyntaxTree& tree, const Variables& variables) {
  const SyntaxNode& parent = *node.parent;
  if (!(parent.is(NodeKind::declarator) && node.role == "value") &&
      !(parent.is(NodeKind::assignment) && node.role == "right" && parent.parent->is_loop())) {
    return false;
  }
  const Variable* target = variables.meant_by(*parent.children.front());
  return !tree.language().is_typed ||
         (target != nullptr && is_number(kind_of(target->type)) && !target->is_constant &&
          !node.is(NodeKind::arguments) && !node.text.starts_with('{') &&
          !target->declaration->text.starts_with("static"));
}

Site site_of(const Edit& edit, const SyntaxTree& tree, const Variables& variables) {
  using enum Site::Form;
  const SyntaxNode* node = edit.scope;
  const Splice& first = edit.splices.front();
  if (edit.splices.size() == 1 && first.begin == first.end && node->is_statement() &&
      node->is_listed() && is_in_code(tree, *node)) {
    if (first.begin <= node->begin) return {before, node};
    if (first.begin >= node->end()) return {after, node};
  }
  for (; node->parent != nullptr && is_in_code(tree, *node); node = node->parent) {
    if (is_condition(*node)) return {condition, node};
    if (is_plain_value(*node, tree, variables)) return {value, node};
    if (node->is_statement() && !node->is(NodeKind::declaration) &&
        !node->parent->type.starts_with("switch_statement")) {
      return {statement, node};
    }
  }
  return tree.language().is_typed ? Site{} : Site{statement, node};
}

/// A compiler that follows which variables are set may blame another line for such a variant.
bool may_change_flow(const Site& site) {
  const SyntaxNode& node = *site.node;
  return site.form == Site::Form::statement && !(node.is(NodeKind::expression_statement) &&
                                                 !node.children.front()->is(NodeKind::assignment));
}

/// The edits that can stand side by side, in one source.
class Schema {
 public:
  Schema(const SyntaxTree& tree, std::span<const Edit> edits, std::vector<Site> sites)
      : tree_(tree), edits_(edits), sites_(std::move(sites)) {
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      if (sites_[i].form != Site::Form::none) members_.push_back(i);
    }
  }

  /// The edits in the order of their numbers, which start at 1.
  const std::vector<std::size_t>& members() const { return members_; }

  /// Leaves out the edits that do not compile.
  std::optional<Program> build(const Subject& subject, const std::stop_token& stop) {
    const int most_tries = subject.is_quick() ? 40 : 4;  // the quick one stops at the first error
    for (int tries = 0; tries < most_tries && !members_.empty(); ++tries) {
      const std::string text = source();
      HarnessBuild built = build_in_harness(subject, text, {}, stop);
      if (built.program) return std::move(built.program);
      const std::set<std::size_t> blamed = edits_on(built.faulty_lines, text);
      const auto is_suspect = [&](std::size_t edit) {
        return blamed.empty() ? may_change_flow(sites_[edit]) : blamed.contains(edit);
      };
      if (std::erase_if(members_, is_suspect) == 0) break;
    }
    return std::nullopt;
  }

 private:
  /// Each variant has lines of its own, from one such mark to the next.
  static constexpr std::string_view line_mark = "/*variant ";

  std::string source() const {
    using enum Site::Form;
    InstrumentedSource text(tree_);
    std::map<Site, std::string> choices;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Edit& edit = edits_[members_[i]];
      const Site& site = sites_[members_[i]];
      const char* pattern = site.form == condition   ? "{} ? !!({}\n) :"
                            : site.form == value     ? "{} ? ({}\n) :"
                            : site.form == statement ? "if ({}) {{{}\n}} else"
                                                     : "if ({}) {{{}\n}}";
      const bool is_gap = site.form == before || site.form == after;
      choices[site] +=
          fmt::format("\n{}{}*/", line_mark, members_[i]) +
          fmt::format(fmt::runtime(pattern), fmt::format("grader_variant == {}", i + 1),
                      is_gap ? edit.splices.front().text : text.copy(*site.node, edit));
    }
    for (auto& [site, choice] : choices) {
      choice += fmt::format("\n{}*/", line_mark);
      if (site.form == before) text.wrap(*site.node, choice, "");
      if (site.form == statement) text.wrap(*site.node, "{" + choice + "{", "\n}}");
      if (site.form == condition) text.wrap(*site.node, "(" + choice + "!!(", "))");
      if (site.form == value) text.wrap(*site.node, "(" + choice + "(", "))");
      if (site.form == after) text.wrap(*site.node, "", choice);
    }
    return text.text();
  }

  static std::set<std::size_t> edits_on(const std::set<int>& lines, const std::string& text) {
    std::set<std::size_t> edits;
    std::string_view current;
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
      if (line.starts_with(line_mark)) current = line.substr(line_mark.size(), 8);
      if (lines.contains(++number) && !current.empty() && is_digit(current.front()))
        edits.insert(std::stoul(std::string(current)));
    }
    return edits;
  }

  const SyntaxTree& tree_;
  std::span<const Edit> edits_;
  std::vector<Site> sites_;
  std::vector<std::size_t> members_;
};

}  // namespace

std::size_t Variants::weight(const SyntaxTree& tree, const Variables& variables, const Edit& edit) {
  constexpr std::size_t least = 50;
  if (tree.language().is_indented) return 2 * least;
  const Site site = site_of(edit, tree, variables);
  if (site.form == Site::Form::none) return own_build;
  const bool is_gap = site.form == Site::Form::before || site.form == Site::Form::after;
  return least + (is_gap ? 0 : site.node->text.size() - std::ranges::count(site.node->text, ' '));
}

Variants::Variants(const Subject& subject, const SyntaxTree& tree, const Variables& variables,
                   std::span<const Edit> edits, const std::stop_token& stop)
    : tests_(subject.tests()), places_(edits.size()) {
  const InstrumentedSource source(tree);
  if (tree.language().is_indented) {
    Strings texts{tree.source()};
    for (const Edit& edit : edits) texts.push_back(source.copy(edit));
    std::vector<std::size_t> all(edits.size());
    std::iota(all.begin(), all.end(), 0);
    add(build_in_harness(subject, tree.source(), texts, stop).program, all);
    return;
  }
  std::vector<Site> sites;
  for (std::size_t i = 0; i < edits.size(); ++i) {
    sites.push_back(site_of(edits[i], tree, variables));
    if (sites.back().form == Site::Form::none)
      add(build_in_harness(subject, source.copy(edits[i]), {}, stop).program, {i});
  }
  Schema schema(tree, edits, std::move(sites));
  std::optional<Program> program = schema.build(subject, stop);
  add(std::move(program), schema.members());
}

void Variants::add(std::optional<Program> program, const std::vector<std::size_t>& edits) {
  if (!program) return;
  for (std::size_t i = 0; i < edits.size(); ++i) places_[edits[i]] = {programs_.size(), i + 1};
  programs_.push_back(std::move(*program));
}

std::vector<JobResult> Variants::run(std::vector<Job> jobs, const std::stop_token& stop) const {
  std::vector<std::vector<std::size_t>> shares(programs_.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const Place& place = *places_[jobs[i].variant];
    shares[place.program].push_back(i);
    jobs[i].variant = place.number;
  }
  std::vector<JobResult> results(jobs.size());
  for (std::size_t program = 0; program < programs_.size(); ++program) {
    std::vector<Job> own;
    for (const std::size_t i : shares[program]) own.push_back(jobs[i]);
    std::vector<JobResult> ended = run_jobs(tests_, programs_[program], own, stop);
    for (std::size_t i = 0; i < own.size(); ++i) results[shares[program][i]] = std::move(ended[i]);
  }
  return results;
}

}  // namespace grader::repair
