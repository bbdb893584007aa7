#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {
namespace {

bool may_divide_integers(Match& match) {
  const auto is_real = [&](char letter) {
    return match.has(letter, "double|float || NAME:double|float") || decimals_in(match[letter]) > 0;
  };
  return !is_real('a') && !is_real('b') &&
         (expects_reals(*match.evidence) || match.source_has("double|float|ceil|round|pow"));
}

bool outgrows_64_bits(const Evidence& run) {
  constexpr std::size_t most_digits = 20;
  return !expects_reals(run) && longest_digit_run(run.actual) <= most_digits &&
         longest_digit_run(run.expected) > most_digits && !lacks_separators(run);
}

Rules arithmetic_rules() {
  return {
      {.when = on_wrong,
       .find = "a=TERM [[ / ]] b=TERM",
       .where = may_divide_integers,
       .change = "* 1.0 /",
       .advice = tr("`$a / $b` divides two integers, which drops the fraction. Make one of them a "
                    "`double` before you divide.")},
      {.when = on_wrong,
       .sign = expects_reals,
       .find = "[[ int v=NAME = ]] ... /",
       .change = "double $v = 1.0 *",
       .advice =
           tr("`$v` is an `int`, so it cannot hold the fraction. Make it a `double`, and divide "
              "as doubles.")},
      {.when = on_wrong,
       .sign = expects_reals,
       .find = "[[ int ]] ~main f=NAME GROUP b=STATEMENT",
       .where = [](Match& m) { return m.has('b', "return ... / || return NAME:double|float"); },
       .change = "double",
       .advice = tr("`$f` returns an `int`, which drops the fraction. Make it return a `double`.")},
      {.when = on_wrong,
       .how = first_site,
       .find = "float NAME",
       .change = "$0",
       .also = {{"float", "double"},
                {"STRING:%f", "${0|%f|%lf}"},
                {"nextFloat", "nextDouble"},
                {"Float . parseFloat", "Double.parseDouble"}},
       .advice = tr("A `float` keeps only about 7 digits, which is too few here. Use `double`.")},
      {.when = on_wrong,
       .sign = reads_reals,
       .find =
           "( int|long long? ) [[ GROUP ]] || int|long NAME = [[ NAME:double|float * NUMBER ]] ;",
       .change = "($0 + 1e-6)",
       .advice = tr("A real number is not exact, so it may lie just below the whole number, and "
                    "converting cuts it down. Round it instead.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "+=|+|* [[ a=TERM:char|string|String ]] ;|) || int NAME = [[ "
               "a=TERM:char|string|String ]] ;",
       .where = [](Match& m) { return !contains_any(m['a'], {"length", "size"}); },
       .change = "($a - '0')",
       .advice =
           tr("`$a` is a character, whose value is its code: '0' is 48. Subtract '0' to get the "
              "digit.")},
      {.when = on_wrong,
       .how = as_guess | together,
       .find = "a=TERM:char|string|String ==|!=|>=|<= [[ 0|1|9 ]]",
       .where = [](Match& m) { return !contains_any(m['a'], {"length", "size"}); },
       .change = "'$0'",
       .advice = tr("`$a` is a character, so compare it with '$0', and not with the number $0.")},
      {.when = on_wrong,
       .how = as_guess,
       .find =
           "v=DECLARED ANY if|for|while|else GROUP? { ANY [[ int|long|double|bool|boolean ]] $v =",
       .without = "for ( int $v",
       .change = "",
       .advice =
           tr("This declares a second `$v`, which hides the outer one. Drop the `$0` to change the "
              "outer one.")},
      {.when = on_wrong,
       .how = first_site,
       .sign = outgrows_64_bits,
       .find = "long || int DECLARED",
       .without = "BigInteger|string|String|char ~[",
       .advice = tr(
           "The answer has more digits than any integer type holds: 64 bits end at 19 digits. It "
           "needs big-number arithmetic.")}};
}

Rules typed_syntax_rules() {
  return {
      {.when = on_compile | on_failure,
       .how = together,
       .find = "TERM:char|string|String ==|!= [[ s=STRING:\" ]]",
       .where =
           [](Match& m) {
             const bool is_one = m['s'].size() == 3 || (m['s'].size() == 4 && m['s'][1] == '\\');
             const auto before = (*m.code)[m.marked.begin - 2];
             return is_one && (before == "]" || before == ")" || m.code->type_of(before) == "char");
           },
       .change = "${s|\"|'}",
       .advice = tr("$s in double quotes is a string. One character goes in single quotes.")},
      {.when = on_compile | on_failure,
       .how = at_once,
       .find = "s=STRING",
       .where =
           [](Match& m) { return m['s'][0] == '\'' && m['s'].size() > 3 && m['s'][1] != '\\'; },
       .change = "${s|'|\"}",
       .advice = tr("Single quotes hold one character. Put the text $s in double quotes.")},
      {.when = on_compile,
       .find = "TERM [[ ** ]] NUMBER|NAME",
       .change = "*",
       .advice = tr("This language has no `**`. Multiply, or call `pow`.")},
      {.when = on_compile,
       .find = "int|void|long|double|bool|boolean NAME GROUP [[ ; ]] {",
       .change = "",
       .advice = tr("A `;` stands between this function's first line and its body. Remove it.")},
      {.when = on_compile,
       .said = "called object|cannot be used as a function|invalid suffix",
       .advice =
           tr("This is used as a function, but is none. A product needs its `*` written out.")},
      {.when = on_compile,
       .said = "too few arguments|too many arguments|cannot be applied to given types",
       .advice = tr("The arguments of this call do not match the function's parameters.")},
      {.when = on_compile,
       .said = "void value not ignored|void cannot be converted|void type not allowed|"
               "unexpected return value|return-statement with a value",
       .advice = tr("A function that is declared `void` returns no value. Give it a return type.")},
      {.when = on_compile,
       .said = "function-definition is not allowed|illegal start of expression",
       .find = "static|int|void|public ... NAME GROUP {|throws",
       .advice =
           tr("This function is defined inside another. Close the other one with `}}` first.")},
      {.when = on_compile,
       .said = "$a was not declared|conflicting types for $a",
       .with = "$a GROUP ANY NAME $a GROUP {",
       .advice =
           tr("`$a` is called before it is defined. Move it up, or declare it above the call.")},
      {.when = on_compile,
       .said = "$a undeclared|$a was not declared|symbol: variable $a",
       .without = ". $a",
       .advice = tr("`$a` is not declared. Declare a variable with its type before you use it, and "
                    "check the spelling.")}};
}

}  // namespace

Rules rules_with_types() {
  return joined({arithmetic_rules(), typed_syntax_rules()});
}

}  // namespace grader::mistakes
