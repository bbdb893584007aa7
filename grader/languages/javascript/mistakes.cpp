#include "languages/javascript/mistakes.hpp"

#include "languages/shared_mistakes.hpp"

namespace grader::mistakes {
namespace {

constexpr std::string_view javascript_words =
    "if else for while switch case break continue return function const let var new of true false "
    "null "
    "console log require readFileSync toString trim split map filter reduce forEach join push pop "
    "shift "
    "sort reverse slice length includes indexOf Number parseInt parseFloat String Array Math "
    "BigInt "
    "floor ceil round max min abs sqrt toFixed toUpperCase toLowerCase";

bool outgrows_number(const Evidence& run) {
  return !expects_reals(run) && longest_digit_run(run.expected) >= 16;
}

Rules javascript_reading_rules() {
  const Message is_text =
      tr("`$0` is a string, so `+` joins it and `<` compares it letter by letter. Write "
         "`Number($0)`.");
  return {
      {.when = on_crash,
       .how = ending_will_do,
       .said = "is not a function",
       .find = "readFileSync ( ARG ) [[ ]] ~. || readFileSync ( ARG ) [[ ]] . split|trim",
       .change = ".toString()",
       .advice = tr("`readFileSync` gives bytes, and not text. Call `.toString()` on them.")},
      {.when = on_wrong | on_crash,
       .how = first_site,
       .find = "readFileSync GROUP . toString ( ) [[ ]] ~. || readFileSync GROUP . toString ( ) [[ "
               "]] . split || "
               "readFileSync ( ARG , ARG ) [[ ]] ~. || readFileSync ( ARG , ARG ) [[ ]] . split",
       .change = ".trim()",
       .advice = tr(
           "The input ends with a newline, which stays in the text or leaves an empty last line. "
           "Call `.trim()` first.")},
      {.when = on_wrong | on_crash,
       .find = "r=NAME . on ( STRING:line ... ) ;? ~. [[ NAME ]]",
       .without = "STRING:close",
       .where =
           [](Match& m) {
             m.target = m.code->text_of({m.marked.begin, m.code->size()});
             return true;
           },
       .change = "$r.on('close', () => { $0\n});",
       .advice = tr("This runs before any line has been read. Put it inside `$r.on('close', …)`.")},
      {.when = on_wrong,
       .how = at_once,
       .find = "map ( [[ parseInt ]] )",
       .change = "Number",
       .advice = tr(
           "`map` also passes the index, which `parseInt` takes for a base. Write `map(Number)`.")},
      {.when = on_wrong,
       .how = together,
       .find = ". sort ( [[ ]] )",
       .change = "(a, b) => a - b",
       .advice = tr("`sort()` orders numbers as text, so 10 comes before 9. Write `sort((a, b) => "
                    "a - b)`.")},
      {.when = on_wrong,
       .how = together,
       .find = ". sort ( GROUP => TERM [[ >|<|>=|<= ]] TERM )",
       .change = "-",
       .advice = tr(
           "The function for `sort` must return a number, and not true or false. Write `a - b`.")},
      {.when = on_failure,
       .find = "split GROUP [[ ]] ~.|[ || split GROUP [[ ]] . sort|reduce|slice|filter",
       .change = ".map(Number)",
       .advice = tr(
           "`split` gives strings, so `+` joins them and `<` compares them letter by letter. Add "
           "`.map(Number)`.")},
      {.when = on_failure,
       .how = together,
       .find =
           "^+ [[ ~STRING|NUMBER|( TERM ]] + ~STRING || ^STRING +|+= [[ ~STRING|NUMBER|( TERM ]]",
       .change = "Number($0)",
       .advice = is_text},
      {.when = on_wrong,
       .how = together,
       .find = "if|switch ( [[ ~STRING|NUMBER TERM ]] <|>|<=|>=|) || [[ ~STRING|NUMBER TERM ]] "
               "===|!== NUMBER",
       .change = "Number($0)",
       .advice = is_text},
      {.when = on_wrong | on_crash,
       .find = "split ( [[ STRING ]] )",
       .change = "/\\s+/",
       .advice = tr("`split($0)` does not fit how this input is laid out. `split(/\\s+/)` cuts at "
                    "any spaces "
                    "and line breaks.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .sign = expects_much,
       .inside = "for|while GROUP STATEMENT || forEach GROUP",
       .find = "console . log",
       .change = "$0",
       .helper = "{ const lines = [], log = console.log; console.log = (...all) => "
                 "lines.push(all.join(' ')); "
                 "process.on('exit', () => log(lines.join('\\n'))); }",
       .advice =
           tr("Each `console.log` is slow. Gather the lines in an array, and print them once with "
              "`join('\\n')`.")}};
}

Rules javascript_value_rules() {
  const Message inexact =
      tr("A Number is exact only up to 2^53, which is about 9 × 10^15, and a value here is larger. "
         "Use BigInt.");
  return {
      {.when = on_wrong,
       .how = first_site,
       .sign = [](const Evidence& run) { return !expects_reals(run) && has_large_numbers(run); },
       .find = "*|*=|** || +|+= || Number|parseInt",
       .without = "BigInt",
       .change = "$0",
       .also = {{"Number|parseInt", "BigInt"},
                {"=|+|-|*|/|%|**|+=|*=|%=|===|!==|return [[ NUMBER ]] || ^( [[ NUMBER ]] +|-|*|** "
                 "|| reduce ( ARG , [[ NUMBER ]]",
                 "BigInt($0)"},
                {"Math . floor", ""},
                {"console . log ( [[ ]]", "'' + ("},
                {"console . log ( ... [[ ) ]]", "))"}},
       .advice = inexact},
      {.when = on_wrong,
       .how = together,
       .sign =
           [](const Evidence& run) { return prints_stray(run, "n") && !prints_stray(run, "nd"); },
       .find = "console . log ( [[ TERM ARG ]] )",
       .change = "String($0)",
       .advice =
           tr("`console.log` prints a BigInt with an `n` after it. Call `.toString()` on it.")},
      {.when = on_failure,
       .how = together,
       .find = "^*|/|% [[ ~STRING TERM / TERM ]]",
       .change = "Math.floor($0)",
       .advice = tr("`/` keeps the fraction, as in 7 / 2 = 3.5. Write `Math.floor($0)`.")},
      {.when = on_wrong,
       .how = together,
       .sign = has_large_numbers,
       .find = "a=TERM << b=TERM",
       .change = "($a * 2 ** $b)",
       .advice = tr("`<<` works with only 32 bits, and overflows here. Write `$a * 2 ** $b`.")},
      {.when = on_wrong,
       .how = together,
       .sign = reads_reals,
       .find = "parseInt",
       .change = "Number",
       .advice = tr("`parseInt` drops the fraction. Use `Number`.")},
      {.when = on_wrong,
       .sign = [](const Evidence& run) { return expects_reals(run) && prints_other_decimals(run); },
       .find = "console . log ( ~STRING [[ TERM ARG ]] )",
       .change = "($0).toFixed($K)",
       .advice = tr("The answer has $K digits after the point. Print it with `toFixed($K)`.")},
      {.when = on_wrong,
       .how = together,
       .sign = reads_reals,
       .find = "if|log ( [[ a=ARG o===|===|!=|!== b=ARG ]] ?|)",
       .change = "(Math.abs(($a) - ($b)) < 1e-9) $o true",
       .advice = tr("Real numbers are not exact, so `$o` is unreliable on them. Test whether their "
                    "difference is tiny, such as below 1e-9.")},
      {.when = on_failure,
       .find = "v=NAME /= n=TERM",
       .change = "$v = Math.floor($v / $n)",
       .advice = tr("`/=` keeps the fraction. Write `$v = Math.floor($v / $n)`.")},
      {.when = on_wrong,
       .how = together,
       .find = ". [[ fill ( r=ARG ) ]]",
       .where = [](Match& m) { return m.has('r', "[|Array"); },
       .change = "fill().map(() => $r)",
       .advice =
           tr("`fill` puts one and the same array in every row. Write `fill().map(() => $r)`.")},
      {.when = on_wrong,
       .how = together,
       .find = "Array GROUP [[ ]] ~. || Array GROUP [[ ]] . map",
       .change = ".fill(0)",
       .advice = tr("A new Array holds no values, so arithmetic on its elements gives NaN. Add "
                    "`.fill(0)`.")},
      {.when = on_wrong,
       .how = together,
       .find = "v=DECLARED [[ ]] ,|; || let|var v=NAME [[ ]] END",
       .with = "$v +=|++ || $v = $v || <|> $v",
       .change = " = 0",
       .advice =
           tr("`$v` is never set before it is used, so it is undefined. Give it a first value.")},
      {.when = on_wrong | on_crash,
       .find = "for ( let|const|var? NAME [[ in ]]",
       .change = "of",
       .advice = tr(
           "`for … in` goes through the indexes, as strings. For the values, write `for … of`.")},
      {.when = on_wrong,
       .how = at_once,
       .find = "Math . f=max|min ( [[ ~. TERM ]] )",
       .change = "...$0",
       .advice = tr("`Math.$f` takes separate numbers, and not an array. Write `Math.$f(...$0)`.")},
      {.when = on_wrong,
       .how = together,
       .sign = [](const Evidence& run) { return prints_stray(run, ",") || prints_stray(run, "["); },
       .find = "console . log ( ~STRING [[ TERM ]] )",
       .change = "[$0].flat().join(' ').replace(/,/g, ' ')",
       .advice = tr("This prints an array with its brackets or commas. Join its elements with "
                    "`join(' ')`.")},
      {.when = on_wrong,
       .how = together,
       .find =
           "BEGIN [[ v=NAME . "
           "f=toUpperCase|toLowerCase|trim|replace|replaceAll|map|filter|slice|concat GROUP ]] END",
       .change = "$v = $0",
       .also = {{"[[ const ]] $v", "let"}},
       .advice = tr("`$f` returns a new value and leaves `$v` as it is. Write `$v = $0`.")},
      {.when = on_wrong,
       .find = ". [[ replace ]] ( STRING",
       .change = "replaceAll",
       .advice = tr("`replace` changes only the first match. Use `replaceAll`.")},
      {.when = on_wrong,
       .find = "let|const|var v=NAME = [[ a=NAME ]] END",
       .with = "$v|$a . sort|reverse|push|pop || $v|$a [ ... ] =",
       .change = "[...$a]",
       .advice = tr("`$v = $a` makes no copy: both names mean the same array. Write `[...$a]`.")},
      {.when = on_wrong | on_crash,
       .find = "=> { [[ ~return|console ]] s=STATEMENT }",
       .change = " return ",
       .advice = tr("A function in braces gives undefined unless it says `return`. Add that.")},
      {.when = on_wrong,
       .how = together,
       .sign = [](const Evidence& run) { return prints_stray(run, "${"); },
       .find = "STRING:{",
       .where =
           [](Match& m) {
             m.texts['z'] = m.target.substr(1, m.target.size() - 2);
             return true;
           },
       .change = "`$z`",
       .advice = tr("Values are filled into a string only if it is in backquotes.")},
      {.when = on_slow,
       .find = "function f=NAME ( n=NAME ) [[ ]] b=STATEMENT",
       .where = recurs_twice,
       .change = " { return $f[$n] = $f[$n] || $f_($n); } function $f_($n)",
       .advice =
           tr("`$f` works out the same values again and again. Store each result, or use a loop.")},
      {.when = on_wrong,
       .how = first_site,
       .sign =
           [](const Evidence& run) {
             return outgrows_number(run) &&
                    (prints_stray(run, "e+") ||
                     run.actual.compare(0, 12, run.expected, 0, 12) == 0) &&
                    longest_digit_run(run.actual) >= 10 && !lacks_separators(run);
           },
       .find = "*|*=|** || +|+=",
       .without = "BigInt",
       .advice = inexact}};
}

Rules javascript_message_rules() {
  return {
      {.when = on_crash,
       .how = first_site | ending_will_do,
       .said = "Assignment to constant variable",
       .find = "^const|let|var|. v=NAME =|+=|-=|*=|/=|%=|++|-- || ++|-- v=NAME",
       .with = "const $v || const ... , $v = || const [ ... $v",
       .change = "$0",
       .also = {{"const", "let"}},
       .advice = tr("`$v` is a constant, so it cannot be changed. Declare it with `let` in place "
                    "of `const`.")},
      {.when = on_wrong,
       .sign =
           [](const Evidence& run) {
             return prints_stray(run, "undefined") || prints_stray(run, "NaN");
           },
       .find = "function [[ f=NAME ]] GROUP b=STATEMENT",
       .with = "=|(|+ $f (",
       .where = [](Match& m) { return !m.has('b', "return"); },
       .advice = tr("`$f` has no `return`, so calling it gives undefined.")},
      {.when = on_crash,
       .said = "Cannot mix BigInt",
       .advice = tr("A BigInt cannot be mixed with a Number. Convert with `BigInt(…)`, and write "
                    "`1n` for 1.")},
      {.when = on_crash,
       .said = "prompt is not defined|alert is not defined|input is not defined|print is not "
               "defined|document is not",
       .find = "prompt|alert|input|print ( || document",
       .advice = tr("Node has no such function. Read with `require('fs').readFileSync(0, 'utf8')`, "
                    "and print "
                    "with `console.log`.")},
      {.when = on_crash,
       .said = "Cannot access $a before|$a is not defined",
       .advice = tr(
           "`$a` has no value when this line runs. Define it first, or put it in quotes if it is "
           "text.")},
      {.when = on_crash,
       .said = "length is not a function",
       .advice = tr("`length` is not a function. Write it without `()`.")},
      {.when = on_crash,
       .said = "$a is not a function",
       .advice =
           tr("This value has no function `$a`. Check the spelling, and whether it is a string, a "
              "number or an array.")},
      {.when = on_crash,
       .said = "properties of undefined|of undefined|undefined is not iterable",
       .advice = tr(
           "A value here is undefined. An index may be past the end of an array or of the input's "
           "lines, or a row was never made.")},
      {.when = on_crash,
       .said = "Maximum call stack",
       .find = "max|min ( . . .",
       .advice = tr("`...` cannot pass this many arguments. Use a loop.")},
      {.when = on_crash,
       .said = "Maximum call stack",
       .advice =
           tr("The recursion goes too deep. Check that it has a base case, and that every call "
              "comes nearer to it.")},
      {.when = on_compile,
       .said = "Invalid left-hand side",
       .advice = tr("Only a variable can be assigned to. To compare, write `==`.")},
      {.when = on_compile,
       .said = "SyntaxError",
       .find = "BEGIN int|long|double|float|String NAME || ( int NAME",
       .advice = tr("JavaScript declares a variable with `let` or `const`, and with no type.")}};
}

}  // namespace

const Rules& javascript_rules() {
  static const Rules rules = with_shared_rules(
      {.both = "&&",
       .either = "||",
       .skip_loop = "($c && false)",
       .power = "$a ** $b",
       .swap = ";[$a, $b] = [$b, $a]",
       .keep = "{ const old_ = $v; $0; $v = old_; }",
       .is_misspelt = [](Match& m) { return is_misspelt(m, javascript_words); },
       .is_lone_misspelling = [](Match& m) { return is_lone_misspelling(m, javascript_words); }},
      {rules_with_braces(), javascript_reading_rules(), javascript_value_rules(),
       javascript_message_rules()});
  return rules;
}

}  // namespace grader::mistakes
