#include "problems/inference/probing/trial.hpp"

#include "problems/input/generation/generate.hpp"
#include "problems/input/generation/generate_briefly.hpp"
#include "problems/input/validation/validate.hpp"
#include "problems/model/inferred_input.hpp"

namespace grader::probing {

Trial::Trial(Probe& probe, const Strings& inputs) : probe_(probe) {
  for (const std::string& text : inputs) {
    // Without optimisation a validator can run out of time on an input that it would accept.
    const Trace trace = probe.check(text);
    const auto is_objection = [](const Failure& failure) { return failure.check != 0; };
    if (trace.ending != Trace::Ending::malformed &&
        std::ranges::none_of(trace.failures, is_objection))
      known_.push_back(text);
  }
  std::ranges::stable_sort(known_, {}, &std::string::size);
}

Described Trial::parse(const Draft& draft) {
  try {
    return parse_input(Node::parse(to_yaml(draft), "inferred").at("input"), std::nullopt);
  } catch (const InputError&) {
    return nullptr;
  } catch (const Stuck&) {
    return nullptr;
  }
}

std::optional<Draft> Trial::changed(Draft draft, const Change& change) {
  try {
    change(draft);
    return draft;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool Trial::fits(const input::Description& description, std::string_view text) {
  try {
    return !input::validate(description, text).violation;
  } catch (const InputError&) {  // a pattern can be too costly to match
    return false;
  }
}

bool Trial::accepts_known(const Draft& draft) const {
  const Described description = parse(draft);
  return description && std::ranges::all_of(known_, [&](const std::string& text) {
           return fits(*description, text);
         });
}

std::optional<Sample> Trial::sample(const Described& description, const input::Style& style,
                                    Search search) {
  if (!description) return std::nullopt;
  try {
    const std::optional<std::string> text = search == Search::brief
                                                ? input::generate_briefly(*description, style)
                                                : input::generate(*description, style);
    return text ? std::optional(Sample{*text, probe_.check(*text)}) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace grader::probing
