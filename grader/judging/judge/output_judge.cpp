#include "judging/judge/output_judge.hpp"

#include "judging/judge/award.hpp"
#include "judging/judge/right_answers.hpp"
#include "languages/ending.hpp"
#include "problems/compare/icpc.hpp"
#include "problems/testset/test_file.hpp"
#include "problems/testset/written.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

using Protocol = Checker::Protocol;

constexpr const char* next_input_name = "nextpass.in";

enum class Decision { accepts, rejects, fails };

bool has_exited(const RunResult& result) {
  return (result.outcome == Outcome::finished || result.outcome == Outcome::failed) &&
         result.usage.signal == 0;
}

Decision decision_in(const RunResult& result, Protocol protocol, const Strings& uncaught) {
  const int status = result.usage.exit_code;
  if (!has_exited(result)) return Decision::fails;
  if (status == (protocol == Protocol::icpc ? 42 : 0)) return Decision::accepts;
  if (protocol == Protocol::icpc) return status == 43 ? Decision::rejects : Decision::fails;
  // Python and Java exit with 1 after an exception too.
  const bool rejects = status == 1 || status == 2 || status == 4 || status == 8;
  return rejects && !contains_any(result.errors, uncaught) ? Decision::rejects : Decision::fails;
}

std::string words_of(const RunResult& result) {
  for (const char* name : {"teammessage.txt", "judgemessage.txt"}) {
    const std::optional<Blob> file = extract(result.returned, name);
    const std::string text = file ? file->read(0, 4000) : "";
    if (!trim(text).empty()) return std::string(trim(text));
  }
  return std::string(trim(result.errors));
}

CheckerResult compared_file(const Problem& problem, const std::string& due,
                            const std::string& given) {
  if (contains(due, {"\0", 1}) || !is_utf8(due)) {
    if (due == given) return {};
    return {tr("byte {} differs", std::ranges::mismatch(due, given).in1 - due.begin() + 1)};
  }
  const std::size_t mark =
      due.starts_with("\xef\xbb\xbf") && !given.starts_with("\xef\xbb\xbf") ? 3 : 0;
  return compared(problem, problem.comparison, output_with_line_feeds(Blob::of(due.substr(mark))),
                  output_with_line_feeds(Blob::of(given)));
}

/// An output that is accepted with less than all of the test's points does not pass.
CheckerResult ruling_with_share(CheckerResult ruling, const RunResult& result,
                                const TestRules& rules) {
  const double share = share_in_feedback(result.returned, !ruling.rejection, rules);
  if (ruling.rejection) return ruling;
  ruling.points = share * rules.points;
  if (rounded_score(share) >= 1) return ruling;
  const std::string said = printable(shorten(words_of(result), 1000));
  ruling.rejection = tr("the checker gives {} of {} points",
                        rounded_score(share * rules.full_marks), rules.full_marks) +
                     verbatim(said.empty() ? "" : ": " + said);
  return ruling;
}

Message protocol_reminder(Protocol protocol, const ProblemOrigin& origin) {
  if (protocol == Protocol::icpc && origin.is_imported) {
    return tr("an output validator exits with 42 to accept and 43 to reject");
  }
  if (protocol == Protocol::icpc) {
    return tr(
        "the icpc protocol takes 42 to accept and 43 to reject; a program that is run as INPUT "
        "OUTPUT ANSWER and exits with 0 or 1 needs protocol: testlib");
  }
  return tr("the testlib protocol takes 0 to accept, and 1 or 2 to reject");
}

}  // namespace

const Program& OutputJudge::program_of(const Checker& checker, const std::stop_token& stop) {
  return tests_.tools().program(tests_.tools().recipe(checker.tool, std::nullopt, stop), stop);
}

std::string OutputJudge::key(const std::stop_token& stop) {
  Hasher hasher;
  hasher.add(fmt::format("{} {} {}", static_cast<int>(problem_.comparison.kind),
                         problem_.comparison.tolerance, problem_.kind_name()));
  if (problem_.right_answers != RightAnswers::one) hasher.add(to_string(problem_.right_answers));
  const Conventions& conventions = problem_.conventions;
  hasher.add(icpc_words(problem_.comparison.flags))
      .add({conventions.input_file, conventions.output_file});
  hasher.add(fmt::format("{} {} {} {}", conventions.passes, static_cast<int>(conventions.policy),
                         conventions.output_limit_comes_last, conventions.checker_wants_trimmed));
  for (const Checker* checker : problem_.checkers()) {
    hasher.add(tests_.tools().recipe(checker->tool, std::nullopt, stop).key);
    hasher.add(to_string(checker->protocol));
  }
  return hasher.digest();
}

Rejection OutputJudge::decision_of(const Checker& checker, const RunResult& result,
                                   const std::stop_token& stop, std::string_view judged) {
  const Program& program = program_of(checker, stop);
  const Language& language = *program.recipe.language;
  Strings uncaught = language.uncaught;
  std::erase_if(uncaught, [&](const std::string& mark) { return contains(judged, mark); });
  const Decision decision = decision_in(result, checker.protocol, uncaught);
  if (decision == Decision::accepts) return std::nullopt;
  const std::string said =
      printable(shorten(program.recipe.layout.with_original_names(words_of(result)), 1000));
  if (decision == Decision::rejects) {
    if (!said.empty()) return verbatim(said);
    return tr("{} rejects the answer", name_of(program.recipe));
  }
  Workshop& workshop = tests_.workshop();
  Message cause =
      ending_of(result, program, workshop.limits_for(language, workshop.config().checker_limits))
          .description;
  if (has_exited(result) && !contains_any(result.errors, language.uncaught)) {
    cause = tr("it exited with {}, and {}", result.usage.exit_code,
               protocol_reminder(checker.protocol, tests_.problem().origin));
  }
  throw JudgeError(tr("the problem's {} failed: {}", name_of(program.recipe), cause) +
                   verbatim(said.empty() ? "" : "\n" + said));
}

CheckerResult OutputJudge::ruling_of(const Checker& checker, const RunResult& result,
                                     const TestData& data, const std::stop_token& stop,
                                     std::string_view judged) {
  const TestRules& rules = tests_.rules_or_usual(data.rules);
  if (checker.protocol == Protocol::testlib) {
    const bool may_give =
        has_exited(result) &&
        result.errors.starts_with(result.usage.exit_code == 7 ? "points" : "partially");
    const auto given = may_give ? points_in_testlib(result.errors, rules) : std::nullopt;
    if (!given) return {decision_of(checker, result, stop, judged)};
    if (given->passes) return {std::nullopt, given->points};
    return {verbatim(printable(shorten(trim(result.errors), 1000))), given->points};
  }
  CheckerResult ruling{decision_of(checker, result, stop, judged)};
  if (const auto remark = extract(result.returned, "judgemessage.txt"))
    ruling.remark = remark->read(0, 4000);
  if (problem_.conventions.passes > 1)
    ruling.next_input = extract(result.returned, next_input_name);
  if (rules.award == Award::share) return ruling_with_share(std::move(ruling), result, rules);
  if (!ruling.next_input) {
    ruling.points = points_in_feedback(result.returned, !ruling.rejection, rules);
    return ruling;
  }
  if (ruling.rejection) {
    throw JudgeError(
        tr("the problem's checker rejected an answer, and yet wrote {}", next_input_name));
  }
  ruling.next_input->seal();
  ruling.feedback = unpack(result.returned);
  ruling.feedback.erase(next_input_name);
  return ruling;
}

CheckerResult OutputJudge::check(const TestData& data, const Blob& output,
                                 const std::stop_token& stop, const Files& feedback) {
  if (tests_.rules_or_usual(data.rules).written.empty())
    return check_printed(data, output, stop, feedback);
  const ProgramOutput due = ProgramOutput::of(data.answer.text());
  const ProgramOutput given = ProgramOutput::of(output.text());
  std::optional<CheckerResult> doubt;
  for (const auto& [name, content] : due.files) {
    if (!given.files.contains(name)) return {tr("the program did not write the file {}", name)};
    CheckerResult ruling = compared_file(problem_, content, given.files.at(name));
    if (!ruling.rejection) continue;
    ruling.rejection = tr("in the file {}: {}", name, *ruling.rejection);
    if (!ruling.is_undecided) return ruling;
    doubt = ruling;
  }
  const CheckerResult ruling =
      check_printed({data.input, Blob::of(due.printed), data.rules, data.lost_returns},
                    Blob::of(given.printed), stop, feedback);
  return ruling.rejection ? ruling : doubt.value_or(ruling);
}

CheckerResult OutputJudge::check_printed(const TestData& data, const Blob& output,
                                         const std::stop_token& stop, const Files& feedback) {
  if (!problem_.checker) {
    return compared(problem_, problem_.comparison_under(tests_.rules_or_usual(data.rules)),
                    data.answer, data.lost_returns ? output_with_line_feeds(output) : output);
  }
  const auto ask = [&](const Checker& checker) {
    return ruling_of(checker, run_checker(tests_, checker, data, output, feedback, stop), data,
                     stop, output.read(0, 1 << 16));
  };
  CheckerResult ruling = ask(*problem_.checker);
  for (const Checker& checker : problem_.further_checkers) {
    if (!ruling.rejection) ruling = ask(checker);
  }
  return ruling;
}

RunResult OutputJudge::converse(const Program& program, const TestData& data, const Talk& talk,
                                const std::stop_token& stop) {
  const Checker& interactor = problem_.interactor();
  const Language& language = *program_of(interactor, stop).recipe.language;
  const auto is_final = [&](const RunResult& result) {
    return decision_in(result, interactor.protocol, language.uncaught) != Decision::accepts;
  };
  return grader::converse(tests_, program, data, talk, is_final, stop);
}

CheckerResult OutputJudge::after_interaction(const RunResult& result, const TestData& data,
                                             const std::stop_token& stop) {
  CheckerResult ruling = ruling_of(problem_.interactor(), result, data, stop);
  if (ruling.rejection || ruling.points || !problem_.checker) return ruling;
  return check(data, extract(result.returned, interactor_log).value_or(Blob::of("")), stop);
}

CheckerResult OutputJudge::ruling_on(const RunResult& conversation, const TestData& data,
                                     const std::stop_token& stop) {
  const RunResult& partner = *conversation.partner;
  if (conversation.outcome == Outcome::finished) return after_interaction(partner, data, stop);
  if (conversation.outcome != Outcome::wall) return {};
  // The program was kept waiting if the interactor hung, or was itself what took the time.
  if (partner.outcome == Outcome::cpu || partner.outcome == Outcome::wall) {
    decision_of(problem_.interactor(), partner, stop);
  }
  const Duration waited = conversation.usage.charged();
  if (conversation.holdup == Holdup::partner) {
    throw JudgeError(tr("the problem's interactor is too slow: it kept the program waiting for {}",
                        to_string(waited)));
  }
  if (conversation.holdup != Holdup::flood && partner.usage.cpu > waited / 2 &&
      partner.usage.cpu > 20 * conversation.usage.cpu) {
    throw JudgeError(
        tr("the problem's interactor is too slow: it took {} of the {} that the program waited",
           to_string(std::min(partner.usage.cpu, waited)), to_string(waited)));
  }
  return {};
}

CheckerResult OutputJudge::replay(const TestData& data, const Blob& output,
                                  const std::stop_token& stop) {
  return after_interaction(run_checker(tests_, problem_.interactor(), data, output, {}, stop), data,
                           stop);
}

}  // namespace grader
