#include "languages/cpp/mistakes.hpp"

namespace grader::mistakes {
namespace {

/// For the declaration `a` of `v`: `z` is what a product, a minimum, a maximum or a sum starts at.
bool finds_first_value(Match& match) {
  match.texts['z'] = "0";
  if (match.source_has("$v *= || $v = $v *")) match.texts['z'] = "1";
  if (match.source_has("if ( TERM <|<= $v ) {? $v = || if ( $v >|>= TERM ) {? $v ="))
    match.texts['z'] = "2000000000";
  if (match.source_has("if ( TERM >|>= $v ) {? $v = || if ( $v <|<= TERM ) {? $v ="))
    match.texts['z'] = "-2000000000";
  return match['a'] == match['v'];
}

/// Whether the crash may be an access past the end of `v`. A larger array also moves its
/// neighbours, which can hide any other fault.
bool may_overrun(Match& match) {
  const std::string_view said = match.said;
  const bool is_unnamed =
      contains_any(said, {"its array", "an array", "any array", "null pointer"});
  return !contains(said, "index -") &&
         (is_unnamed || contains_any(std::string(said) + " ", {"outside " + match['v'] + " ",
                                                               "outside " + match['v'] + "["}));
}

}  // namespace

Rules c_memory_rules() {
  constexpr std::string_view outside = "outside|null pointer|invalid memory";
  const Message unset = tr(
      "`$v` is never set before it is used. A local variable starts with whatever was in memory, "
      "so give it a first value.");
  return {
      {.when = on_crash,
       .how = together | on_any_line,
       .said = outside,
       .find = "v=DECLARED:char [ [[ TERM ... ]] ] ~[",
       .where = may_overrun,
       .change = "($0) + 1",
       .advice = tr(
           "`$v` is too small by one. A string needs one more `char` than it has characters, for "
           "the '\\0' that ends it.")},
      {.when = on_crash,
       .how = together | on_any_line,
       .said = outside,
       .find = "v=DECLARED [ [[ TERM ... ]] ] || v=DECLARED [ ... ] [ [[ TERM ... ]] ] || vector < "
               "... > v=NAME ( [[ TERM ARG ]] ,|)",
       .where = may_overrun,
       .change = "($0) + 1",
       .advice = tr("`$v` is too small by one for the indexes that the program uses: with size $0, "
                    "its last index is $0 - 1.")},
      {.when = on_crash,
       .how = on_any_line,
       .said = "outside|null pointer|invalid memory|bound evaluates|stack overflow|uninitialized",
       .find = "n=DECLARED ,|; ANY v=DECLARED [ [[ $n ]] ] ANY &|>> $n",
       .change = "1000005",
       .advice = tr("`$v` is declared before `$n` is read, so its size is garbage. Declare it "
                    "after reading.")},
      {.when = on_crash,
       .how = together | on_any_line,
       .said = outside,
       .find = "malloc ( [[ n=... ]] )",
       .where = [](Match& m) { return !m.has('n', "sizeof"); },
       .change = "8 * ($0)",
       .advice = tr("`malloc` counts bytes. Multiply `$0` by the `sizeof` of an element.")},
      {.when = on_crash,
       .how = together | on_any_line,
       .said = outside,
       .find = "v=DECLARED [ [[ NUMBER|NAME ]] ] ~[",
       .where = may_overrun,
       .change = "($0) + 1000005",
       .advice =
           tr("`$v` has room for only $0 elements, which is too few for this input. Size it by the "
              "problem's limits.")},
      {.when = on_wrong,
       .how = together,
       .find = "memset ( v=NAME , ARG , [[ n=ARG ]] )",
       .where = [](Match& m) { return !m.has('n', "sizeof"); },
       .change = "($0) * sizeof *$v",
       .advice = tr("`memset` counts bytes, so this fills only part of `$v`. Write `sizeof($v)`.")},
      {.when = on_wrong,
       .find = "memset ( v=NAME:int|long , 1 , sizeof ... )",
       .change = "for (unsigned at_ = 0; at_ < sizeof $v / sizeof *$v; at_++) $v[at_] = 1",
       .advice = tr("`memset` sets each byte, so the elements of `$v` do not become 1. Fill them "
                    "in a loop.")},
      {.when = on_crash,
       .how = ending_will_do,
       .find = "vector < ... > [[ v=NAME ]] ; ANY $v [",
       .without = "$v . push_back|emplace_back|resize|assign || $v =",
       .change = "$v(1000005)",
       .advice = tr(
           "`$v` is empty, and `[ ]` does not add elements. Give it a size, or use `push_back`.")},
      {.when = on_failure,
       .how = together,
       .find = "[[ * v=LOCAL ]] ,|;",
       .without = "$v = || & $v ,|)",
       .change = " $v[1000005]",
       .advice =
           tr("The pointer `$v` points at no memory of yours. Declare an array, or allocate one.")},
      {.when = on_crash,
       .how = ending_will_do | on_any_line,
       .said = "stack overflow",
       .find = "BEGIN [[ int|long|char|double|bool|float ]] ... v=LOCAL [ ~]",
       .change = "static $0",
       .advice =
           tr("The local array `$v` is too large for the stack. Make it global or `static`.")},
      {.when = on_failure,
       .how = on_any_line,
       .said = "$a is used uninitialized",
       .find = "[[ v=NAME = ]] e=ARG ;|, ANY BEGIN scanf|cin r=... ;",
       .without = "$v +=|*=",
       .where =
           [](Match& m) {
             m.target = m.code->text_of({m.whole.end, m.whole.end});
             return m.has('e', "$a") && m.has('r', "$a");
           },
       .change = " $v = $e;",
       .advice =
           tr("`$v` is computed before `$a` is read, and does not change afterwards. Read first.")},
      {.when = on_failure,
       .how = together | on_any_line,
       .said = "$v is used uninitialized|$v may be used uninitialized",
       .find = "^* a=LOCAL [[ ]] ,|;",
       .where = finds_first_value,
       .change = " = $z",
       .advice = unset},
      {.when = on_failure,
       .how = together,
       .find = "^* v=LOCAL [[ ]] ,|;",
       .with = "$v *= || $v = $v *",
       .change = " = 1",
       .advice = unset},
      {.when = on_failure,
       .how = together,
       .find = "^* v=LOCAL:int|long|short|char|float|double|bool [[ ]] ,|;",
       .without = "&|>> $v || for ( $v =",
       .change = " = 0",
       .advice = unset},
      {.when = on_failure,
       .how = together,
       .find = "v=LOCAL:char ~,|; INDEXES ~= ... ; [[ ]]",
       .with = "$v [ ... ] =",
       .change = " __builtin_memset(&$v, 0, sizeof $v);",
       .advice = tr("The string `$v` has no end. Put a '\\0' after its last character.")},
      {.when = on_failure,
       .how = together,
       .find = "v=LOCAL ~,|; INDEXES ~= ... ; [[ ]]",
       .with = "$v INDEXES =|+=|++ || ++ $v [",
       .change = " __builtin_memset(&$v, 0, sizeof $v);",
       .advice = tr(
           "The array `$v` is read where it was never set. A local array starts with whatever was "
           "in memory, so declare it with `= {{0}}`.")}};
}

}  // namespace grader::mistakes
