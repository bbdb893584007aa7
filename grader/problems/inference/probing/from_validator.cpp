#include "problems/inference/probing/from_validator.hpp"

#include "problems/inference/probing/bounds.hpp"
#include "problems/inference/probing/candidates.hpp"
#include "problems/inference/probing/full_size.hpp"
#include "problems/inference/probing/narrow_search.hpp"
#include "problems/inference/probing/refine.hpp"
#include "problems/inference/probing/usual_conditions.hpp"
#include "support/base/display.hpp"

namespace grader::probing {
namespace {

/// For a size that the validator does not bound: a power of ten that covers every known input.
std::int64_t size_covering(const Strings& inputs) {
  std::int64_t size = 100;
  for (const std::string& text : inputs) {
    const std::vector<std::string_view> lines = split_lines(text);
    for (const std::string_view line : lines) {
      while (size < std::max(std::ssize(lines), std::ssize(line))) size *= 10;
    }
  }
  return size;
}

/// A loop that nothing counts is taken to run at least once, unless a known input shows otherwise.
void allow_no_rounds(Draft& draft) {
  for (Part& part : draft.parts) {
    if (part.kind == Part::Kind::repeat && !part.count.is_fixed()) part.count.low = "0";
  }
}

/// All at once if that works, since the known inputs may be long.
void apply_all(const std::vector<Change>& changes, Draft& draft, const Trial& trial) {
  const auto apply = [&](const Change& change) {
    std::optional<Draft> changed = Trial::changed(draft, change);
    if (!changed || !trial.accepts_known(*changed)) return false;
    draft = std::move(*changed);
    return true;
  };
  const auto all = [&](Draft& own) {
    for (const Change& change : changes) change(own);
  };
  if (apply(all)) return;
  if (!trial.accepts_known(draft) && !apply(allow_no_rounds)) throw Stuck();
  for (const Change& change : changes) apply(change);
}

void note_open_sizes(Draft& draft) {
  for (const Field& field : draft.fields) {
    if ((field.kind == Field::Kind::text && field.length.high.empty()) ||
        (field.items && field.items->high.empty()))
      draft.guess(tr("The greatest length of {} is a guess.", field.name));
    if (field.kind == Field::Kind::integer && !field.length.low.empty() &&
        field.values.high == std::string(most_digits, '9') &&
        draft.most(field.length) > most_digits + 1)
      draft.guess(narrowed(field));
  }
  for (const Part& part : draft.parts) {
    if (part.kind == Part::Kind::repeat && part.count.high.empty())
      draft.guess(tr("The greatest number of rounds is a guess."));
  }
}

Message doubt_about(const Failure& failure) {
  const std::string text = shorten(failure.text, 100);
  if (failure.check == 0)
    return tr("The validator cannot read some inputs that fit this description.");
  if (failure.line == 0)
    return tr("The validator refuses some values of {} that fit this description.", text);
  return tr("The validator also checks `{0}` on its line {1}, which is not described.", text,
            failure.line);
}

InferredInput finished(Draft draft, const std::set<Failure>& failures) {
  const std::size_t doubts_before = draft.doubts.size();
  note_open_sizes(draft);
  const bool has_stated_sizes = draft.doubts.size() == doubts_before && !draft.has_guessed_total;
  std::map<std::pair<std::int64_t, std::string>, Message> by_line;
  for (const Failure& failure : failures)
    by_line.try_emplace({failure.line, failure.text}, doubt_about(failure));
  for (const auto& [place, doubt] : by_line) draft.doubts.push_back(doubt);
  const Described description = Trial::parse(draft);
  if (!description) throw Stuck();
  return {InferredInput::Basis::validator,
          to_yaml(draft),
          description,
          !draft.has_guesses,
          draft.doubts,
          has_stated_sizes};
}

/// A draft that has been tried on small inputs.
struct Attempt {
  Draft draft;
  std::vector<Change> candidates{};
  std::set<Failure> failures{};
  bool has_large_limit = false;  ///< the validator may limit something like the answer
};

Attempt attempt_on(Exploration exploration, Trial& trial) {
  Folding folding = fold(exploration);
  const History history(exploration, folding.draft);
  folding.draft.guessed_size = size_covering(trial.known());
  add_bounds(folding, history);
  const Conditions conditions = conditions_of(folding, history);

  Draft draft = folding.draft;
  apply_all(conditions.certain, draft, trial);
  std::vector<Change> candidates = candidates_for(draft, conditions.limits);
  candidates.insert(candidates.end(), conditions.possible.begin(), conditions.possible.end());
  std::ranges::move(usual_conditions(draft, conditions.limits), std::back_inserter(candidates));
  std::set<Failure> failures = refine(draft, candidates, trial);
  const auto is_large = [](const Limit& limit) {
    return limit.sign[0] == '<' && limit.bound >= 1000;
  };
  return {std::move(draft), std::move(candidates), std::move(failures),
          std::ranges::any_of(conditions.limits, is_large)};
}

/// Texts are taken for numbers only if that leaves the validator less to object to.
std::optional<Attempt> best_attempt(Probe& probe, Trial& trial) {
  std::optional<Attempt> best;
  for (const bool finds_numbers : {false, true}) {
    if (best && best->failures.empty()) break;
    try {
      Attempt own = attempt_on(explore(probe, trial.known(), finds_numbers), trial);
      if (!best || own.failures.size() < best->failures.size()) best = std::move(own);
    } catch (const Stuck&) {
      continue;
    } catch (const InputError&) {
      continue;
    }
  }
  return best;
}

InferredInput infer_with(Probe& probe, const Strings& inputs) {
  Trial trial(probe, inputs);
  std::optional<Attempt> best = best_attempt(probe, trial);
  if (!best) throw Stuck();
  Draft& draft = best->draft;
  limit_volume(draft, trial);
  try {
    const bool may_refuse =
        best->has_large_limit ? !lower_values(draft, trial) : !best->failures.empty();
    auto narrow =
        may_refuse ? narrowed_until_accepted(draft, best->candidates, trial) : std::nullopt;
    if (narrow) {
      best->failures = refine(*narrow, {}, trial);
      draft = std::move(*narrow);
    }
  } catch (const Stuck&) {
    draft.doubts.push_back(tr("The validator was too slow to try inputs of full size on it."));
  }
  return finished(std::move(draft), best->failures);
}

/// A validator can ask for bounds that no expression can hold.
std::optional<InferredInput> infer_if_possible(Probe& probe, const Strings& inputs) {
  try {
    return infer_with(probe, inputs);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Empty unless it is C++ that includes testlib.h.
std::optional<Submission> testlib_source(const Tool& tool, const Config& config) {
  Submission source = read_tool(tool, config);
  const auto includes = [](const SourceFile& file) {
    return !file.support && uses_testlib(file.text);
  };
  if (source.language->family != "cpp" || std::ranges::none_of(source.files, includes))
    return std::nullopt;
  return source;
}

}  // namespace
}  // namespace grader::probing

namespace grader {

std::optional<InferredInput> infer_from_validator(TestSet& tests, const Strings& inputs,
                                                  const std::stop_token& stop) {
  if (tests.problem().signature()) return std::nullopt;
  for (const Validator& validator : tests.problem().validators) {
    auto source = probing::testlib_source(validator.tool, tests.workshop().config());
    if (!source) continue;
    try {
      probing::Probe probe(std::move(*source), tests.workshop(), stop);
      if (auto inferred = probing::infer_if_possible(probe, inputs)) return inferred;
    } catch (const probing::Stuck&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace grader
