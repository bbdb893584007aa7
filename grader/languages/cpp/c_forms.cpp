#include "languages/cpp/c_forms.hpp"

#include <utility>

#include "languages/cpp/cpp.hpp"

namespace grader::cpp {
namespace {

/// The last `*` of `char**` makes a string, unless the problem has letters that deep.
void settle_pointers(DeclaredType& declared, Type given) {
  Type& type = declared.type;
  const bool is_odd = (type.depth > 0 && is_one_of(declared.scalar, {"float", "long double"})) ||
                      std::ranges::count(declared.containers, "[]") > 1 || type.depth > 5;
  if (is_odd) declared.scalar.clear();
  if (type.scalar == Type::Scalar::character && type.depth > 0 &&
      !(given.is_text() && given.depth == type.depth))
    type = {Type::Scalar::string, type.depth - 1};
}

bool is_named_as_size(const DefinedParameter& parameter) {
  std::string name = lower_case(parameter.name);
  while (!name.empty() && is_digit(name.back())) name.pop_back();
  return std::ranges::any_of(
      std::array{"len", "length", "size", "sizes", "rows", "cols", "row", "col"},
      [&](const char* ending) { return name.ends_with(ending); });
}

std::string size_type(const DefinedParameter& parameter) {
  const DeclaredType& type = parameter.type;
  return (type.is_known() ? type.scalar : "grader_size") + std::string(type.type.depth, '*');
}

/// Moves the last parameters to the result, if they are there to receive its sizes.
void take_result_sizes(DefinedFunction& function, std::size_t depth, std::size_t others,
                       std::size_t other_sizes) {
  std::vector<DefinedParameter>& all = function.parameters;
  if (depth == 0 || all.size() < others + depth) return;
  const auto last = std::span(all).last(depth);
  const auto receives = [&](const DefinedParameter& parameter) {
    return contains(parameter.type.written, "*") &&
           contains_any(lower_case(parameter.name), {"ret", "result"});
  };
  if (all.size() != others + other_sizes + depth && !std::ranges::all_of(last, receives)) return;
  for (const DefinedParameter& parameter : last) {
    const std::string type = size_type(parameter);
    function.returns.sizes.push_back(type.ends_with('*') ? type : "grader_size*");
  }
  all.resize(all.size() - depth);
}

/// An array has a size for each level if the number of parameters says so, and else those that are
/// named as sizes. A function that fits neither way is left as it is.
void group_sizes(DefinedFunction& original, const Signature& asked) {
  DefinedFunction function = original;
  const std::size_t count = asked.parameters.size();
  std::size_t sizes = 0;
  for (const Parameter& parameter : asked.parameters) sizes += parameter.type.depth;
  settle_pointers(function.returns, asked.returns);
  const int depth =
      function.returns.is_known() ? function.returns.type.depth : asked.return_type().depth;
  take_result_sizes(function, depth, count, sizes);
  function.returns.lacks_length = depth > 0 && function.returns.sizes.empty();
  const std::vector<DefinedParameter> all = std::exchange(function.parameters, {});
  std::size_t next = 0;
  for (std::size_t i = 0; i < count && next < all.size(); ++i) {
    DeclaredType& type = function.parameters.emplace_back(all[next++]).type;
    const Type given = asked.parameters[i].type;
    settle_pointers(type, given);
    const bool is_full = all.size() == count + sizes && !type.type.is_node();
    const int levels = is_full || !type.is_known() ? given.depth : type.type.depth;
    for (int level = 0; level < std::min(levels, 4) && all.size() - next > count - i - 1; ++level) {
      if (!is_full && !is_named_as_size(all[next])) break;
      type.sizes.push_back(size_type(all[next++]));
    }
  }
  if (next == all.size() && function.parameters.size() == count) original = std::move(function);
}

void make_member(DefinedFunction& function, const Signature& signature) {
  const std::string prefix = c_prefix(signature.name);
  if (!function.name.starts_with(prefix)) return;
  function.name.erase(0, prefix.size());
  function.owner = signature.name;
  if (function.name == "Create") {
    function.name = signature.name;
    return group_sizes(function, {signature.name, signature.parameters, {}});
  }
  if (!function.parameters.empty()) function.parameters.erase(function.parameters.begin());
  for (const Signature& method : signature.methods) {
    if (lower_case(method.name) == lower_case(function.name)) group_sizes(function, method);
  }
  function.returns.lacks_length = false;
}

}  // namespace

void adapt_c_functions(Definitions& definitions, const Signature& signature) {
  for (DefinedFunction& function : definitions.functions)
    signature.is_class() ? make_member(function, signature) : group_sizes(function, signature);
}

std::string c_prefix(const std::string& class_name) {
  return lower_case(class_name.substr(0, 1)) + class_name.substr(1);
}

std::string implicit_c_includes(const std::string& source, const FunctionBinding& binding) {
  // A source that compiled without them may have names of its own that they define.
  const bool is_bare = binding.may_import && binding.landmark() != "solution" &&
                       !contains_any(source, {"#include", "# include"});
  if (!binding.has_implicit_imports && !is_bare) return "";
  constexpr std::pair<const char*, const char*> headers[] = {
      {"assert.h", "assert"},
      {"ctype.h", "isalnum isalpha isdigit islower isupper isspace tolower toupper"},
      {"float.h", "DBL_MAX DBL_MIN FLT_MAX"},
      {"limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN"},
      {"math.h", "sqrt pow fabs floor ceil round fmax fmin fmod log log2 log10 exp"},
      {"stdbool.h", "bool true false"},
      {"stdint.h",
       "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t INT32_MAX INT32_MIN"},
      {"stdio.h", "printf sprintf snprintf sscanf puts"},
      {"stdlib.h",
       "NULL size_t malloc calloc realloc free qsort bsearch abs labs llabs atoi atol atoll strtol "
       "rand"},
      {"string.h",
       "memset memcpy memmove memcmp strlen strcmp strncmp strcpy strncpy strcat strncat strchr "
       "strstr strdup strtok"},
      {"uthash.h", "UT_hash_handle"}};
  const std::vector<Token> tokens = tokenize(source, c_family().syntax);
  const TokenView at(tokens);
  std::set<std::string_view> own = defined_names(tokens, c_family().syntax);
  std::set<std::string_view> used;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_defined = at[i - 1] == "define" || (at[i] == "bool" && at[i + 1] == ";");
    (is_defined ? own : used).insert(at[i]);
  }
  std::string lines;
  for (const auto& [header, names] : headers) {
    const auto has_any = [words = split_words(names)](const std::set<std::string_view>& set) {
      return std::ranges::any_of(words,
                                 [&](const std::string& name) { return set.contains(name); });
    };
    if (has_any(used) && !has_any(own)) lines += fmt::format("#include <{}>\n", header);
  }
  return lines + "#include <stddef.h>\n";
}

}  // namespace grader::cpp
