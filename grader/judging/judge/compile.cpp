#include "judging/judge/compile.hpp"

#include <algorithm>

#include "judging/judge/checkup.hpp"
#include "judging/judge/hints.hpp"
#include "judging/judge/provided_notes.hpp"
#include "languages/driver.hpp"
#include "languages/family.hpp"
#include "problems/model/submitted.hpp"

namespace grader {
namespace {

/// An extension does not say which standard a source was written for.
std::optional<Build> build_as_fallback(Submission submission,
                                       const std::optional<Signature>& signature,
                                       Workshop& workshop, const std::stop_token& stop) {
  const Language& guessed = *submission.language;
  if (!submission.language_guessed || guessed.fallback.empty() || submission.make)
    return std::nullopt;
  submission.language = &workshop.config().language(guessed.fallback);
  Build build =
      workshop.build(workshop.plan(submission, signature, stop), stop, [] { return false; });
  if (!build.program) return std::nullopt;
  build.notes.push_back(tr("The source does not compile as {}, so it was built as {}.",
                           guessed.name, submission.language->name));
  return build;
}

/// Whether a compiler's complaint could as well come from a broken installation.
bool may_be_the_machine(const std::string& output, const Submission& submission) {
  return contains_any(output, {"No such file", driver_mark}) ||
         std::none_of(submission.files.begin(), submission.files.end(),
                      [&](const SourceFile& file) { return contains(output, file.name); });
}

/// Empty if the compiler did not get to its end, which must not change the verdict.
std::optional<std::string> complaints_about(Recipe recipe, Workshop& workshop,
                                            const std::stop_token& stop) {
  std::ranges::copy(family_of(*recipe.language).building.check_only,
                    std::back_inserter(recipe.layout.flags));
  try {
    const RunResult result = workshop.compiler().compile(recipe, stop);
    if (result.outcome != Outcome::finished && result.outcome != Outcome::failed)
      return std::nullopt;
    return recipe.layout.with_original_names(result.errors);
  } catch (const JudgeError&) {
    return std::nullopt;
  }
}

}  // namespace

Build compile_submission(const Submission& submission, const std::optional<Signature>& signature,
                         bool strict, Workshop& workshop, const std::stop_token& stop) {
  Recipe recipe = workshop.plan(submission, signature, stop);
  const std::vector<Message> departures = recipe.layout.departures;
  if (strict && !departures.empty()) {
    Build refused{std::nullopt, "", departures};
    for (const Message& departure : departures) refused.output += "error: " + departure.en + "\n";
    return refused;
  }
  std::optional<Build> other;
  bool has_tried = strict || recipe.layout.defect;
  const auto has_no_other = [&] {
    if (!std::exchange(has_tried, true))
      other = build_as_fallback(submission, signature, workshop, stop);
    return !other;
  };
  Build build = workshop.build(std::move(recipe), stop, has_no_other);
  if (!build.program && build.notes.empty()) has_no_other();
  if (other) build = std::move(*other);
  const bool is_settled = !build.notes.empty();  // as when the compiler ran out of time
  build.notes.insert(build.notes.end(), departures.begin(), departures.end());
  if (build.program || build.too_large) return build;
  if (!build.output.empty() && may_be_the_machine(build.output, submission)) {
    require_working_language(*submission.language, signature.has_value(), true, workshop, stop);
  }
  if (signature && build.notes.empty() && contains(build.output, driver_mark)) {
    build.notes.push_back(tr("The function is called as: {}",
                             functions_of(*submission.language).declaration(*signature)));
  }
  const std::vector<Message> hints =
      compile_error_hints(submission, build.output, [&](const Submission& changed) {
        return is_settled
                   ? std::nullopt
                   : complaints_about(workshop.plan(changed, signature, stop), workshop, stop);
      });
  build.notes.insert(build.notes.end(), hints.begin(), hints.end());
  return build;
}

Build compile_for(const Problem& problem, const Submission& submission, bool strict,
                  Workshop& workshop, const std::stop_token& stop) {
  if (const auto objection = objection_to(submission, problem))
    return {std::nullopt, "", {*objection}};
  const Submission program = with_included(submission, problem);
  Build build = compile_submission(program, problem.signature(), strict, workshop, stop);
  if (!build.program && !problem.provided.empty()) {
    const std::vector<Message> misfits = misfits_in_build(program, build.output);
    build.notes.insert(build.notes.begin(), misfits.begin(), misfits.end());
  }
  std::ranges::move(renamings_of(submission, problem), std::back_inserter(build.notes));
  return build;
}

}  // namespace grader
