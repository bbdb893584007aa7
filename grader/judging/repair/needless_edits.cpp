#include "judging/repair/needless_edits.hpp"

#include "judging/judge/schedule.hpp"
#include "judging/repair/patch.hpp"
#include "judging/variants/instrumented.hpp"

namespace grader::repair {
namespace {

bool passes_all(const Subject& subject, Examples& examples, const std::string& text,
                const std::stop_token& stop) {
  const auto tree = SyntaxTree::parse(text, subject.language());
  if (!tree) return false;
  const std::string counting = InstrumentedSource(*tree).text();
  const std::optional<Program> program =
      build_in_harness(subject, counting, {counting}, stop).program;
  const std::deque<Example>& all = examples.all();
  // Most fail at once, so the rounds start small.
  for (std::size_t done = 0, count = 8; program && done < all.size(); count *= 8) {
    std::vector<Job> jobs;
    for (std::size_t i = done; i < std::min(done + count, all.size()); ++i)
      jobs.push_back(all[i].job(0));
    for (const JobResult& run : run_jobs(subject.tests(), *program, jobs, stop)) {
      if (examples.score(all[done++], run, stop) < 1) return false;
    }
  }
  return program.has_value();
}

}  // namespace

std::string without_needless_edits(const Subject& subject, Examples& examples, std::string text,
                                   int jobs, const std::stop_token& stop) {
  const Pieces before = lines_of(subject.file().text);
  const Pieces after = lines_of(text);
  const std::vector<Difference> places = changed_places(before, after);
  if (places.size() < 2) return text;
  Strings simpler(places.size());
  run_in_order(places.size(), jobs, stop, [&](std::size_t i, const std::stop_token& own) {
    const std::string other = joined(after, 0, places[i].new_begin) +
                              joined(before, places[i].begin, places[i].end) +
                              joined(after, places[i].new_end, after.size());
    if (passes_all(subject, examples, other, own)) simpler[i] = other;
    return simpler[i].empty();
  });
  const auto found =
      std::ranges::find(simpler, false, [](const std::string& one) { return one.empty(); });
  return found == simpler.end() ? text
                                : without_needless_edits(subject, examples, *found, jobs, stop);
}

}  // namespace grader::repair
