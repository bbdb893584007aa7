#include "problems/input/parsing/parse_fields.hpp"

#include "support/base/display.hpp"

namespace grader::input {
namespace {

Array::Order order_of(const Node& node) {
  const Node* sorted = node.find("sorted");
  if (sorted == nullptr) return Array::Order::any;
  if (sorted->text() == "descending") return Array::Order::descending;
  if (sorted->text() == "ascending") return Array::Order::ascending;
  if (!is_one_of(lower_case(sorted->text()), {"true", "false", "yes", "no"})) {
    sorted->choice({"true", "false", "ascending", "descending"});
  }
  return flag(node, "sorted") ? Array::Order::ascending : Array::Order::any;
}

VariableIndex values_of(const Node& node, const std::string& name, VariableIndex length,
                        Declarations& declared) {
  const Message each = name.empty() ? tr("each value") : verbatim(name + "[i]");
  if (node.find("values") != nullptr || !flag(node, "permutation")) {
    return declared.number(node.at("values"), node.find("decimals"), each, Variable::Role::items,
                           name);
  }
  return declared.add(
      {each, node.place(), Variable::Role::items, Expression::of(1), declared.value_of(length)});
}

void require_distinct(const Node& node, const Array& array, const Message& title,
                      Declarations& declared) {
  const Variable& values = declared[array.values];
  const Expression per_unit{Expression::Kind::number, one * one / unit_of(values.decimals)};
  const Expression available = (values.high - values.low) * per_unit + Expression::of(1);
  const Expression length = declared.value_of(array.length);
  const std::string low = values.low.text();
  const std::string high = values.high.text();
  const Message rule =
      tr("{} needs {} different values from {} to {}", title, length.text(), low, high);
  declared.require(node, length, available, rule);
  if (flag(node, "permutation")) {
    declared.require(node, available, length, rule);
    declared.state(tr("{} holds each of {} to {} once", title, low, high));
  } else {
    declared.state(tr("the values of {} are all different", title));
  }
}

Word parse_word(const Node& node, const std::string& name, Declarations& declared) {
  Word word{verbatim(name), node.texts()};
  const auto is_word = [](const std::string& text) {
    return split_words(text) == Strings{text} && printable(text) == text;
  };
  if (word.choices.empty() || !std::all_of(word.choices.begin(), word.choices.end(), is_word)) {
    throw node.error(tr("expected single words, such as [push, pop]"));
  }
  if (word.choices.size() > 1) {
    declared.state(tr("{} is one of {}", name, join(word.choices, ", ")));
  }
  word.series = declared.add(word_series(word));
  return word;
}

/// Neighbours are a pair if the second starts from the first, or both have the same range.
void mark_pairs(const Line& line, Declarations& declared) {
  for (std::size_t i = 1; i < line.fields.size(); ++i) {
    const auto* left = std::get_if<Number>(&line.fields[i - 1]);
    const auto* right = std::get_if<Number>(&line.fields[i]);
    if (left == nullptr || right == nullptr || declared[left->value].widest_end) continue;
    Variable& first = declared[left->value];
    Variable& second = declared[right->value];
    bool paired = first.low.text() == second.low.text() && first.high.text() == second.high.text();
    second.low.for_each_variable([&](VariableIndex slot) { paired |= slot == left->value; });
    if (!paired) continue;
    first.widest_end = false;
    second.widest_end = true;
  }
}

Text parse_plain_text(const Node& node, const std::string& name, bool spaces,
                      Declarations& declared) {
  Text text{name.empty() ? tr("the string") : verbatim(name),
            length_of(node, name, tr("the length of the string"), declared),
            alphabet_at(node, "alphabet")};
  if (!spaces &&
      (text.alphabet.has(' ') || declared.outer_bounds(declared[text.length].low).low < one)) {
    throw node.error(
        tr("a string that may be empty or hold spaces needs its own line: use 'string'"));
  }
  declared.state(tr("{} consists of the characters `{}`", text.name, text.alphabet.text));
  if (node.find("first") == nullptr) return text;
  text.first = alphabet_at(node, "first");
  const auto is_allowed = [&](std::int64_t letter) {
    return letter != ' ' && text.alphabet.has(letter);
  };
  if (!std::all_of(text.first->letters.begin(), text.first->letters.end(), is_allowed)) {
    throw node.at("first").error(tr("'first' must be part of the alphabet"));
  }
  declared.state(tr("{} starts with one of `{}`", text.name, text.first->text));
  return text;
}

Field parse_field(const Node& key, const Node& node, Declarations& declared) {
  const std::string& name = key.text();
  if (node.kind() == Node::Kind::list) return parse_word(node, name, declared);
  const bool detailed = node.kind() == Node::Kind::map;
  if (detailed && node.find("pattern") != nullptr) return parse_text(node, name, false, declared);
  if (detailed && node.find("length") != nullptr) {
    if (node.find("values") == nullptr && node.find("permutation") == nullptr) {
      return parse_text(node, name, false, declared);
    }
    return parse_array(node, name, false, declared);
  }
  if (detailed) node.allow_only({"values", "decimals", "length", "pattern"});
  const VariableIndex slot = declared.number(detailed ? node.at("values") : node,
                                             detailed ? node.find("decimals") : nullptr,
                                             verbatim(name), Variable::Role::value, name);
  declared.bind(key, name, slot);
  declared.state_range(slot);
  return Number{slot, declared.add(number_series(name, {}, declared[slot]))};
}

}  // namespace

VariableIndex length_of(const Node& node, const std::string& name, const Message& unnamed,
                        Declarations& declared) {
  const std::string key = name.empty() ? "" : "len(" + name + ")";
  const VariableIndex length =
      declared.size(node.at("length"), name.empty() ? unnamed : verbatim(key), key);
  if (!name.empty()) declared.bind(node, key, length);
  return length;
}

Line parse_line(const Node& node, Declarations& declared) {
  if (node.kind() != Node::Kind::map || node.entries().empty()) {
    throw node.error(tr("a line names its values, as in: line: {{n: 1..100, k: 1..n}}"));
  }
  Line line;
  for (const auto& [key, value] : node.entries()) {
    const auto* before = line.fields.empty() ? nullptr : std::get_if<Array>(&line.fields.back());
    if (before != nullptr && !declared[before->length].fixed && !declared.arguments()) {
      throw key.error(tr("an array whose length the input does not give must end its line"));
    }
    if (value.kind() == Node::Kind::null) {
      throw key.error(tr("'{}' has no range; write it as in {{n: 1..100}}, with a space after ':'",
                         shorten(key.text(), 60)));
    }
    line.fields.push_back(parse_field(key, value, declared));
  }
  mark_pairs(line, declared);
  return line;
}

Array parse_array(const Node& node, const std::string& name, bool alone, Declarations& declared) {
  Strings keys{"length", "values", "decimals", "sorted", "distinct", "permutation"};
  if (alone) keys.insert(keys.end(), {"name", "column"});
  node.allow_only(keys);
  const Message title = name.empty() ? tr("the array") : verbatim(name);
  Array array{length_of(node, name, tr("the length of the array"), declared), 0, order_of(node),
              flag(node, "distinct") || flag(node, "permutation"), flag(node, "column")};
  declared.within(array.length, [&] {
    array.values = values_of(node, name, array.length, declared);
    if (!flag(node, "permutation")) declared.state_range(array.values);
    if (array.distinct) require_distinct(node, array, title, declared);
  });
  if (array.order == Array::Order::ascending) {
    declared.state(tr("{} is sorted, smallest first", title));
  } else if (array.order == Array::Order::descending) {
    declared.state(tr("{} is sorted, largest first", title));
  }
  array.series = declared.add(
      number_series(name, {{declared.value_of(array.length)}}, declared[array.values]));
  return array;
}

Text parse_text(const Node& node, const std::string& name, bool alone, Declarations& declared) {
  const bool patterned = node.find("pattern") != nullptr;
  Strings keys = patterned ? Strings{"length", "pattern", "rules"}
                           : Strings{"length", "alphabet", "first", "pattern"};
  if (alone) keys.emplace_back("name");
  node.allow_only(keys);
  const bool spaces = alone || declared.arguments();
  Text text = (patterned ? parse_patterned : parse_plain_text)(node, name, spaces, declared);
  text.series =
      declared.add(text_series(name, declared.value_of(text.length), text.alphabet.letters.size()));
  return text;
}

}  // namespace grader::input
