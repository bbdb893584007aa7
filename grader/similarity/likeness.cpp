#include "similarity/likeness.hpp"

#include <cmath>

namespace grader {
namespace {

/// Less than this much weight is too little to judge by, so even all of it in common scores lower.
constexpr double least_evidence = 40;

/// So many may share code however small the class, without its counting as common.
constexpr std::size_t largest_circle = 4;

bool reaches(const Passage::Side& side, const Fingerprint& print) {
  return side.file == print.file && print.first_line >= side.first_line &&
         print.first_line <= side.last_line + 1;
}

}  // namespace

void Likeness::add(std::size_t author, const std::vector<Fingerprint>& prints) {
  const auto program = static_cast<std::uint32_t>(programs_.size());
  if (authors_.empty() || authors_.back() != author) ++author_count_;
  authors_.push_back(author);
  std::vector<const Holders*>& own = programs_.emplace_back();
  for (const Fingerprint& print : prints) {
    Holders& holders = holders_[print.hash];
    if (!holders.programs.empty() && holders.programs.back() == program) continue;
    if (holders.programs.empty() || authors_[holders.programs.back()] != author) ++holders.authors;
    holders.programs.push_back(program);
    own.push_back(&holders);
  }
}

void Likeness::discount(const std::vector<Fingerprint>& prints) {
  for (const Fingerprint& print : prints) holders_[print.hash].is_given = true;
}

double Likeness::weight_of(const Holders& holders) const {
  if (holders.is_given || holders.authors > std::max(largest_circle, author_count_ / 2)) return 0;
  if (holders.authors <= 2) return 1;
  const auto everyone = static_cast<double>(author_count_ + largest_circle);
  return std::log(everyone / static_cast<double>(holders.authors - 1)) / std::log(everyone);
}

double Likeness::weight_of(std::uint64_t hash) const {
  const auto found = holders_.find(hash);
  return found == holders_.end() ? 0 : weight_of(found->second);
}

std::size_t Likeness::common_programs() const {
  const auto is_common = [&](const std::vector<const Holders*>& program) {
    std::size_t own = 0;
    std::size_t common = 0;
    for (const Holders* holders : program) {
      if (!holders->is_given) ++(weight_of(*holders) > 0 ? own : common);
    }
    return common > 4 * own;
  };
  return static_cast<std::size_t>(std::count_if(programs_.begin(), programs_.end(), is_common));
}

void Likeness::for_each_pair(double least, const std::function<void(const Pair&)>& visit) const {
  std::vector<double> totals;
  std::vector<double> shared;
  for (std::size_t second = 0; second < programs_.size(); ++second) {
    double total = 0;
    shared.assign(second, 0);
    for (const Holders* holders : programs_[second]) {
      const double weight = weight_of(*holders);
      total += weight;
      for (auto first = holders->programs.begin(); weight > 0 && *first < second; ++first)
        shared[*first] += weight;
    }
    totals.push_back(total);
    for (std::size_t first = 0; first < second; ++first) {
      // Against the smaller program, so that padding a copy does not hide it.
      const double score =
          std::min(1.0, shared[first] / std::max(least_evidence, std::min(totals[first], total)));
      if (score > 0 && score >= least && authors_[first] != authors_[second])
        visit({first, second, score});
    }
  }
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
    if (!passages.empty() && weight < 2) passages.pop_back();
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
