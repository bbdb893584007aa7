#include "problems/inference/constraints/write_yaml.hpp"

#include "support/config/yaml_text.hpp"

namespace grader::constraints {
namespace {

std::string braced(const Strings& entries) {
  return "{" + join(entries, ", ") + "}";
}

/// In quotes, unless YAML reads it as it stands.
std::string scalar(const std::string& text) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '_';
  };
  const bool is_safe = !text.empty() && text[0] != '-' && std::ranges::all_of(text, is_plain) &&
                       lower_case(text) != "null" && (text.size() == 1 || !is_digit(text[0]));
  return is_safe ? text : yaml_text(text);
}

class YamlWriter {
 public:
  YamlWriter(const Outline& outline, const Rules& rules, const Solution& solution)
      : outline_(outline), rules_(rules), solution_(solution) {}

  std::string write() {
    // The first pass finds the sizes that others use, which need names.
    block(0, "  ");
    text_ = "input:\n";
    block(0, "  ");
    for (const Rule& rule : rules_) {
      if (rule.kind >= Rule::Kind::total && rule.kind != Rule::Kind::letters &&
          rule.kind != Rule::Kind::words && rule.kind != Rule::Kind::rectangle &&
          !written_.contains({rule.kind, rule.value}))
        throw inexpressible();
    }
    if (conditions_written_.size() < solution_.conditions.size()) throw inexpressible();
    return text_;
  }

 private:
  using Kind = Value::Kind;

  const Rule* take(Rule::Kind kind, ValueId id) {
    written_.emplace(kind, id);
    return find_rule(rules_, kind, id);
  }

  bool has_len(ValueId id) const {
    const bool is_array = outline_.is(id, Kind::list) && outline_.is(id + 1, Kind::number);
    return (is_array || outline_.is(id, Kind::text)) &&
           !solution_.grids.contains(outline_[id].parent);
  }

  std::string name_of(ValueId id) {
    if (outline_.is(id, Kind::number)) return outline_[id].label;
    used_.insert(id);
    if (has_len(id)) return "len(" + label_of(id) + ")";
    for (const auto& [alias, length] : outline_.aliases) {
      if (length == id) return alias;
    }
    const bool is_width = solution_.grids.contains(outline_[id].parent);
    return label_of(is_width ? id - 1 : id) + (is_width                       ? "_cols"
                                               : solution_.grids.contains(id) ? "_rows"
                                                                              : "_count");
  }

  std::string label_of(ValueId id) const {
    const std::string& label = outline_[id].label;
    if (!label.empty()) return label;
    if (outline_.is_call) return label_of(outline_[id].parent) + "_item";
    return outline_[id + 1].label.empty() ? outline_[outline_[id].parent].label
                                          : outline_[id + 1].label;
  }

  std::string spelled(const Expression& expression) {
    return spell(expression, [&](ValueId id) { return name_of(id); });
  }

  std::string range(ValueId id) {
    const Range& ends = solution_.ranges[id];
    const std::string text =
        spelled(ends.low) + (are_alike(ends.low, ends.high) ? "" : ".." + spelled(ends.high));
    return contains(text, ",") ? yaml_text(text) : text;
  }

  std::string size(ValueId id) {
    return used_.contains(id) && !has_len(id) ? braced({name_of(id) + ": " + range(id)})
                                              : range(id);
  }

  void add_values(Strings& keys, const std::string& key, ValueId number) {
    keys.push_back(key + ": " + range(number));
    if (outline_[number].decimals > 0)
      keys.push_back(fmt::format("decimals: {}", outline_[number].decimals));
  }

  Strings named(ValueId id) const {
    const bool is_inner = outline_.is_call && outline_[id].parent != 0 && outline_[id].name.empty();
    return is_inner && !used_.contains(id) ? Strings{} : Strings{"name: " + label_of(id)};
  }

  Strings text_keys(ValueId id, Strings keys) {
    const std::string& alphabet = solution_.spellings.at(id).alphabet;
    keys.insert(keys.end(), {"length: " + range(id), "alphabet: " + scalar(alphabet)});
    if (is_one_of(alphabet, {"0-9", "01"}) && take(Rule::Kind::no_leading_zero, id) != nullptr)
      keys.emplace_back(alphabet == "01" ? "first: 1" : "first: 1-9");
    return keys;
  }

  Strings array_keys(ValueId id, Strings keys) {
    if (!outline_.is(id + 1, Kind::number)) throw inexpressible();
    keys.push_back("length: " + range(id));
    add_values(keys, "values", id + 1);
    if (take(Rule::Kind::distinct, id) != nullptr) keys.emplace_back("distinct: true");
    if (take(Rule::Kind::ascending, id) != nullptr) {
      keys.emplace_back("sorted: true");
    } else if (take(Rule::Kind::descending, id) != nullptr) {
      keys.emplace_back("sorted: descending");
    }
    if (!outline_[id].is_array) keys.emplace_back("column: true");
    return keys;
  }

  bool is_free_text(ValueId id) const {
    return outline_.is(id, Kind::text) && solution_.spellings.at(id).words.empty();
  }

  std::string field(ValueId id) {
    const Value& value = outline_[id];
    const std::string key = label_of(id) + ": ";
    if (value.kind == Kind::list) return key + braced(array_keys(id, {}));
    if (is_free_text(id)) return key + braced(text_keys(id, {}));
    Strings parts;
    if (value.kind == Kind::number) {
      add_values(parts, "values", id);
      return key + (value.decimals > 0 ? braced(parts) : range(id));
    }
    for (const std::string& word : value.kind == Kind::text
                                       ? solution_.spellings.at(id).words
                                       : Strings(value.words.begin(), value.words.end()))
      parts.push_back(scalar(word));
    return key + "[" + join(parts, ", ") + "]";
  }

  std::string grid(ValueId id) {
    Strings keys{"name: " + label_of(id), "rows: " + size(id), "cols: " + size(id + 1)};
    const bool is_spaced = outline_.is(id + 1, Kind::list);
    const ValueId cell = id + (is_spaced ? 2 : 1);
    if (outline_.is(cell, Kind::number)) {
      add_values(keys, "values", cell);
    } else {
      keys.push_back("cells: " + scalar(solution_.spellings.at(cell).alphabet));
      if (is_spaced) keys.emplace_back("spaced: true");
    }
    return "grid: " + braced(keys);
  }

  /// Both ends of the edges must have the range `1..n` or `0..n-1`.
  std::string graph(ValueId id, const Rule& rule) {
    const Range& ends = solution_.ranges[id + 2];
    const Range& count = solution_.ranges[id];
    const bool from_zero = are_alike(ends.low, constant(0));
    const Expression vertices = shifted(ends.high, from_zero ? one : 0);
    const bool is_tree = rule.kind == Rule::Kind::tree;
    const std::size_t width = outline_[id + 1].parts.size();
    if (!are_alike(ends.low, solution_.ranges[id + 3].low) ||
        !are_alike(ends.high, solution_.ranges[id + 3].high) ||
        !(from_zero || are_alike(ends.low, constant(one))) || !is_variable(vertices) || width > 3 ||
        (width == 3 && !outline_.is(id + 4, Kind::number)) ||
        (is_tree &&
         !(are_alike(count.low, shifted(vertices, -one)) && are_alike(count.low, count.high))))
      throw inexpressible();
    Strings keys{"vertices: " + spelled(vertices)};
    if (!is_tree) keys.push_back("edges: " + size(id));
    if (width == 3) add_values(keys, "weights", id + 4);
    if (from_zero) keys.emplace_back("first: 0");
    keys.insert(keys.end(), rule.words.begin(), rule.words.end());
    if (!is_one_of("simple: false", keys)) {
      take(Rule::Kind::distinct, id);
      for (const Rule& condition : solution_.conditions) {
        if (condition.kind == Rule::Kind::differs && condition.value == id + 3)
          conditions_written_.insert(&condition);
      }
    }
    return (is_tree ? "tree: " : "graph: ") + braced(keys);
  }

  void repeat(ValueId id, const std::string& indent) {
    const Value& value = outline_[id];
    text_ += indent +
             "- repeat:" + (outline_.is_call && value.parent == 0 ? "  # " + value.label : "") +
             "\n";
    const std::string inner = indent + "    ";
    text_ += inner + "count: " + size(id) + "\n";
    if (!value.until.empty()) text_ += inner + "until: " + scalar(value.until) + "\n";
    if (take(Rule::Kind::distinct, id) != nullptr) text_ += inner + "distinct: true\n";
    std::map<std::string, std::string> totals;
    take(Rule::Kind::total, id);
    for (const Rule& rule : rules_) {
      if (rule.kind == Rule::Kind::total && rule.value == id)
        totals.emplace(spelled(rule.left), spelled(rule.right));
    }
    Strings entries;
    for (const auto& [term, most] : totals) entries.push_back(term + ": " + most);
    if (!entries.empty()) text_ += inner + "total: " + braced(entries) + "\n";
    text_ += inner + "each:\n";
    block(id, inner + "  ");
  }

  /// An array has one range, so a condition keeps each item to its own.
  void tuple(ValueId id, const std::string& indent) {
    const ValueIds& parts = outline_[id].parts;
    input::Interval all = solution_.outer[parts[0]];
    for (const ValueId part : parts)
      all = {std::min(all.low, solution_.outer[part].low),
             std::max(all.high, solution_.outer[part].high)};
    text_ +=
        fmt::format("{}- array: {{name: {}, length: {}, values: {}..{}}}\n", indent, label_of(id),
                    parts.size(), spelled(constant(all.low)), spelled(constant(all.high)));
    for (const ValueId part : parts) {
      const Range& ends = solution_.ranges[part];
      if (!are_alike(ends.low, constant(all.low)))
        text_ += indent + "- require: " + label_of(part) + " >= " + spelled(ends.low) + "\n";
      if (!are_alike(ends.high, constant(all.high)))
        text_ += indent + "- require: " + label_of(part) + " <= " + spelled(ends.high) + "\n";
    }
  }

  std::optional<std::string> one_line(ValueId id) {
    const Value& value = outline_[id];
    if (solution_.grids.contains(id)) return grid(id);
    if (value.kind == Kind::list) {
      for (const Rule::Kind kind : {Rule::Kind::tree, Rule::Kind::graph}) {
        if (const Rule* rule = take(kind, id)) return graph(id, *rule);
      }
      if (outline_.is(id + 1, Kind::number)) return "array: " + braced(array_keys(id, named(id)));
      if (value.is_array && !outline_.is_call) throw inexpressible();
      return std::nullopt;
    }
    const ValueIds fields = value.kind == Kind::row ? value.parts : ValueIds{id};
    if (fields.size() == 1 && is_free_text(fields[0]))
      return "string: " + braced(text_keys(fields[0], named(fields[0])));
    Strings entries;
    for (const ValueId each : fields) entries.push_back(field(each));
    return "line: " + braced(entries);
  }

  void element(ValueId id, const std::string& indent) {
    if (outline_.is(id, Kind::lines)) {
      for (const ValueId part : outline_[id].parts) element(part, indent);
      return;
    }
    if (outline_.is(id, Kind::choice)) {
      text_ += indent + "- one_of:\n";
      for (const ValueId option : outline_[id].parts)
        text_ += indent + "    - " + *one_line(option) + "\n";
    } else if (outline_.is_tuple(id)) {
      tuple(id, indent);
    } else if (const std::optional<std::string> line = one_line(id)) {
      text_ += indent + "- " + *line + "\n";
    } else {
      repeat(id, indent);
    }
    conditions(id, indent);
  }

  /// Those that the element `id` completes.
  void conditions(ValueId id, const std::string& indent) {
    constexpr std::array signs{" <= ", " < ", " == ", " != "};
    std::set<std::string> lines;
    for (const Rule& rule : solution_.conditions) {
      const bool is_here = rule.value == id || outline_[rule.value].parent == id;
      if (!is_here || solution_.scope_of(outline_, rule.value) != solution_.scope_of(outline_, id))
        continue;
      const std::string line =
          spelled(rule.left) + signs.at(static_cast<std::size_t>(rule.kind)) + spelled(rule.right);
      if (lines.insert(line).second) text_ += indent + "- require: " + line + "\n";
      conditions_written_.insert(&rule);
    }
  }

  void block(ValueId owner, const std::string& indent) {
    for (const ValueId part : outline_[owner].parts) element(part, indent);
  }

  const Outline& outline_;
  const Rules& rules_;
  const Solution& solution_;
  std::string text_;
  std::set<ValueId> used_;  ///< lengths that an expression names
  std::set<std::pair<Rule::Kind, ValueId>> written_;
  std::set<const Rule*> conditions_written_;
};

}  // namespace

std::string write_yaml(const Outline& outline, const Rules& rules, const Solution& solution) {
  return YamlWriter(outline, rules, solution).write();
}

}  // namespace grader::constraints
