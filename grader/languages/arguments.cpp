#include "languages/arguments.hpp"

#include <charconv>
#include <map>

#include "languages/family.hpp"
#include "support/base/display.hpp"
#include "support/base/error.hpp"
#include "support/base/json_value.hpp"
#include "support/base/text.hpp"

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

bool has_type(const JsonValue& value, Type type) {
  if (type.depth > 0) return value.kind == Kind::array;
  switch (type.scalar) {
    case Type::Scalar::int32:
      return fits<std::int32_t>(value);
    case Type::Scalar::int64:
      return fits<std::int64_t>(value);
    case Type::Scalar::real:
      return value.kind == Kind::integer || value.kind == Kind::real;
    case Type::Scalar::boolean:
      return value.kind == Kind::boolean;
    default:
      return value.kind == Kind::string;
  }
}

struct Encoder {
  std::string_view rectangular_in;  ///< the language, if its rows must be of one length
  std::string wire;
  std::map<int, std::size_t> sizes;  ///< of the first array seen at each depth

  void add(const JsonValue& value, Type type) {
    if (!has_type(value, type)) {
      throw InputError(tr("{} is not of type {}", preview(value, 40), to_string(type)));
    }
    if (type.depth > 0) {
      const std::size_t size = value.items.size();
      if (sizes.emplace(type.depth, size).first->second != size && !rectangular_in.empty()) {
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
};

JsonValue parsed(std::string_view json) {
  if (auto value = parse_json_value(json)) return std::move(*value);
  throw InputError(tr("{} is not a JSON value", printable(shorten(trim(json), 40))));
}

}  // namespace

void check_value(std::string_view json, Type type) {
  Encoder().add(parsed(json), type);
}

std::string encode_arguments(std::string_view input, const Signature& signature,
                             const Family& family) {
  const ArgumentFormat format = family.functions.value_or(Functions{}).arguments;
  const auto lines = split_lines(trim(input));
  if (lines.size() != signature.parameters.size()) {
    throw InputError(tr("{} takes {}, one JSON value per line, but the input has {}",
                        signature.name, counted(signature.parameters.size(), "argument"),
                        counted(lines.size(), "line")));
  }
  std::string encoded;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Encoder encoder{
        format == ArgumentFormat::rectangular ? std::string_view(family.title) : "", {}, {}};
    try {
      encoder.add(parsed(lines[i]), signature.parameters[i].type);
    } catch (const InputError& error) {
      throw InputError(tr("line {} of the input ({}): {}", i + 1, signature.parameters[i].name,
                          error.message()));
    }
    encoded += format == ArgumentFormat::json ? std::string(lines[i]) + '\n' : encoder.wire;
  }
  return encoded;
}

void check_arguments(std::string_view input, const Signature& signature) {
  encode_arguments(input, signature, {});
}

}  // namespace grader
