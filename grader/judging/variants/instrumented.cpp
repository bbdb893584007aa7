#include "judging/variants/instrumented.hpp"

namespace grader::repair {

bool is_in_code(const SyntaxTree& tree, const SyntaxNode& node) {
  if (!tree.language().is_typed) return true;
  const SyntaxNode* function = node.inside(NodeKind::function);
  const SyntaxNode* body = function != nullptr ? function->child("body") : nullptr;
  return body != nullptr && body->holds(node);
}

InstrumentedSource::InstrumentedSource(const SyntaxTree& tree) : tree_(tree) {
  // The includes stay first, so that their precompiled header still fits.
  const auto& top = tree.root().children;
  const auto first = std::ranges::find_if(top, [](const SyntaxNode* node) {
    return node->type != "preproc_include" && node->type != "package_declaration";
  });
  if (first != top.end() && !tree.language().prelude.empty())
    steps_.push_back({(*first)->begin, 0, "\n" + tree.language().prelude});
  for (const SyntaxNode& node : tree.nodes()) {
    if (node.is_loop() || node.is(NodeKind::function)) count_steps(node, steps_);
  }
}

void InstrumentedSource::count_steps(const SyntaxNode& node, std::vector<Addition>& steps) const {
  if (tree_.language().is_indented) {
    const SyntaxNode* condition = node.child("condition");
    if (condition == nullptr) return;
    steps.push_back({condition->begin, node.depth, " grader_step() or ("});
    steps.push_back({condition->end(), -1 - node.depth, ")"});
    return;
  }
  const SyntaxNode* body = node.child(node.is(NodeKind::if_statement) ? "consequence" : "body");
  if (body == nullptr) return;
  if (body->is(NodeKind::block)) {
    steps.push_back({body->begin + 1, body->depth, "grader_step();"});
  } else if (!node.is(NodeKind::function)) {
    steps.push_back({body->begin, node.depth, " if (grader_step()) {} else "});
  }
}

void InstrumentedSource::wrap(const SyntaxNode& node, std::string before, std::string after) {
  wrappings_.push_back({node.begin, node.depth, std::move(before)});
  wrappings_.push_back({node.end(), -1 - node.depth, std::move(after)});
}

std::string InstrumentedSource::text() const {
  std::vector<Addition> all = steps_;
  all.insert(all.end(), wrappings_.begin(), wrappings_.end());
  std::ranges::stable_sort(all, {}, &Addition::order);
  std::vector<Splice> splices;
  for (Addition& one : all) splices.push_back({one.offset, one.offset, std::move(one.text)});
  return spliced(tree_.source(), std::move(splices));
}

std::string InstrumentedSource::copy(std::size_t begin, std::size_t end, bool is_whole,
                                     const Edit& edit) const {
  std::vector<Addition> steps = steps_;
  if (edit.splices.front().text == "while") count_steps(*edit.scope, steps);  // it was an `if`
  std::vector<Splice> splices;
  for (const Addition& step : steps) {
    if (is_whole || (begin < step.offset && step.offset < end))
      splices.push_back({step.offset - begin, step.offset - begin, step.text});
  }
  for (const Splice& splice : edit.splices) {
    splices.push_back({std::clamp(splice.begin, begin, end) - begin,
                       std::clamp(splice.end, begin, end) - begin, splice.text});
  }
  return spliced(std::string_view(tree_.source()).substr(begin, end - begin), std::move(splices));
}

std::string InstrumentedSource::copy(const SyntaxNode& node, const Edit& edit) const {
  return copy(node.begin, node.end(), false, edit);
}

std::string InstrumentedSource::copy(const Edit& edit) const {
  return copy(0, tree_.source().size(), true, edit);
}

}  // namespace grader::repair
