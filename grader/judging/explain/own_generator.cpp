#include "judging/explain/own_generator.hpp"

#include "judging/explain/own_program.hpp"
#include "judging/judge/schedule.hpp"
#include "problems/testset/test_file.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

/// A loop that prints each number with a space after it is too common to refuse. An empty line at
/// the end stays, since it may stand for an empty list.
std::string without_blanks_at_line_ends(const std::string& text) {
  std::string tidy;
  for (const std::string_view line : split_lines(text)) tidy.append(trim_end(line)).append("\n");
  return tidy;
}

/// When `time(0)` gives another value.
Clock::time_point next_second() {
  const auto now = std::chrono::system_clock::now();
  return Clock::now() + (std::chrono::ceil<std::chrono::seconds>(now) - now) +
         std::chrono::milliseconds(20);
}

}  // namespace

OwnGenerator::OwnGenerator(const fs::path& file, Workshop& workshop, const std::stop_token& stop)
    : name_(printable_line(file.string())),
      program_(build_own_program(file, std::nullopt, workshop, stop)) {}

std::optional<std::string> OwnGenerator::make(int seed, TestSet& tests,
                                              const std::stop_token& stop) {
  Workshop& workshop = tests.workshop();
  RunLimits limits = own_program_limits(program_, std::chrono::seconds(5), workshop);
  limits.output = std::min(limits.output, mebibytes(64));
  const RunResult run = workshop.run(program_, {std::to_string(seed)}, Blob::of(""), limits, stop);
  std::string text;
  Message fault;
  if (run.outcome != Outcome::finished) {
    fault = tr("The generator {} failed with the seed {}: {}", name_, seed,
               own_program_fault(run, program_, limits));
  } else if (text = without_blanks_at_line_ends(run.returned.text()); trim(text).empty()) {
    fault = tr("The generator {} printed nothing. It must print one input.", name_);
  } else {
    if (!tests.fault_in(Blob::of(text), stop)) return text;
    const std::optional<Message> refusal = tests.fault_in(Blob::of(tidied_input(text)), stop);
    if (!refusal) return tidied_input(text);
    fault =
        tr("The generator {} made invalid inputs, which the search skipped: {}", name_, *refusal);
  }
  const std::lock_guard lock(mutex_);
  if (!fault_) fault_ = fault;
  return std::nullopt;
}

void OwnGenerator::try_seed(int seed, InputRunner& runner, const std::stop_token& stop) {
  constexpr std::size_t most_examples = 300;
  constexpr std::size_t most_example_bytes = 1 << 20;
  const std::optional<std::string> text = make(seed, runner.tests(), stop);
  if (!text) return;
  std::unique_lock lock(mutex_);
  ++made_;
  if (!digests_.insert(Hasher().add(*text).digest()).second) return;
  if (examples_.size() < most_examples && example_bytes_ + text->size() <= most_example_bytes) {
    example_bytes_ += text->size();
    examples_.push_back(tidied_input(*text));
  }
  const auto is_better = [&] { return !failing_ || text->size() < failing_->size(); };
  if (!is_better()) return;
  lock.unlock();
  const Verdict verdict = runner.glance(*text, stop).verdict;
  lock.lock();
  if (verdict != Verdict::ac && verdict != Verdict::skipped && is_better()) failing_ = text;
}

void OwnGenerator::repeat_until(const std::function<bool()>& is_done, InputRunner& runner, int jobs,
                                const std::stop_token& stop) {
  constexpr int batch = 16;
  constexpr int most_idle = 4;
  for (int idle = 0; idle < most_idle && !is_done();) {
    // One that is seeded with the time repeats itself for a whole second.
    if (idle > 0 && made_ > 0) sleep_until(next_second(), stop);
    const std::size_t before = digests_.size();
    const int first = std::exchange(last_seed_, last_seed_ + batch) + 1;
    run_in_order(batch, jobs, stop, [&](std::size_t i, const std::stop_token& own_stop) {
      try_seed(first + static_cast<int>(i), runner, own_stop);
      const std::lock_guard lock(mutex_);
      return !is_done();
    });
    idle = digests_.size() > before ? 0 : idle + 1;
  }
}

void OwnGenerator::search(InputRunner& runner, const Budget& budget, int jobs) {
  constexpr std::size_t enough_examples = 100;
  constexpr std::chrono::seconds further_time(3);
  budget.step(1, [&](const auto& stop) {
    repeat_until([&] { return failing_.has_value(); }, runner, jobs, stop);
  });
  if (!failing_) return;
  budget.step(budget.share_spent() + 1.0 * further_time / budget.total(), [&](const auto& stop) {
    repeat_until([&] { return digests_.size() >= enough_examples; }, runner, jobs, stop);
  });
}

std::vector<Message> OwnGenerator::notes() const {
  std::vector<Message> all;
  if (fault_) all.push_back(*fault_);
  if (digests_.size() < made_ / 8) {
    all.push_back(
        tr("The generator {} made only {} in {} runs. If it is seeded with the time, seed it with "
           "its first argument instead.",
           name_, counted(digests_.size(), "different input"), made_));
  }
  return all;
}

}  // namespace grader
