#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {
namespace {

/// One that starts no usual escape, in a program whose output lacks some of the answer's.
bool has_lone_backslash(Match& match) {
  std::string rest(match.target);
  for (const char* escape : {"\\\\", "\\n", "\\t", "\\\"", "\\'"})
    rest = replace_all(rest, escape, "");
  const Evidence& run = *match.evidence;
  if (run.when == on_compile) return contains(rest, "\\") && contains(run.said[0].text, "escape");
  return std::ranges::count(run.actual, '\\') < std::ranges::count(run.expected, '\\') &&
         (contains(rest, "\\") || contains(match.target, "\\\\"));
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
       .advice = tr("`^` is the bitwise exclusive or, so `$0` is not a power.") +
                 (contains(spelling.power, "**")
                      ? tr(" Write `$a ** $b`.")
                      : tr(" Multiply instead, as in `x * x`, or in a loop."))},
      {.when = on_wrong,
       .find = "BEGIN [[ a=TERM = b=TERM ;? BEGIN $b = $a ]] END",
       .change = spelling.swap,
       .advice =
           tr("The first assignment overwrites `$a`, so this swap leaves two equal values. Keep "
              "the old value in a temporary variable.")},
      {.when = on_compile | on_wrong,
       .how = first_site,
       .sign =
           [](const Evidence& run) {
             return run.when == on_compile || contains(run.expected, "\\");
           },
       .find = "STRING:\\",
       .where = has_lone_backslash,
       .advice = tr("A backslash in a string starts an escape. To print one, write `\\\\`.")},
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

}  // namespace

Rules joined(std::initializer_list<Rules> tables) {
  Rules all;
  for (const Rules& table : tables) all.insert(all.end(), table.begin(), table.end());
  return all;
}

Rules with_shared_rules(const Spelling& spelling, std::initializer_list<Rules> own) {
  return joined({operator_rules(spelling), naming_rules(spelling), rules_of_logic(spelling),
                 joined(own), rules_of_last_resort(spelling)});
}

}  // namespace grader::mistakes
