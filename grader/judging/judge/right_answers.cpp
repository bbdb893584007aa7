#include "judging/judge/right_answers.hpp"

#include "problems/compare/numbered_case.hpp"
#include "problems/compare/reordering.hpp"
#include "problems/compare/returned.hpp"

namespace grader {
namespace {

CheckerResult undecided(const Message& why) {
  return {.rejection =
              why + tr(" The grader cannot tell whether yours is right, so compare them yourself."),
          .is_undecided = true};
}

/// Whether it is an answer at all: not nothing, and for a function, a value of the answer's kind.
bool could_be_answer(const Blob& answer, const Blob& output, bool is_function) {
  constexpr std::int64_t telling = 4096;
  const std::string start(trim(output.read(0, telling)));
  if (start.empty() || !is_function) return !start.empty() || output.size() > telling;
  const auto kind_of = [](std::string_view json) {
    const char first = json.empty() ? ' ' : json[0];
    return is_digit(first) || first == '-' ? '0' : first == 'f' ? 't' : first;
  };
  return kind_of(start) == kind_of(trim(answer.read(0, telling)));
}

/// LeetCode takes any order for some problems whose statements do not say so.
bool site_may_take_order(const Problem& problem, const Comparison& comparison, const Blob& answer,
                         const Blob& output) {
  const auto signature = problem.signature();
  return signature && signature->is_inferred && !signature->is_named && !signature->is_class() &&
         signature->returns.depth > 0 && signature->gives == Signature::Gives::result &&
         reordering_of(answer, output, comparison) == Reordering::outer;
}

}  // namespace

CheckerResult compared(const Problem& problem, const Comparison& comparison, const Blob& answer,
                       const Blob& output) {
  const std::optional<Difference> difference = compare(answer, output, comparison);
  if (!difference) return {};
  const RightAnswers rule = problem.right_answers;
  // The results of a list of calls are never in any order, though one of them may be.
  const bool has_calls = problem.is_function() && problem.signature()->is_class();
  if (rule == RightAnswers::any_order) {
    const Reordering reordering = reordering_of(answer, output, comparison);
    if (reordering == Reordering::outer && !has_calls) return {};
    if (reordering == Reordering::unclear)
      return undecided(
          tr("The answer may come in any order, but your output also reorders what is inside its "
             "items."));
  }
  if (rule == RightAnswers::several && could_be_answer(answer, output, problem.is_function()))
    return undecided(
        tr("Several answers may be right, and your output differs from the one that is known."));
  const std::string label = problem.is_function() ? "" : case_at(*difference, answer, output);
  const Message place = label.empty() ? Message{} : tr("case {}: ", label);
  Message order;
  if (rule == RightAnswers::any_order) {
    order = tr("; no other order would match either");
  } else if (site_may_take_order(problem, comparison, answer, output)) {
    order = tr("; only the order of the items differs, and the grader takes it to matter");
  }
  return {place + difference->description + order};
}

void weigh_further_items(CheckerResult& ruling, const Recipe& recipe, const Blob& answer,
                         const Blob& output) {
  const std::vector<BoundCall>& calls = recipe.layout.calls;
  if (!ruling.rejection || calls.empty() || !calls[0].answer.lacks_length) return;
  const std::optional<JsonValue> wanted = parse_json_value(answer.text());
  std::optional<JsonValue> given = parse_json_value(output.text(), 1 << 22);
  if (!wanted || !given || given->items.size() <= wanted->items.size()) return;
  given->items.resize(wanted->items.size());
  if (!same_value(*wanted, *given, {})) return;
  if (recipe.signature->is_inferred) {
    ruling =
        undecided(tr("Your array starts with the answer, but it is longer, and the function does "
                     "not say where it ends."));
  } else {
    ruling.rejection = *ruling.rejection + tr("; every item that the function wrote counts, unless "
                                              "it has the parameter size_t* result_len");
  }
}

}  // namespace grader
