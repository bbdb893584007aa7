#include "problems/import/example_signature.hpp"

#include "problems/formats/native_signature.hpp"
#include "problems/import/literal.hpp"

namespace grader {
namespace {

struct ExampleValues {
  std::vector<JsonValue> arguments;
  std::optional<JsonValue> answer;
};

std::optional<ExampleValues> values_in(const ImportedSample& test) {
  ExampleValues values{{}, parse_json_value(test.answer)};
  if (!values.answer && !test.answer.empty()) return std::nullopt;
  for (const std::string_view line : split_lines(trim(test.input))) {
    std::optional<JsonValue> value = parse_json_value(line);
    if (!value) return std::nullopt;
    values.arguments.push_back(std::move(*value));
  }
  return values;
}

/// False if the signature already has another number of parameters.
bool widen_parameters(Signature& signature, const std::vector<JsonValue>& arguments,
                      bool is_first) {
  for (std::size_t i = 0; is_first && i < arguments.size(); ++i)
    signature.parameters.push_back({fmt::format("argument{}", i + 1), {}});
  if (signature.parameters.size() != arguments.size()) return false;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    widen_to_hold(signature.parameters[i].type, arguments[i]);
  return true;
}

/// As in `["Counter","add"]` and `[[],[2]]`, with the answer `[null,2]`.
bool is_list_of_calls(const ExampleValues& test) {
  using enum JsonValue::Kind;
  if (test.arguments.size() != 2) return false;
  const std::vector<JsonValue>& names = test.arguments[0].items;
  const std::vector<JsonValue>& lists = test.arguments[1].items;
  const auto is_name = [](const JsonValue& name) {
    return name.kind == string && is_plain_name(name.text);
  };
  return names.size() > 1 && names.size() == lists.size() && std::ranges::all_of(names, is_name) &&
         std::ranges::count(lists, array, &JsonValue::kind) == std::ssize(lists) &&
         (test.answer
              ? test.answer->items.size() == names.size() && test.answer->items[0].kind == null
              : names[0].text[0] <= 'Z');
}

bool widen_class(Signature& signature, const ExampleValues& test, bool is_first) {
  const std::vector<JsonValue>& names = test.arguments[0].items;
  if (is_first) signature.name = names[0].text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::vector<JsonValue> list = test.arguments[1].items[i].items;
    if (list.size() == 1 && list[0].kind == JsonValue::Kind::null) list.clear();
    const auto known = std::ranges::find(signature.methods, names[i].text, &Signature::name);
    const bool is_new = i == 0 ? is_first : known == signature.methods.end();
    Signature& called = i == 0   ? signature
                        : is_new ? signature.methods.emplace_back(
                                       Signature{names[i].text, {}, {}, Signature::Gives::nothing})
                                 : *known;
    limit_methods(signature);
    if (!widen_parameters(called, list, is_new)) return false;
    if (i == 0 || (test.answer && test.answer->items[i].kind == JsonValue::Kind::null)) continue;
    called.gives = Signature::Gives::result;
    if (test.answer) widen_to_hold(called.returns, test.answer->items[i]);
  }
  return signature.name == names[0].text;
}

}  // namespace

bool is_plain_name(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_name_letter);
}

std::optional<Signature> signature_holding(const std::vector<ImportedSample>& tests) {
  Signature signature{
      .name = "solution", .parameters = {}, .returns = {}, .is_named = false, .is_inferred = true};
  for (const ImportedSample& test : tests) {
    const bool is_first = &test == tests.data();
    const std::optional<ExampleValues> values = values_in(test);
    if (!values) return std::nullopt;
    if (is_list_of_calls(*values) && (is_first || signature.is_class())) {
      if (!widen_class(signature, *values, is_first)) return std::nullopt;
    } else if (signature.is_class() || !widen_parameters(signature, values->arguments, is_first)) {
      return std::nullopt;
    } else if (values->answer) {
      widen_to_hold(signature.returns, *values->answer);
    }
  }
  return signature;
}

}  // namespace grader
