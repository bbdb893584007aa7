#include "judging/judge/quick_start.hpp"

#include "problems/testset/runs.hpp"

namespace grader {

Language quickly_started(Language language) {
  for (std::string& word : language.run) {
    const auto replacement = language.quick_start.find(word);
    if (replacement != language.quick_start.end()) word = replacement->second;
  }
  return language;
}

FastStartRunner::FastStartRunner(const Program& program, TestSet& tests)
    : language_(quickly_started(*program.recipe.language)), program_(program), tests_(tests) {
  worth_trying_ = language_.run != program.recipe.language->run;
  program_.recipe.language = &language_;
}

std::optional<RunResult> FastStartRunner::attempt(const TestData& data, const RunLimits& limits,
                                                  const std::function<bool(const Blob&)>& is_right,
                                                  const std::stop_token& stop) {
  if (!worth_trying_) return std::nullopt;
  RunLimits brief = limits;
  brief.cpu = std::min<Duration>(limits.cpu / 2, std::chrono::milliseconds(300));
  brief.wall = std::min<Duration>(limits.wall, std::chrono::seconds(1));
  RunResult result = run_on(tests_, program_, data, brief, {}, stop);
  if (result.outcome == Outcome::finished && result.usage.peak.count < limits.memory.count / 2 &&
      is_right(result.returned)) {
    return result;
  }
  worth_trying_ = false;
  return std::nullopt;
}

}  // namespace grader
