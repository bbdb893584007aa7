#include "course/similarity/likeness.hpp"

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "course/similarity/components.hpp"

namespace grader {
namespace {

/// Less than this much weight is too little to judge by, so even all of it in common scores lower.
constexpr double least_evidence = 12;

/// Likewise for a program with fewer fingerprints than this, which many would write just so.
constexpr double least_length = 45;

/// What two programs do not share counts against them a second time, up to this weight. Short
/// programs share much by chance, so they must be nearly the same.
constexpr double most_doubt = 25;

/// Programs with this much of their fingerprints in common count as one when weights are set.
constexpr double nearly_all = 0.7;

/// So many may share code however small the class, without its counting as common.
constexpr std::size_t largest_circle = 4;

bool reaches(const Passage::Side& side, const Fingerprint& print) {
  return side.file == print.file && print.first_line >= side.first_line &&
         print.first_line <= side.last_line + 1;
}

}  // namespace

void Likeness::add(std::size_t author, const std::vector<Fingerprint>& prints) {
  const auto program = static_cast<std::uint32_t>(programs_.size());
  authors_.push_back(author);
  std::vector<const Holders*>& own = programs_.emplace_back();
  for (const Fingerprint& print : prints) {
    Holders& holders = holders_[print.hash];
    if (!holders.programs.empty() && holders.programs.back() == program) continue;
    holders.programs.push_back(program);
    own.push_back(&holders);
  }
}

void Likeness::discount(const std::vector<Fingerprint>& prints) {
  for (const Fingerprint& print : prints) holders_[print.hash].is_given = true;
}

void Likeness::for_each_overlap(const Visit& visit) const {
  std::vector<double> totals;
  std::vector<double> shared;
  for (std::size_t second = 0; second < programs_.size(); ++second) {
    double& total = totals.emplace_back();
    shared.assign(second, 0);
    for (const Holders* holders : programs_[second]) {
      total += holders->weight;
      for (auto first = holders->programs.begin(); holders->weight > 0 && *first < second; ++first)
        shared[*first] += holders->weight;
    }
    for (std::size_t first = 0; first < second; ++first) {
      if (shared[first] > 0) visit(first, second, shared[first], totals);
    }
  }
}

std::vector<std::size_t> Likeness::origins() const {
  Components same(programs_.size());
  for (std::size_t i = 1; i < programs_.size(); ++i) {
    if (authors_[i] == authors_[i - 1]) same.link(i - 1, i);
  }
  Components near = same;
  for_each_overlap([&](std::size_t first, std::size_t second, double shared, const auto& totals) {
    const double larger = std::max(totals[first], totals[second]);
    if (shared >= larger) same.link(first, second);
    if (shared >= nearly_all * larger) near.link(first, second);
  });
  // Where most of the class has nearly one program, that is code which they were given.
  std::set<std::size_t> all;
  std::map<std::size_t, std::set<std::size_t>> variants;
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    all.insert(same.group_of(i));
    variants[near.group_of(i)].insert(same.group_of(i));
  }
  std::vector<std::size_t> origins;
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    const bool is_most =
        variants[near.group_of(i)].size() > std::max(largest_circle, all.size() / 2);
    origins.push_back((is_most ? same : near).group_of(i));
  }
  return origins;
}

void Likeness::weigh() {
  for (auto& [hash, holders] : holders_) holders.weight = holders.is_given ? 0 : 1;
  const std::vector<std::size_t> origin_of = origins();
  const std::size_t everyone = std::set(origin_of.begin(), origin_of.end()).size();
  const auto scale = static_cast<double>(everyone + largest_circle);
  std::vector<const Holders*> last_seen(programs_.size());
  for (auto& [hash, holders] : holders_) {
    std::size_t count = 0;
    for (const std::uint32_t program : holders.programs)
      count += std::exchange(last_seen[origin_of[program]], &holders) != &holders ? 1 : 0;
    if (count > std::max(largest_circle, everyone / 2)) holders.weight = 0;
    if (count > 2)
      holders.weight *= std::log(scale / static_cast<double>(count - 1)) / std::log(scale);
  }
}

double Likeness::weight_of(std::uint64_t hash) const {
  const auto found = holders_.find(hash);
  return found == holders_.end() ? 0 : found->second.weight;
}

std::size_t Likeness::common_programs() const {
  const auto is_common = [&](const std::vector<const Holders*>& program) {
    std::size_t own = 0;
    std::size_t common = 0;
    for (const Holders* holders : program) {
      if (!holders->is_given) ++(holders->weight > 0 ? own : common);
    }
    return common > 4 * own;
  };
  return static_cast<std::size_t>(std::count_if(programs_.begin(), programs_.end(), is_common));
}

void Likeness::for_each_pair(double least, const std::function<void(const Pair&)>& visit) const {
  for_each_overlap([&](std::size_t first, std::size_t second, double shared, const auto& totals) {
    const double doubt = std::min(most_doubt, totals[first] + totals[second] - 2 * shared);
    // Against the smaller program, so that padding a copy does not hide it.
    const double whole = std::min(totals[first], totals[second]) + doubt;
    const auto length =
        static_cast<double>(std::min(programs_[first].size(), programs_[second].size()));
    const double score = std::min(1.0, shared / std::max(least_evidence, whole) + 1e-9) *
                         std::pow(std::min(1.0, length / least_length), 2);
    if (score >= least && authors_[first] != authors_[second]) visit({first, second, score});
  });
}

std::vector<Passage> passages_between(const std::vector<Fingerprint>& first,
                                      const std::vector<Fingerprint>& second,
                                      const Likeness& likeness) {
  std::unordered_map<std::uint64_t, std::vector<const Fingerprint*>> places;
  constexpr std::size_t most_places = 16;
  for (const Fingerprint& print : second) {
    if (places[print.hash].size() < most_places) places[print.hash].push_back(&print);
  }
  std::vector<Passage> passages;
  double weight = 0;
  const auto close = [&] {
    if (!passages.empty() && weight < 4) passages.pop_back();
    weight = 0;
  };
  for (const Fingerprint& print : first) {
    const auto found = places.find(print.hash);
    if (found == places.end()) continue;
    const auto onward =
        std::find_if(found->second.begin(), found->second.end(), [&](const Fingerprint* other) {
          return !passages.empty() && reaches(passages.back().first, print) &&
                 reaches(passages.back().second, *other);
        });
    if (onward == found->second.end()) {
      const Fingerprint& other = *found->second.front();
      close();
      passages.push_back({{print.file, print.first_line, print.last_line},
                          {other.file, other.first_line, other.last_line}});
    } else {
      Passage& passage = passages.back();
      passage.first.last_line = std::max(passage.first.last_line, print.last_line);
      passage.second.last_line = std::max(passage.second.last_line, (*onward)->last_line);
    }
    weight += likeness.weight_of(print.hash);
  }
  close();
  return passages;
}

}  // namespace grader
