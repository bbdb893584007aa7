#include "authoring/mutants.hpp"

#include "authoring/screening.hpp"
#include "gen/random.hpp"
#include "languages/family.hpp"
#include "problems/model/submitted.hpp"
#include "support/base/hash.hpp"
#include "support/base/record.hpp"

namespace grader {
namespace {

using Fate = Mutant::Fate;

constexpr Duration unmeasured{-1};
constexpr Duration failed{-2};

}  // namespace

Duration patience_for(Duration time) {
  using std::chrono::milliseconds;
  // An interpreter's start is most of a short run, and no mutant makes that any longer.
  return std::min(50 * time, 5 * time + milliseconds(200)) + milliseconds(100);
}

Population::Population(TestSuite& suite, const Work& work)
    : suite_(suite), work_(work), order_(suite.smallest_first()) {
  const Problem& problem = suite.problem();
  const Config& config = suite.workshop().config();
  add("reference/" + problem.reference->source.filename().string(),
      included_solution(*problem.reference, problem, config));
  for (const ExampleSubmission& submission : problem.submissions) {
    if (submission.label != "AC" || submission.program.source == problem.reference->source)
      continue;
    if (problem.origin.is_imported && !is_supported(submission.program, config)) continue;
    try {
      add(submission.name, included_solution(submission.program, problem, config));
    } catch (const Error& error) {
      faults.push_back(error.message());
    }
  }
}

void Population::add(const std::string& name, Submission source) {
  Workshop& workshop = suite_.workshop();
  const Recipe recipe = workshop.plan(source, suite_.problem().signature(), work_.stop);
  const Program& program = suite_.tests().tools().program(recipe, work_.stop);
  const std::string& file = source.files[source.first_own_file()].own_name();
  const bool is_of_folder = !suite_.problem().submit.empty() && !name.ends_with("/" + file);
  Original& original = originals.emplace_back(
      Original{is_of_folder ? name + "/" + file : name, std::move(source), program,
               digest_of(program.bundle.packed), nullptr, std::vector(order_.size(), unmeasured)});
  original.runner = std::make_unique<TestRunner>(suite_.tests(), original.program, suite_.limits());
  std::vector<Mutation> mutations =
      mutations_of(original.text(), syntax_of(*original.source.language));
  gen::Random(1).shuffle(mutations);  // if time runs out, what was tried is a fair sample
  for (Mutation& mutation : mutations) mutants.push_back({&original, std::move(mutation)});
}

std::optional<Duration> Population::time_of(Original& original, std::size_t test,
                                            const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (original.times[test] == unmeasured) {
    lock.unlock();
    const TestResult result = suite_.result(*original.runner, original.program, test, stop);
    lock.lock();
    const auto& times = original.times;
    if (result.verdict != Verdict::ac &&
        std::find(times.begin(), times.end(), failed) == times.end()) {
      faults.push_back(tr("{} gets {} on {}: {}", original.name, to_string(result.verdict),
                          result.name, result.message));
    }
    original.times[test] = result.verdict == Verdict::ac ? result.time : failed;
  }
  return original.times[test] == failed ? std::nullopt : std::optional(original.times[test]);
}

std::optional<Program> Population::build(const Mutant& mutant, const std::stop_token& stop) {
  Submission source = mutant.original->source;
  source.files[source.first_own_file()].text = mutant.mutation.applied_to(mutant.original->text());
  Workshop& workshop = suite_.workshop();
  return workshop.build(source, suite_.problem().signature(), stop).program;
}

Fate Population::run(const Mutant& mutant, const Program& program, const std::stop_token& stop) {
  if (digest_of(program.bundle.packed) == mutant.original->digest) return Fate::discarded;
  TestRunner runner(suite_.tests(), program, suite_.limits());
  std::unique_lock lock(mutex_);
  const std::vector<std::size_t> order = order_;
  lock.unlock();
  for (const std::size_t test : order) {
    const std::optional<Duration> time = time_of(*mutant.original, test, stop);
    if (!time) continue;
    const TestData data = suite_.tests().load(*suite_.entries()[test].test, stop);
    if (!runner.glance(data, patience_for(*time), stop).failure) continue;
    // It moves halfway up, so that one slow test does not come before all the quick ones.
    lock.lock();
    const auto place = std::find(order_.begin(), order_.end(), test);
    std::rotate(order_.begin() + (place - order_.begin()) / 2, place, place + 1);
    return Fate::killed;
  }
  return Fate::survived;
}

void Population::try_one(Mutant& mutant, const std::stop_token& stop) {
  if (mutant.fate != Fate::untried) return;
  const Mutation& mutation = mutant.mutation;
  const Limits limits = suite_.limits();
  const Strings keys{"mutant", mutant.original->program.recipe.key, suite_.digest(),
                     mutation.replacement,
                     fmt::format("{} {} {} {}", mutation.offset, mutation.length,
                                 limits.time.count(), limits.memory.count)};
  std::optional<Program> program;
  const auto fate = from_record<Fate>(*suite_.remembered(keys, [&] {
    program = build(mutant, stop);
    return to_record(program ? run(mutant, *program, stop) : Fate::discarded);
  }));
  if (fate == Fate::survived) mutant.program = program ? std::move(program) : build(mutant, stop);
  mutant.fate = fate == Fate::survived && !mutant.program ? Fate::discarded : fate;
}

void Population::screen(Original& original, std::span<Mutant> own, const Work& work) {
  const Limits limits = suite_.limits();
  const Strings keys{"screened", original.program.recipe.key, suite_.digest(),
                     fmt::format("{} {} {}", own.size(), limits.time.count(), limits.memory.count)};
  // One letter for each mutant.
  const std::string killed = *suite_.remembered(keys, [&] {
    work_.progress(tr("trying the mutants of {} together", original.name));
    std::vector<Mutation> mutations;
    for (const Mutant& mutant : own) mutations.push_back(mutant.mutation);
    std::string letters(own.size(), '-');
    try {
      screen_mutants(suite_, original.source, mutations, work,
                     [&](std::size_t i) { letters[i] = 'k'; });
    } catch (const Error& error) {
      suite_.workshop().log().trace(error.what());  // they are then tried one by one
    }
    return letters;
  });
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (killed.at(i) == 'k') own[i].fate = Fate::killed;
  }
}

void Population::try_on_tests(const std::stop_token& stop) {
  const Work timed{work_.jobs, stop};
  // A solution that fails a test matters more than any mutant, so all are run first.
  for (Original& original : originals) {
    timed.for_each(order_.size(), [&](std::size_t test, const std::stop_token& own_stop) {
      time_of(original, test, own_stop);
    });
  }
  std::size_t first = 0;
  for (Original& original : originals) {
    const auto count = std::ranges::count(mutants, &original, &Mutant::original);
    const std::span<Mutant> own = std::span(mutants).subspan(first, count);
    work_.progress(tr("precompiling"));
    suite_.workshop().compiler().make_shortcut(original.program.recipe, stop);
    screen(original, own, timed);
    timed.for_each(own.size(), [&](std::size_t i, const std::stop_token& own_stop) {
      work_.progress(tr("trying mutant {} of {}", first + i + 1, mutants.size()));
      try_one(own[i], own_stop);
    });
    first += own.size();
  }
}

}  // namespace grader
