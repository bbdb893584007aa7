#include "languages/arguments.hpp"

#include <charconv>
#include <map>

#include "languages/family.hpp"
#include "languages/json_text.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

using Kind = JsonValue::Kind;

template <typename Integer>
bool fits(const JsonValue& value) {
  Integer parsed = 0;
  const char* digits = value.text.data();
  return value.kind == Kind::integer &&
         std::from_chars(digits, digits + value.text.size(), parsed).ec == std::errc{};
}

/// One that a `char` of Java holds.
bool is_one_letter(const std::string& text) {
  return text.size() <= 3 &&
         std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }) == 1;
}

/// Level by level, with null for a missing child.
bool is_tree(const JsonValue& value) {
  std::size_t places = 1;
  for (const JsonValue& item : value.items) {
    if (item.kind != Kind::null && (places == 0 || !fits<std::int32_t>(item))) return false;
    places = item.kind != Kind::null ? places + 1 : std::max<std::size_t>(places, 1) - 1;
  }
  return value.kind == Kind::array;
}

bool has_type(const JsonValue& value, Type type) {
  if (type.depth > 0) return value.kind == Kind::array;
  switch (type.scalar) {
    case Type::Scalar::int32:
      return fits<std::int32_t>(value);
    case Type::Scalar::int64:
      return fits<std::int64_t>(value);
    case Type::Scalar::real:
      return is_json_number(value);
    case Type::Scalar::boolean:
      return value.kind == Kind::boolean;
    case Type::Scalar::character:
      return value.kind == Kind::string && is_one_letter(value.text);
    case Type::Scalar::list_node:
      return value.kind == Kind::array && std::ranges::all_of(value.items, fits<std::int32_t>);
    case Type::Scalar::tree_node:
      return is_tree(value);
    default:
      return value.kind == Kind::string;
  }
}

/// Why the value is not of that type, if it is not.
std::optional<Message> type_fault(const JsonValue& value, Type type) {
  if (!has_type(value, type))
    return tr("{} is not of type {}", preview(value, 40), to_string(type));
  for (std::size_t i = 0; type.depth > 0 && i < value.items.size(); ++i) {
    if (auto fault = type_fault(value.items[i], {type.scalar, type.depth - 1})) return fault;
  }
  return std::nullopt;
}

/// A statement may leave the quotes off a string of digits, or put them around a number.
void match_quotes(JsonValue& value, Type type) {
  for (JsonValue& item : value.items) match_quotes(item, type);
  if (type.is_text() && is_json_number(value)) value.kind = Kind::string;
  if (type.is_number()) unquote_number(value);
}

struct Encoder {
  std::string_view rectangular_in;  ///< the language, if its rows must be of one length
  std::string& wire;
  std::map<int, std::size_t> sizes{};  ///< of the first array seen at each depth

  void add(const JsonValue& value, Type type) {
    if (type.depth == 0 && type.scalar == Type::Scalar::tree_node) {
      add_tree(value);
    } else if (value.kind == Kind::array) {
      const std::size_t size = value.items.size();
      if (type.depth > 0 && sizes.emplace(type.depth, size).first->second != size &&
          !rectangular_in.empty()) {
        throw InputError(
            tr("{} cannot take rows of different lengths; use another language", rectangular_in));
      }
      wire += std::to_string(size) + ' ';
      for (const JsonValue& item : value.items) add(item, {type.scalar, type.depth - 1});
    } else if (value.kind == Kind::string) {
      wire += std::to_string(value.text.size()) + ' ' + value.text;
    } else if (value.kind == Kind::boolean) {
      wire += value.text == "true" ? "1 " : "0 ";
    } else {
      wire += value.text + ' ';
    }
  }

  void add_tree(const JsonValue& tree) {
    const auto is_node = [](const JsonValue& item) { return item.kind != Kind::null; };
    wire += tree.kind == Kind::array ? std::to_string(std::ranges::count_if(tree.items, is_node))
                                     : "-1 " + tree.text;
    wire += ' ';
    std::size_t next = 1;
    std::size_t children = 0;
    for (const JsonValue& item : tree.items) {
      if (!is_node(item)) continue;
      wire += item.text + ' ';
      for (const std::size_t end = next + 2; next < end; ++next) {
        const bool has_child = next < tree.items.size() && is_node(tree.items[next]);
        wire += std::to_string(has_child ? ++children : 0) + ' ';
      }
    }
  }
};

JsonValue parsed(std::string_view json) {
  if (auto value = parse_json_value(json)) return std::move(*value);
  throw InputError(tr("{} is not a JSON value", printable(shorten(trim(json), 40))));
}

class ArgumentWriter {
 public:
  ArgumentWriter(const Signature& signature, const Family& family, std::span<const BoundCall> calls)
      : signature_(signature),
        family_(family),
        format_(family.functions.value_or(Functions{}).arguments),
        calls_(calls) {}

  std::string of_function(const std::vector<std::string_view>& lines) {
    if (lines.size() != signature_.parameters.size()) {
      throw InputError(tr("{} takes {}, one JSON value per line, but the input has {}",
                          signature_.name, counted(signature_.parameters.size(), "argument"),
                          counted(lines.size(), "line")));
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const Parameter& parameter = signature_.parameters[i];
      try {
        add(parsed(lines[i]), parameter, taken_as(0, i, parameter.type));
      } catch (const ArgumentMisfit&) {
        throw;
      } catch (const InputError& error) {
        throw InputError(
            tr("line {} of the input ({}): {}", i + 1, parameter.name, error.message()));
      }
      if (is_json()) wire_ += '\n';
    }
    return std::move(wire_);
  }

  std::string of_class(const std::vector<std::string_view>& lines) {
    const JsonValue names = lines.size() == 2 ? parsed(lines[0]) : JsonValue{};
    JsonValue lists = lines.size() == 2 ? parsed(lines[1]) : JsonValue{};
    if (names.items.empty() || names.items.size() != lists.items.size() ||
        names.items[0].text != signature_.name) {
      throw InputError(
          tr("the input must have a line with the calls' names, starting with \"{}\", and a line "
             "with a list of arguments for each",
             signature_.name));
    }
    for (std::size_t i = 0; i < names.items.size(); ++i) {
      if (is_json()) wire_ += i == 0 ? '[' : ',';
      add_call(i == 0 ? 0 : number_of(names.items[i]), lists.items[i]);
    }
    return wire_ + (is_json() ? "]\n" : "0 ");
  }

 private:
  bool is_json() const { return format_ == ArgumentFormat::json; }

  std::size_t number_of(const JsonValue& name) const {
    const auto found = std::ranges::find(signature_.methods, name.text, &Signature::name);
    if (found != signature_.methods.end()) return found - signature_.methods.begin() + 1;
    throw InputError(
        tr("the input calls {}, which is not one of the problem's methods", preview(name, 40)));
  }

  void add_call(std::size_t number, JsonValue& list) {
    const Signature& called = number == 0 ? signature_ : signature_.methods[number - 1];
    const std::size_t count = called.parameters.size();
    if (count == 0 && json_text(list) == "[null]") list.items.clear();  // as LeetCode may write it
    if (list.kind != Kind::array || list.items.size() != count) {
      throw InputError(tr("{} takes {}, but the input gives it {}", called.name,
                          counted(count, "argument"), preview(list, 40)));
    }
    if (is_json() || number > 0) wire_ += (is_json() ? "[" : "") + std::to_string(number) + ' ';
    for (std::size_t i = 0; i < count; ++i) {
      if (is_json()) wire_ += ',';
      const Parameter& parameter = called.parameters[i];
      add(std::move(list.items[i]), parameter, taken_as(number, i, parameter.type));
    }
    if (is_json()) wire_ += ']';
  }

  DeclaredType taken_as(std::size_t call, std::size_t parameter, Type given) const {
    if (call < calls_.size()) return calls_[call].parameters.at(parameter);
    return {.type = given, .is_rectangular = format_ == ArgumentFormat::rectangular};
  }

  void add(JsonValue value, const Parameter& parameter, const DeclaredType& taken) {
    const std::optional<Message> fault = type_fault(value, parameter.type);
    if (fault && !signature_.is_inferred) throw InputError(*fault);
    const bool is_by_value = taken.type.is_node() && parameter.type == Type{} && !fault;
    // A script takes any value, and so inferred types have nothing to say of it.
    const bool is_untyped = is_json() && !taken.is_known() && !taken.type.is_node();
    if ((fault || taken.type != parameter.type) && !is_by_value && !is_untyped) {
      match_quotes(value, taken.type);
      const std::optional<Message> misfit = type_fault(value, taken.type);
      if (misfit && fault) throw InputError(*misfit);
      if (misfit) {
        throw ArgumentMisfit(tr("the source declares {} as {}, but {}", parameter.name,
                                printable(taken.written), *misfit));
      }
    }
    if (is_json()) {
      wire_ += json_text(value);
    } else {
      Encoder{taken.is_rectangular ? std::string_view(family_.title) : "", wire_}.add(value,
                                                                                      taken.type);
    }
  }

  const Signature& signature_;
  const Family& family_;
  ArgumentFormat format_;
  std::span<const BoundCall> calls_;
  std::string wire_;
};

}  // namespace

void check_answer(std::string_view json, const Signature& signature) {
  const JsonValue value = parsed(json);
  if (signature.is_inferred || signature.is_class()) return;
  if (const auto fault = type_fault(value, signature.returns)) throw InputError(*fault);
}

std::string encode_arguments(std::string_view input, const Signature& signature,
                             const Family& family, std::span<const BoundCall> calls) {
  ArgumentWriter writer(signature, family, calls);
  const auto lines = split_lines(trim(input));
  return signature.is_class() ? writer.of_class(lines) : writer.of_function(lines);
}

void check_arguments(std::string_view input, const Signature& signature) {
  encode_arguments(input, signature, {});
}

}  // namespace grader
