#include "formats/icpc_folders.hpp"

namespace grader {
namespace {

std::string standard_name(const std::string& folder) {
  const std::map<std::string, std::string> spellings{{"runtime_error", "run_time_error"},
                                                     {"run_error", "run_time_error"},
                                                     {"time_limit", "time_limit_exceeded"},
                                                     {"timelimit", "time_limit_exceeded"},
                                                     {"correct", "accepted"},
                                                     {"no_output", "wrong_answer"},
                                                     {"compiler_error", "compile_error"},
                                                     {"output_limit", "output_limit_exceeded"},
                                                     {"memory_limit", "memory_limit_exceeded"}};
  const std::string name = replace_all(lower_case(folder), "-", "_");
  return spellings.contains(name) ? spellings.at(name) : name;
}

Strings outcomes_of(const std::string& name) {
  if (name == "run_time_error") return {"RTE", "MLE"};
  if (name == "brute_force") return {"TLE", "RTE", "MLE"};
  return verdict_folders().contains(name) ? Strings{verdict_folders().at(name)} : Strings{};
}

std::optional<Demand> demand_of(const std::string& name, bool legacy) {
  if (name == "accepted") return Demand{{"AC"}};
  if (name == "wrong_answer") return Demand{{"AC", "WA"}, {"WA"}};
  if (name == "time_limit_exceeded")
    return Demand{legacy ? Strings{"AC", "WA", "TLE"} : Strings{"AC", "TLE"}, {"TLE"}};
  if (name == "run_time_error") return Demand{legacy ? Strings{} : Strings{"AC", "RTE"}, {"RTE"}};
  if (name == "rejected") return Demand{{}, {"WA", "TLE", "RTE"}};
  if (name == "brute_force") return Demand{{"AC", "TLE", "RTE"}, {"TLE", "RTE"}};
  return std::nullopt;
}

/// Empty if it has no such comment. The list is empty if only a person can tell.
std::optional<Strings> annotated_outcomes(const Tool& program) {
  constexpr std::string_view mark = "@EXPECTED_RESULTS@:";
  for (const fs::path& file : program.files.empty() ? std::vector{program.source} : program.files) {
    const std::string text = is_file(file) ? open_file(file).read(0, 1 << 20) : "";
    const std::size_t at = text.find(mark);
    if (at == std::string::npos) continue;
    const std::string line = text.substr(at + mark.size(), text.find('\n', at) - at - mark.size());
    Strings outcomes;
    for (const std::string& word : split_words(replace_all(line, ",", " "))) {
      for (const std::string& outcome : outcomes_of(standard_name(word))) {
        if (!is_one_of(outcome, outcomes)) outcomes.push_back(outcome);
      }
    }
    return outcomes;
  }
  return std::nullopt;
}

std::string label_for(Strings outcomes) {
  if (is_one_of("RTE", outcomes)) std::erase(outcomes, "MLE");
  return join(outcomes, "|");
}

}  // namespace

void expect_by_folder(ExampleSubmission& example, const std::string& folder, IcpcVersion version) {
  const bool is_standard =
      is_one_of(folder, {"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"});
  const std::optional<Strings> annotated =
      is_standard ? std::nullopt : annotated_outcomes(example.program);
  const std::string name = standard_name(folder);
  example.outcomes = annotated.value_or(outcomes_of(name));
  example.label = label_for(example.outcomes);
  const std::optional<Demand> demand = demand_of(name, version == IcpcVersion::legacy);
  if (annotated || !demand) return;
  example.demands = {*demand};
  // Before 2025-09, the reference tool looks only at the overall verdict.
  if (version == IcpcVersion::of_2025) example.outcomes.clear();
}

}  // namespace grader
