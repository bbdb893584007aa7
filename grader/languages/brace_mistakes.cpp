#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {
namespace {

bool spans_statements(Match& match) {
  const Span body = match.spans.at('b');
  const std::size_t second = match.code->after_statement(body.begin);
  return second < body.end && match.code->line(second) > match.code->line(body.begin);
}

/// Whether the body `b` gathers into `v` in a loop of its own, and never starts afresh.
bool gathers_without_reset(Match& match) {
  return match.spans.at('v').begin < match.marked.begin && !match.has('b', "$v = $z") &&
         match.has('b', "for|while GROUP ANY $v +=|++|*=|=");
}

/// Whether the body `b` uses the element after that of `v`.
bool reads_next(Match& match) {
  return match.has('b', "[|( $v + 1 ]|)") && !match.target.ends_with('1');
}

bool closes_too_often(Match& match) {
  const CodeView& code = *match.code;
  int depth = 0;
  for (std::size_t i = 0; i < code.size(); ++i)
    depth += static_cast<int>(code[i] == "{") - static_cast<int>(code[i] == "}");
  return depth < 0;
}

Rules block_rules() {
  return {
      {.when = on_compile | on_failure,
       .find = "k=if|for|while c=GROUP [[ ; ]] ~} || k=else c=INDEXES [[ ; ]] ~}",
       .without = "do STATEMENT $k $c",
       .change = "",
       .advice =
           tr("This `;` is the whole body of the `$k`, so what follows does not belong to it. "
              "Remove the `;`.")},
      {.when = on_compile | on_failure,
       .find = "k=if|for|while GROUP ~{|; [[ b=SUITE ]] || k=else ~{|if [[ b=SUITE ]]",
       .where = spans_statements,
       .change = "{ $b }",
       .advice =
           tr("Without braces, only the first statement belongs to the `$k`, however the others "
              "are indented. Put {{ }} around them.")},
      {.when = on_wrong,
       .how = together,
       .find = "BEGIN ~break|return|continue|throw|case|default TERM ... ;? [[ ]] case|default",
       .where = [](Match& m) { return !m.code->is_among(m.marked.begin - 2, "break"); },
       .change = " ; break;",
       .advice = tr("A `break` is missing, so this case runs on into the next.")},
      {.when = on_compile | on_failure,
       .how = at_once,
       .find =
           "(|&&|OR -? TERM <|<= b=TERM [[ <|<= ]] || (|&&|OR -? TERM >|>= b=TERM [[ >|>= ]] || "
           "(|&&|OR TERM ==|=== b=TERM [[ ==|=== ]]",
       .change = "&& $b $0",
       .advice =
           tr("Comparisons cannot be chained: the first gives true or false, and that is what "
              "the second compares. Compare `$b` twice, and join the two with `&&`.")},
      {.when = on_wrong,
       .find = "if GROUP [[ if GROUP ~if STATEMENT ]] else",
       .change = "{ $0 }",
       .advice = tr("An `else` belongs to the nearest `if`, however it is indented. Put {{ }} "
                    "around this inner `if`.")},
      {.when = on_compile | on_wrong,
       .find = "[[ TERM & TERM ]] ==|!=|===|!==",
       .change = "($0)",
       .advice = tr("`==` is worked out before `&`. Put `$0` in parentheses.")},
      {.when = on_wrong,
       .how = together,
       .sign = reads_negatives,
       .find = "% 2 [[ ==|=== 1 ]]",
       .change = "!= 0",
       .advice =
           tr("The remainder of a negative odd number is -1, and not 1. Test for `% 2 != 0`.")},
      {.when = on_wrong | on_crash,
       .how = together,
       .sign = [](const Evidence& run) { return prints_stray_minus(run) || run.when != on_wrong; },
       .find = "^*|/ [[ a=TERM % m=TERM ]] ~==|!=",
       .where = [](Match& m) { return m.has('a', "-") || reads_negatives(*m.evidence); },
       .change = "(($0 + $m) % $m)",
       .advice = tr("The remainder of a negative number is negative. Write `($0 + $m) % $m`.")},
      {.when = on_wrong,
       .how = as_guess | together,
       .find = "if GROUP STATEMENT [[ if ]]",
       .change = "else if",
       .advice = tr("This `if` is tested even when the one before it held. Write `else if`.")}};
}

Rules loop_rules() {
  const Message too_far = tr(
      "With `<=`, this loop runs once too often. From 0, n elements end at n - 1, so write `<`.");
  const Message next_is_outside =
      tr("In the last round `$v + 1` is past the end. Stop the loop one step sooner.");
  constexpr std::string_view up_to_size = "for ( ... v=NAME = 0 ; $v [[ <= ]]";
  return {
      {.when = on_crash,
       .how = on_any_line,
       .said = "out of bounds|OutOfBounds",
       .find = up_to_size,
       .change = "<",
       .advice = too_far},
      {.when = on_wrong | on_crash, .find = up_to_size, .change = "<", .advice = too_far},
      {.when = on_crash,
       .how = together | on_any_line,
       .said = "out of bounds|OutOfBounds",
       .find = "for ( ... ; v=NAME < [[ TERM ... ]] ; ... ) b=STATEMENT",
       .where = reads_next,
       .change = "$0 - 1",
       .advice = next_is_outside},
      {.when = on_wrong | on_crash,
       .how = together,
       .find = "for ( ... ; v=NAME < [[ TERM ... ]] ; ... ) b=STATEMENT",
       .where = reads_next,
       .change = "$0 - 1",
       .advice = next_is_outside},
      {.when = on_wrong | on_crash,
       .how = together | on_any_line,
       .find = "for ( ... v=NAME = [[ 0 ]] ; ... ; ... ) b=STATEMENT",
       .where = [](Match& m) { return m.has('b', "[|( $v - 1 ]|)"); },
       .change = "1",
       .advice = tr("In the first round `$v - 1` is -1, which is no index. Start the loop at 1.")},
      {.when = on_failure,
       .inside = "for ( ... v=NAME = ARG ; ... ; ... ) b=STATEMENT",
       .find = "for ( [[ $v ]] = ARG ; ... ; ... ) STATEMENT",
       .where = [](Match& m) { return m.marked.begin >= m.spans.at('b').begin; },
       .change = "int $v",
       .advice = tr("This inner loop uses the outer loop's variable `$v`, and so changes it. Give "
                    "it one of its own.")},
      {.when = on_hang,
       .find = "while ( v=NAME <|<= ... ) { ANY [[ continue ; ]] ANY $v ++|+=",
       .change = "{ $v++; continue; }",
       .advice = tr("This `continue` skips the line that advances `$v`, so the loop never ends.")},
      {.when = on_failure,
       .find = "for ( ... v=NAME = ARG ; ... ; ++? [[ ~$v w=NAME ]] ++? )",
       .change = "$v",
       .advice = tr("This loop counts with `$v`, but it steps `$w`.")},
      {.when = on_failure,
       .find = "for ( ... v=NAME = ARG ; [[ ~$v w=NAME ]] <|<= TERM ; ++? $v ++? )",
       .change = "$v",
       .advice = tr("This loop counts with `$v`, but its condition tests `$w`.")},
      {.when = on_failure,
       .find = "for ( ... ; v=NAME >|>= ... ; [[ ++? $v ++? ]] )",
       .change = "$v--",
       .advice = tr("This loop should count down, but `$0` counts up. Write `$v--`.")},
      {.when = on_failure,
       .find = "for ( ... ; v=NAME <|<= ... ; [[ --? $v --? ]] )",
       .change = "$v++",
       .advice = tr("This loop should count up, but `$0` counts down. Write `$v++`.")},
      {.when = on_wrong | on_crash,
       .find = "for ( ... v=NAME = [[ n=TERM ]] ; $v >= 0",
       .change = "$n - 1",
       .advice = tr("The last index is `$n - 1`, so this loop starts one past the end.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "v=NAME = z=NUMBER|STRING|true|false ,|; ANY for|while GROUP [[ b=STATEMENT ]]",
       .where = gathers_without_reset,
       .change = "{ $v = $z; $b }",
       .advice =
           tr("`$v` keeps its value from the previous round of this loop. Set it back to $z at "
              "the start of each round.")},
      {.when = on_wrong,
       .how = as_guess,
       .inside = "for|while GROUP b=STATEMENT",
       .find = "BEGIN [[ v=NAME = 0|1 ; ]]",
       .where = [](Match& m) { return m.has('b', "$v +=|*=|++ || $v = $v"); },
       .change = ";",
       .also = {{"v=DECLARED:int|long|double [[ ]] ,|;", " = 0"}},
       .advice =
           tr("`$v` is reset in each round of the loop, so it forgets what came before. Set it "
              "once, before the loop.")},
      {.when = on_wrong,
       .how = as_guess,
       .find =
           "for ( ... = ~0 ARG ; ... [[ < ]] || while ( ... [[ < ]] || for ( ... = 0 ; ... [[ < ]]",
       .change = "<=",
       .advice =
           tr("With `<`, this loop stops one step early. It must include its bound, with `<=`.")},
      {.when = on_wrong,
       .how = as_guess,
       .inside = "for|while GROUP b=STATEMENT",
       .find = "BEGIN [[ else? p=STATEMENT } ]]",
       .where =
           [](Match& m) {
             return m.marked.end == m.spans.at('b').end &&
                    m.code->is_among(m.spans.at('p').begin, "printf cout System console return");
           },
       .change = "; } $p",
       .advice = tr("This statement is inside the loop, so it does not wait for the loop to end. "
                    "Move it after the loop.")},
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "for ( ... ; NAME [[ > ]] 0",
       .change = ">=",
       .advice = tr("This loop stops before index 0. Write `>= 0`.")},
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "for ( ... v=NAME = [[ 1 ]] ; $v <",
       .change = "0",
       .advice = tr("Indexes start at 0, so this loop skips the first element.")},
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "for ( ... v=NAME = [[ 0 ]] ; $v <=",
       .change = "1",
       .advice = tr("This loop starts at 0, and so runs once too often. Start it at 1.")},
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "for ( ... = ~0 ARG ; NAME [[ <= ]] || while ( NAME [[ <= ]]",
       .change = "<",
       .advice = tr("With `<=`, this loop runs once too often. Write `<`.")}};
}

Rules brace_syntax_rules() {
  return {
      {.when = on_compile,
       .find = "[[ elif|elseif|elsif ]] ( || [[ else ]] GROUP {|NAME",
       .change = "else if",
       .advice = tr("A further condition starts with `else if`. A plain `else` takes none.")},
      {.when = on_compile,
       .find = "for ( ARG [[ , c=ARG , ]] ARG )",
       .change = "; $c;",
       .advice = tr("The three parts of `for` are separated by `;`, and not by commas.")},
      {.when = on_compile,
       .find = "k=if|while ~( [[ ... ]] {",
       .change = "($0)",
       .advice = tr("The condition of `$k` must be in parentheses.")},
      {.when = on_compile,
       .how = at_once,
       .find = "and|or",
       .change = "&&",
       .advice = tr("Write `&&` for \"and\", and `||` for \"or\".")},
      {.when = on_compile,
       .said = "expected )|) expected|missing ) after|expected ]|] expected",
       .advice = tr("A closing bracket is missing here, or a comma or an operator before it.")},
      {.when = on_compile,
       .said =
           "expected identifier or (|expected declaration|expected unqualified-id|"
           "record expected|or enum expected|Unexpected token }|expected declaration specifiers|"
           "does not name a type|illegal start of type|<identifier> expected",
       .where = closes_too_often,
       .advice = tr("There is one `}}` too many, here or above, so a block ends too early.")},
      {.when = on_compile,
       .said = "missing terminating|unclosed string literal",
       .advice = tr("A string is opened with a quote here, and is not closed on the same line.")},
      {.when = on_compile,
       .said = "else without|Unexpected token else|illegal start of type",
       .find = "else",
       .advice =
           tr("This `else` does not follow an `if`. Check the braces of the `if`, and look for a "
              "stray `;`.")},
      {.when = on_compile,
       .said = "redeclaration of|redefinition of|conflicting declaration|is already defined|"
               "has already been declared",
       .advice =
           tr("This name is declared twice. To change a variable, assign to it without declaring "
              "it again.")},
      {.when = on_compile,
       .said = "break statement not within|continue statement not within|break outside|"
               "continue outside|Illegal break|Illegal continue",
       .advice = tr("`break` and `continue` work only inside a loop, and this one is not in one.")},
      {.when = on_compile | on_crash,
       .said = "read-only variable|final variable|Assignment to constant variable",
       .advice = tr("This variable was declared as a constant, so it cannot be changed.")},
      {.when = on_compile | on_crash,
       .said = "$a undeclared|$a was not declared|symbol: variable $a|$a is not defined",
       .with = "int|long|double|float|char|bool|boolean|string|String|let|const $a ~(",
       .advice =
           tr("`$a` is declared in another block or further down. A variable exists only from its "
              "declaration to the end of its own braces or loop.")}};
}

}  // namespace

Rules rules_with_braces() {
  return joined({block_rules(), loop_rules(), brace_syntax_rules()});
}

}  // namespace grader::mistakes
