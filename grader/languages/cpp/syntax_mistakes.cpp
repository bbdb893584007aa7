// What the compiler's errors and warnings mean.

#include "languages/cpp/mistakes.hpp"

namespace grader::mistakes {
namespace {

/// Whether the first use of `v` after its declaration reads it, and nothing ever sets it.
bool is_never_set(Match& match) {
  const CodeView& code = *match.code;
  const std::size_t declared = match.spans.at('v').begin;
  const bool is_array = code[declared + 1] == "[";
  int first_update = 0;
  for (std::size_t i = declared + 1; i < code.after(code.opener(declared)); ++i) {
    if (code[i] != match['v']) continue;
    const std::size_t next = code.after_indexes(i + 1);
    const bool updates = code.is_among(next, "+= -= *= ++ --") || code.is_among(i - 1, "++ --") ||
                         (code[next] == "=" && code[next + 1] == match['v']);
    const bool is_passed = code.is_among(i - 1, "( ,") && code.is_among(next, ", )") &&
                           !code.is_among(code.opener(i) - 1, "printf if while");
    if (!updates && (first_update == 0 || is_passed || code[next] == "=" ||
                     code.is_among(i - 1, "& >>") || (is_array && next == i + 1)))
      return false;
    if (first_update == 0) first_update = code.line(i);
  }
  return first_update != 0;
}

/// Of the library's name `a`, where the compiler does not suggest it. It becomes `z`.
bool finds_header(Match& match) {
  constexpr std::pair<const char*, const char*> headers[] = {
      {"algorithm",
       "sort reverse find count fill unique max_element min_element lower_bound "
       "upper_bound binary_search next_permutation"},
      {"cmath", "sqrt pow ceil floor round fabs"},
      {"numeric", "accumulate gcd lcm"},
      {"iomanip", "setprecision setw setfill"},
      {"queue", "priority_queue"}};
  for (const auto& [header, names] : headers) {
    if (is_listed(match['a'], names)) match.texts['z'] = header;
  }
  return match.texts.contains('z') && match.source_has("$a (|<");
}

/// Passing an array's address, or `long` for `long long`, does no harm on any judge.
bool is_harmful_mismatch(Match& match) {
  const std::string_view said = match.said;
  const std::string_view wanted = said.substr(0, said.find(", but "));
  const std::string_view given = said.substr(wanted.size());
  const auto is_long = [](std::string_view type) {
    return contains(type, "long") && contains(type, "int");
  };
  return !contains(given, "(*)") &&
         !(is_long(wanted) && is_long(given) && contains(wanted, "*") == contains(given, "*"));
}

}  // namespace

Rules c_warning_rules() {
  constexpr unsigned always = on_accept | on_failure;
  const Message never_set = tr(
      "`$v` is never set before it is used. A local variable starts with whatever was in memory, "
      "so give it a first value.");
  return {
      {.when = always,
       .find = "^* [[ v=LOCAL:int|long|short|char|float|double ]] INDEXES ,|;",
       .where = is_never_set,
       .advice = never_set},
      {.when = always,
       .said = "warning: $v is used uninitialized",
       .where =
           [](Match& m) {
             return !find_matches(
                 "^* v=LOCAL INDEXES ,|;", m, {0, m.code->size()},
                 [&](Match other) { return other['v'] == m['v'] && is_never_set(other); });
           },
       .advice = never_set},
      {.when = always,
       .how = on_any_line,
       .said = "warning: $v may be used uninitialized",
       .find = "if ( TERM <|>|<=|>= $v ) {? $v = || if ( $v <|>|<=|>= TERM ) {? $v =",
       .without = "$v = ANY $v = || &|>> $v",
       .advice = never_set},
      {.when = on_accept,
       .said = "expects argument of type",
       .where = is_harmful_mismatch,
       .advice = tr("A `%` of this format does not fit the type of its argument.")},
      {.when = always,
       .said = "expects a matching|too many arguments for format",
       .advice =
           tr("This format needs exactly one `%` for each argument, and the two counts differ.")},
      {.when = on_accept,
       .said = "control reaches end of non-void|no return statement in function",
       .advice =
           tr("The compiler sees a way through this function that returns no value. End each way "
              "with a `return`.")},
      {.when = always,
       .said = "returns address of local|address of local variable|reference to local variable",
       .advice = tr("This returns the address of a local variable, which is gone once the function "
                    "ends.")},
      {.when = always,
       .said = "infinite recursion detected",
       .advice =
           tr("This function always calls itself, so it never returns. It needs a base case.")},
      {.when = always,
       .said = "on array function parameter",
       .advice =
           tr("An array that is passed to a function is only a pointer there, so `sizeof` does not "
              "give its length. Pass the length too.")},
      {.when = always,
       .said = "comparison with string literal|comparison between two arrays",
       .advice =
           tr("`==` compares the addresses of two arrays, and not their contents. For strings, use "
              "`strcmp`.")},
      {.when = always,
       .said = "integer overflow in expression|overflow in conversion|shift count >=",
       .advice =
           tr("This constant does not fit in its type. Use `long long`, and write it with `LL`.")},
      {.when = always,
       .said = "operation on $v may be undefined",
       .advice =
           tr("`$v` is changed and used in one expression, so the result is undefined. Split it "
              "into two statements.")},
      {.when = on_accept,
       .said = "above array bounds|below array bounds|invokes undefined behavior|overflows the "
               "destination|into a region of size",
       .advice = tr("The compiler sees that this goes outside an array, or overflows.")},
      {.when = on_crash,
       .said = "outside $v",
       .find = "scanf|gets|strcpy|strcat|sprintf|cin",
       .with = "char ... $v [",
       .advice = tr("The text does not fit in `$v`. A string needs one more `char` than it has "
                    "characters, for the '\\0' that ends it.")}};
}

Rules c_syntax_rules() {
  return {
      {.when = on_compile,
       .said = "$a was not declared|$a is not a member of std",
       .where = finds_header,
       .change = "",
       .helper = "#include <$z>\n#line 1",
       .advice = tr("`$a` needs `#include <$z>`.")},
      {.when = on_compile,
       .find = "cin [[ << ]] || cout [[ >> ]]",
       .change = "$0",
       .also = {{"cin [[ << ]] || cin ... [[ << ]]", ">>"}, {"cout ... [[ >> ]]", "<<"}},
       .advice = tr("The arrows point the wrong way. Write `cin >> x` and `cout << x`.")},
      {.when = on_compile,
       .find = "cin ... [[ >> std? ::? endl|STRING ]]",
       .change = "",
       .advice = tr("`cin` reads only into variables. Remove `$0`.")},
      {.when = on_compile,
       .how = at_once,
       .find = "# define NAME -? NUMBER [[ ; ]] || # define NAME [[ = ]]",
       .change = "",
       .advice = tr("A `#define` takes no `=` and no `;`, since its text is pasted in as it is.")},
      {.when = on_compile,
       .how = at_once,
       .find = ". [[ size|length|front|back|top|empty ]] ~(",
       .change = "$0()",
       .advice = tr("`$0` is a function. Call it as `$0()`.")},
      {.when = on_compile,
       .said = "No such file or directory",
       .advice = tr("There is no header of that name. Check its spelling, as in `<stdio.h>` or "
                    "`<iostream>`.")},
      {.when = on_compile,
       .said = "assignment to expression with array type|invalid array assignment|in assignment of "
               "const char",
       .advice =
           tr("An array cannot be assigned with `=`. Copy a string with `strcpy`, and other arrays "
              "element by element.")},
      {.when = on_compile,
       .said = "invalid operands to binary %|to binary operator%",
       .advice = tr("`%` works only on integers, and one side here is a real number.")},
      {.when = on_compile,
       .said = "subscript is not an integer|for array subscript|subscripted value is neither",
       .advice = tr("`[ ]` needs an array before it and an integer inside it.")},
      {.when = on_compile,
       .said = "variable-sized object may not be|variably modified|is not an integer constant|"
               "not an integral constant|array size missing|storage size of",
       .advice =
           tr("This array needs a constant size. Use the largest size that the problem allows.")},
      {.when = on_compile,
       .said = "lvalue required",
       .advice = tr("Only a variable can be assigned to. To compare, write `==`.")},
      {.when = on_compile,
       .said = "unknown type name string",
       .advice = tr("C has no type `string`. Use an array of `char`.")},
      {.when = on_compile,
       .said = "did you mean to use ->|maybe you meant to use ->",
       .advice = tr("This is a pointer, so reach its member with `->`.")},
      {.when = on_compile,
       .said = "request for member length|request for member size",
       .advice =
           tr("A plain array has no members. Keep its length in a variable, or use `strlen` for a "
              "string.")},
      {.when = on_compile,
       .said = "invalid conversion from|cannot convert|could not convert|non-scalar "
               "type|incompatible type",
       .advice =
           tr("The type of this value is not the one that is needed here, and it is not converted "
              "by itself.")}};
}

}  // namespace grader::mistakes
