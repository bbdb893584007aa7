#include "languages/signature.hpp"

#include <span>

#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader {
namespace {

constexpr int deepest = 4;

constexpr ScalarWords neutral_names{"int",  "long",     "double",   "bool", "string",
                                    "char", "ListNode", "TreeNode", "void"};

}  // namespace

Type parse_type(std::string_view text) {
  Type type;
  for (text = trim(text); text.ends_with("[]"); text = trim(text.substr(0, text.size() - 2))) {
    ++type.depth;
  }
  if (type.depth > deepest) {
    throw InputError(tr("arrays nest at most {} deep", deepest));
  }
  if (text == "float") text = "double";
  if (text == "boolean") text = "bool";
  Strings names;
  for (const char* known : std::span(neutral_names).first(neutral_names.size() - 1)) {
    type.scalar = static_cast<Type::Scalar>(names.size());
    if (text == known) return type;
    names.emplace_back(known);
  }
  throw InputError(tr("unknown type '{}'{}", text, suggestion(text, names)));
}

std::string to_string(Type type) {
  return spell(type, neutral_names, "", "[]");
}

std::string spell(Type type, const ScalarWords& names, const std::string& before,
                  const std::string& after) {
  std::string spelt = names.at(static_cast<std::size_t>(type.scalar));
  for (int level = 0; level < type.depth; ++level) spelt = before + spelt + after;
  return spelt;
}

std::string blank_return(const Signature& signature, const std::string& empty_array,
                         const char* null) {
  const Type type = signature.return_type();
  const ScalarWords blanks{"0", "0", "0.0", "false", "\"\"", "' '", null, null, ""};
  return std::string(
      trim("return " + (type.depth > 0 ? empty_array : spell(type, blanks, "", ""))));
}

bool Signature::gives_reals() const {
  return returns.scalar == Type::Scalar::real ||
         std::ranges::any_of(methods, &Signature::gives_reals);
}

Type Signature::return_type() const {
  if (gives == Gives::result) return returns;
  return {gives == Gives::length ? Type::Scalar::int32 : Type::Scalar::none};
}

std::string Signature::with_list(const std::function<std::string(const Parameter&)>& write) const {
  Strings list;
  for (const Parameter& parameter : parameters) list.push_back(write(parameter));
  return name + "(" + join(list, ", ") + ")";
}

}  // namespace grader
