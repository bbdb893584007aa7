#include "judging/explain/mistake_note.hpp"

#include "languages/family.hpp"
#include "languages/mistake.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::int64_t heavy_input = 20'000;  // bytes

mistakes::Evidence evidence_of(const FailingInput& failing, bool has_crash) {
  using namespace mistakes;
  constexpr std::int64_t longest = 128 << 10;
  const Verdict verdict = failing.trial.result.verdict;
  unsigned when = verdict == Verdict::wa ? on_wrong : (runs_on(verdict) ? on_hang : on_crash);
  if (has_crash) when |= on_crash;
  // Each change that fails on a heavy input takes seconds, so only those for speed are tried.
  if (verdict == Verdict::tle)
    when = on_slow | (failing.data.input.size() < heavy_input ? when : 0);
  return {when,
          {},
          failing.data.input.read(0, longest),
          failing.data.answer.read(0, longest),
          failing.trial.failure->output.read(0, longest)};
}

/// Builds and runs the changes that rules propose for one file.
class ChangeTester {
 public:
  ChangeTester(ClaimTester& tester, const Submission& submission, const SourceFile& file,
               const Program& original)
      : tester_(tester),
        tests_(tester.input_runner().tests()),
        submission_(submission),
        file_(&file - submission.files.data()),
        original_(tests_, original, tests_.problem().limits(tests_.workshop().config())) {}

  bool cures(const mistakes::Rule& rule, const std::string& source) {
    const bool ending_will_do = (rule.how & mistakes::ending_will_do) != 0 &&
                                tester_.shown().trial.result.verdict != Verdict::wa;
    if (!ending_will_do && !tester_.lead().data && !has_answer(tester_.shown().data)) return false;
    const std::optional<Program> program = build(rule, source);
    const auto is_cured = [&](const TestData& data, const Trial& trial, const auto& /*stop*/) {
      return passes(data, trial) || (ending_will_do && trial.result.verdict == Verdict::wa);
    };
    if (!program || !tester_.holds_on_known(*program, is_cured, patience(rule))) return false;
    cured_.emplace(source, *program);
    return true;
  }

  std::optional<Message> confirms(const mistakes::Rule& rule, const std::string& source,
                                  const Message& note) {
    const bool is_guess = (rule.how & mistakes::as_guess) != 0;
    if (is_guess && tester_.budget().share_spent() > 0.9) return std::nullopt;
    return tester_.confirmed_on_others(
        note, cured_.at(source), [&](const TestData& data, const Trial& trial, const auto& stop) {
          return passes(data, trial) ||
                 (!is_guess && !passes(data, original_.glance(data, patience(rule), stop)));
        });
  }

  /// A guess can turn one YES into a NO by chance, and samples say little of hidden tests.
  bool takes_guesses() const {
    const std::string answer = tester_.shown().data.answer.read(0, 100);
    const bool is_one_word = split_words(answer).size() == 1 && longest_digit_run(answer) == 0;
    return tester_.input_runner().rules().names_slips && tester_.is_thorough() &&
           (tests_.problem().tests.size() > 1 || !is_one_word);
  }

 private:
  bool has_answer(const TestData& data) const {
    return data.rules != nullptr || can_compare(tests_.problem(), tester_.input_runner().rules());
  }

  bool passes(const TestData& data, const Trial& trial) const {
    return !trial.failure || (trial.result.verdict == Verdict::wa && !has_answer(data));
  }

  /// Short of the limit, so that noise cannot make a slow program seem mended. A change that fails
  /// may hang, so it gets that long only where the work may really be heavy.
  Duration patience(const mistakes::Rule& rule) const {
    const Duration limit = original_.limits().cpu;
    const FailingInput& shown = tester_.shown();
    const Blob input = tester_.lead().data.value_or(shown.data).input;
    if (rule.when == mistakes::on_slow || input.size() >= heavy_input) return limit * 7 / 10;
    const Duration taken =
        runs_on(shown.trial.result.verdict) ? Duration{} : shown.trial.result.time;
    return std::min(limit * 7 / 10,
                    2 * taken + std::max<Duration>(limit / 5, std::chrono::milliseconds(500)));
  }

  std::optional<Program> build(const mistakes::Rule& rule, const std::string& source) {
    Submission changed = submission_;
    changed.files[file_].text = source;
    if (!rule.language.empty()) {
      const auto& languages = tests_.workshop().config().languages;
      const auto other = std::ranges::find(languages, rule.language, &Language::id);
      if (other == languages.end() || other->toolchain == changed.language->toolchain)
        return std::nullopt;
      changed.language = &*other;
    }
    return tester_.build(changed);
  }

  ClaimTester& tester_;
  TestSet& tests_;
  const Submission& submission_;
  std::ptrdiff_t file_;
  TestRunner original_;
  std::map<std::string, Program> cured_;  ///< by source
};

}  // namespace

const SourceFile* judged_file(const Submission& submission, const Result& result) {
  const auto file = std::ranges::find(submission.files, result.file, &SourceFile::own_name);
  return file == submission.files.end() || file->provided ? nullptr : &*file;
}

std::vector<Diagnostic> said_about(const SourceFile& file, const Submission& submission,
                                   const std::string& compile_output,
                                   const std::optional<Crash>& crash) {
  std::vector<Diagnostic> said = diagnostics_in(compile_output, submission);
  std::erase_if(said,
                [&](const Diagnostic& each) { return &submission.files[each.file] != &file; });
  if (crash && crash->file == printable(file.own_name())) {
    const std::string words = crash->kind + ": " + replace_all(crash->message.en, "`", "");
    said.insert(said.begin(), {0, crash->line, without_quotes(words)});
  }
  return said;
}

std::optional<Message> mistake_note(ClaimTester& tester, const Submission& submission,
                                    const Program& program, const std::optional<Crash>& crash) {
  const Result& result = tester.lead().result;
  const SourceFile* file = judged_file(submission, result);
  if (file == nullptr) return std::nullopt;
  mistakes::Evidence evidence = evidence_of(tester.shown(), crash.has_value());
  evidence.said = said_about(*file, submission, result.compile_output, crash);
  ChangeTester changes(tester, submission, *file, program);
  return mistakes::note_on(
      *file, *submission.language, evidence,
      {std::bind_front(&ChangeTester::cures, &changes),
       std::bind_front(&ChangeTester::confirms, &changes),
       family_of(*submission.language).hints.most_changes, changes.takes_guesses()});
}

}  // namespace grader
