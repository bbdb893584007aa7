#include "languages/python/mistakes.hpp"

namespace grader::mistakes {
namespace {

/// For the last statement of the loop `l`: `d` is the indentation that would put it after the loop.
bool ends_loop(Match& match) {
  match.texts['d'] = match.code->indent(match.spans.at('l').begin);
  return match.marked.end == match.spans.at('b').end;
}

/// For a line after the block `b`: `d` is the further indentation that would put it inside.
bool follows_block(Match& match) {
  const std::string_view inner = match.code->indent(match.spans.at('b').begin);
  const std::string_view outer = match.code->indent(match.marked.begin);
  match.texts['d'] = inner.substr(std::min(outer.size(), inner.size()));
  return outer == match.code->indent(match.whole.begin) && !match['d'].empty();
}

/// On a few small numbers, a program that runs out of time is not merely slow.
bool may_be_heavy(const Evidence& run) {
  return run.input.size() > 50 || longest_digit_run(run.input) > 2 ||
         longest_digit_run(run.expected) > 2;
}

}  // namespace

Rules python_flow_rules() {
  const Message stops_short =
      tr("`range` stops before its end, so it leaves out $0. Write `$0 + 1`.");
  return {
      {.when = on_crash,
       .how = ending_will_do,
       .said = "RecursionError",
       .change = "",
       .helper = "__import__('sys').setrecursionlimit(10**6)",
       .advice = tr(
           "Python stops recursion at a depth of 1,000, and yours ends if it may go deeper. Call "
           "sys.setrecursionlimit(10**6) first.")},
      {.when = on_slow,
       .find = "[[ def ]] f=NAME GROUP : b=SUITE",
       .where = recurs_twice,
       .change = "@__import__('functools').lru_cache(None)\n$_def",
       .advice =
           tr("`$f` works out the same values again and again. Store each result, or use a loop.")},
      {.when = on_slow,
       .sign = may_be_heavy,
       .change = "",
       .language = "pypy",
       .advice =
           tr("The program is too slow for Python, but fast enough for PyPy. Submit it as PyPy, or "
              "pass --language pypy.")},
      {.when = on_wrong | on_crash,
       .inside = "def f=NAME GROUP : SUITE",
       .find = "BEGIN [[ ... $f GROUP ... ]] END",
       .where =
           [](Match& m) {
             return !m.code->is_among(m.marked.begin, "def return if elif else for while") &&
                    !contains(m.target, " = ");
           },
       .change = "return $0",
       .advice = tr("The result of this call is thrown away, so `$f` returns None. Put `return` "
                    "before it.")},
      {.when = on_wrong,
       .sign = [](const Evidence& run) { return prints_stray(run, "None"); },
       .find = "[[ print ]] ( f=NAME GROUP )",
       .with = "def $f",
       .change = "",
       .advice = tr(
           "`$f` prints its result and returns None, which is then printed too. Return the result, "
           "or drop this `print`.")},
      {.when = on_wrong,
       .sign = prints_nothing,
       .find = "[[ def f=NAME ( ) : SUITE ]]",
       .without = "^def $f (",
       .change = "$0\n$f()",
       .advice = tr("`$f` is defined, but is never called. Add the line `$f()`.")},
      {.when = on_hang,
       .find = "while v=NAME <|<= ... : ANY [[ continue ]] ANY $v +=",
       .change = "$v += 1; continue",
       .advice = tr("This `continue` skips the line that advances `$v`, so the loop never ends.")},
      {.when = on_wrong,
       .find = "range ( ARG , [[ 0|1|- 1? ]] )",
       .change = "$0, -1",
       .advice = tr("`range` counts up, so this one is empty. To count down, add the step -1.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "range ( ARG , [[ ~0|- TERM ARG ]] ,|)",
       .change = "$0 + 1",
       .advice = stops_short},
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "for v=NAME in range ( [[ TERM ARG ]] )",

       .change = "1, $0 + 1",
       .advice = tr("`range($0)` counts from 0 and stops before $0. To count from 1, write "
                    "`range(1, $0 + 1)`.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "range ( ARG , [[ 0 ]] , - 1 )",
       .change = "-1",
       .advice = tr("`range` stops before its end, so it leaves out index 0. End it at -1.")},
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "range ( ... [[ + 1 ]] )",
       .change = "",
       .advice = tr("With `+ 1`, this loop runs once too often. From 0, n elements end at n - 1.")},
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "range ( [[ 1 ]] , ARG )",
       .change = "0",
       .advice = tr("Indexes start at 0, so this loop skips the first element.")},
      {.when = on_wrong | on_crash,
       .how = as_guess,
       .find = "while ... [[ <= ]]",
       .change = "<",
       .advice = tr("With `<=`, this loop runs once too often. Write `<`.")},
      {.when = on_wrong,
       .how = as_guess,
       .inside = "BEGIN l=for|while ... : b=SUITE",
       .find = "BEGIN [[ k=print|return ... ]] END",
       .where = ends_loop,
       .change = "pass\n$d$0",
       .advice = tr(
           "This `$k` is indented inside the loop, so it does not wait for the loop to end. Move "
           "it to the left.")},
      {.when = on_wrong | on_hang,
       .how = as_guess,
       .find =
           "BEGIN k=for|while|if|else ... : b=SUITE [[ ~if|for|while|else|elif|def TERM ... ]] END",
       .where = follows_block,
       .change = "$d$0",
       .advice = tr("This line is not indented, so it lies outside the `$k` above it. Indent it.")},
      {.when = on_wrong,
       .how = as_guess | together,
       .find = "BEGIN if|elif ... : b=SUITE [[ if ]]",
       .where = follows_block,
       .change = "elif",
       .advice = tr("This `if` is tested even when the one before it held. Write `elif`.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "BEGIN v=NAME = z=TERM END ANY BEGIN for|while ... : [[ ]] b=SUITE",
       .where =
           [](Match& m) {
             m.texts['d'] = m.code->indent(m.marked.begin);
             return is_listed(m['z'], "0 1 [] '' \"\" True False") && !m.has('b', "$v = $z") &&
                    m.has('b', "for|while ANY $v +=|*=|=|.");
           },
       .change = "\n$d$v = $z",
       .advice =
           tr("`$v` keeps its value from the previous round of this loop. Set it back to $z at "
              "the start of each round.")},
      {.when = on_wrong,
       .how = as_guess,
       .inside = "BEGIN for|while ... : b=SUITE",
       .find = "BEGIN [[ v=NAME = z=0|1 ]] END",
       .where = [](Match& m) { return m.has('b', "$v +=|*= || $v = $v"); },
       .change = "pass",
       .helper = "$v = $z",
       .advice =
           tr("`$v` is reset in each round of the loop, so it forgets what came before. Set it "
              "once, before the loop.")}};
}

}  // namespace grader::mistakes
