#include "judge/arbiter.hpp"

#include "base/display.hpp"
#include "base/hash.hpp"
#include "language/ending.hpp"

namespace grader {
namespace {

using Protocol = Checker::Protocol;

constexpr const char* data_folder = "grader-data/";
constexpr const char* log_name = "log";

enum class Decision { accepts, rejects, fails };

Decision decision_in(const RunResult& result, Protocol protocol, const Strings& uncaught) {
  const int status = result.usage.exit_code;
  if ((result.outcome != Outcome::finished && result.outcome != Outcome::failed) ||
      result.usage.signal != 0) {
    return Decision::fails;
  }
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

Message protocol_reminder(Protocol protocol) {
  if (protocol == Protocol::icpc) {
    return tr(
        "the icpc protocol takes 42 to accept and 43 to reject; a program that is run as INPUT "
        "OUTPUT ANSWER and exits with 0 or 1 needs protocol: testlib",
        "icpc 방식에서는 42가 정답, 43이 오답입니다. 인자가 INPUT OUTPUT ANSWER이고 0이나 1로 "
        "끝나는 프로그램에는 protocol: testlib을 적으세요");
  }
  return tr("the testlib protocol takes 0 to accept, and 1 or 2 to reject",
            "testlib 방식에서는 0이 정답, 1이나 2가 오답입니다");
}

}  // namespace

const Program& Arbiter::program_of(const Checker& checker, const std::stop_token& stop) {
  return tests_.tools().program(tests_.tools().recipe(checker.tool, std::nullopt, stop), stop);
}

std::string Arbiter::key(const std::stop_token& stop) {
  Hasher hasher;
  hasher.add(fmt::format("{} {} {}", static_cast<int>(problem_.comparison.kind),
                         problem_.comparison.tolerance, problem_.kind()));
  for (const auto* checker : {&problem_.checker, &problem_.interactor}) {
    if (!*checker) continue;
    hasher.add(tests_.tools().recipe((*checker)->tool, std::nullopt, stop).key);
    hasher.add((*checker)->protocol == Protocol::icpc ? "icpc" : "testlib");
  }
  return hasher.digest();
}

RunRequest Arbiter::request_for(const Checker& checker, const TestData& data, const Blob& output,
                                const std::stop_token& stop) {
  std::map<std::string, Blob> files;
  const auto path_of = [&](const std::string& name, const Blob& content) {
    files.emplace(data_folder + name, content);
    return fmt::format("{}/{}{}", program_folder, data_folder, name);
  };
  Strings arguments{path_of("input", data.input), path_of("answer", data.answer)};
  if (checker.protocol == Protocol::icpc) {
    arguments.emplace_back("out/");
  } else {
    const bool interacts = problem_.interactor && &checker == &*problem_.interactor;
    arguments.insert(arguments.begin() + 1,
                     interacts ? std::string("out/") + log_name : path_of("output", output));
  }
  Workshop& workshop = tests_.workshop();
  const Program& program = program_of(checker, stop);
  output.seal();
  RunRequest request = workshop.request_for(
      program, arguments, output,
      workshop.limits_for(*program.recipe.language, workshop.config().checker_limits));
  request.confinement.policy = Policy::compiler;  // which may write files in every mode
  request.bundle = with_files(program.bundle, files);
  request.returns = Returns::feedback;
  return request;
}

Rejection Arbiter::decision_of(const Checker& checker, const RunResult& result,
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
    return tr("{} rejects the answer", "{}이(가) 답을 거부했습니다", name_of(program.recipe));
  }
  Workshop& workshop = tests_.workshop();
  Message cause =
      ending_of(result, program, workshop.limits_for(language, workshop.config().checker_limits))
          .description;
  const bool exited = result.outcome == Outcome::finished ||
                      (result.outcome == Outcome::failed && result.usage.signal == 0);
  if (exited && !contains_any(result.errors, language.uncaught)) {
    cause = tr("it exited with {}, and {}", "종료 코드가 {}입니다. {}", result.usage.exit_code,
               protocol_reminder(checker.protocol));
  }
  throw JudgeError(tr("the problem's {} failed: {}", "문제의 {}이(가) 실패했습니다: {}",
                      name_of(program.recipe), cause) +
                   verbatim(said.empty() ? "" : "\n" + said));
}

Rejection Arbiter::check(const TestData& data, const Blob& output, const std::stop_token& stop) {
  if (!problem_.checker) {
    const std::optional<Difference> difference = compare(data.answer, output, problem_.comparison);
    return difference ? Rejection(difference->description) : std::nullopt;
  }
  const RunRequest request = request_for(*problem_.checker, data, output, stop);
  return decision_of(*problem_.checker, tests_.workshop().sandbox().run(request, stop), stop,
                     output.read(0, 1 << 16));
}

RunResult Arbiter::converse(const Program& program, const TestData& data, const RunLimits& limits,
                            Timing timing, const std::stop_token& stop) {
  const Checker& interactor = problem_.interactor.value();
  const Language& language = *program_of(interactor, stop).recipe.language;
  RunRequest partner = request_for(interactor, data, Blob::of(""), stop);
  partner.limits.cpu += limits.wall;  // however busy the submission keeps it
  partner.limits.wall += limits.wall;
  RunRequest request = tests_.workshop().request_for(program, {}, Blob::of(""), limits);
  request.timing = timing;
  const auto is_final = [&](const RunResult& result) {
    return decision_in(result, interactor.protocol, language.uncaught) != Decision::accepts;
  };
  RunResult result = tests_.workshop().sandbox().converse(request, partner, is_final, stop);
  result.errors = program.recipe.layout.with_original_names(std::move(result.errors));
  return result;
}

Rejection Arbiter::after_interaction(const RunResult& result, const TestData& data,
                                     const std::stop_token& stop) {
  if (Rejection rejection = decision_of(*problem_.interactor, result, stop)) return rejection;
  if (!problem_.checker) return std::nullopt;
  return check(data, extract(result.returned, log_name).value_or(Blob::of("")), stop);
}

Rejection Arbiter::ruling_on(const RunResult& conversation, const TestData& data,
                             const std::stop_token& stop) {
  const RunResult& partner = *conversation.partner;
  if (conversation.outcome == Outcome::finished) return after_interaction(partner, data, stop);
  if (conversation.outcome != Outcome::wall) return std::nullopt;
  // The program was kept waiting if the interactor hung, or was itself what took the time.
  if (partner.outcome == Outcome::cpu || partner.outcome == Outcome::wall) {
    decision_of(*problem_.interactor, partner, stop);
  }
  if (!conversation.flooded && partner.usage.cpu > conversation.usage.wall / 2 &&
      partner.usage.cpu > 20 * conversation.usage.cpu) {
    throw JudgeError(
        tr("the problem's interactor is too slow: it took {} of the {} that the program waited",
           "문제의 인터랙터가 너무 느립니다. 프로그램이 기다린 {1} 중 {0}을(를) 썼습니다",
           to_string(partner.usage.cpu), to_string(conversation.usage.wall)));
  }
  return std::nullopt;
}

Rejection Arbiter::replay(const TestData& data, const Blob& output, const std::stop_token& stop) {
  const RunRequest request = request_for(problem_.interactor.value(), data, output, stop);
  return after_interaction(tests_.workshop().sandbox().run(request, stop), data, stop);
}

}  // namespace grader
