#include "problems/inference/probing/conditions.hpp"

#include "problems/inference/probing/bounds.hpp"

namespace grader::probing {
namespace {

/// One comparison, each time that it came after a read of one field.
struct Check {
  std::string sign;
  std::size_t field = 0;
  Site leader = 0;
  Sightings left{};
  Sightings right{};
};

std::string mirrored(const std::string& sign) {
  if (sign[0] != '<' && sign[0] != '>') return sign;
  return (sign[0] == '<' ? ">" : "<") + sign.substr(1);
}

/// Narrows the range of `subject` if that can say it. Returns whether it could.
bool narrow(Draft& draft, Variable subject, const std::string& sign, const std::string& bound) {
  Field& field = draft.fields[subject.field];
  const bool is_length = subject.kind == Variable::Kind::length;
  Range& range = is_length ? field.length : field.values;
  if (sign == "==" && is_length) {
    range = {bound, bound};
  } else if (sign == "!=" && (bound == range.low || bound == range.high)) {
    draft.tighten(range, bound == range.low ? ">" : "<", bound);
  } else if (sign[0] == '<' || sign[0] == '>') {
    draft.tighten(range, sign, bound);
  } else {
    return false;
  }
  return true;
}

/// `left` holds `latest`, which comes after all other variables.
Change relation(const Formula& left, const std::string& sign, const Formula& right,
                Variable latest) {
  return [=](Draft& draft) {
    for (const Formula* side : {&left, &right}) {
      for (const Variable& variable : side->variables) {
        declare(draft, variable);
        draft.fields[variable.field].is_size |=
            latest.kind == Variable::Kind::length && variable != latest;
      }
    }
    const bool alone =
        left.text == latest.name(draft) && std::ranges::count(right.variables, latest) == 0;
    if (alone && narrow(draft, latest, sign, right.text)) return;
    Strings& conditions = draft.parts[draft.fields[latest.field].line].conditions;
    const std::string own = left.text + (alone && draft.fields[latest.field].items ? "[i]" : "");
    const std::string condition = alone && !right.variables.empty()
                                      ? right.text + " " + mirrored(sign) + " " + own
                                      : own + " " + sign + " " + right.text;
    if (!is_one_of(condition, conditions)) conditions.push_back(condition);
  };
}

std::optional<Variable> latest_in(const Formula& left, const Formula& right) {
  Variables all = left.variables;
  all.insert(all.end(), right.variables.begin(), right.variables.end());
  return all.empty() ? std::nullopt : std::optional(std::ranges::max(all));
}

/// Such a comparison is about a repeat's count, and not about what a round holds.
bool limits_rounds(const Formula& left, const Formula& right) {
  const std::optional<Variable> latest = latest_in(left, right);
  return latest && latest->kind == Variable::Kind::round;
}

class ConditionFinder {
 public:
  ConditionFinder(const Folding& folding, const History& history)
      : folding_(folding), history_(history) {}

  Conditions find() {
    for (const Check& check : checks()) {
      const Variables variables = variables_after(draft_, check.field, true);
      const auto left = fit(check.left, variables, history_, draft_);
      const auto right = fit(check.right, variables, history_, draft_);
      if (left && right && !limits_rounds(*left, *right)) {
        add_relation(check, *left, *right);
      } else if (auto total = total_in(check, variables)) {
        found_.certain.push_back(std::move(*total));
      } else if (right && right->variables.empty()) {
        found_.limits.insert({check.sign, check.right.front().value});
      } else if (left && left->variables.empty()) {
        found_.limits.insert({mirrored(check.sign), check.left.front().value});
      }
    }
    return std::move(found_);
  }

 private:
  std::vector<Check> checks() {
    constexpr std::size_t most = 200;
    std::vector<Check> all;
    std::map<std::tuple<Site, std::size_t, bool>, std::size_t> indexes;
    for (std::size_t index = 0; index < history_.exploration().whole; ++index) {
      const Trace& trace = history_.exploration().traces[index];
      for (const Comparison& each : trace.comparisons) {
        const auto field = each.position > 0 ? trace.reads[each.position - 1].field : std::nullopt;
        if (!field) continue;
        if (each.site == each.leader) ++times_[each.site];
        if (!is_one_of(each.sign, {"<", "<=", ">", ">=", "==", "!="}) || all.size() == most)
          continue;
        const auto [at, is_new] =
            indexes.try_emplace({each.site, *field, each.after_closing}, all.size());
        if (is_new) all.push_back({each.sign, *field, each.leader});
        all[at->second].left.push_back({index, each.position, each.left});
        all[at->second].right.push_back({index, each.position, each.right});
      }
    }
    return all;
  }

  /// Whether it is checked about as often as that field is read.
  bool is_constant_check(const Check& check, std::size_t field) {
    std::size_t reads = 0;
    for (std::size_t trace = 0; trace < history_.exploration().whole; ++trace)
      reads += std::min(history_.positions(trace, field).size(), Comparison::most_logged);
    return times_[check.leader] * 10 >= reads * 9;
  }

  void add_relation(const Check& check, const Formula& left, const Formula& right) {
    const std::optional<Variable> found = latest_in(left, right);
    if (!found || left.text == right.text) return;
    const Variable latest = *found;
    const Change change = std::ranges::count(left.variables, latest) > 0
                              ? relation(left, check.sign, right, latest)
                              : relation(right, mirrored(check.sign), left, latest);
    const Message doubt = tr("The validator needs {} only in some cases.",
                             left.text + " " + check.sign + " " + right.text);
    if (is_constant_check(check, latest.field)) {
      found_.certain.push_back(change);
    } else if (!draft_.fields[latest.field].is_size || check.sign[0] != '=') {
      found_.possible.emplace_back([=](Draft& draft) {
        change(draft);
        draft.guess(doubt);
      });
    }
  }

  /// The product of `factors`, summed over the reads of `field` from `start` on.
  Wide sum_of(const Variables& factors, std::size_t field, std::size_t start,
              const Sighting& until) const {
    Wide sum = 0;
    for (const std::size_t position : history_.positions(until.trace, field)) {
      if (position >= until.position) break;
      Wide product = position >= start ? 1 : 0;
      for (const Variable& factor : factors)
        product *= history_.value(factor, until.trace, position + 1).value_or(0) % INT32_MAX;
      sum += product;
    }
    return sum;
  }

  /// The constant by which that sum exceeds each sighting, if there is one.
  std::optional<Wide> lead_of_sum(const Variables& factors, std::size_t field, std::size_t repeat,
                                  const Sightings& excesses, bool restarts) const {
    std::optional<Wide> lead;
    for (const Sighting& excess : excesses) {
      std::size_t start = 0;
      for (const Sighting& round : folding_.rounds.at(repeat)) {
        if (restarts && round.trace == excess.trace && round.position < excess.position)
          start = round.position;
      }
      const Wide own = sum_of(factors, field, start, excess) - excess.value;
      if (lead && own != *lead) return std::nullopt;
      lead = own;
    }
    return lead;
  }

  /// No factors, which counts rounds, and then products whose first factor is read in the repeat.
  std::vector<Variables> terms_for(std::size_t repeat, Variables variables) const {
    constexpr std::size_t most_variables = 16;
    std::erase_if(variables,
                  [](const Variable& each) { return each.kind == Variable::Kind::round; });
    variables.resize(std::min(variables.size(), most_variables));
    std::vector<Variables> terms{{}};
    for (auto first = variables.begin(); first != variables.end(); ++first) {
      const Field& field = draft_.fields[first->field];
      if (draft_.parts[field.line].parent != repeat || field.items) continue;
      terms.push_back({*first});
      for (auto second = first; second != variables.end(); ++second) {
        terms.push_back({*first, *second});
        if (second + 1 != variables.end()) terms.push_back({*first, *second, *(second + 1)});
      }
    }
    std::ranges::stable_sort(terms, {}, &Variables::size);
    return terms;
  }

  /// Whether the check never follows the last round, as when it comes before each round's reads.
  bool spares_last(const Check& check, std::size_t field) const {
    return std::ranges::none_of(check.left, [&](const Sighting& each) {
      const std::vector<std::size_t>& reads = history_.positions(each.trace, field);
      return reads.empty() || reads.back() < each.position;
    });
  }

  std::optional<Change> total_in(const Check& check, const Variables& variables) const {
    if (check.sign[0] != '<' && check.sign[0] != '>') return std::nullopt;
    Sightings excesses = check.left;
    for (std::size_t i = 0; i < excesses.size(); ++i) {
      const Wide difference = check.left[i].value - check.right[i].value;
      excesses[i].value =
          (check.sign[0] == '<' ? difference : -difference) + (check.sign.size() == 1);
    }
    excesses = thinned(excesses, 3);
    for (const std::size_t repeat : draft_.repeats_around(draft_.fields[check.field].line)) {
      for (const Variables& factors : terms_for(repeat, variables)) {
        const std::size_t field =
            factors.empty() ? draft_.first_field(repeat) : factors.front().field;
        for (const bool restarts : {true, false}) {
          const auto limit = lead_of_sum(factors, field, repeat, excesses, restarts);
          if (!limit || *limit <= 0 || excesses.size() < 3) continue;
          return total(repeat, factors,
                       *limit + (factors.empty() && spares_last(check, field) ? 1 : 0));
        }
      }
    }
    return std::nullopt;
  }

  Change total(std::size_t repeat, const Variables& factors, Wide limit) const {
    Strings names;
    for (const Variable& factor : factors) names.insert(names.begin(), factor.name(draft_));
    return [repeat, limit, term = join(names, "*")](Draft& draft) {
      Part& part = draft.parts[repeat];
      const auto is_same = [&](const auto& other) { return other.first == term; };
      if (term.empty()) {
        if (!part.count.is_fixed()) draft.tighten(part.count, "<=", spelled(limit));
      } else if (std::ranges::none_of(part.totals, is_same)) {
        part.totals.emplace_back(term, spelled(limit));
      }
    };
  }

  const Folding& folding_;
  const Draft& draft_ = folding_.draft;
  const History& history_;
  std::map<Site, std::size_t> times_;  ///< how often each `ensure` was reached
  Conditions found_;
};

}  // namespace

Conditions conditions_of(const Folding& folding, const History& history) {
  return ConditionFinder(folding, history).find();
}

}  // namespace grader::probing
