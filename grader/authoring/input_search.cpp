#include "authoring/input_search.hpp"

#include <utility>

#include "problems/input/generation/generate.hpp"
#include "support/base/deadline.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"
#include "support/base/record.hpp"

namespace grader {
namespace {

constexpr std::chrono::milliseconds turn(150);

/// Inputs beyond this are made again for each mutant.
constexpr std::size_t most_bytes_kept = std::size_t{256} << 20;

}  // namespace

InputSearch::InputSearch(TestSuite& suite, Population& population, std::size_t most_inputs)
    : suite_(suite), population_(population), most_inputs_(most_inputs), inputs_(suite.tests()) {}

std::optional<InputSearch::Case> InputSearch::make_case(std::size_t index,
                                                        const std::stop_token& stop) {
  const std::optional<Blob> input = inputs_.at(index, stop);
  if (!input) return std::nullopt;
  const std::string name = fmt::format("search-{}", index);
  return Case{input->text(), suite_.tests().fresh_answer(name, *input, stop).text()};
}

std::optional<TestData> InputSearch::data_at(std::size_t index, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  std::optional<Case> made;
  if (!cases_.contains(index)) {
    lock.unlock();
    made = make_case(index, stop);
    lock.lock();
    const std::size_t size = made ? made->input.size() + made->answer.size() + sizeof(Case) : 0;
    if (!cases_.contains(index) && bytes_kept_ + size <= most_bytes_kept) {
      const bool is_new = made && seen_.insert(Hasher().add(made->input).digest()).second;
      bytes_kept_ += is_new ? size : 0;
      cases_[index] = is_new ? std::exchange(made, std::nullopt) : std::nullopt;
    }
  }
  const std::optional<Case>& found = cases_.contains(index) ? cases_[index] : made;
  lock.unlock();
  return found ? std::optional(TestData{Blob::of(found->input), Blob::of(found->answer)})
               : std::nullopt;
}

std::string InputSearch::progress_key(const Mutant& mutant) const {
  const auto& description = suite_.problem().description;
  Hasher hasher;
  hasher.add("searched")
      .add(mutant.program->recipe.key)
      .add(population_.originals.front().program.recipe.key);
  hasher.add(std::to_string(input::generator_version))
      .add(description ? description->digest : suite_.digest());
  return hasher.digest();
}

Mutant* InputSearch::take_turn() {
  const std::lock_guard lock(mutex_);
  Mutant* next = nullptr;
  for (Mutant& mutant : population_.mutants) {
    const bool due = mutant.fate == Mutant::Fate::survived && !busy_.contains(&mutant) &&
                     !mutant.killer && mutant.inputs_tried < mutant.last_input &&
                     !discredited_.contains(mutant.original);
    if (due && (next == nullptr || mutant.time_spent < next->time_spent)) next = &mutant;
  }
  busy_.insert(next);
  return next;
}

/// It must fail again under the real limits, where its original passes.
bool InputSearch::kills(const TestData& data, Mutant& mutant, TestRunner& runner,
                        const std::stop_token& stop) {
  if (!runner.glance(data, runner.limits().cpu, stop).failure) return false;
  const Trial original = mutant.original->runner->run("", data, stop);
  if (!original.failure) {
    const Trial again = runner.run("", data, stop);
    return again.failure && !again.result.borderline;
  }
  const std::lock_guard lock(mutex_);
  if (!discredited_.insert(mutant.original).second) return false;
  population_.faults.push_back(tr("{} gets {} on a valid input: {}\n{}", mutant.original->name,
                                  to_string(original.result.verdict), original.result.message,
                                  shorten(trim_end(original.failure->input.text), 400)));
  return false;
}

void InputSearch::pursue(Mutant& mutant, const std::stop_token& stop) {
  const auto start = Clock::now();
  TestRunner runner(suite_.tests(), *mutant.program, suite_.limits());
  std::unique_lock lock(mutex_, std::defer_lock);
  while (!mutant.killer && mutant.inputs_tried < mutant.last_input && Clock::now() < start + turn) {
    // What has killed another comes first, so that few new tests are needed.
    lock.lock();
    const std::size_t known = killers_tried_[&mutant];
    const bool is_known = known < killers_.size();
    std::optional<TestData> data =
        is_known ? std::optional(killers_[killers_tried_[&mutant]++]) : std::nullopt;
    lock.unlock();
    if (!is_known) data = data_at(mutant.inputs_tried, stop);
    const bool killed = data && kills(*data, mutant, runner, stop);
    mutant.inputs_tried += is_known ? 0 : 1;
    if (!killed) continue;
    const std::string input = data->input.text();
    lock.lock();
    const auto is_same = [&](const TestData& killer) { return killer.input.text() == input; };
    mutant.killer = std::find_if(killers_.begin(), killers_.end(), is_same) - killers_.begin();
    if (mutant.killer == killers_.size()) killers_.push_back(*data);
    lock.unlock();
  }
  // A killer that was not written must be found again, so nothing from it on counts as passed.
  lock.lock();
  if (!mutant.killer && !discredited_.contains(mutant.original)) {
    suite_.workshop().cache().store(progress_key(mutant), Blob::of(to_record(mutant.inputs_tried)));
  }
  mutant.time_spent += std::chrono::duration_cast<Duration>(Clock::now() - start);
  busy_.erase(&mutant);
}

void InputSearch::run(const Work& work) {
  busy_.clear();
  for (Mutant& mutant : population_.mutants) {
    if (mutant.fate != Mutant::Fate::survived || mutant.last_input) continue;
    const std::optional<Blob> earlier = suite_.workshop().cache().find(progress_key(mutant));
    mutant.inputs_tried = earlier ? from_record<std::size_t>(earlier->text()) : 0;
    mutant.last_input = mutant.inputs_tried + most_inputs_;
  }
  work.for_each(work.jobs, [&](std::size_t /*worker*/, const std::stop_token& stop) {
    while (Mutant* mutant = take_turn()) {
      if (stop.stop_requested()) throw Cancelled();
      work.progress(tr("searching for inputs that kill the survivors"));
      pursue(*mutant, stop);
    }
  });
}

}  // namespace grader
