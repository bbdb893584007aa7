#include "authoring/strengthen.hpp"

#include "authoring/checks.hpp"
#include "authoring/input_search.hpp"
#include "authoring/unit_checks.hpp"
#include "support/base/deadline.hpp"

namespace grader {
namespace {

constexpr std::size_t usual_inputs = 3000;

}  // namespace

MutantReport report_on(const Mutation& mutation, const std::string& file,
                       const std::string& source) {
  const auto line_of = [&](const std::string& text) {
    const auto lines = split_lines(text);
    return std::string(mutation.line <= std::ssize(lines) ? trim(lines[mutation.line - 1]) : "");
  };
  return {file,
          mutation.line,
          to_string(mutation.kind),
          line_of(source),
          line_of(mutation.applied_to(source)),
          0,
          std::nullopt};
}

void Strengthening::count(Mutant::Fate fate, MutantReport report) {
  killed += fate == Mutant::Fate::killed ? 1 : 0;
  discarded += fate == Mutant::Fate::discarded ? 1 : 0;
  not_tried += fate == Mutant::Fate::untried ? 1 : 0;
  if (fate == Mutant::Fate::survived) survivors.push_back(std::move(report));
}

int Strengthening::killed_after() const {
  return killed + static_cast<int>(std::count_if(
                      survivors.begin(), survivors.end(),
                      [](const MutantReport& mutant) { return mutant.killer.has_value(); }));
}

Strengthening strengthen(const Problem& problem, Workshop& workshop,
                         const StrengthenOptions& options, const Work& work) {
  const auto start = Clock::now();
  if (!problem.reference) {
    throw InputError(tr("{} has no 'reference' solution to mutate", problem.id));
  }
  workshop.protection();
  if (problem.framework() != nullptr)
    return strengthen_unit_tests(problem, workshop, options, work);
  work.progress(tr("making the tests"));
  TestSet tests(problem, workshop);
  ValidBank suite(tests, work);
  Population population(suite, work);
  InputSearch search(suite, population, options.exhaust_time ? INT32_MAX : usual_inputs);
  if (!options.exhaust_time) population.try_on_tests(work.stop);
  // A third of the time that is left is kept for the search, which may not need it all.
  const auto deadline = options.exhaust_time ? start + options.time : Clock::now() + options.time;
  const auto is_untried = [](const Mutant& mutant) { return mutant.fate == Mutant::Fate::untried; };
  do {
    until(deadline - (deadline - Clock::now()) / 3, work.stop,
          [&](const std::stop_token& stop) { population.try_on_tests(stop); });
    until(deadline, work.stop, [&](const std::stop_token& stop) {
      if (search.has_inputs()) search.run({work.jobs, stop, work.progress});
    });
  } while (Clock::now() + std::chrono::seconds(1) < deadline &&
           std::any_of(population.mutants.begin(), population.mutants.end(), is_untried));

  Strengthening result;
  result.problem = problem.id;
  result.searched = search.has_inputs();
  result.faults = population.faults;
  for (const Mutant& mutant : population.mutants) {
    const Original& original = *mutant.original;
    MutantReport report = report_on(mutant.mutation, original.name, original.text());
    report.inputs_tried = static_cast<int>(mutant.inputs_tried);
    report.killer = mutant.killer;
    result.count(mutant.fate, std::move(report));
  }
  std::sort(result.survivors.begin(), result.survivors.end(), [](const auto& a, const auto& b) {
    const auto key = [](const MutantReport& mutant) {
      return std::tuple(!mutant.file.starts_with("reference/"), mutant.file, mutant.line,
                        mutant.after);
    };
    return key(a) < key(b);
  });
  for (const TestData& killer : search.killers())
    result.killers.push_back({killer.input.text(), ""});
  return result;
}

fs::path folder_for_killers(const Problem& problem) {
  if (problem.framework() != nullptr)
    throw InputError(tr("{} is judged by unit tests, and has no input", problem.id));
  const fs::path& folder = problem.origin.added_tests;
  if (!problem.archive && !folder.empty())
    return folder == "." ? problem.folder : problem.folder / folder;
  throw InputError(
      tr("--write cannot add tests to an archive, or to an ICPC or Polygon package; "
         "leave it out, and take them from --format json"));
}

void write_killers(const Problem& problem, Strengthening& result) {
  if (result.killers.empty()) return;
  const fs::path folder = folder_for_killers(problem);
  make_folders(folder);
  std::set<std::string> taken;
  for (const std::string& name : list_names(folder)) taken.insert(fs::path(name).stem());
  int number = 0;
  for (Killer& killer : result.killers) {
    while (taken.contains(fmt::format("mutant-{}", ++number))) continue;
    killer.file = folder / fmt::format("mutant-{}.in", number);
    create_file(killer.file, killer.input);
  }
}

}  // namespace grader
