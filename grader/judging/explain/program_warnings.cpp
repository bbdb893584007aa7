#include "judging/explain/program_warnings.hpp"

#include "judging/explain/mistake_note.hpp"
#include "judging/judge/result_fields.hpp"
#include "judging/judge/reveal.hpp"
#include "languages/mistake.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

/// The first few of those that ran and are revealed.
std::vector<const Test*> tests_to_sanitize(const Problem& problem, const Result& result) {
  constexpr std::size_t most_tests = 64;
  std::set<std::string_view> passed;
  for (const TestResult& test : result.tests) {
    if (test.verdict == Verdict::ac) passed.insert(test.name);
  }
  std::vector<const Test*> tests;
  for (const Test& test : problem.tests) {
    if (tests.size() < most_tests && is_revealed(test, problem.reveal) &&
        passed.contains(test.name))
      tests.push_back(&test);
  }
  return tests;
}

std::string key_of_findings(TestSet& set, const std::vector<const Test*>& tests,
                            const Submission& source, const std::stop_token& stop) {
  Hasher hasher;
  hasher.add("warnings").add(source.language->sanitize);
  hasher.add(set.workshop().plan(source, set.problem().signature(), stop).key);
  for (const Test* test : tests) {
    const bool is_made = std::holds_alternative<GeneratedInput>(test->input) ||
                         std::holds_alternative<DescribedInput>(test->input);
    hasher.add(test->name).add(test->rules().digest());
    hasher.add(is_made ? set.input_key(*test, stop) : digest_of(set.input_of(*test, stop)));
  }
  return hasher.digest();
}

Warning warning_about(const Crash& crash, const Test& test, const Submission& source) {
  Message message =
      tr("On test {}, {}. That is undefined behaviour, so the program may fail elsewhere.",
         test.name, crash.message);
  for (const SourceFile& file : source.files) {
    if (file.provided) continue;
    const mistakes::Evidence evidence{mistakes::on_crash, said_about(file, source, "", crash)};
    for (const mistakes::Remark& remark : mistakes::remarks_on(file, *source.language, evidence)) {
      if (!evidence.said.empty() && remark.line == crash.line)
        message = message + verbatim(" ") + remark.advice;
    }
  }
  return {message, crash.file, crash.line};
}

/// At most one. Empty if there is no such build.
std::optional<std::vector<Warning>> sanitizer_findings(TestSet& set,
                                                       const std::vector<const Test*>& tests,
                                                       const Submission& source,
                                                       const std::stop_token& stop) {
  constexpr std::chrono::seconds time(2);
  SanitizedBuild build(set, source);
  if (!build.wait(stop)) return std::nullopt;
  std::vector<Warning> found;
  Budget(time, &set.workshop().sandbox(), stop).step(1, [&](const auto& own) {
    for (const Test* test : tests) {
      const auto crash = build.examine(set.load(*test, own), Outcome::finished, time, own);
      if (!crash) continue;
      found.push_back(warning_about(*crash, *test, source));
      return;
    }
  });
  return found;
}

std::vector<Warning> sanitizer_warnings(const Problem& problem, const Result& result,
                                        const Submission& source, Workshop& workshop,
                                        const std::stop_token& stop) {
  const std::vector<const Test*> tests = tests_to_sanitize(problem, result);
  if (tests.empty() || problem.conventions.passes > 1) return {};
  TestSet set(problem, workshop);
  const std::string key = key_of_findings(set, tests, source, stop);
  if (const auto stored = workshop.cache().find(key))
    return from_record<std::vector<Warning>>(stored->text());
  const auto found = sanitizer_findings(set, tests, source, stop);
  if (found) workshop.cache().store(key, Blob::of(to_record(*found)));
  return found.value_or(std::vector<Warning>{});
}

std::vector<Warning> compiler_warnings(const Submission& source, const std::string& output) {
  constexpr std::size_t most_of_a_file = 5;
  std::vector<Warning> warnings;
  for (const SourceFile& file : source.files) {
    if (file.provided) continue;
    const mistakes::Evidence evidence{mistakes::on_accept,
                                      said_about(file, source, output, std::nullopt)};
    std::vector<mistakes::Remark> remarks = mistakes::remarks_on(file, *source.language, evidence);
    std::ranges::sort(remarks, {}, &mistakes::Remark::line);
    remarks.resize(std::min(remarks.size(), most_of_a_file));
    for (const auto& [line, advice] : remarks) warnings.push_back({advice, file.own_name(), line});
  }
  return warnings;
}

}  // namespace

void add_program_warnings(Result& result, const Problem& problem, const Submission& submission,
                          WarningSearch search, Workshop& workshop, const std::stop_token& stop) {
  if (result.verdict != Verdict::ac || submission.language->sanitize.empty()) return;
  if (search == WarningSearch::sanitizers && problem.framework() != nullptr) return;
  try {
    Submission source = submission;
    source.language = &workshop.config().language(result.language);
    source = with_included(std::move(source), problem);
    std::ranges::move(search == WarningSearch::compiler
                          ? compiler_warnings(source, result.compile_output)
                          : sanitizer_warnings(problem, result, source, workshop, stop),
                      std::back_inserter(result.warnings));
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    workshop.log().trace(error.what());
  }
}

}  // namespace grader
