#include "languages/python/mistakes.hpp"

namespace grader::mistakes {
namespace {

constexpr std::string_view python_words =
    "if elif else for while in not and or def return break continue import from True False None "
    "print "
    "input int float str list map set dict range len sum max min abs round sorted reversed "
    "enumerate "
    "split strip rstrip append pop sort reverse join upper lower count index replace format sys "
    "stdin "
    "readline math sqrt";

/// Whether the one-line statement `s` failed for want of input, and not on a line that was there.
bool finds_no_line(Match& match) {
  return match.has('s', "input|readline") && !contains(match['s'], "\n") &&
         (!contains(match.said, "base 10") || unreadable_text(match).empty());
}

Rules python_reading_rules() {
  constexpr std::string_view one_value =
      "=|[ [[ sys? .? stdin? .? input|readline GROUP ]] ~. || "
      "= [[ sys? .? stdin? .? input|readline GROUP . strip|rstrip ( ) ]] END || "
      "append|range ( [[ input GROUP ]] )";
  const Message is_text =
      tr("`input()` gives a string, so `+` joins it and `<` compares it letter by letter. Convert "
         "it with `int(…)` or `float(…)`.");
  const Message are_texts =
      tr("`split()` gives strings, so `+` joins them and `<` compares them letter by letter. "
         "Convert them, as in `map(int, input().split())`.");
  const Message keeps_newline =
      tr("A line read from `sys.stdin` keeps its newline at the end. Remove it with `.rstrip()`.");
  constexpr std::string_view words =
      "=|in [[ sys? .? stdin? .? input|readline GROUP . split GROUP ]] ~. || "
      "=|in [[ sys? .? stdin? .? input|readline GROUP . strip|rstrip ( ) . split GROUP ]] ~. || "
      "list|sorted|max|min|sum|append ( [[ input GROUP . split GROUP ]] )";
  return {
      {.when = on_crash,
       .find = "input = sys . stdin . readline [[ ( ) ]]",
       .change = "",
       .advice = tr("With `()`, this reads one line and makes `input` that string. Write `input = "
                    "sys.stdin.readline`.")},
      {.when = on_crash,
       .said = "EOFError|got 0)|base 10",
       .inside = "BEGIN while ... : SUITE",
       .find = "BEGIN s=STATEMENT",
       .where = finds_no_line,
       .change = "try: $0\n$_except (EOFError, ValueError): break",
       .advice = tr(
           "This loop reads past the end of the input. Stop there: catch EOFError with `try`, or "
           "write `for line in sys.stdin`.")},
      {.when = on_hang,
       .inside = "BEGIN while ... : SUITE",
       .find = "BEGIN [[ v=NAME = sys? .? stdin? .? input|readline ... ]] END",
       .change = "$0\n$_if not $v: break",
       .advice = tr(
           "At the end of the input `readline()` returns an empty string, and this loop goes on. "
           "Stop when `$v` is empty.")},
      {.when = on_failure,
       .how = together,
       .find = "[[ stdin . readline|read ( ) ]] ~. || ^( [[ input ( ) ]] ~. || list|len|set ( [[ "
               "input ( ) ]] ) || int , [[ input ( ) ]] )",
       .with = "stdin",
       .change = "$0.rstrip()",
       .advice = keeps_newline},
      {.when = on_failure,
       .find = "for NAME in [[ sys . stdin ]] : || [[ sys . stdin . readlines ( ) ]]",
       .change = "[line.rstrip() for line in $0]",
       .advice = keeps_newline},
      {.when = on_wrong | on_crash,
       .find = words,
       .change = "list(map(int, $0))",
       .advice = are_texts},
      {.when = on_wrong | on_crash, .find = one_value, .change = "int($0)", .advice = is_text},
      {.when = on_wrong | on_crash,
       .sign = reads_reals,
       .find = one_value,
       .change = "float($0)",
       .advice = is_text},
      {.when = on_wrong,
       .how = together,
       .find = ". sort ( [[ ) ]] || sorted|max|min ( TERM [[ ) ]]",
       .with = "input|readline",
       .where =
           [](Match& m) {
             m.texts['z'] = (*m.code)[m.marked.begin - 1] == "(" ? "" : ", ";
             return true;
           },
       .change = "$zkey=int)",
       .advice = tr("These are strings, which are sorted letter by letter, so 10 comes before 9. "
                    "Convert them with `int` first.")},
      {.when = on_crash,
       .find = "map ( NAME , [[ input ( ) ]] ) || , NAME = [[ input ( ) ]] END",
       .change = "$0.split()",
       .advice = tr("Without `.split()`, the line is taken apart into single characters. Write "
                    "`input().split()`.")},
      {.when = on_wrong | on_crash,
       .how = together,
       .find = ". split ( [[ STRING ]] )",
       .change = "",
       .advice =
           tr("`split($0)` cuts at each such character and nowhere else, which does not fit this "
              "input. A plain `split()` cuts at any run of spaces.")},
      {.when = on_wrong | on_crash,
       .find = "BEGIN v=NAME = [[ map GROUP ]] END",
       .change = "list($0)",
       .advice = tr(
           "`map` gives no list: it has no index and no length, and can be read only once. Write "
           "`list(map(…))`.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .sign = reads_much,
       .inside = "for|while ... : SUITE || [ ... for",
       .find = "input ( )",
       .without = "input =",
       .change = "$0",
       .also = {{"( [[ input ( ) ]] ) || [[ input ( ) ]] . split", "read_()"},
                {"= [[ input ( ) ]] ~.", "read_().rstrip()"}},
       .helper = "read_ = __import__('sys').stdin.readline",
       .advice = tr("`input()` is slow on this many lines. Use `sys.stdin.readline()`.")}};
}

Rules python_number_rules() {
  return {
      {.when = on_failure,
       .find = "o=/|/=",
       .change = "/$o",
       .advice = tr(
           "`/` always gives a float, as in 4 / 2 = 2.0, and a float keeps only about 16 digits. "
           "For whole numbers, divide with `//`.")},
      {.when = on_wrong,
       .sign = expects_reals,
       .find = "//",
       .change = "/",
       .advice = tr("`//` drops the fraction. Divide with `/`.")},
      {.when = on_wrong,
       .how = at_once,
       .find = "** [[ 1 / NUMBER ]]",
       .change = "($0)",
       .advice = tr("`**` is worked out before `/`. Put `$0` in parentheses.")},
      {.when = on_wrong,
       .how = together,
       .find = "round ( a=ARG )",
       .change = "__import__('math').floor(($a) + 0.5)",
       .advice = tr(
           "`round` takes a half to the even number, so round(2.5) is 2. Write `int(x + 0.5)`.")},
      {.when = on_wrong,
       .how = together,
       .sign = prints_other_decimals,
       .find = "round ( a=ARG , k=NUMBER )",
       .change = "format($a, '.$kf')",
       .advice =
           tr("`round` does not print zeros at the end. Format the number, as in `'%.$kf' % x`.")},
      {.when = on_wrong,
       .sign = [](const Evidence& run) { return expects_reals(run) && prints_other_decimals(run); },
       .find = "print ( ~STRING|f [[ TERM ARG ]] )",
       .change = "'%.$Kf' % ($0)",
       .advice =
           tr("The answer has $K digits after the point. Format the number, as in `'%.$Kf' % x`.")},
      {.when = on_wrong,
       .how = together,
       .sign = lacks_separators,
       .find = "print ( ARG , ... [[ ]] )",
       .without = "sep|end =",
       .change = ", sep=''",
       .advice =
           tr("`print` puts a space between its arguments. Pass `sep=''`, or use an f-string.")},
      {.when = on_wrong,
       .how = together,
       .sign = lacks_separators,
       .find = "print ( TERM ARG [[ ]] )",
       .change = ", end=''",
       .advice = tr("`print` ends the line each time. To stay on it, pass `end=''`.")},
      {.when = on_wrong,
       .how = together,
       .find = "math . pow ( a=ARG , b=ARG )",
       .change = "($a) ** ($b)",
       .advice = tr("`math.pow` gives a float, which is not exact. For whole numbers, use `**`.")},
      {.when = on_wrong,
       .sign = reads_reals,
       .find = "int ( [[ TERM *|/ ARG ]] )",
       .change = "$0 + 1e-6",
       .advice = tr("A real number is not exact, so it may lie just below the whole number, and "
                    "converting cuts it down. Round it instead.")},
      {.when = on_wrong,
       .find = "if|elif [[ a=ARG o===|!= b=ARG ]] :|else || print ( [[ a=ARG o===|!= b=ARG ]] )",
       .with = "float || /",
       .change = "(abs(($a) - ($b)) < 1e-9) $o True",
       .advice = tr("Real numbers are not exact, so `$o` is unreliable on them. Test whether their "
                    "difference is tiny, such as below 1e-9.")},
      {.when = on_wrong,
       .how = together,
       .find = "if|elif [[ a=ARG o===|!= b=TERM ]] :|else",
       .with = "str ( || for NAME in ~range",
       .change = "str($a) $o str($b)",
       .advice = tr("One side of `$o` is a string and the other a number, and those are never "
                    "equal. Convert one of them.")},
      {.when = on_wrong,
       .how = as_guess,
       .sign = reads_negatives,
       .find = "a=TERM // b=TERM",
       .change = "int($a / $b)",
       .advice =
           tr("`//` rounds down, so -7 // 2 is -4. To round towards 0, write `int($a / $b)`.")},
      {.when = on_wrong,
       .how = together,
       .find = "[[ is ]] ~not|None",
       .change = "==",
       .advice =
           tr("`is` asks whether two things are the same object. To compare values, write `==`.")},
      {.when = on_wrong | on_crash,
       .how = at_once,
       .find = "==|!=|<|>|<=|>= TERM [[ & ]] ... ==|!=|<|>|<=|>=",
       .change = " and ",
       .advice = tr("`&` works on bits, and before the comparisons. Join conditions with `and`.")},
      {.when = on_failure,
       .how = at_once,
       .find = "BEGIN ++ v=NAME",
       .change = "$v += 1",
       .advice = tr("Python has no `++` or `--`. Write `$v += 1` or `$v -= 1`.")}};
}

Rules python_list_rules() {
  return {
      {.when = on_wrong | on_crash,
       .how = together,
       .find = "[ r=TERM e=... ] * n=TERM",
       .where = [](Match& m) { return m['r'].starts_with('['); },
       .change = "[$r $e for _ in range($n)]",
       .advice = tr(
           "`$0` repeats one and the same inner list, so a change to one row shows in all. Write "
           "`[$r $e for _ in range($n)]`.")},
      {.when = on_wrong,
       .find = "BEGIN v=NAME = [[ a=NAME ]] END",
       .with = "$v|$a . sort|reverse|append|pop|remove || $v|$a INDEXES =|+=|, ANY $v|$a [",
       .change = "__import__('copy').deepcopy($a)",
       .advice = tr("`$v = $a` makes no copy: both names mean the same list. Write `$a[:]`.")},
      {.when = on_wrong | on_crash,
       .find = "BEGIN v=NAME = [[ a=NAME . f=sort|reverse|append GROUP ]] END || print ( *? [[ "
               "a=NAME . f=sort|reverse GROUP ]]",
       .change = "($0 or $a)",
       .advice = tr(
           "`$f` changes the list itself and returns None. Call it on a line of its own, and then "
           "use `$a`.")},
      {.when = on_wrong,
       .how = together,
       .find = "BEGIN [[ v=NAME . f=upper|lower|strip|rstrip|replace|swapcase|capitalize|split "
               "GROUP ]] END || "
               "BEGIN [[ f=sorted|int|abs|round ( v=NAME ... ) ]] END",
       .change = "$v = $0",
       .advice = tr("`$f` returns a new value and leaves `$v` as it is. Write `$v = $0`.")},
      {.when = on_wrong | on_crash,
       .how = at_once,
       .find = ". [[ sort|reverse|split|strip|rstrip|upper|lower|pop ]] ~( || ( [[ input ]] )|. || "
               "= [[ input ]] END",
       .change = "$0()",
       .advice = tr("`$0` is a function. Call it as `$0()`.")},
      {.when = on_wrong | on_crash,
       .find = "for NAME in [[ v=NAME ]] : b=SUITE",
       .where = [](Match& m) { return m.has('b', "$v . remove|pop || del $v"); },
       .change = "list($v)",
       .advice = tr("This loop removes from `$v` while it walks through it, and so skips elements. "
                    "Loop over "
                    "a copy, `$v[:]`.")},
      {.when = on_wrong,
       .find = "def f=NAME ( ... v=NAME = [ ] ... ) : [[ ]] b=SUITE",
       .where =
           [](Match& m) {
             m.texts['d'] = m.code->indent(m.marked.begin);
             return true;
           },
       .change = "\n$d$v = $v[:] if $v is $f.__defaults__[-1] else $v",
       .advice = tr(
           "The default `$v=[]` is made only once, and all calls share it. Use None, and make the "
           "list inside.")},
      {.when = on_wrong,
       .how = together,
       .sign =
           [](const Evidence& run) {
             return prints_stray(run, "[") || prints_stray(run, "(") || prints_stray(run, "<");
           },
       .find = "print ( ~STRING [[ TERM ]] )",
       .change = "*$0",
       .advice =
           tr("This prints the whole collection as one object, with its brackets. To print its "
              "elements, write `print(*$0)`.")},
      {.when = on_wrong,
       .how = together,
       .sign = [](const Evidence& run) { return prints_stray(run, "{"); },
       .find = "^f [[ STRING:{ ]] ~.",
       .change = "f$0",
       .advice = tr("Braces are filled in only if an `f` stands before the string.")},
      {.when = on_crash,
       .how = together | on_any_line,
       .said = "IndexError",
       .find = "for v=NAME in range ( ... [[ ]] ) : b=SUITE",
       .where = [](Match& m) { return m.has('b', "[ $v + 1 ]"); },
       .change = " - 1",
       .advice = tr("In the last round `$v + 1` is past the end. Stop the loop one step sooner.")},
      {.when = on_crash,
       .how = together | on_any_line,
       .said = "IndexError",
       .find = "v=NAME = [ ARG ] * [[ TERM ]]",
       .change = "($0 + 1)",
       .advice = tr("`$v` is too small by one for the indexes that the program uses: with size $0, "
                    "its last index is $0 - 1.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .find = "v=NAME . pop ( 0 )",
       .change = "$v.popleft()",
       .also = {{"$v . pop ( 0 )", "$v.popleft()"},
                {"BEGIN $v = [[ TERM ... ]] END", "__import__('collections').deque($0)"}},
       .advice = tr(
           "`pop(0)` moves every element of the list. Use `collections.deque` and `popleft()`.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .find = "if ... in v=NAME",
       .without = "$v = set || $v [ || for NAME in $v",
       .change = "$0",
       .also = {{"BEGIN $v = [[ TERM ... ]] END", "set($0)"}, {"$v . [[ append ]]", "add"}},
       .advice = tr("`in` searches a list element by element. Make `$v` a set.")}};
}

}  // namespace

const Rules& python_rules() {
  static const Rules rules = with_shared_rules(
      {.both = "and",
       .either = "or",
       .skip_loop = "($c) and False",
       .power = "$a ** $b",
       .swap = "$a, $b = $b, $a",
       .keep = "old_ = $v\n$_$0\n$_$v = old_",
       .is_misspelt = [](Match& m) { return is_misspelt(m, python_words); },
       .is_lone_misspelling = [](Match& m) { return is_lone_misspelling(m, python_words); }},
      {python_reading_rules(), python_number_rules(), python_list_rules(), python_flow_rules(),
       python_message_rules()});
  return rules;
}

}  // namespace grader::mistakes
