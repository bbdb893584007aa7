#include "languages/kotlin/outline.hpp"

#include <utility>

#include "languages/kotlin/kotlin.hpp"

namespace grader::kotlin {
namespace {

/// Empty for any brackets but the body of a type that code outside can reach.
using Scope = std::optional<Owner>;

/// The scope of the body that may follow the word at `i`.
Scope scope_declared(const TokenView& at, std::size_t i, const Owner& outer) {
  using enum Owner::Kind;
  if (at[i - 1] == "companion") return Owner{companion, outer.name};
  if (outer.kind != file || !at.is_word(i + 1)) return std::nullopt;
  return Owner{at[i] == "object" ? object : instance, std::string(at[i + 1])};
}

}  // namespace

Outline outline_of(std::string_view source, std::string_view function) {
  const std::vector<Token> tokens = tokenize(source, family().syntax);
  const TokenView at(tokens);
  Outline outline;
  std::vector<Scope> scopes{Owner{}};
  Scope declared;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Scope scope = scopes.back();
    if (at[i] == "(" || at[i] == "{") {
      scopes.push_back(at[i] == "{" && scope ? std::exchange(declared, std::nullopt)
                                             : std::nullopt);
    } else if ((at[i] == ")" || at[i] == "}") && scopes.size() > 1) {
      if (scope) declared.reset();
      scopes.pop_back();
    }
    if (!scope || at[i - 1] == "." || (at[i - 1] == ":" && at[i - 2] == ":")) continue;
    if (at[i] == "package") {
      for (std::size_t j = i + 1; at.is_word(j) || at.is(j, Token::Kind::string); j += 2) {
        outline.package += (j > i + 1 ? "." : "") + std::string(at[j]);
        if (at[j + 1] != ".") break;
      }
    }
    if (at[i] == "JvmName" && at[i - 2] == "file") outline.jvm_name = at.unquoted(i + 2);
    if (is_one_of(at[i], family().syntax.type_words)) declared = scope_declared(at, i, *scope);
    if (is_one_of(at[i], {"fun", "val", "var"})) declared.reset();  // the type had no body
    if (at[i] == "fun" && at[i + 1] == function && at[i + 2] == "(")
      outline.owners.push_back(*scope);
  }
  return outline;
}

}  // namespace grader::kotlin
