#include "cli/checkout.hpp"

#include "cli/ci_output.hpp"
#include "cli/installation.hpp"

namespace grader {
namespace {

/// Outside a repository, nothing says where the student's files end.
bool came_with(const fs::path& set, const fs::path& submitted) {
  for (fs::path folder = submitted; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_folder(folder / ".git")) return is_beneath(set, folder);
  }
  return is_beneath(submitted, set) || is_beneath(set, submitted);
}

}  // namespace

bool runs_in_ci(const OutputFlags& output) {
  return reports_to_ci(output) || environment("GITHUB_ACTIONS") == "true" ||
         environment("GITLAB_CI") == "true";
}

Catalog catalog_apart_from(const Strings& submitted, const std::string& problem,
                           const Invocation& invocation) {
  if (!invocation.shared.settings.set.empty()) return invocation.catalog();
  std::optional<fs::path> set = set_at_or_above(".");
  const auto holds_set = [&](const fs::path& file) {
    // A student's link may lead anywhere, so where it lies counts as well as where it leads.
    return came_with(*set, resolve(file)) || came_with(*set, fs::absolute(file).lexically_normal());
  };
  while (set && set != bundled_set_path() &&
         std::any_of(submitted.begin(), submitted.end(), holds_set)) {
    // A path says which problem is meant.
    if (!contains(problem, "/"))
      invocation.log.warn(
          tr("{} came with the submission, so it is not used; if it is yours, pass --set {}",
             (*set / "problems").string(), set->string()));
    set = set->has_relative_path() ? set_at_or_above(set->parent_path()) : std::nullopt;
  }
  return invocation.catalog_of(set.value_or(bundled_set_path()));
}

}  // namespace grader
