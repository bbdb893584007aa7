#include "course/grading/head_start.hpp"

#include "languages/shortcut.hpp"

namespace grader {

void HeadStart::count(const Recipe& recipe) {
  constexpr std::size_t most_demands = 10'000;
  Strings keys;
  const std::vector<Shortcut> usable =
      shortcuts_for(recipe, workshop_.config().compiler_limits.memory);
  const std::lock_guard lock(mutex_);
  if (demands_.size() > most_demands) {  // a server counts for ever
    demands_.clear();
    candidates_.clear();
  }
  for (const Shortcut& shortcut : usable) {
    keys.push_back(shortcut.key);
    candidates_.try_emplace(shortcut.key, Candidate{recipe.language, shortcut.sample});
  }
  ++demands_[keys];
}

void HeadStart::make(const Work& work) {
  constexpr int enough_users = 5;
  constexpr std::size_t most_made = 12;
  Strings chosen;
  std::unique_lock lock(mutex_);
  std::map<Strings, int> demands = demands_;
  // In each round, the programs that are still unserved settle for their next best.
  for (std::size_t round = 0; !demands.empty() && chosen.size() < most_made; ++round) {
    std::erase_if(demands, [&](const auto& demand) {
      const Strings& keys = demand.first;
      return keys.size() <= round || std::find_first_of(keys.begin(), keys.end(), chosen.begin(),
                                                        chosen.end()) != keys.end();
    });
    std::map<std::string, int> users;
    for (const auto& [keys, count] : demands) {
      for (std::size_t i = 0; i <= round; ++i) users[keys[i]] += count;
    }
    std::multimap<int, std::string, std::greater<>> ranked;
    for (const auto& [key, count] : users) ranked.emplace(count, key);
    for (const auto& [count, key] : ranked) {
      if (count >= enough_users && chosen.size() < most_made) chosen.push_back(key);
    }
  }
  std::vector<std::pair<std::string, Candidate>> due;
  for (const std::string& key : chosen) {
    if (begun_.insert(key).second) due.emplace_back(key, candidates_.at(key));
  }
  lock.unlock();
  work.for_each(due.size(), [&](std::size_t i, const std::stop_token& stop) {
    const Candidate& candidate = due[i].second;
    const Language& language = *candidate.language;
    try {
      workshop_.compiler().make_shortcut(
          workshop_.plan({{{"main" + language.extensions.front(), candidate.sample}}, &language},
                         std::nullopt, stop),
          stop);
    } catch (const Cancelled&) {
      const std::lock_guard again(mutex_);
      for (const auto& one : due) begun_.erase(one.first);
      throw;
    } catch (const JudgeError& error) {
      workshop_.log().trace(error.what());  // compiling is then merely no faster
    }
  });
}

}  // namespace grader
