#include "problems/inference/constraints/guesses.hpp"

namespace grader::constraints {
namespace {

/// The first of 10, 20, 50, 100 and so on that is twice as large.
Quantity round_above(Quantity value) {
  for (Quantity power = 10 * one;; power *= 10) {
    for (const int times : {1, 2, 5}) {
      if (power * times >= 2 * value) return power * times;
    }
  }
}

Rule assumed(Rule::Kind kind, Expression left, Expression right, ValueId value = 0) {
  return {kind, Trust::assumed, std::move(left), std::move(right), value};
}

/// The earlier values that could be the size of something.
ValueIds sizes_before(const Outline& outline, const Solution& solution, ValueId user) {
  ValueIds sizes;
  for (ValueId id = 1; id < user; ++id) {
    const Value& value = outline[id];
    const bool counts = value.kind == Value::Kind::number
                            ? value.decimals == 0 && value.seen.low >= 0
                            : outline.is_call && outline.has_length(id);
    const ValueId scope = solution.scope_of(outline, id);
    const bool is_column = scope != 0 && !outline.is(scope + 1, Value::Kind::lines);
    if (counts && !is_column && solution.is_visible(outline, id, user)) sizes.push_back(id);
  }
  return sizes;
}

Guess guess_length(const Outline& outline, const Solution& solution, ValueId id) {
  Guess guess;
  const Seen& seen = outline[id].seen;
  const Range& range = solution.ranges[id];
  if (range.has_stated_high && are_alike(range.low, range.high)) return guess;
  for (const ValueId other : sizes_before(outline, solution, id)) {
    const bool are_siblings =
        outline.has_length(other) &&
        (outline[other].kind == outline[id].kind || other == outline[id].parent);
    for (const Quantity less : {Quantity{0}, one}) {
      // A tree has one edge less than it has vertices.
      if (less != 0 && (other == outline[id].parent || outline.is(id, Value::Kind::text) ||
                        outline[id].is_array))
        continue;
      if (outline[other].seen.low - less != seen.low ||
          outline[other].seen.high - less != seen.high)
        continue;
      if (range.has_stated_high ? less != 0 || !are_siblings || seen.low == seen.high
                                : outline.is(id, Value::Kind::text) && seen.low == seen.high)
        continue;
      const Message doubt =
          tr("{} = {} is assumed, as in every sample", outline.title(id), outline.title(other));
      guess.push_back({{assumed(Rule::Kind::equal, variable(id), shifted(variable(other), -less))},
                       range.has_stated_high ? doubt : Message{}});
    }
  }
  return guess;
}

/// Whether the statement calls it the number of something, as in `u번 정점`.
bool is_numbering(const Outline& outline, ValueId id, Sentences sentences) {
  const Value& value = outline[id];
  return is_one_of("번호", value.gloss) || is_one_of("번호", outline[value.parent].gloss) ||
         std::ranges::any_of(sentences, [&](const Sentence& each) {
           return !value.name.empty() && contains(each.text, " " + value.name + "번 ");
         });
}

/// That the numbers count from 0 or from 1, up to an earlier size. It is no guess if the statement
/// says that they number things, and the samples reach both ends.
Guess guess_positions(const Outline& outline, const Solution& solution, const ValueIds& ids,
                      Sentences sentences) {
  Guess guess;
  Seen seen;
  for (const ValueId id : ids) {
    if (!outline.is(id, Value::Kind::number) || outline[id].decimals > 0 ||
        solution.ranges[id].has_stated_high || is_size(outline, id))
      return {};
    seen.add(outline[id].seen.low);
    seen.add(outline[id].seen.high);
  }
  const ValueId list = outline.list_around(ids[0]);
  const bool are_numberings = outline.is_call && std::ranges::all_of(ids, [&](ValueId id) {
                                return is_numbering(outline, id, sentences);
                              });
  for (const ValueId size : sizes_before(outline, solution, ids[0])) {
    const bool is_own_length =
        list != 0 && (size == list || are_alike(solution.ranges[list].high, variable(size)));
    const bool is_sure_size =
        outline.has_length(size) || is_size(outline, size) || ids.size() == 2 || are_numberings ||
        (!outline.is_call && size == outline.find(0, Value::Kind::number)[0] &&
         !outline.find(0, Value::Kind::list).empty());
    if (seen.low < 0 || seen.high > outline[size].seen.high || is_own_length || !is_sure_size ||
        solution.grids.contains(outline[list].parent))
      continue;
    const Quantity first = std::min(seen.low, one);
    const bool is_filled = seen.low == first && seen.high == outline[size].seen.high + first - one;
    const Trust trust =
        are_numberings && is_filled && guess.empty() ? Trust::implied : Trust::assumed;
    Rules& rules = guess.emplace_back().rules;
    for (const ValueId id : ids) {
      rules.push_back({Rule::Kind::at_most, trust, constant(first), variable(id)});
      rules.push_back(
          {Rule::Kind::at_most, trust, variable(id), shifted(variable(size), first - one)});
    }
  }
  return guess;
}

bool is_list_of_pairs(const Outline& outline, ValueId id) {
  return outline.is(id, Value::Kind::list) && outline.is(id + 1, Value::Kind::row) &&
         outline[id + 1].parts.size() >= 2 && outline.is(id + 2, Value::Kind::number) &&
         outline.is(id + 3, Value::Kind::number);
}

Assumption as_graph(Rule::Kind kind, ValueId list, const Strings& keys, const Message& doubt) {
  return {{{kind, Trust::assumed, {}, {}, list, keys}}, doubt};
}

/// The most characters and numbers that it can hold.
Quantity volume_of(const Outline& outline, const Solution& solution, ValueId id) {
  Quantity volume = outline[id].parts.empty() ? 1 : 0;
  for (const ValueId part : outline[id].parts) volume += volume_of(outline, solution, part);
  return std::min<Quantity>(outline.has_length(id)
                                ? volume * std::max<Quantity>(solution.outer[id].high / one, 1)
                                : volume,
                            INT64_MAX);
}

/// Whether a rule bounds a sum or a product of it.
bool is_limited(const Rules& rules, const Expression& size) {
  const ValueIds ids = variables_of(size);
  return std::ranges::any_of(rules, [&](const Rule& rule) {
    return (rule.kind == Rule::Kind::total || rule.left.kind == Expression::Kind::multiply) &&
           std::ranges::count(variables_of(rule.left), ids[0]) > 0;
  });
}

}  // namespace

bool is_size(const Outline& outline, ValueId id) {
  return std::ranges::any_of(outline.values, [&](const Value& value) {
    return value.size && variables_of(*value.size)[0] == id;
  });
}

input::Interval guessed_range(const Outline& outline, ValueId id) {
  const Value& value = outline[id];
  const Seen seen = value.seen.count > 0 ? value.seen : Seen{one, one, 0};
  if (value.kind != Value::Kind::number) {
    const bool is_row = outline.is(value.parent, Value::Kind::list);
    const bool is_fixed = value.kind == Value::Kind::text
                              ? seen.count >= 3 || seen.high == 0
                              : (is_row || !outline.is_call) && value.until.empty();
    if (is_fixed && seen.low == seen.high && seen.count > 0) return {seen.low, seen.high};
    return {std::min(seen.low, one), round_above(seen.high)};
  }
  // Many values of a few small kinds are codes, such as a maze's 0 and 1.
  if (seen.count >= 6 && seen.low >= -one && seen.high <= 3 * one && !is_size(outline, id) &&
      value.decimals == 0)
    return {std::min(seen.low, one), std::max(seen.high, one)};
  const bool counts_edges = std::ranges::any_of(outline.values, [&](const Value& other) {
    return other.size && are_alike(*other.size, shifted(variable(id), -one));
  });
  const Quantity reach = round_above(std::max(seen.high, -seen.low));
  return {seen.low < 0 ? -reach : std::min(seen.low, counts_edges ? 2 * one : one),
          seen.high < 0 ? std::max(seen.high, -one) : reach};
}

std::vector<Guess> guess_sizes(const Outline& outline, const Solution& solution,
                               Sentences sentences) {
  const bool speaks_of_equal_lengths = std::ranges::any_of(sentences, [](const Sentence& each) {
    return each.has({Tag::same}) && each.has({Tag::length});
  });
  std::vector<Guess> guesses;
  for (ValueId id = 1; id < outline.values.size(); ++id) {
    // Plain arrays often go in pairs without a word of it.
    const bool may_be_parallel = outline[id].parent == 0 && outline.is(id, Value::Kind::list) &&
                                 outline.is(id + 1, Value::Kind::number);
    if (outline.is_call && outline.has_length(id) && solution.scope_of(outline, id) == 0 &&
        (speaks_of_equal_lengths || may_be_parallel || !solution.ranges[id].has_stated_high))
      guesses.push_back(guess_length(outline, solution, id));
    if (is_list_of_pairs(outline, id)) {
      guesses.push_back(guess_positions(outline, solution, {id + 2, id + 3}, sentences));
      id += 1 + outline[id + 1].parts.size();
    } else {
      guesses.push_back(guess_positions(outline, solution, {id}, sentences));
    }
  }
  return guesses;
}

std::vector<Guess> guess_rows(const Outline& outline, const Solution& solution,
                              Sentences sentences) {
  std::vector<Guess> guesses;
  bool may_be_graph =
      sentences.empty() || mentions(sentences, Tag::graph) || mentions(sentences, Tag::tree);
  for (ValueId id = 1; id + 3 < outline.values.size(); ++id) {
    if (!is_list_of_pairs(outline, id)) continue;
    Guess intervals;
    const Message in_order = tr("{} is assumed to be at most {}, as in every sample",
                                outline.title(id + 2), outline.title(id + 3));
    const bool are_positions =
        !variables_of(solution.ranges[id + 2].high).empty() &&
        are_alike(solution.ranges[id + 2].high, solution.ranges[id + 3].high);
    if (outline[id + 2].seen.count > 1 && variables_of(solution.ranges[id + 3].low).empty() &&
        (are_positions || !solution.ranges[id + 2].has_stated_high)) {
      for (const Rule::Kind kind : {Rule::Kind::below, Rule::Kind::at_most})
        intervals.push_back({{assumed(kind, variable(id + 2), variable(id + 3))}, in_order});
    }
    Guess& guess = guesses.emplace_back();
    if (may_be_graph)
      guess.push_back(as_graph(Rule::Kind::tree, id, {},
                               tr("the edges are assumed to form a tree, as in every sample")));
    if (sentences.empty() || !may_be_graph)
      guess.insert(guess.end(), intervals.begin(), intervals.end());
    if (!std::exchange(may_be_graph, false)) continue;
    const Message doubt = tr("the kind of graph is a guess from the samples");
    if (mentions(sentences, Tag::acyclic))
      guess.push_back(as_graph(Rule::Kind::graph, id, {"directed: true", "acyclic: true"}, doubt));
    for (const Strings& keys : std::vector<Strings>{{"connected: true"},
                                                    {},
                                                    {"directed: true"},
                                                    {"connected: true", "simple: false"},
                                                    {"simple: false"}})
      guess.push_back(as_graph(Rule::Kind::graph, id, keys, doubt));
  }
  return guesses;
}

std::vector<Guess> guess_totals(const Outline& outline, const Solution& solution,
                                const Rules& rules) {
  std::vector<Guess> guesses;
  Rules limits = rules;
  for (ValueId id = 1; id < outline.values.size(); ++id) {
    if (!outline.has_length(id) || solution.grids.contains(outline[id].parent)) continue;
    const bool is_grid = solution.grids.contains(id);
    const ValueId list = outline.list_around(id);
    const Expression size =
        is_grid ? outline.quantity(id) * outline.quantity(id + 1) : outline.quantity(id);
    const Quantity volume = volume_of(outline, solution, id);
    const Quantity rounds = list == 0 ? 1 : solution.outer[list].high / one;
    const Quantity most =
        list != 0 && outline.is(list + 1, Value::Kind::lines) ? 2'000'000 : 20'000'000;
    if (volume * rounds <= most || (list == 0 && !is_grid) || is_limited(limits, size)) continue;
    const Quantity largest = size.evaluate(solution.outer).high / one;
    const Quantity cap = std::min<Quantity>(std::max(largest, most * largest / volume), 20'000'000);
    limits.push_back(assumed(list == 0 ? Rule::Kind::at_most : Rule::Kind::total, size,
                             constant(cap * one), list));
    guesses.push_back({{{limits.back()},
                        tr("a total size of {} is a guess, which keeps tests from growing huge",
                           input::to_string(cap * one))}});
  }
  return guesses;
}

}  // namespace grader::constraints
