#include "server/staff/router.hpp"

namespace grader::server {

Toolchains toolchains_in(const std::string& list) {
  const Strings names = split_words(list);
  return {names.begin(), names.end()};
}

Pools pools_of(const std::vector<WorkerRecord>& workers) {
  std::map<std::string, std::int64_t> seats;
  for (const WorkerRecord& worker : workers) {
    if (worker.takes_work()) seats[worker.machine.toolchains] += worker.machine.seats;
  }
  Pools pools;
  for (const auto& [list, count] : seats) pools.push_back({toolchains_in(list), count});
  std::stable_sort(pools.begin(), pools.end(), [](const Pool& a, const Pool& b) {
    return a.toolchains.size() < b.toolchains.size();
  });
  return pools;
}

std::int64_t seats_for(const Pools& pools, const std::string& needs) {
  std::int64_t seats = 0;
  for (const Pool& pool : pools) seats += meets(pool.toolchains, needs) ? pool.seats : 0;
  return seats;
}

Toolchains least_needs(const Edition& edition, const Strings& allowed, const std::string& language,
                       const std::string& filename) {
  Toolchains needs = edition.for_verdicts;
  try {
    needs.insert(
        plain_toolchain(language_under(allowed, language, filename, edition.config).toolchain));
  } catch (const InputError&) {
    return needs;  // any worker can say that the language has gone
  }
  return needs;
}

std::string needs_of(const Errand& errand, const Syllabus& syllabus, const Pools& pools) {
  const Offer* offer = syllabus.offer(errand.problem);
  if (offer == nullptr || !offer->edition) return "";
  const Edition& edition = *offer->edition;
  const Strings allowed = syllabus.terms_for(errand.problem, errand.assignment, now()).languages;
  const Toolchains least = least_needs(edition, allowed, errand.language, errand.filename);
  Toolchains best = least;
  if (errand.kind == JobKind::explain)
    best.insert(edition.for_explanations.begin(), edition.for_explanations.end());
  return needs_text(seats_for(pools, needs_text(best)) > 0 ? best : least);
}

std::set<std::string> foreseen_needs(const Syllabus& syllabus) {
  std::set<std::string> all;
  for (const Offer& offer : syllabus.offers()) {
    if (!offer.edition) continue;
    const Edition& edition = *offer.edition;
    for (const std::string& language : edition.languages) {
      Toolchains needs = least_needs(edition, {}, language, "");
      all.insert(needs_text(needs));
      needs.insert(edition.for_explanations.begin(), edition.for_explanations.end());
      all.insert(needs_text(needs));
    }
  }
  return all;
}

std::vector<Slot> next_in_line(std::vector<Slot> waiting, Pools pools) {
  std::sort(waiting.begin(), waiting.end());
  std::vector<Slot> chosen;
  for (Slot& slot : waiting) {
    const auto pool = std::find_if(pools.begin(), pools.end(), [&](const Pool& one) {
      return one.seats >= 0 && meets(one.toolchains, slot.needs.value());
    });
    if (pool == pools.end()) continue;
    --pool->seats;
    chosen.push_back(std::move(slot));
  }
  return chosen;
}

}  // namespace grader::server
