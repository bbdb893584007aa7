#include "problems/testset/toolbox.hpp"

#include "languages/family.hpp"
#include "support/base/display.hpp"

namespace grader {

std::string name_of(const Recipe& recipe) {
  if (recipe.language->is_script) return "run";
  return recipe.layout.with_original_names(recipe.layout.main);
}

Submission Toolbox::source(const Tool& tool) const {
  return read_tool(tool, workshop_.config());
}

const Recipe& Toolbox::recipe(const Tool& tool, const std::optional<Signature>& signature,
                              const std::stop_token& stop) {
  return recipes_.get(tool.source, [&] {
    Recipe recipe = workshop_.plan(source(tool), signature, stop);
    Layout& layout = recipe.layout;
    if (!family_of(*recipe.language).building.precompiles_headers || layout.sources.size() > 1 ||
        layout.make)
      return recipe;
    // Most of its time would go on the functions of testlib that it never calls.
    if (layout.files.contains("testlib.h")) layout.flags.emplace_back("-fwhole-program");
    if (tool.runs_briefly) layout.flags.emplace_back("-Og");
    const Language& language = *recipe.language;
    return workshop_.plan_as(language, std::move(recipe), stop);
  });
}

std::optional<Recipe> Toolbox::fallback_for(const Recipe& recipe, const std::stop_token& stop) {
  const Language& language = *recipe.language;
  const std::string other = language.id == "cpp23" ? "cpp17" : language.fallback;
  if (other.empty()) return std::nullopt;
  return workshop_.plan_as(workshop_.config().language(other), recipe, stop);
}

bool Toolbox::is_built(const Recipe& recipe, const std::stop_token& stop) {
  if (workshop_.cache().has(recipe.key)) return true;
  const std::optional<Recipe> other = fallback_for(recipe, stop);
  return other && workshop_.cache().has(other->key);
}

const Program& Toolbox::program(const Recipe& recipe, const std::stop_token& stop) {
  return programs_.get(recipe.key, [&] {
    // Only a source that failed as itself has been built as the other.
    const bool fell_back = !workshop_.cache().has(recipe.key) && is_built(recipe, stop);
    Build build = workshop_.build(fell_back ? *fallback_for(recipe, stop) : recipe, stop);
    if (build.program) return std::move(*build.program);
    if (const auto other = build.notes.empty() ? fallback_for(recipe, stop) : std::nullopt) {
      if (auto program = workshop_.build(*other, stop).program) return std::move(*program);
    }
    throw JudgeError(tr("the problem's {} does not compile:\n{}{}", name_of(recipe),
                        shorten(build.output, 2000),
                        build.notes.empty() ? Message{} : build.notes.front()));
  });
}

}  // namespace grader
