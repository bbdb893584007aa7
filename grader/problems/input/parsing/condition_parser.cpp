#include "problems/input/parsing/condition_parser.hpp"

#include "support/base/display.hpp"

namespace grader::input {

bool ConditionParser::Frame::gives(VariableIndex slot) const {
  return std::ranges::any_of(walk.steps, [&](const Step& step) { return step.slot == slot; });
}

ConditionParser::ConditionParser(const Node& node, const std::string& text, Declarations& declared)
    : ExpressionParser(text, [this](const std::string& word) { return number_named(word); }),
      node_(node),
      declared_(declared) {}

Walk ConditionParser::parse() {
  try {
    Expression term = whole(true);
    Frame& frame = frames_.front();
    for (const VariableIndex slot : frame.used) {
      if (frame.gives(slot)) continue;
      throw InputError(
          tr("'{0}' is a position, so it must stand in the brackets of a list, as in a[{0}]",
             declared_[slot].name));
    }
    frame.walk.terms.push_back(std::move(term));
    frame.walk.steps.insert(frame.walk.steps.end(), frame.last.begin(), frame.last.end());
    return std::move(frame.walk);
  } catch (const InputError& error) {
    throw node_.error(error.message());
  }
}

std::optional<Expression> ConditionParser::special(const std::string& word) {
  if (trim(rest_).starts_with('(')) return call_on_lists(word);
  if (declared_.knows(word)) return std::nullopt;
  const std::optional<SeriesIndex> series = declared_.series.find(word);
  const bool is_subscript = frames_.back().brackets > 0 && !rest_.starts_with('[');
  if (is_one_of(word, {"i", "j", "k"}) && (!series || is_subscript)) return position(word);
  return series ? std::optional(item(*series)) : std::nullopt;
}

std::optional<Expression> ConditionParser::call_on_lists(const std::string& word) {
  const std::string_view start = rest_;
  need("(");
  std::optional<Expression> found;
  if (word == "len") found = length();
  if (word == "route") found = route();
  if (word == "sofar") found = running_sum();
  if (is_one_of(word, {"sum", "count", "distinct"}) ||
      (is_one_of(word, {"min", "max"}) && !has_comma())) {
    found = aggregate(word);
  }
  if (found) {
    need(")");
  } else {
    rest_ = start;
  }
  return found;
}

/// Before the bracket that closes the present one.
bool ConditionParser::has_comma() const {
  int depth = 0;
  for (std::size_t at = 0; at < rest_.size() && depth >= 0; ++at) {
    if (rest_[at] == ',' && depth == 0) return true;
    if (rest_[at] == '\'') at = std::min(rest_.find('\'', at + 1), rest_.size() - 1);
    depth += rest_[at] == '(' ? 1 : (rest_[at] == ')' ? -1 : 0);
  }
  return false;
}

/// It has its value already. A step for it only lets the generator change that.
Expression ConditionParser::number_named(const std::string& word) {
  Expression variable = declared_.named(word);
  const std::optional<SeriesIndex> series = declared_.series.find(word);
  Frame& frame = frames_.back();
  if (frames_.size() == 1 && series && declared_.series[*series].levels.empty() &&
      !frame.gives(variable.slot)) {
    declared_.series.watch(*series);
    frame.walk.steps.insert(frame.walk.steps.begin(), {Step::Kind::item, variable.slot, *series});
  }
  return variable;
}

Expression ConditionParser::position(const std::string& word) {
  if (!positions_.contains(word)) {
    positions_[word] = declared_.derive(node_, word, Expression::of(1), Expression::of(most_items));
  }
  frames_.back().used.insert(positions_[word].slot);
  return positions_[word];
}

/// A position that is new here runs over this level of the list.
void ConditionParser::add_subscript(Step& step, Expression subscript) {
  Frame& frame = frames_.back();
  for (const auto& [word, each] : positions_) {
    if (!subscript.mentions(each.slot) || frame.gives(each.slot)) continue;
    frame.walk.steps.push_back({Step::Kind::loop, each.slot, step.series, step.subscripts});
  }
  step.subscripts.push_back(std::move(subscript));
}

Step ConditionParser::subscripted(Step::Kind kind, SeriesIndex series, std::string& shown) {
  Step step{kind, 0, series};
  shown = declared_.series[series].name;
  while (step.subscripts.size() < declared_.series[series].levels.size() && take("[")) {
    ++frames_.back().brackets;
    add_subscript(step, either());
    --frames_.back().brackets;
    need("]");
    shown += "[" + step.subscripts.back().text() + "]";
  }
  return step;
}

Expression ConditionParser::add_step(Step step, Expression variable) {
  on_lists_ = true;
  declared_.series.watch(step.series);
  step.slot = variable.slot;
  frames_.back().walk.steps.push_back(std::move(step));
  return variable;
}

/// Within an aggregate, the subscripts that are left out run over the whole list.
Expression ConditionParser::item(SeriesIndex series) {
  std::string shown;
  Step step = subscripted(Step::Kind::item, series, shown);
  const Series& list = declared_.series[series];
  if (step.subscripts.size() < list.depth() && frames_.size() == 1) {
    throw InputError(
        tr("'{0}' is a list; write {0}[i] for each item, or sum({0}) and the like", shown));
  }
  while (step.subscripts.size() < list.depth()) {
    add_subscript(step, position(fmt::format("#{}", step.subscripts.size())));
  }
  for (const Step& earlier : frames_.back().walk.steps) {
    if (declared_[earlier.slot].name.en == shown) return declared_.value_of(earlier.slot);
  }
  return add_step(std::move(step),
                  declared_.derive(node_, shown, list.low, list.high, list.decimals));
}

Expression ConditionParser::length() {
  const std::string word = name();
  const std::optional<SeriesIndex> series = declared_.series.find(word);
  if (!series || (declared_.knows("len(" + word + ")") && !rest_.starts_with('['))) {
    return declared_.named("len(" + word + ")");
  }
  std::string shown;
  Step step = subscripted(Step::Kind::length, *series, shown);
  const std::vector<Series::Level>& levels = declared_.series[*series].levels;
  if (step.subscripts.size() == levels.size()) throw InputError(tr("'{}' is not a list", shown));
  const auto& [most, exact] = levels[step.subscripts.size()];
  return add_step(std::move(step),
                  declared_.derive(node_, "len(" + shown + ")", exact ? most : Expression{}, most));
}

Expression ConditionParser::route() {
  const std::optional<SeriesIndex> edges = declared_.series.find(edges_name);
  if (!edges) throw InputError(tr("'route' needs an earlier graph"));
  Step step{Step::Kind::route, 0, *edges, {either()}};
  need(",");
  step.subscripts.push_back(either());
  const std::string shown =
      fmt::format("route({}, {})", step.subscripts[0].text(), step.subscripts[1].text());
  Expression found = Expression::combine(
      Kind::greater, add_step(std::move(step), declared_.derive(node_, "", {}, Expression::of(1))),
      {});
  found.name = shown;
  return found;
}

Expression ConditionParser::running_sum() {
  const Expression term = either();
  const Expression before =
      declared_.derive(node_, "", {Kind::number, -huge}, {Kind::number, huge});
  Expression total = before + term;
  total.name = "sofar(" + term.text() + ")";
  frames_.back().walk.carries.push_back({before.slot, total});
  on_lists_ = true;
  return total;
}

/// One that does not depend on the position is worked out once, before every loop.
Expression ConditionParser::aggregate(const std::string& function) {
  const std::string_view start = rest_;
  Step step{named<Step::Kind>(function).value_or(Step::Kind::sum), 0};
  bool moves = false;
  do {
    step.walks.push_back(argument(function, moves));
  } while (step.kind == Step::Kind::distinct && take(","));
  const Expression variable =
      bounds_of(step, fmt::format("{}({})", function,
                                  printable(trim(start.substr(0, start.size() - rest_.size())))));
  step.slot = variable.slot;
  Frame& frame = frames_.back();
  if (moves && frame.brackets > 0)
    throw InputError(tr("'for' cannot stand in the brackets of a list"));
  std::vector<Step>& steps = moves ? frame.last : frame.walk.steps;
  steps.insert(moves ? steps.end() : steps.begin(), std::move(step));
  return variable;
}

/// Sets `moves` if it depends on a position outside it.
Walk ConditionParser::argument(const std::string& function, bool& moves) {
  frames_.emplace_back();
  const std::string_view start = rest_;
  const bool is_pair = function == "distinct" && take("(") && has_comma();
  if (!is_pair) rest_ = start;
  std::vector<Expression> terms{function == "count" ? condition(either()) : either()};
  while (is_pair && take(",")) terms.push_back(either());
  if (is_pair) need(")");
  Frame inner = std::move(frames_.back());
  frames_.pop_back();
  if (take_word("for")) {
    const std::string word = name();
    keep_loops(inner, positions_.contains(word) ? positions_[word].slot : SIZE_MAX);
  }
  if (std::ranges::none_of(inner.used, [&](auto slot) { return inner.gives(slot); })) {
    throw InputError(tr("{0} needs a list, as in {0}(a[i] > 0) or {0}(s[i])", function));
  }
  for (const VariableIndex slot : inner.used) {
    if (inner.gives(slot)) continue;
    frames_.back().used.insert(slot);
    moves = true;
  }
  inner.walk.terms = std::move(terms);
  inner.walk.steps.insert(inner.walk.steps.end(), inner.last.begin(), inner.last.end());
  return std::move(inner.walk);
}

/// The loops of other positions move outside, where they take their length from the first row.
void ConditionParser::keep_loops(Frame& inner, VariableIndex own) {
  const auto is_outer = [&](const Step& step) {
    return step.kind == Step::Kind::loop && step.slot != own &&
           is_name(declared_[step.slot].name.en);
  };
  for (Step step : inner.walk.steps) {
    const auto has_it = [&](const Frame& frame) { return frame.gives(step.slot); };
    if (!is_outer(step) || std::ranges::any_of(frames_, has_it)) continue;
    std::ranges::fill(step.subscripts, Expression::of(1));
    frames_.back().walk.steps.push_back(std::move(step));
  }
  std::erase_if(inner.walk.steps, is_outer);
}

Expression ConditionParser::positions_of(const Walk& walk) {
  Expression count = Expression::of(1);
  std::map<VariableIndex, std::string> lengths;
  bool exact = true;
  for (const Step& step : walk.steps) {
    if (step.kind > Step::Kind::length) continue;
    const std::vector<Series::Level>& levels = declared_.series[step.series].levels;
    for (std::size_t i = 0; i < step.subscripts.size(); ++i) {
      const Expression& subscript = step.subscripts[i];
      exact &= subscript.kind == Kind::variable && levels[i].exact &&
               lengths[subscript.slot] == levels[i].most.text();
    }
    if (step.kind != Step::Kind::loop) continue;
    const Series::Level& level = levels[step.subscripts.size()];
    count = count * level.most;
    lengths[step.slot] = level.most.text();
    exact &= level.exact;
  }
  return declared_.derive(node_, "", exact ? count : Expression{}, count);
}

Expression ConditionParser::variety_of(const Walk& walk) {
  Expression variety = Expression::of(1);
  for (const Expression& term : walk.terms) {
    const auto step = std::ranges::find(walk.steps, term.slot, &Step::slot);
    const bool is_item =
        term.kind == Kind::variable && step != walk.steps.end() && step->kind == Step::Kind::item;
    variety =
        variety * (is_item ? declared_.series[step->series].variety : Expression::of(most_items));
  }
  return Expression::combine(Kind::least, variety, positions_of(walk));
}

Expression ConditionParser::bounds_of(const Step& step, const std::string& shown) {
  if (step.kind == Step::Kind::distinct) {
    Expression most;
    for (const Walk& walk : step.walks) most = most + variety_of(walk);
    return declared_.derive(node_, shown, {}, most);
  }
  const Expression& term = step.walks.front().terms.front();
  int decimals = term.real ? 1 : 0;
  term.for_each_variable([&](VariableIndex slot) {
    if (term.real) decimals = std::max(decimals, declared_[slot].decimals);
  });
  const Expression range =
      step.kind == Step::Kind::sum ? positions_of(step.walks.front()) * term : term;
  return declared_.derive(node_, shown, range, range, decimals);
}

}  // namespace grader::input
