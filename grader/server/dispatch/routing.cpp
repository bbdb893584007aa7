#include "server/dispatch/routing.hpp"

namespace grader::server {

Toolchains toolchains_in(const std::string& list) {
  const Strings names = split_words(list);
  return {names.begin(), names.end()};
}

WorkerGroups groups_of(const std::vector<WorkerRecord>& workers) {
  std::map<std::string, std::int64_t> seats;
  for (const WorkerRecord& worker : workers) {
    if (worker.takes_work()) seats[worker.machine.toolchains] += worker.machine.seats;
  }
  WorkerGroups groups;
  for (const auto& [list, count] : seats) groups.push_back({toolchains_in(list), count});
  std::stable_sort(groups.begin(), groups.end(), [](const WorkerGroup& a, const WorkerGroup& b) {
    return a.toolchains.size() < b.toolchains.size();
  });
  return groups;
}

std::int64_t seats_for(const WorkerGroups& groups, const std::string& needs) {
  std::int64_t seats = 0;
  for (const WorkerGroup& group : groups) seats += meets(group.toolchains, needs) ? group.seats : 0;
  return seats;
}

Toolchains least_needs(const LoadedVersion& loaded, const Strings& allowed,
                       const std::string& language, const std::string& filename) {
  Toolchains needs = loaded.for_verdicts;
  try {
    needs.insert(
        plain_toolchain(language_under(allowed, language, filename, loaded.config).toolchain));
  } catch (const InputError&) {
    return needs;  // any worker can say that the language has gone
  }
  return needs;
}

std::string needs_of(const JobSubject& subject, const CourseContent& content,
                     const WorkerGroups& groups) {
  if (subject.kind == JobKind::execute) return subject.language;
  const PublishedProblem* published = content.find_problem(subject.problem);
  if (published == nullptr || !published->loaded) return "";
  const LoadedVersion& loaded = *published->loaded;
  const Strings allowed = content.rules_for(subject.problem, subject.assignment, now()).languages;
  const Toolchains least = least_needs(loaded, allowed, subject.language, subject.filename);
  Toolchains best = least;
  if (adds_to_result(subject.kind))
    best.insert(loaded.for_explanations.begin(), loaded.for_explanations.end());
  return needs_text(seats_for(groups, needs_text(best)) > 0 ? best : least);
}

std::set<std::string> foreseen_needs(const CourseContent& content) {
  std::set<std::string> all;
  for (const PublishedProblem& published : content.problems()) {
    if (!published.loaded) continue;
    const LoadedVersion& loaded = *published.loaded;
    for (const std::string& language : loaded.languages) {
      Toolchains needs = least_needs(loaded, {}, language, "");
      all.insert(needs_text(needs));
      needs.insert(loaded.for_explanations.begin(), loaded.for_explanations.end());
      all.insert(needs_text(needs));
    }
  }
  return all;
}

std::vector<Job> next_in_line(std::vector<Job> waiting, WorkerGroups groups) {
  std::ranges::sort(waiting, &Job::goes_before);
  std::vector<Job> chosen;
  for (Job& job : waiting) {
    const auto group = std::find_if(groups.begin(), groups.end(), [&](const WorkerGroup& one) {
      return one.seats >= 0 && meets(one.toolchains, job.needs.value());
    });
    if (group == groups.end()) continue;
    --group->seats;
    chosen.push_back(std::move(job));
  }
  return chosen;
}

}  // namespace grader::server
