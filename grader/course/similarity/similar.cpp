#include "course/similarity/similar.hpp"

#include "course/similarity/components.hpp"
#include "languages/family.hpp"
#include "support/base/error.hpp"

namespace grader {
namespace {

const Family& kin_of(const Language& language) {
  const Family& own = family_of(language);
  return own.compared_with != nullptr ? *own.compared_with : own;
}

struct Pool {
  Likeness likeness;
  std::vector<SimilarPair::Side> programs;
};

class Comparer {
 public:
  Comparer(const Download& download, const Config& config) : download_(download), config_(config) {}

  void add(const Student& student, std::size_t author, const Answer& answer) {
    Pool& pool = pool_of(answer);
    pool.likeness.add(author, prints_of(answer));
    pool.programs.push_back({&student, &answer});
  }

  void discount(std::size_t problem, const fs::path& starter) {
    const Language* language = config_.language_of(starter);
    const Family& family = language != nullptr ? kin_of(*language) : header_family();
    pools_[{problem, family.name}].likeness.discount(fingerprints_of(
        {{"", read_source(starter, config_.source_limit, config_)}}, family.syntax));
  }

  void weigh() {
    for (auto& [key, pool] : pools_) pool.likeness.weigh();
  }

  /// The best of each two students, for each problem.
  std::vector<SimilarPair> pairs(const SimilarOptions& options) const {
    std::vector<SimilarPair> found;
    for (const auto& [key, pool] : pools_) {
      const std::vector<SimilarPair::Side>& programs = pool.programs;
      const std::string& problem = options.problems[key.first];
      pool.likeness.for_each_pair(options.least, [&](const Likeness::Pair& pair) {
        found.push_back({problem, pair.score, programs[pair.first], programs[pair.second]});
      });
    }
    const auto students = [](const SimilarPair& pair) {
      return std::tuple(pair.first.student, pair.second.student, pair.first.answer->problem);
    };
    std::stable_sort(found.begin(), found.end(), [&](const SimilarPair& a, const SimilarPair& b) {
      return std::pair(students(a), -a.score) < std::pair(students(b), -b.score);
    });
    found.erase(std::unique(found.begin(), found.end(),
                            [&](const SimilarPair& a, const SimilarPair& b) {
                              return students(a) == students(b);
                            }),
                found.end());
    std::stable_sort(found.begin(), found.end(),
                     [](const SimilarPair& a, const SimilarPair& b) { return a.score > b.score; });
    return found;
  }

  std::size_t common_programs() const {
    std::size_t count = 0;
    for (const auto& [key, pool] : pools_) count += pool.likeness.common_programs();
    return count;
  }

  void add_passages(SimilarPair& pair) {
    pair.passages = passages_between(prints_of(*pair.first.answer), prints_of(*pair.second.answer),
                                     pool_of(*pair.first.answer).likeness);
  }

 private:
  const Language& language_of(const Answer& answer) const {
    return answer.is_by_names ? *answer.language : *config_.language_of(answer.files.front().name);
  }
  Pool& pool_of(const Answer& answer) {
    return pools_[{answer.problem, kin_of(language_of(answer)).name}];
  }

  std::vector<Fingerprint> prints_of(const Answer& answer) const {
    const Language& language = language_of(answer);
    return fingerprints_of(submission_of(answer, download_, language).files,
                           kin_of(language).syntax);
  }

  const Download& download_;
  const Config& config_;
  std::map<std::pair<std::size_t, std::string>, Pool> pools_;
};

/// Finds the groups, and cuts the list of pairs. Those that join a group up are the last to go.
void group_and_cut(SimilarReport& report, std::size_t most_pairs) {
  std::vector<SimilarPair>& pairs = report.pairs;
  std::map<std::pair<std::size_t, const Student*>, std::size_t> numbers;
  const auto number_of = [&](const SimilarPair::Side& side) {
    return numbers.emplace(std::pair(side.answer->problem, side.student), numbers.size())
        .first->second;
  };
  for (const SimilarPair& pair : pairs) {
    for (const auto& side : {pair.first, pair.second}) number_of(side);
  }
  Components components(numbers.size());
  std::vector<SimilarPair> links;
  std::vector<SimilarPair> others;
  for (const SimilarPair& pair : pairs) {
    const bool is_link = components.link(number_of(pair.first), number_of(pair.second));
    if (is_link || others.size() < most_pairs) (is_link ? links : others).push_back(pair);
  }
  std::map<std::size_t, SimilarGroup> groups;
  std::set<std::size_t> placed;
  for (const SimilarPair& link : links) {
    SimilarGroup& group = groups[components.group_of(number_of(link.first))];
    group.problem = link.problem;
    group.score = link.score;
    for (const auto& side : {link.first, link.second}) {
      if (placed.insert(number_of(side)).second) group.members.push_back(side);
    }
  }
  for (auto& [number, group] : groups) {
    std::ranges::sort(group.members, {}, &SimilarPair::Side::student);
    report.groups.push_back(std::move(group));
  }
  std::ranges::stable_sort(report.groups, std::greater(),
                           [](const SimilarGroup& group) { return group.members.size(); });
  pairs = std::move(links);
  pairs.insert(pairs.end(), others.begin(), others.end());
  pairs.resize(std::min(pairs.size(), most_pairs));
  std::ranges::stable_sort(pairs, std::greater(), &SimilarPair::score);
}

}  // namespace

SimilarReport find_similar(const Download& download, const Intake& intake, const Config& config,
                           const SimilarOptions& options, const std::stop_token& stop) {
  SimilarReport report{download, {}, 0, 0, options.least, intake.unmatched};
  Comparer comparer(download, config);
  std::set<std::string> teams;
  for (std::size_t author = 0; const Student& student : intake.students) {
    if (stop.stop_requested()) throw Cancelled();
    if (!student.team.empty() && !teams.insert(student.team).second) continue;
    for (const Answer& answer : student.answers) {
      if (!answer.files.front().is_wanted) continue;
      comparer.add(student, author, answer);
      ++report.programs;
    }
    ++author;
  }
  for (std::size_t problem = 0; problem < options.starters.size(); ++problem) {
    for (const fs::path& starter : options.starters[problem]) comparer.discount(problem, starter);
  }
  comparer.weigh();
  report.pairs = comparer.pairs(options);
  report.common_programs = comparer.common_programs();
  report.pairs_found = report.pairs.size();
  group_and_cut(report, options.most_pairs);
  for (SimilarPair& pair : report.pairs) {
    if (stop.stop_requested()) throw Cancelled();
    comparer.add_passages(pair);
  }
  return report;
}

}  // namespace grader
