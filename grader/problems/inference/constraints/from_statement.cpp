#include "problems/inference/constraints/from_statement.hpp"

#include <variant>

#include "problems/inference/constraints/call_outline.hpp"
#include "problems/inference/constraints/guesses.hpp"
#include "problems/inference/constraints/program_outline.hpp"
#include "problems/inference/constraints/sections.hpp"
#include "problems/inference/constraints/write_yaml.hpp"
#include "problems/input/generation/generate.hpp"
#include "problems/input/validation/validate.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace constraints {
namespace {

/// Without blanks at the ends of its lines, or blank lines at its end.
std::string tidied(std::string_view input) {
  std::string text;
  for (const std::string_view line : split_lines(trim_end(input)))
    text.append(trim_end(line)).append("\n");
  return text;
}

bool speaks_of_total(const std::string& sentence) {
  return contains_any(lower_case(sentence), {"sum of", "total", " in all ", "의 합", "총합"});
}

std::string excerpt(const std::string& sentence) {
  constexpr std::size_t longest = 200;
  return printable_line(shorten(sentence, longest));
}

/// A doubt, or the words of a rule that is left out.
using Note = std::variant<Message, std::string>;

/// Builds a description rule by rule, and keeps each rule that the samples bear out.
class Drafting {
 public:
  Drafting(const Outline& outline, const Strings& inputs, const std::optional<Signature>& signature)
      : outline_(outline), inputs_(inputs), signature_(signature) {}

  /// False if not even the bare outline can be described.
  bool add_stated(const Rules& rules) {
    if (adopt(rules)) return true;
    Rules bounds;
    std::ranges::copy_if(rules, std::back_inserter(bounds), &Rule::is_constant_bound);
    const bool has_bounds = adopt(bounds);
    if (!has_bounds && !adopt({})) return false;
    for (const Rule& rule : rules) {
      if ((has_bounds && rule.is_constant_bound()) || adopt({rule})) continue;
      leave_out(rule.source);
      lacks_bound_ =
          lacks_bound_ || (rule.trust == Trust::stated && rule.kind <= Rule::Kind::equal &&
                           rule.left.kind != Expression::Kind::remainder);
    }
    return true;
  }

  void add_guesses(const std::vector<Guess>& guesses) {
    for (const Guess& guess : guesses) {
      const auto taken =
          std::ranges::find_if(guess, [&](const Assumption& each) { return adopt(each.rules); });
      if (taken != guess.end() && !taken->doubt.empty()) notes_.emplace_back(taken->doubt);
    }
  }

  void leave_out(const std::string& sentence) { notes_.emplace_back(excerpt(sentence)); }

  /// Names the rules that were adopted, but gave way to a sample or to a surer rule.
  void note_overruled() {
    for (const Rule& rule : rules_) {
      if (rule.trust > Trust::spare) continue;
      if (is_overruled(rule)) {
        leave_out(rule.source);
      } else if (rule.trust == Trust::spare && is_variable(rule.left) &&
                 solution_.ranges[rule.left.slot].has_stated_high) {
        notes_.emplace_back(tr("this rule is assumed to be about {}, which has no other bound: {}",
                               outline_.title(rule.left.slot), excerpt(rule.source)));
      }
    }
  }

  /// No sentence gives the rule of a tree. Only the samples do. A story's tree needs rows of edges.
  void note_missing_tree(Sentences sentences) {
    if (std::ranges::count(rules_, Rule::Kind::tree, &Rule::kind) > 0) return;
    const bool has_rows = std::ranges::any_of(outline_.find(0, Value::Kind::row), [&](ValueId id) {
      return outline_.is(outline_[id].parent, Value::Kind::list);
    });
    const auto found = std::ranges::find_if(sentences, [&](const Sentence& each) {
      return each.has({Tag::tree, Tag::acyclic}) &&
             (has_rows || each.section == Sentence::Section::constraints);
    });
    if (found != sentences.end()) leave_out(found->text);
  }

  const Solution& solution() const { return solution_; }
  const Rules& rules() const { return rules_; }

  InferredInput result() const {
    constexpr std::size_t most_doubts = 20;
    InferredInput inferred = inferred_;
    const auto is_stated = [](const Rule& rule) { return rule.trust != Trust::assumed; };
    if (std::ranges::any_of(rules_, is_stated)) inferred.basis = InferredInput::Basis::statement;
    inferred.has_stated_bounds = inferred.basis == InferredInput::Basis::statement &&
                                 solution_.doubts.empty() && !lacks_bound_;
    inferred.has_stated_sizes = !lacks_bound_ && is_largest_size_stated();
    std::vector<Note> notes(solution_.doubts.begin(), solution_.doubts.end());
    notes.insert(notes.end(), notes_.begin(), notes_.end());
    for (const Note& note : notes) {
      const auto* rule = std::get_if<std::string>(&note);
      const Message doubt =
          rule != nullptr ? tr("this rule is left out: {}", *rule) : std::get<Message>(note);
      if (std::ranges::count(inferred.doubts, doubt) > 0) continue;
      inferred.doubts.push_back(doubt);
      if (rule != nullptr) inferred.rules_left_out.push_back(*rule);
    }
    if (inferred.doubts.size() > most_doubts) {
      const std::size_t more = inferred.doubts.size() - most_doubts;
      inferred.doubts.resize(most_doubts);
      inferred.doubts.push_back(tr("and {} more", more));
    }
    return inferred;
  }

 private:
  /// A stated range or alphabet that was widened has a doubt of its own.
  bool is_overruled(const Rule& rule) const {
    if (rule.kind == Rule::Kind::rectangle) {
      const Range& width = solution_.ranges[rule.value + 1];
      return outline_.has_length(rule.value + 1) && !solution_.grids.contains(rule.value) &&
             !are_alike(width.low, width.high);
    }
    if (rule.kind == Rule::Kind::letters) {
      const Spelling& spelling = solution_.spellings.at(rule.value);
      return !(rule.trust == Trust::stated && spelling.doubt) &&
             !is_within(spelling, rule.words[0]);
    }
    return rule.trust != Trust::stated && rule.is_constant_bound() &&
           (rule.right - rule.left).evaluate(solution_.outer).low <
               (rule.kind == Rule::Kind::below ? 1 : 0);
  }

  bool is_largest_size_stated() const {
    std::pair<Quantity, bool> largest{0, true};  // and whether it is a guess
    for (ValueId id = 1; id < outline_.values.size(); ++id) {
      if (outline_.has_length(id) || is_size(outline_, id))
        largest =
            std::max(largest, {solution_.outer[id].high, !solution_.ranges[id].has_stated_high});
    }
    return !largest.second;
  }

  /// Making an input is tried only where the smallest is small.
  bool is_small(const Solution& solution, ValueId id = 0, Quantity rounds = 1) const {
    constexpr Quantity most_values = 20'000;
    if (outline_.has_length(id)) rounds *= std::max<Quantity>(solution.outer[id].low / one, 1);
    return rounds <= most_values && std::ranges::all_of(outline_[id].parts, [&](ValueId part) {
             return is_small(solution, part, rounds);
           });
  }

  bool accepts_inputs(const input::Description& description) {
    return std::ranges::none_of(inputs_, [&](const std::string& text) {
      bytes_checked_ += text.size();
      return input::validate(description, text).violation.has_value();
    });
  }

  /// Adds the rules if the description then accepts every input, and can make one.
  bool adopt(const Rules& more) {
    constexpr int most_trials = 80;
    constexpr std::size_t most_bytes = std::size_t{8} << 20;
    if (inferred_.description && (++trials_ > most_trials || bytes_checked_ > most_bytes))
      return false;
    Rules rules = rules_;
    rules.insert(rules.end(), more.begin(), more.end());
    try {
      Solution solution = solve(outline_, rules);
      const std::string yaml = write_yaml(outline_, rules, solution);
      if (yaml != inferred_.yaml) {
        const auto description = parse_input(Node::parse(yaml, "input").at("input"), signature_);
        if (!accepts_inputs(*description)) return false;
        if (is_small(solution)) input::generate(*description, {"tiny", 1, 2});
        inferred_ = {.yaml = yaml, .description = description};
      }
      solution_ = std::move(solution);
      rules_ = std::move(rules);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  const Outline& outline_;
  const Strings& inputs_;
  const std::optional<Signature>& signature_;
  Rules rules_;
  Solution solution_;
  InferredInput inferred_;
  std::vector<Note> notes_;
  bool lacks_bound_ = false;
  int trials_ = 0;
  std::size_t bytes_checked_ = 0;
};

}  // namespace
}  // namespace constraints

std::optional<InferredInput> infer_from_statement(const std::string& statement,
                                                  const Strings& inputs,
                                                  const std::optional<Signature>& signature) {
  using namespace constraints;
  Strings samples;
  for (const std::string& input : inputs) samples.push_back(tidied(input));
  std::ranges::stable_sort(samples, {}, &std::string::size);
  if (samples.empty() && !signature) return std::nullopt;
  const std::vector<Sentence> sentences = read_sentences(statement);
  auto outline = signature ? outline_of_call(*signature, samples, sentences)
                           : outline_of_program(samples, sentences);
  if (!outline) return std::nullopt;
  const StatedRules stated = read_rules(sentences, *outline);
  Drafting drafting(*outline, samples, signature);
  if (!drafting.add_stated(stated.rules)) return std::nullopt;
  drafting.add_guesses(guess_sizes(*outline, drafting.solution(), sentences));
  drafting.add_guesses(guess_rows(*outline, drafting.solution(), sentences));
  const std::vector<Guess> totals = guess_totals(*outline, drafting.solution(), drafting.rules());
  drafting.add_guesses(totals);
  drafting.note_overruled();
  drafting.note_missing_tree(sentences);
  for (const std::string& sentence : stated.unread) drafting.leave_out(sentence);
  InferredInput inferred = drafting.result();
  inferred.has_stated_bounds = inferred.has_stated_bounds && !stated.lacks_bound;
  // The guess may be far above a total that was left out.
  if (!totals.empty() && std::ranges::any_of(stated.unread, speaks_of_total))
    inferred.has_stated_sizes = false;
  return inferred;
}

}  // namespace grader
