// A folder's test_group.yaml, and a testdata.yaml that says the same to problemtools and DOMjudge,
// which know only the legacy keys.

#include <cmath>

#include "authoring/export/packing.hpp"

namespace grader {
namespace {

std::string score_line(const Packing& packing, double points) {
  const double rounded = rounded_score(points);
  if (rounded == std::floor(rounded)) return fmt::format("max_score: {:.0f}\n", rounded);
  throw packing.refusal(tr("{} points, which is not a whole number", rounded));
}

std::string present_keys(const Packing& packing, const GroupSettings& group) {
  std::string text = group.points ? score_line(packing, *group.points) : "";
  if (group.summed_tests > 0) text += "score_aggregation: sum\n";
  Strings required;
  for (const std::string& need : group.needs)
    required.push_back(fs::path(need).parent_path().lexically_relative("data"));
  if (!required.empty()) text += "require_pass: " + yaml_list(required) + "\n";
  text += group.validator_line;
  if (!packing.default_validator_flags.empty())
    text += "output_validator_args: " + yaml_list(packing.default_validator_flags) + "\n";
  return text;
}

std::string legacy_scoring(const Problem& problem, const GroupSettings& group) {
  const double points = group.folder == "data/" ? problem.best_score : group.points.value_or(0);
  const std::string range = fmt::format("range: 0 {}\n", rounded_score(points));
  if (group.folder == "data/") return range + "on_reject: continue\ngrader_flags: ignore_sample\n";
  const std::string sums =
      range + "on_reject: continue\ngrader_flags: sum first_error accept_if_any_accepted\n";
  if (group.folder == "data/secret/") return sums;
  if (group.summed_tests == 0)
    return range + fmt::format("on_reject: break\ngrader_flags: min\naccept_score: {}\n", points);
  return sums + fmt::format("accept_score: {}\n", points / static_cast<double>(group.summed_tests));
}

std::string legacy_keys(const Packing& packing, const GroupSettings& group) {
  std::string text = packing.problem.is_scored() ? legacy_scoring(packing.problem, group) : "";
  if (!packing.default_validator_flags.empty())
    text += "output_validator_flags: " + join(packing.default_validator_flags, " ") + "\n";
  return text;
}

}  // namespace

void pack_group_settings(Packing& packing, const GroupSettings& group) {
  const std::string present = group.folder == "data/" ? "" : present_keys(packing, group);
  const std::string legacy = legacy_keys(packing, group);
  // Of the two, DOMjudge takes the later one.
  if (!present.empty()) packing.add(group.folder + "test_group.yaml", present);
  if (!legacy.empty()) {
    packing.add(group.folder + "testdata.yaml",
                "# For judges that do not read test_group.yaml. Change both together.\n" + legacy);
  }
}

}  // namespace grader
