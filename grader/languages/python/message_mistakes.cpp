// What Python's syntax errors and the usual exceptions mean.

#include "languages/python/mistakes.hpp"

namespace grader::mistakes {
namespace {

bool is_importable(Match& match) {
  static const std::map<std::string_view, const char*> modules{{"sqrt", "math"},
                                                               {"ceil", "math"},
                                                               {"floor", "math"},
                                                               {"gcd", "math"},
                                                               {"factorial", "math"},
                                                               {"pi", "math"},
                                                               {"stdin", "sys"},
                                                               {"deque", "collections"},
                                                               {"Counter", "collections"},
                                                               {"defaultdict", "collections"},
                                                               {"combinations", "itertools"},
                                                               {"permutations", "itertools"},
                                                               {"heappush", "heapq"},
                                                               {"heappop", "heapq"}};
  const std::string name = match['a'];
  if (modules.contains(name))
    match.texts['z'] = fmt::format("from {} import {}", modules.at(name), name);
  if (is_listed(name, "sys math heapq collections itertools bisect re string functools copy"))
    match.texts['z'] = "import " + name;
  return match.texts.contains('z');
}

Rules python_syntax_rules() {
  return {
      {.when = on_compile,
       .find = "[[ else if ]] || [[ elseif|elsif ]] || BEGIN [[ else ]] TERM ... :",
       .change = "elif",
       .also = {{"else if", "elif"}},
       .advice = tr("A further condition starts with `elif`. A plain `else` takes none.")},
      {.when = on_compile,
       .how = first_site,
       .find = "&&|OR|!",
       .change = "$0",
       .also = {{"&&", " and "}, {"OR", " or "}, {"!", " not "}},
       .advice = tr("Python writes `and`, `or` and `not` in place of `&&`, `||` and `!`.")},
      {.when = on_compile,
       .how = at_once,
       .find = "v=TERM ++|-- END",
       .change = "$v += 1",
       .advice = tr("Python has no `++` or `--`. Write `$v += 1` or `$v -= 1`.")},
      {.when = on_compile,
       .how = first_site,
       .said = "SyntaxError",
       .find = "BEGIN k=if|elif|else|for|while|def|try|except ... END [[ ]]",
       .where = [](Match& m) { return !m.code->is_among(m.marked.begin - 1, ": {"); },
       .change = ":",
       .advice = tr("A colon is missing at the end of this `$k` line.")},
      {.when = on_compile,
       .said = "expected an indented block",
       .advice = tr("The lines after a colon must be indented, and this one is not.")},
      {.when = on_compile,
       .said = "unexpected indent",
       .advice = tr(
           "This line is indented more than the one before, though no block starts there. Line it "
           "up.")},
      {.when = on_compile,
       .said = "unterminated string|EOL while scanning",
       .advice = tr("A string is opened with a quote here, and is not closed on the same line.")},
      {.when = on_compile,
       .said = "unmatched|does not match opening",
       .advice = tr("A closing bracket here has no opening one to match it.")},
      {.when = on_compile,
       .said = "forgot a comma|invalid decimal literal",
       .advice =
           tr("Two values stand side by side here. A comma, an operator or a closing bracket is "
              "missing.")},
      {.when = on_compile,
       .said = "outside loop|not properly in loop",
       .advice = tr("`break` and `continue` work only inside a loop, and this one is not in one.")},
      {.when = on_compile,
       .said = "cannot assign to",
       .advice = tr("Only a variable can be assigned to. To compare, write `==`.")},
      {.when = on_compile,
       .said = "invalid syntax",
       .find = "BEGIN else|elif",
       .advice =
           tr("This `$0` must be lined up with its `if`, with only indented lines between them.")},
      {.when = on_compile,
       .said = "SyntaxError",
       .find = "BEGIN [[ class|from|in|is|lambda|pass|global|def|for|if|del|as ]] =|,",
       .advice = tr("`$0` is one of Python's own words, so it cannot name a variable.")}};
}

Rules python_name_rules() {
  return {
      {.when = on_crash,
       .how = ending_will_do,
       .said = "name $a is not defined",
       .where = is_importable,
       .change = "",
       .helper = "$z",
       .advice = tr("`$a` is not imported. Add `$z`.")},
      {.when = on_crash,
       .how = ending_will_do | first_site | on_any_line,
       .said = "is not callable",
       .find = "^.|(|, [[ "
               "v=sum|max|min|list|str|len|input|int|set|map|abs|range|sorted|print|dict|round|pow|"
               "float ]] =|,|in",
       .with = "^. $v (",
       .where =
           [](Match& m) {
             return m.code->begins_statement(m.marked.begin) ||
                    (*m.code)[m.marked.begin - 1] == "for";
           },
       .change = "$v_",
       .also = {{"^. [[ $v ]] ~(", "$v_"}},
       .advice = tr(
           "The variable `$v` hides the built-in function `$v`, which is called later. Rename the "
           "variable.")},
      {.when = on_crash,
       .said = "local variable $v",
       .advice = tr(
           "`$v` is assigned in this function, so it is local, and has no value yet. For the outer "
           "one, write `global $v` first.")},
      {.when = on_crash,
       .said = "name raw_input is|name xrange is",
       .advice = tr("This is Python 2. Python 3 writes `input` and `range`.")},
      {.when = on_crash,
       .said = "name $a is not defined",
       .advice = tr(
           "`$a` has no value when this line runs. Define it first, or put it in quotes if it is "
           "text.")},
      {.when = on_crash,
       .said = "No module named $a",
       .advice = tr("The module `$a` is not installed here. Check its spelling, and use only the "
                    "standard library.")},
      {.when = on_crash,
       .said = "NoneType",
       .advice =
           tr("A value here is None. A function with no `return` gives None, and so do `sort` and "
              "`append`.")},
      {.when = on_wrong,
       .sign = [](const Evidence& run) { return prints_stray(run, "None"); },
       .find = "def [[ f=NAME ]] GROUP : b=SUITE",
       .with = "=|(|, $f (",
       .where = [](Match& m) { return !m.has('b', "return|yield"); },
       .advice = tr("`$f` has no `return`, so calling it gives None.")},
      {.when = on_crash,
       .said = "$t object has no attribute $a",
       .advice = tr(
           "A value of type `$t` has no `$a`. Check the spelling, and what the variable holds.")},
      {.when = on_crash,
       .said = "builtin_function_or_method",
       .advice =
           tr("A function is used here without being called. A call needs `( )`, and not `[ ]`.")},
      {.when = on_crash,
       .said = "$t object is not callable",
       .advice =
           tr("A value of type `$t` is called like a function. An index needs `[ ]`, and a product "
              "needs `*`.")}};
}

Rules python_value_rules() {
  constexpr std::string_view unreadable =
      "invalid literal for int|could not convert string to float";
  return {
      {.when = on_crash,
       .said = unreadable,
       .where = [](Match& m) { return contains(trim(unreadable_text(m)), " "); },
       .advice = tr("This line of the input holds several values, so it is not one number. Write "
                    "`map(int, input().split())`.")},
      {.when = on_crash,
       .said = "invalid literal for int",
       .where = [](Match& m) { return decimals_in(unreadable_text(m)) > 0; },
       .advice = tr("`int` cannot read a number with a decimal point. Use `float`.")},
      {.when = on_crash,
       .said = unreadable,
       .advice = tr("The text that is converted here is not a number. It may be a word, a space, "
                    "or nothing.")},
      {.when = on_crash,
       .said = "int() argument must be",
       .advice = tr("`int` converts one value, and not a list. Write `map(int, …)`.")},
      {.when = on_crash,
       .said = "not enough values to unpack|too many values to unpack|cannot unpack",
       .advice = tr(
           "The number of names left of the `=` differs from the number of values. One `input()` "
           "reads exactly one line, so check how the input is split into lines.")},
      {.when = on_crash,
       .said = "EOFError",
       .advice =
           tr("The program reads more lines than the input has. One `input()` reads a whole line, "
              "with all the values on it.")},
      {.when = on_crash,
       .said = "expected str instance",
       .advice = tr("`join` takes only strings. Write `map(str, …)` inside it.")},
      {.when = on_crash,
       .said = "can only concatenate str|and str|of str and|: str and|not all arguments converted|"
               "multiply sequence by non-int|str object cannot be interpreted|not str",
       .advice = tr(
           "A string is used with a number here. Convert one of them, with `int(…)` or `str(…)`.")},
      {.when = on_crash,
       .said = "float object cannot be interpreted|slices, not float|indices must be integers",
       .advice = tr("An index or a count must be an `int`. `/` gives a float, and `//` an `int`.")},
      {.when = on_crash,
       .said = "$t object does not support item assignment",
       .advice = tr("A value of type `$t` cannot be changed in place. Make a list of it first.")},
      {.when = on_crash,
       .said = "$t object is not iterable",
       .advice =
           tr("A value of type `$t` has no elements to go through. To count, write `range(n)`.")},
      {.when = on_crash,
       .said = "$t object is not subscriptable|object of type $t has no len",
       .advice =
           tr("A value of type `$t` has no index or length. Make a list or a string of it first.")},
      {.when = on_crash,
       .said = "list assignment index",
       .advice = tr(
           "This index is not in the list, and assigning does not add one. Use `append`, or start "
           "with `[0] * n`.")},
      {.when = on_crash,
       .said = "from empty|from an empty|empty sequence|argument is empty",
       .advice = tr("This takes an element where none is left. Test for that first.")},
      {.when = on_crash,
       .said = "index out of range",
       .advice = tr("An index is out of range. Indexes run from 0 to the length minus 1.")},
      {.when = on_crash,
       .said = "KeyError",
       .advice =
           tr("This key is not in the dictionary yet. Test with `in`, or use `get(key, 0)`.")},
      {.when = on_crash,
       .said = "not in list|substring not found",
       .advice = tr("The value that is looked for is not there. Test with `in` first.")},
      {.when = on_crash,
       .said = "ZeroDivisionError",
       .advice = tr("This divides by zero. Handle that case first.")},
      {.when = on_crash,
       .said = "positional argument",
       .advice = tr("The arguments of this call do not match the function's parameters.")},
      {.when = on_crash,
       .said = "RecursionError",
       .advice =
           tr("The recursion goes too deep. Check that it has a base case, and that every call "
              "comes nearer to it.")}};
}

}  // namespace

Rules python_message_rules() {
  return joined({python_syntax_rules(), python_name_rules(), python_value_rules()});
}

}  // namespace grader::mistakes
