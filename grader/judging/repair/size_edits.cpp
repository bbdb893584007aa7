#include "judging/repair/size_edits.hpp"

#include "judging/judge/schedule.hpp"
#include "judging/judge/test_runner.hpp"
#include "judging/repair/edits.hpp"

namespace grader::repair {
namespace {

bool enlarges(const Edit& edit, const Variables& variables) {
  const SyntaxNode& node = *edit.place;
  const std::string& text = edit.splices.front().text;
  if (node.role == "type" || text.starts_with("(long")) return contains(text, "long");
  const Variable* named =
      node.role == "value" ? variables.meant_by(*node.parent->children.front()) : nullptr;
  const bool is_size = node.role == "size" || node.parent->type == "dimensions_expr" ||
                       (named != nullptr && named->is_constant);
  return is_size && text.size() >= trim(node.text).size() && natural_less(trim(node.text), text) &&
         (is_digit(text[0]) || text.ends_with("+ 1"));
}

}  // namespace

void try_larger_sizes(const Subject& subject, const SyntaxTree& tree, const Variables& variables,
                      const TestData& failing, int line, int jobs,
                      const std::function<bool(const std::string&)>& accept,
                      const std::stop_token& stop) {
  constexpr std::size_t most_builds = 16;
  std::vector<Edit> edits = edits_of(tree, variables, Phrases({}), stop);
  std::erase_if(edits, [&](const Edit& edit) { return !enlarges(edit, variables); });
  std::ranges::stable_partition(edits, [&](const Edit& edit) {
    return edit.place->line == line ||
           std::ranges::any_of(tree.nodes(), [&](const SyntaxNode& node) {
             const Variable* variable = node.line == line ? variables.meant_by(node) : nullptr;
             return variable != nullptr && variable->declaration->holds(*edit.place);
           });
  });
  TestSet& tests = subject.tests();
  Workshop& workshop = tests.workshop();
  std::mutex mutex;
  bool is_done = false;
  run_in_order(std::min(edits.size(), most_builds), jobs, stop,
               [&](std::size_t i, const std::stop_token& own) {
                 const std::string text = spliced(tree.source(), edits[i].splices);
                 const Build build =
                     workshop.build(subject.with_text(text), tests.problem().signature(), own);
                 if (!build.program) return true;
                 TestRunner runner(tests, *build.program,
                                   tests.problem().limits(workshop.config()));
                 if (runner.glance(failing, runner.limits().cpu, own).failure) return true;
                 const std::lock_guard lock(mutex);
                 is_done = is_done || accept(text);
                 return !is_done;
               });
}

}  // namespace grader::repair
