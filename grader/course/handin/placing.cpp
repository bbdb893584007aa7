#include "course/handin/placing.hpp"

#include "support/base/error.hpp"

namespace grader {
namespace {

std::string folder_of(const HandedFile& piece) {
  return fs::path(piece.item->path).parent_path();
}

}  // namespace

Placer::Placer(const SortingRules& rules, const std::vector<HandedFile*>& pieces) : rules_(rules) {
  for (const HandedFile* piece : pieces) note_hub_readme(*piece);
}

void Placer::note_hub_readme(const HandedFile& piece) {
  if (piece.item->name() != "README.md" || piece.item->is_folder) return;
  try {
    const std::string text = rules_.download.text_of(*piece.item);
    const std::optional<std::string> alias = linked_alias(text);
    if (alias && text.starts_with("# [")) hub_aliases_[folder_of(piece)] = *alias;
  } catch (const InputError&) {
    return;  // then the path must tell
  }
}

Placing Placer::of(const HandedFile& piece) const {
  const ProblemNames& problems = rules_.problems;
  if (const auto chosen = rules_.chosen.find(piece.item->path); chosen != rules_.chosen.end())
    return {chosen->second};
  const auto outside = [](const std::string& name) {
    return tr("it is for {}, which is not in the assignment", name);
  };
  const auto readme = hub_aliases_.find(folder_of(piece));
  if (const auto alias =
          readme != hub_aliases_.end() ? readme->second : hub_alias(split_at(piece.path, '/'))) {
    if (const auto problem = problems.named(*alias)) return {problem};
    if (problems.takes_any()) return {0};
    return {std::nullopt, outside(*alias), true};
  }
  std::string other;
  for (std::size_t i = piece.hints.size(); i > 0; --i) {
    const ProblemNames::Mention mention = problems.in(piece.hints[i - 1]);
    if (mention.problems.size() == 1) return {mention.problems.front()};
    if (mention.problems.size() > 1) {
      return {std::nullopt, tr("its name fits more than one problem")};
    }
    if (other.empty()) other = mention.other;
  }
  return other.empty() ? Placing{} : Placing{std::nullopt, outside(other)};
}

Placing Placer::of(const Source& source, const SourceGraph& web) const {
  const ProblemNames& problems = rules_.problems;
  Placing placing = of(*source.piece);
  if (placing.problem || placing.objection || problems.count() == 1) return placing;
  if (source.alias && problems.named(*source.alias)) return {problems.named(*source.alias)};
  if (source.has_main && web.starts_program(source)) return placing;
  std::vector<std::size_t> fitting;
  for (std::size_t i = 0; i < problems.count(); ++i) {
    if (source.defines.contains(problems.function_of(i))) fitting.push_back(i);
  }
  const bool reads_input = source.words.contains("input") || source.words.contains("stdin");
  if (fitting.size() == 1 && !reads_input) placing.problem = fitting.front();
  return placing;
}

std::optional<std::size_t> Placer::likely(const Placing& placing) const {
  const bool only_one = rules_.problems.count() == 1 && !placing.objection;
  return !placing.problem && only_one ? 0 : placing.problem;
}

bool Placer::is_entry(const Source& source, const Placing& placing, const SourceGraph& web) const {
  if (source.language == nullptr) return false;
  if (rules_.chosen.contains(source.piece->item->path)) return true;
  const std::optional<std::size_t> problem = likely(placing);
  const std::string function = problem ? rules_.problems.function_of(*problem) : "";
  if (!function.empty()) return source.defines.contains(function);
  if (web.starts_program(source)) return true;
  const auto is_for_another = [&](const std::string& hint) {
    const std::vector<std::size_t> named = rules_.problems.in(hint).problems;
    return named.size() == 1 && named.front() != problem;
  };
  // What imports it may be only its test, or the answer to another problem.
  return problem && source.is_script() &&
         std::ranges::none_of(source.piece->hints, is_for_another) &&
         (source.words.contains("__name__") ||
          !rules_.problems.in(fs::path(source.piece->path).stem().string()).problems.empty());
}

std::string Placer::folder_around(const HandedFile& piece) const {
  const Strings steps = split_at(piece.path, '/');
  std::size_t depth = steps.size() - 1;
  while (
      depth > 0 && archive_ending(steps[depth - 1]) == 0 && !attempt_mark(piece.hints[depth - 1]) &&
      (rules_.problems.count() == 1 || rules_.problems.in(piece.hints[depth - 1]).problems.empty()))
    --depth;
  return join(Strings(steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(depth)), "/");
}

}  // namespace grader
