#include "problems/input/parsing/condition_parser.hpp"
#include "problems/input/parsing/parse_fields.hpp"
#include "support/base/display.hpp"

namespace grader::input {
namespace {

using Kind = Expression::Kind;

/// Positive where the condition is false. For a plain comparison it says by how much.
Expression excess_of(const Expression& condition, Declarations& declared) {
  if (condition.kind == Kind::both) {
    return Expression::combine(Kind::greatest, excess_of(condition.operands[0], declared),
                               excess_of(condition.operands[1], declared));
  }
  if (!condition.is_comparison()) return Expression::of(1) - condition;
  const bool turned = condition.kind == Kind::greater || condition.kind == Kind::at_least;
  const Expression& left = condition.operands[turned ? 1 : 0];
  const Expression& right = condition.operands[turned ? 0 : 1];
  if (condition.kind != Kind::unequal && left.kind != Kind::remainder) {
    declared.mark_as_traded(left, true);
  }
  const Expression least_step{Kind::number, 1};
  Expression distance = Expression::combine(Kind::greatest, left - right, right - left);
  if (condition.kind == Kind::equal) return distance;
  if (condition.kind == Kind::unequal) return least_step - distance;
  const bool strict = condition.kind == Kind::less || condition.kind == Kind::greater;
  return strict ? left - right + least_step : left - right;
}

Message rule_of(const Walk& walk, const Declarations& declared) {
  Message rule = verbatim(walk.terms.front().text());
  for (const Message& word : {tr(" and "), tr(" or ")})
    rule.ko = replace_all(rule.ko, word.en, word.ko);
  Strings positions;
  for (const Step& step : walk.steps) {
    if (step.kind == Step::Kind::loop) positions.push_back(declared[step.slot].name.en);
  }
  return positions.empty() ? rule : tr("{} for every {}", rule, join(positions, ", "));
}

/// The most positions that a walk, or one inside it, can reach from `times` outside it. All the
/// levels of one list together hold no more than an input can.
Quantity reach_of(const Walk& walk, Quantity times, bool outermost, Declarations& declared) {
  const auto most_of = [&](const Expression& size) {
    return std::clamp<Quantity>(declared.outer_bounds(size).high / one, 1, most_items);
  };
  Quantity reach = times;
  for (const Step& step : walk.steps) {
    for (const Walk& inner : step.walks)
      reach = std::max(reach, reach_of(inner, times, outermost, declared));
    if (step.kind != Step::Kind::loop && step.kind != Step::Kind::route) continue;
    const Series& series = declared.series[step.series];
    const bool is_loop = step.kind == Step::Kind::loop;
    Quantity more = times * most_of(series.levels[is_loop ? step.subscripts.size() : 0].most);
    if (is_loop && !step.subscripts.empty() && !outermost) {
      more = std::min(more, std::max<Quantity>(times, most_items));
    }
    if (outermost) more *= most_of(declared.rounds_since(series));
    reach = std::max(reach, std::min<Quantity>(more, INT64_MAX));
    if (is_loop) times = std::min<Quantity>(more, INT64_MAX);
    outermost &= !is_loop;
  }
  return reach;
}

SeriesIndex column_named(const Node& node, const std::string& name, SeriesIndex first,
                         const Declarations& declared) {
  const std::optional<SeriesIndex> series = declared.series.find(name);
  if (series >= first && is_name(name)) return *series;
  throw node.error(tr("'{}' is not a name in the rounds of this repeat", shorten(name, 60)));
}

std::vector<Node> one_or_more(const Node& node) {
  return node.kind() == Node::Kind::list && !node.items().empty() ? node.items()
                                                                  : std::vector{node};
}

}  // namespace

Requirement parse_condition(const Node& node, const std::string& text, Declarations& declared,
                            const std::optional<Message>& stated) {
  ConditionParser parser(node, text, declared);
  const auto walk = std::make_shared<const Walk>(parser.parse());
  const Expression& condition = walk->terms.front();
  const Message rule = stated.value_or(rule_of(*walk, declared));
  declared.state(rule);
  if (!parser.on_lists()) {
    const Expression excess = excess_of(condition, declared);
    declared.require(node, excess, Expression::of(0), rule);
    return {excess, rule, node.place(), walk};
  }
  if (const Quantity reach = reach_of(*walk, 1, true, declared); reach > most_items) {
    throw node.error(
        tr("this condition may look at {} positions, and the limit is {}; write a "
           "'validator' for it",
           to_string(reach * one), to_string(most_items * one)));
  }
  declared.series.has_list_rule = true;
  declared.within(parser.positions_of(*walk).slot,
                  [&] { declared.require(node, Expression::of(1), condition, rule); });
  return {Expression::of(0), rule, node.place(), walk, true};
}

std::vector<Repeat::SortKey> parse_sort_keys(const Node& node, SeriesIndex first,
                                             Declarations& declared) {
  std::vector<Repeat::SortKey> keys;
  Message order;
  for (const Node& each : one_or_more(node)) {
    const bool descending = each.text().starts_with('-');
    const std::string name = each.text().substr(descending ? 1 : 0);
    keys.push_back({column_named(each, name, first, declared), descending});
    const Series& series = declared.series[keys.back().series];
    if (series.levels.size() > 1 || !series.sources.empty() || series.optional) {
      throw each.error(
          tr("rounds are sorted by a number, a string or an array that each of them has"));
    }
    declared.series.watch(keys.back().series);
    const Message own = descending ? tr("{}, largest first", name) : tr("{}, smallest first", name);
    order = order.empty() ? own : tr("{}, and then by {}", order, own);
  }
  declared.series.has_list_rule = true;
  declared.state(tr("the repetitions are sorted by {}", order));
  return keys;
}

std::vector<Requirement> parse_distinct_columns(const Node& node, const Repeat& repeat,
                                                Declarations& declared) {
  std::vector<Requirement> conditions;
  const SeriesIndex first = repeat.columns.empty() ? SIZE_MAX : repeat.columns.front().outer;
  for (const Node& group : one_or_more(node)) {
    Strings names;
    std::size_t depth = 0;
    for (const Node& each : one_or_more(group)) {
      depth = std::max(depth,
                       declared.series[column_named(each, each.text(), first, declared)].depth());
      names.push_back(each.text());
    }
    const std::string key = names.size() == 1 ? names[0] : "(" + join(names, ", ") + ")";
    const std::string all =
        depth == 1 ? "len(" + names[0] + ")" : fmt::format("count({0} == {0})", names[0]);
    conditions.push_back(parse_condition(group, fmt::format("distinct({}) == {}", key, all),
                                         declared, tr("the values of {} are all different", key)));
  }
  return conditions;
}

}  // namespace grader::input
