#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {
namespace {

bool bound_is_read(Match& match) {
  return is_one_of(match['n'], split_words(match.evidence->input));
}

bool prints_before_leaving(Match& match) {
  return match.code->is_among(match.spans.at('p').begin, "printf cout std System console print") &&
         match['c'].starts_with("if") && match.has('c', "break");
}

Rules naming_rules(const Spelling& spelling) {
  const Message misspelt =
      tr("`$a` is a misspelling of `$b`. Every letter counts, and its case too.");
  return {{.when = on_compile | on_crash,
           .how = first_site,
           .said = "$a undeclared|$a was not declared|$a is not defined|$a does not name a type|"
                   "unknown type name $a|of function $a|member named $a|$a is not a member|symbol: "
                   "variable $a|"
                   "symbol: class $a|symbol: method $a|package $a does not|has no attribute $a|"
                   "$a is not a function",
           .find = "$a",
           .where = spelling.is_misspelt,
           .change = "$b",
           .also = {{"$a", "$b"}},
           .advice = misspelt},
          {.when = on_compile | on_wrong | on_crash,
           .find = "a=NAME",
           .where = spelling.is_lone_misspelling,
           .change = "$b",
           .advice = misspelt}};
}

Rules operator_rules(const Spelling& spelling) {
  return {
      {.when = on_compile | on_failure,
       .find = "if|while ( ... ~( TERM [[ = ]] ~=|< || if|while ( ... GROUP [[ = ]] || "
               "BEGIN if|elif|while ~( ARG [[ = ]] ~< ARG :",
       .change = "==",
       .advice = tr("`=` assigns a value. To compare in a condition, write `==`.")},
      {.when = on_compile | on_failure,
       .find = "BEGIN TERM [[ ==|=== ]] ... END",
       .change = "=",
       .advice =
           tr("`$0` only compares, so this statement changes nothing. To assign, write `=`.")},
      {.when = on_compile,
       .find = "if|elif|while (? ... [[ => ]] || if|elif|while (? ... [[ = < ]] || for ( ... ; ... "
               "[[ = < ]]",
       .change = ">=",
       .advice = tr("There is no comparison `$0`. The `=` comes second, as in `>=` and `<=`.")},
      {.when = on_compile | on_failure,
       .how = at_once,
       .find = "a=TERM o===|=== ... OR|or [[ b=NUMBER|STRING ]] )|:|OR|or|&&|and",
       .change = "$a $o $b",
       .advice = tr("`$b` is a whole condition here, and is not compared with anything. Repeat the "
                    "comparison: `$a $o $b`.")},
      {.when = on_failure,
       .how = at_once,
       .find = "a=TERM !=|!== TERM [[ OR|or ]] $a !=|!==",
       .change = spelling.both,
       .advice = tr("`$a` always differs from one of two values, so this condition is always true. "
                    "It needs \"and\" in place of `$0`.")},
      {.when = on_failure,
       .find = "BEGIN TERM [[ = + ]]",
       .change = "+=",
       .advice = tr("`=+` only assigns the value on its right. To add to a variable, write `+=`.")},
      {.when = on_compile | on_wrong | on_crash,
       .how = at_once,
       .find = "a=TERM ^ b=TERM",
       .change = spelling.power,
       .advice = tr("`^` is the bitwise exclusive or, so `$0` is not a power.")},
      {.when = on_wrong,
       .find = "BEGIN [[ a=TERM = b=TERM ;? BEGIN $b = $a ]] END",
       .change = spelling.swap,
       .advice =
           tr("The first assignment overwrites `$a`, so this swap leaves two equal values. Keep "
              "the old value in a temporary variable.")},
      {.when = on_wrong,
       .how = at_once,
       .sign = [](const Evidence& run) { return prints_stray(run, "/n"); },
       .find = "STRING:/n",
       .change = "${0|/n|\\n}",
       .advice = tr("A line break is `\\n`, with a backslash. `/n` is printed as it is.")},
      {.when = on_hang,
       .how = ending_will_do,
       .find = "while [[ c=GROUP ]] ~;|: b=STATEMENT || BEGIN while [[ c=... ]] : b=SUITE",
       .where =
           [](Match& m) {
             const bool has_colon = (*m.code)[m.marked.end] == ":";
             return has_colon == m.code->syntax().is_indented && never_changes(m);
           },
       .change = spelling.skip_loop,
       .advice = tr("Nothing in this loop changes its condition `$c`, so the loop never ends.")}};
}

/// Slips of logic that beginners share, whatever the problem.
Rules logic_rules() {
  return {
      {.when = on_wrong,
       .find = "v=NAME = [[ 0|0.0 ]]",
       .with = "$v *= || $v = $v *",
       .without = "$v += || $v = $v * TERM +|-",
       .change = "1",
       .advice = tr("`$v` starts at 0, so the product stays 0. Start it at 1.")},
      {.when = on_wrong,
       .how = as_guess,
       .sign = reads_negatives,
       .find = "v=NAME = [[ -? NUMBER ]]",
       .with = "if (? TERM >|>= $v || if (? $v <|<= TERM || $v = Math|std? .|::? max (",
       .without = "$v ++|+=",
       .change = "-2000000000",
       .advice =
           tr("The maximum `$v` starts at $0, which is wrong if every value is smaller. Start it "
              "at the first value.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "v=NAME = [[ -? NUMBER ]]",
       .with = "if (? TERM <|<= $v || if (? $v >|>= TERM || $v = Math|std? .|::? min (",
       .without = "$v ++|+=",
       .change = "2000000000",
       .advice =
           tr("The minimum `$v` starts at $0, which is wrong if every value is larger. Start it "
              "at the first value.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "=|(|,|<<|return [[ TERM +|- ARG ]] o=/|//|% TERM",
       .change = "($0)",
       .advice = tr("`$o` is worked out before `+` and `-`. Put `$0` in parentheses.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "TERM [[ o=/|// b=TERM * c=TERM ]]",
       .change = "* $c $o $b",
       .advice = tr("The division by `$b` comes first and drops its remainder. Multiply before you "
                    "divide.")},
      {.when = on_wrong,
       .how = as_guess,
       .sign = prints_too_much,
       .find = "BEGIN [[ p=STATEMENT c=STATEMENT ]]",
       .where = prints_before_leaving,
       .change = "$c\n$_$p",
       .advice =
           tr("This prints before the test that ends the loop, so the input's closing line gets "
              "an answer too. Test first.")},
      {.when = on_wrong,
       .how = as_guess,
       .inside = "for|while GROUP STATEMENT || BEGIN for|while ... : SUITE",
       .find = "BEGIN v=NAME [[ = ]] ~0|$v",
       .with = "$v = 0",
       .without = "$v +=|++|< || $v = $v || <|> $v",
       .change = "+=",
       .advice = tr("`=` overwrites `$v` in each round of the loop. To add to it, write `+=`.")},
      {.when = on_wrong,
       .how = as_guess | together,
       .find = "if|elif (? ... TERM [[ o=<|> ]] n=NUMBER",
       .where = bound_is_read,
       .change = "$o=",
       .advice = tr("`$o $n` leaves out $n itself, which should count here. Write `$o= $n`.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "if|elif (? ... TERM [[ o=<=|>= ]] n=NUMBER",
       .where = bound_is_read,
       .change = "${o|=|}",
       .advice = tr("`$o $n` includes $n itself, which should not count here. Drop the `=`.")}};
}

}  // namespace

Rules joined(std::initializer_list<Rules> tables) {
  Rules all;
  for (const Rules& table : tables) all.insert(all.end(), table.begin(), table.end());
  return all;
}

Rules rules_of_any_language(const Spelling& spelling) {
  return joined({operator_rules(spelling), naming_rules(spelling), logic_rules()});
}

}  // namespace grader::mistakes
