#include "judge/quick_start.hpp"

namespace grader {

QuickStart::QuickStart(const Program& program, Workshop& workshop)
    : language_(*program.recipe.language), program_(program), workshop_(workshop) {
  for (std::string& word : language_.run) {
    const auto replacement = language_.quick_start.find(word);
    if (replacement != language_.quick_start.end()) word = replacement->second;
  }
  worth_trying_ = language_.run != program.recipe.language->run;
  program_.recipe.language = &language_;
}

std::optional<RunResult> QuickStart::attempt(const Blob& input, const RunLimits& limits,
                                             const std::function<bool(const Blob&)>& is_right,
                                             const std::stop_token& stop) {
  if (!worth_trying_) return std::nullopt;
  RunLimits brief = limits;
  brief.cpu = std::min<Duration>(limits.cpu / 2, std::chrono::milliseconds(300));
  brief.wall = std::min<Duration>(limits.wall, std::chrono::seconds(1));
  RunResult result = workshop_.run(program_, {}, input, brief, stop);
  if (result.outcome == Outcome::finished && result.usage.peak.count < limits.memory.count / 2 &&
      is_right(result.returned)) {
    return result;
  }
  worth_trying_ = false;
  return std::nullopt;
}

}  // namespace grader
