#include "reports/fix_groups.hpp"

#include "support/base/display.hpp"

namespace grader {

std::vector<Fields> FixGroups::rows(Locale locale) const {
  constexpr std::size_t longest_summary = 200;
  std::multimap<std::size_t, std::string, std::greater<>> ranked;
  for (const auto& [summary, members] : groups_) ranked.emplace(members.size(), summary);
  std::vector<Fields> made;
  for (const auto& [count, summary] : ranked) {
    made.emplace_back(locale)
        .set("change", shorten(summary, longest_summary))
        .set("count", count)
        .set("members", groups_.at(summary));
  }
  return made;
}

}  // namespace grader
