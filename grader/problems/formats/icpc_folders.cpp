#include "problems/formats/icpc_folders.hpp"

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

/// The words after one of DOMjudge's tags in a comment. Empty if there is none.
std::optional<Strings> annotation_of(const Tool& program) {
  for (const fs::path& file : program.files.empty() ? std::vector{program.source} : program.files) {
    const std::string text = is_file(file) ? open_file(file).read(0, 1 << 20) : "";
    for (const std::string_view mark : {"@EXPECTED_RESULTS@:", "@EXPECTED_SCORE@:"}) {
      const std::size_t at = text.find(mark);
      if (at == std::string::npos) continue;
      const std::size_t start = at + mark.size();
      return split_words(replace_all(text.substr(start, text.find('\n', at) - start), ",", " "));
    }
  }
  return std::nullopt;
}

/// None if only a person can tell.
Strings outcomes_in(const Strings& annotation) {
  Strings outcomes;
  for (const std::string& word : annotation) {
    for (const std::string& outcome : outcomes_of(standard_name(word))) {
      if (!is_one_of(outcome, outcomes)) outcomes.push_back(outcome);
    }
  }
  return outcomes;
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
      is_standard ? std::nullopt : annotation_of(example.program);
  const std::string name = standard_name(folder);
  if (const auto score =
          annotated && !annotated->empty() ? parse_number(annotated->front()) : std::nullopt) {
    example.demands = {{.score = std::pair{*score, *score}}};
    example.label = "rules";
    return;
  }
  example.outcomes = annotated ? outcomes_in(*annotated) : outcomes_of(name);
  example.label = label_for(example.outcomes);
  const std::optional<Demand> demand = demand_of(name, version == IcpcVersion::legacy);
  if (annotated || !demand) return;
  example.demands = {*demand};
  if (version == IcpcVersion::legacy && name == "accepted")
    example.outcomes.emplace_back("passing");
  // Before 2025-09, the reference tool looks only at the overall verdict.
  if (version == IcpcVersion::of_2025) example.outcomes.clear();
}

}  // namespace grader
