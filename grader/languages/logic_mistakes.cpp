// Slips of logic that beginners share, whatever the language and the problem.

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

/// Whether the loop counts `v` down, and code after it reads `v`.
bool uses_up(Match& match) {
  match.spans['r'] = {match.whole.end, match.code->size()};
  return (match.source_has("while ( $v --") || match.has('b', "$v /=|//=|--|-= || $v = $v|Math")) &&
         match.has('r', "$v");
}

/// Makes a whole chain of `if` and `else if` the target, and the same in reverse order `z`.
bool starts_chain(Match& match) {
  const CodeView& code = *match.code;
  const bool is_indented = code.syntax().is_indented;
  const std::size_t first = match.marked.begin;
  Strings branches;
  for (std::size_t i = first;;) {
    const std::size_t end = code.after_statement(is_indented ? i : code.after(i + 1));
    branches.emplace(branches.begin(), code.text_of({i + 1, end}));
    match.target = code.text_of({first, end});
    i = is_indented ? end : end + 1;
    if (is_indented ? code[i] != "elif" || code.indent(i) != code.indent(first)
                    : code[end] != "else" || code[i] != "if")
      break;
  }
  match.texts['z'] =
      "if " +
      join(branches, is_indented ? fmt::format("\n{}elif ", code.indent(first)) : " else if ");
  return branches.size() > 1;
}

}  // namespace

Rules rules_of_logic(const Spelling& spelling) {
  return {
      {.when = on_wrong | on_crash,
       .find = "BEGIN while (? v=NAME ... : b=SUITE || while ( v=NAME ... ) ~: b=STATEMENT",
       .where = uses_up,
       .change = spelling.keep,
       .advice = tr("This loop uses `$v` up, and the program needs its first value afterwards. "
                    "Loop over a copy.")},
      {.when = on_hang,
       .how = together,
       .inside =
           "while (? v=NAME <|<= w=NAME ... : SUITE || while ( v=NAME <|<= w=NAME ) STATEMENT",
       .find = "BEGIN a=$v|$w = [[ m=NAME ]] END",
       .where =
           [](Match& m) {
             m.texts['z'] = m['a'] == m['v'] ? "+" : "-";
             return true;
           },
       .change = "$m $z 1",
       .advice = tr("With `$a = $m` the range can stop shrinking, so the loop never ends. Write "
                    "`$m $z 1`.")},
      {.when = on_wrong,
       .how = together,
       .find = "if (? [[ t=TERM ]] )|:",
       .where = [](Match& m) { return m.has('t', ". find|indexOf GROUP )|:"); },
       .change = "($0 + 1 > 0)",
       .advice =
           tr("`$0` gives a position: 0 for the start, and -1 for none. Compare it with -1.")},
      {.when = on_wrong,
       .find = "v=NAME = [[ 0|0.0 ]]",
       .with = "$v *= || $v = $v *",
       .without = "$v += || $v = $v +|- || $v = $v * TERM +|-",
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

Rules rules_of_last_resort(const Spelling& spelling) {
  return {
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "^]|int|long|char|double|bool|float NAME [ [[ v=NAME ]] ]",
       .without = "for ( ... $v = || for $v || $v ++|+=",
       .change = "$v - 1",
       .advice = tr("Indexes start at 0, so element number `$v` is at index `$v - 1`.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "^else BEGIN if",
       .where = starts_chain,
       .change = "$z",
       .advice = tr("These conditions are in the wrong order: an earlier one also takes the cases "
                    "of a later one. Test the narrowest first.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "if|elif|while (? ... [[ OR|or ]]",
       .change = spelling.both,
       .advice = tr("`$0` holds if either side does, but here both must. It needs \"and\".")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "if|elif|while (? ... [[ &&|and ]]",
       .change = spelling.either,
       .advice = tr("`$0` holds only if both sides do, but here one is enough. It needs \"or\".")}};
}

}  // namespace grader::mistakes
