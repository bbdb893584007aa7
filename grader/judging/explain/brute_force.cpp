#include "judging/explain/brute_force.hpp"

#include "judging/explain/own_program.hpp"
#include "judging/judge/output_judge.hpp"
#include "judging/judge/reveal.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr std::chrono::seconds brute_force_time(2);

bool ran_too_long(const RunResult& run) {
  return verdict_of(run.outcome) == Verdict::tle || verdict_of(run.outcome) == Verdict::mle;
}

/// What programs give when they have found nothing. `[0,0]` is an array that was never filled.
bool is_blank_answer(const Blob& answer) {
  constexpr std::int64_t longest = 40;
  if (answer.size() > longest) return false;
  std::string text = answer.text();
  std::ranges::replace_if(text, [](char c) { return contains("[],\"", {&c, 1}); }, ' ');
  const Strings words = split_words(text);
  return std::ranges::all_of(words, [&](const std::string& word) {
    return word == words[0] && (is_one_of(word, {"null", "None", "undefined", "-1"}) ||
                                (word == "0" && words.size() > 1));
  });
}

}  // namespace

BruteForce::BruteForce(const fs::path& file, const Problem& problem, Workshop& workshop,
                       const std::stop_token& stop)
    : name_(printable_line(file.string())),
      tests_(problem, workshop),
      program_(build_own_solution(file, problem, workshop, stop)),
      limits_(own_program_limits(program_, brute_force_time, workshop)) {
  // Later tests are seldom small, and a brute force may be meant only for small values.
  int left = 5;
  for (const Test& test : problem.tests) {
    const bool is_like_sample = test.sample || !problem.tests.front().sample;
    if (is_like_sample && test.answer && is_revealed(test, problem.reveal) && left-- > 0)
      check_on(test, stop);
  }
}

void BruteForce::check_on(const Test& test, const std::stop_token& stop) {
  constexpr std::int64_t longest = 1000;
  const TestData data = tests_.load(test, stop);
  has_blank_test_ = has_blank_test_ || is_blank_answer(data.answer);
  if (data.input.size() > longest) return;
  const RunResult run = run_on(tests_, program_, data, limits_, {}, stop);
  if (ran_too_long(run)) return;
  const Problem& problem = tests_.problem();
  std::optional<Message> fault;
  if (run.outcome != Outcome::finished) {
    fault = own_program_fault(run, program_, limits_);
  } else if (problem.right_answers != RightAnswers::several || problem.checker) {
    fault = OutputJudge(tests_).check(data, run.returned, stop).rejection;
  }
  if (!fault) return;
  throw InputError(
      tr("the brute force {} fails the test {}, so mend it first: {}", name_, test.name, *fault));
}

Blob BruteForce::answer(const Blob& input, const std::stop_token& stop) {
  constexpr std::size_t always_tried = 8;
  const RunResult run = run_on(tests_, program_, {input, Blob::of("")}, limits_, {}, stop);
  if (run.outcome == Outcome::finished) {
    run.returned.seal();
    if (!skips_blanks_ || !is_blank_answer(run.returned)) return run.returned;
    ++blanks_;
    throw Unanswered(Message{});
  }
  const Message fault = own_program_fault(run, program_, limits_);
  const std::lock_guard lock(mutex_);
  if (ran_too_long(run)) {
    ++slow_runs_;
    const std::size_t nearly = static_cast<std::size_t>(input.size()) * 3 / 4;
    too_long_ = std::min(too_long_.load(), std::max(nearly, always_tried));
  } else if (crashes_++ == 0) {
    const std::string start = shorten(trim_end(input.read(0, 200)), 80);
    first_crash_ = tr("On `{}`: {}", printable_line(replace_all(start, "\n", " / ")), fault);
  }
  throw Unanswered(fault);
}

std::vector<Message> BruteForce::notes() const {
  std::vector<Message> all;
  if (crashes_ > 0) {
    all.push_back(tr("The brute force {} crashed on {}, which the search skipped. {}", name_,
                     counted(crashes_, "input"), first_crash_));
  }
  if (slow_runs_ > 0) {
    all.push_back(
        tr("The brute force {} was too slow for {}, so the search kept to shorter ones. It gets "
           "{} for each.",
           name_, counted(slow_runs_, "input"), to_string(brute_force_time)));
  }
  if (blanks_ > 0) {
    all.push_back(
        tr("The statement promises an answer, so the search skipped {} for which {} found "
           "none.",
           counted(blanks_.load(), "input"), name_));
  }
  return all;
}

}  // namespace grader
