#include "problems/input/parsing/parse.hpp"

#include "problems/input/description/chooser.hpp"
#include "problems/input/parsing/argument_check.hpp"
#include "problems/input/parsing/parse_fields.hpp"
#include "problems/input/parsing/parse_structures.hpp"
#include "support/base/hash.hpp"

namespace grader::input {
namespace {

const Strings& element_kinds() {
  static const Strings kinds{"line", "array",  "string", "grid",   "graph",
                             "tree", "repeat", "one_of", "require"};
  return kinds;
}

/// Makes the constraints from `first` on into one, which says that they hold for the last option.
std::vector<Message> with_option_stated(std::vector<Message> constraints, std::size_t first,
                                        const std::vector<Block>& options) {
  const auto* line = std::get_if<Line>(&options.back().front().form);
  const auto* word = line == nullptr ? nullptr : std::get_if<Word>(&line->fields.front());
  Message stated = tr("in form {}", options.size());
  if (word != nullptr) stated = tr("{} can be {}", word->name, join(word->choices, ", "));
  const std::size_t own = first + (word != nullptr && word->choices.size() > 1 ? 1 : 0);
  for (std::size_t i = own; i < constraints.size(); ++i) {
    const Message lead = word == nullptr ? verbatim(": ") : tr(", and then ");
    stated = stated + (i == own ? lead : verbatim("; ")) + constraints[i];
  }
  constraints.resize(first);
  constraints.push_back(stated);
  return constraints;
}

class BlockParser {
 public:
  BlockParser(Declarations& declared, const std::vector<Argument>* arguments)
      : declared_(declared), arguments_(arguments) {}

  /// One element stands for a list of one.
  Block block(const Node& node) {
    const std::vector<Node> single{node};
    Block elements;
    for (const Node& item : node.kind() == Node::Kind::map ? single : node.items()) {
      const bool takes_input = item.kind() != Node::Kind::map || item.find("require") == nullptr;
      if (takes_input && runs_to_end_) throw unannounced(*runs_to_end_);
      elements.push_back(element(item));
      if (depth_ == 0 && arguments_ != nullptr) {
        checked_ = check_arguments(item, elements.back(), *arguments_, checked_, declared_);
      }
    }
    const auto is_condition = [](const Element& element) {
      return std::holds_alternative<Requirement>(element.form);
    };
    if (!std::all_of(elements.begin(), elements.end(), is_condition)) return elements;
    throw node.error(tr("describe at least one line, as in: - line: {{n: 1..100}}"));
  }

  std::size_t arguments_described() const { return checked_; }

 private:
  static InputError unannounced(const Node& node) {
    return node.error(
        tr("nothing in the input says how many lines this has, so it must come last; name the "
           "number in an earlier line"));
  }

  void note_lines(const Node& node, VariableIndex count) {
    if (declared_[count].fixed || declared_.arguments()) return;
    if (depth_ > 0) throw unannounced(node);
    runs_to_end_ = node;
  }

  std::string name_for(const Node& node) const {
    if (const Node* name = node.find("name")) return name->text();
    const bool is_argument = depth_ == 0 && arguments_ != nullptr && checked_ < arguments_->size();
    return is_argument ? (*arguments_)[checked_].name : "";
  }

  Element element(const Node& item) {
    if (item.kind() != Node::Kind::map || item.entries().size() != 1) {
      throw item.error(tr("each item is one of {}, with its keys indented beneath it or in braces",
                          join(element_kinds(), ", ")));
    }
    item.allow_only(element_kinds());
    const std::string& kind = item.entries().front().key.text();
    const Node& node = item.at(kind);
    if (kind == "line") return {parse_line(node, declared_)};
    if (kind == "string") return {Line{{parse_text(node, name_for(node), true, declared_)}}};
    if (kind == "repeat") return {repeat(node)};
    if (kind == "one_of") return {choice(node)};
    if (kind == "require") return {parse_condition(node, node.text(), declared_)};
    if (kind == "array") {
      const Array array = parse_array(node, name_for(node), true, declared_);
      if (array.column) note_lines(node, array.length);
      return {Line{{array}}};
    }
    if (kind == "grid") {
      Grid grid = parse_grid(node, name_for(node), declared_);
      note_lines(node, grid.rows);
      return {std::move(grid)};
    }
    const Graph graph = (kind == "tree" ? parse_tree : parse_graph)(node, declared_);
    if (graph.format == Graph::Format::edges) note_lines(node, graph.edges);
    return {graph};
  }

  Block inner(const Node& node) {
    ++depth_;
    Block body = block(node);
    --depth_;
    return body;
  }

  Repeat::Total total(const Node::Entry& entry) {
    const std::string& key = entry.key.text();
    const bool is_range =
        entry.value.kind() == Node::Kind::scalar && contains(entry.value.text(), "..");
    const VariableIndex sum = declared_.measure(entry.value, tr("the sum of {}", key));
    if (!is_range) {
      declared_[sum].low = Expression::of(0);
      declared_[sum].fixed = declared_[sum].has_low = false;
    }
    Variable share = declared_[sum];
    share.low = Expression::of(0);
    share.has_low = share.has_high = false;
    return {{}, sum, declared_.add(share)};
  }

  void set_term(Repeat::Total& total, const Node& key, VariableIndex count) {
    const std::string length = "len(" + key.text() + ")";
    total.term = declared_.expression(key, declared_.knows(length) ? length : key.text());
    const Quantity least = declared_.outer_bounds(total.term).low;
    if (total.term.real || least < 0) {
      throw key.error(tr("a total adds up whole numbers that are never negative"));
    }
    Variable& sum = declared_[total.sum];
    sum.name = tr("the sum of {}", total.term.text());
    const Message rule = sum.name + verbatim(" ≤ " + sum.high.text());
    declared_.mark_as_size(total.term);
    if (!total.term.operands.empty()) declared_.mark_as_traded(total.term, true);
    declared_.require(key, total.term, declared_.value_of(total.share), rule);
    declared_.require(key, declared_.value_of(count) * Expression{Expression::Kind::number, least},
                      sum.high, rule);
    declared_.state_range(total.sum);
  }

  VariableIndex round_number(const Node& name, VariableIndex count) {
    const VariableIndex slot =
        declared_.derive(name, name.text(), Expression::of(1), declared_.value_of(count)).slot;
    declared_.bind(name, name.text(), slot);
    declared_.state(tr("{} is the number of the repetition, counted from 1", name.text()));
    return slot;
  }

  void parse_distinct(const Node& node, Repeat& result) {
    const Node* value = node.find("distinct");
    if (value == nullptr) return;
    if (value->kind() == Node::Kind::list ||
        !is_one_of(lower_case(value->text()), {"true", "false", "yes", "no"})) {
      result.conditions = parse_distinct_columns(*value, result, declared_);
    } else if (flag(node, "distinct")) {
      result.distinct = true;
      declared_.state(tr("no two repetitions are the same"));
    }
  }

  Repeat repeat(const Node& node) {
    node.allow_only({"count", "each", "total", "until", "distinct", "sorted", "index"});
    Repeat result;
    const std::string name = name_for(node);
    result.count = declared_.size(node.at("count"), name.empty() ? tr("the number of repetitions")
                                                                 : verbatim("len(" + name + ")"));
    const Node* until = node.find("until");
    if (until != nullptr && declared_.arguments()) {
      throw until->error(tr("'until' takes one line of standard input"));
    }
    const bool counted_last = !declared_[result.count].fixed && !declared_.arguments();
    if (counted_last && node.at("count").kind() == Node::Kind::map) {
      throw node.error(tr("a count that the input does not give cannot have a name"));
    }
    const Node* totals = node.find("total");
    if (totals != nullptr) {
      for (const Node::Entry& entry : totals->entries()) result.totals.push_back(total(entry));
    }
    const SeriesIndex first = declared_.series.size();
    declared_.within(result.count, [&] {
      if (const Node* index = node.find("index")) result.index = round_number(*index, result.count);
      result.body = inner(node.at("each"));
      if (const Node* keys = node.find("sorted"))
        result.sorted = parse_sort_keys(*keys, first, declared_);
      for (std::size_t i = 0; i < result.totals.size(); ++i) {
        set_term(result.totals[i], totals->entries()[i].key, result.count);
      }
    });
    result.columns = declared_.collect(first, result.count);
    parse_distinct(node, result);
    if (until != nullptr) {
      declared_.state(parse_closing(*until, result));
    } else {
      note_lines(node, result.count);
    }
    return result;
  }

  Choice choice(const Node& node) {
    Choice result;
    result.first_series = declared_.series.size();
    std::vector<Message>& constraints = declared_.constraints();
    for (const Node& option : node.items()) {
      const std::size_t before = constraints.size();
      Variable taken{{}, option.place(), Variable::Role::measure, {}, Expression::of(1)};
      taken.has_low = taken.has_high = false;
      result.taken.push_back(declared_.add(taken));
      declared_.within(result.taken.back(), [&] { result.options.push_back(inner(option)); });
      constraints = with_option_stated(std::move(constraints), before, result.options);
    }
    result.end_series = declared_.series.size();
    for (SeriesIndex i = result.first_series; i < result.end_series; ++i)
      declared_.series[i].optional = true;
    const auto nests = [](const Element& element) {
      return std::holds_alternative<Choice>(element.form);
    };
    bool nested = false;
    for (const Block& option : result.options) {
      for_each_element(option, [&](const Element& element) { nested |= nests(element); });
    }
    if (!result.options.empty() && !nested) return result;
    throw node.error(tr("'one_of' takes a list of alternatives, none of which holds a 'one_of'"));
  }

  Declarations& declared_;
  const std::vector<Argument>* arguments_;
  std::size_t checked_ = 0;
  int depth_ = 0;
  std::optional<Node> runs_to_end_;
};

void add_to_hash(const Node& node, Hasher& hasher) {
  hasher.add(std::to_string(static_cast<int>(node.kind())));
  if (node.kind() == Node::Kind::scalar) {
    hasher.add(node.text());
  } else if (node.kind() == Node::Kind::list) {
    for (const Node& item : node.items()) add_to_hash(item, hasher);
  } else {
    for (const auto& [key, value] : node.entries()) add_to_hash(value, hasher.add(key.text()));
  }
  hasher.add("end");
}

}  // namespace

Description parse_description(const Node& list, const std::vector<Argument>* arguments,
                              const Node* narrower) {
  Description description;
  description.arguments = arguments != nullptr;
  Declarations declared(description, narrower);
  BlockParser parser(declared, arguments);
  description.elements = parser.block(list);
  declared.finish();
  if (arguments != nullptr && parser.arguments_described() < arguments->size()) {
    throw list.error(
        tr("the parameter '{}' is not described", (*arguments)[parser.arguments_described()].name));
  }
  refuse_unsatisfiable(description);

  Hasher hasher;
  add_to_hash(list, hasher.add(description.arguments ? "arguments" : "text"));
  if (narrower != nullptr) add_to_hash(*narrower, hasher);
  description.digest = hasher.digest();
  return description;
}

}  // namespace grader::input
