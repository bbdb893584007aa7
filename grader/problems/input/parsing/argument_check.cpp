#include "problems/input/parsing/argument_check.hpp"

namespace grader::input {
namespace {

using Scalar = Argument::Scalar;

/// Finds the narrowest type that holds an element.
class TypeFinder {
 public:
  TypeFinder(const Node& where, const Declarations& declared)
      : where_(where), declared_(declared) {}

  Argument operator()(const Number& number) const { return numbers(number.value, 0); }
  Argument operator()(const Array& array) const { return numbers(array.values, 1); }
  Argument operator()(const Text& /*text*/) const { return {"", Scalar::string}; }
  Argument operator()(const Word& word) const {
    if (!std::all_of(word.choices.begin(), word.choices.end(), is_bare))
      return {"", Scalar::string};
    return {"",
            is_one_of(word.choices.front(), {"true", "false"}) ? Scalar::boolean : Scalar::int32};
  }

  Argument operator()(const Line& line) const {
    Argument type = std::visit(*this, line.fields.front());
    for (const Field& field : line.fields) type = common(type, std::visit(*this, field));
    return line.fields.size() > 1 ? deeper(type) : type;
  }

  Argument operator()(const Grid& grid) const {
    if (grid.values) return numbers(*grid.values, 2);
    return {"", Scalar::string, grid.spaced ? 2 : 1};
  }

  Argument operator()(const Graph& graph) const {
    if (!graph.cells.empty()) return {"", Scalar::string, 1};
    Argument type{"", Scalar::int32,
                  graph.format == Graph::Format::parents && !graph.weights ? 1 : 2};
    for (const VariableIndex slot : graph.all_weights()) type = common(type, numbers(slot, 2));
    return type;
  }

  Argument operator()(const Repeat& repeat) const { return deeper(of_block(repeat.body)); }

  Argument operator()(const Choice& choice) const {
    Argument type = of_block(choice.options.front());
    for (const Block& option : choice.options) type = common(type, of_block(option));
    return type;
  }

  Argument operator()(const Requirement& /*condition*/) const { throw mixed(); }

 private:
  InputError mixed() const {
    return where_.error(tr("the items of an argument must each be one element, all of one type"));
  }

  static Argument deeper(Argument type) {
    ++type.depth;
    return type;
  }

  Argument common(const Argument& left, const Argument& right) const {
    const Scalar wider = std::max(left.scalar, right.scalar);
    if (left.depth != right.depth || (left.scalar != right.scalar && wider > Scalar::real)) {
      throw mixed();
    }
    return {"", wider, left.depth};
  }

  Argument of_block(const Block& block) const {
    std::vector<Argument> types;
    for (const Element& element : block) {
      if (std::holds_alternative<Requirement>(element.form)) continue;
      types.push_back(std::visit(*this, element.form));
    }
    if (types.size() != 1) throw mixed();
    return types.front();
  }

  Argument numbers(VariableIndex slot, int depth) const {
    if (declared_[slot].decimals > 0) return {"", Scalar::real, depth};
    const Interval range = declared_.outer_bounds(declared_.value_of(slot));
    const bool narrow = range.low >= INT32_MIN * one && range.high <= INT32_MAX * one;
    return {"", narrow ? Scalar::int32 : Scalar::int64, depth};
  }

  const Node& where_;
  const Declarations& declared_;
};

std::string spelled(const Argument& type) {
  std::string text = enum_name(type.scalar);
  for (int i = 0; i < type.depth; ++i) text += "[]";
  return text;
}

}  // namespace

std::size_t check_arguments(const Node& where, const Element& element,
                            const std::vector<Argument>& arguments, std::size_t first,
                            const Declarations& declared) {
  const TypeFinder finder(where, declared);
  std::vector<Argument> types;
  if (const auto* line = std::get_if<Line>(&element.form)) {
    for (const Field& field : line->fields) types.push_back(std::visit(finder, field));
  } else if (std::holds_alternative<Choice>(element.form)) {
    throw where.error(tr("in a function's input, 'one_of' goes inside a 'repeat'"));
  } else if (!std::holds_alternative<Requirement>(element.form)) {
    types.push_back(std::visit(finder, element.form));
  }
  for (const Argument& type : types) {
    if (first == arguments.size()) {
      throw where.error(tr("the function has no parameter left for this"));
    }
    const Argument& wanted = arguments[first++];
    const bool widens = type.scalar < wanted.scalar && wanted.scalar <= Scalar::real;
    if (type.depth == wanted.depth && (type.scalar == wanted.scalar || widens)) continue;
    throw where.error(tr("this describes a {}, but the parameter '{}' is a {}", spelled(type),
                         wanted.name, spelled(wanted)));
  }
  return first;
}

}  // namespace grader::input
