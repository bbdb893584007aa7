#include "languages/cpp/mistakes.hpp"

namespace grader::mistakes {
namespace {

constexpr std::string_view c_words =
    "if else for while do switch case default break continue return int long short char float "
    "double "
    "void bool const unsigned struct sizeof true false NULL EOF main printf scanf puts gets fgets "
    "getchar putchar strlen strcmp strcpy strcat malloc free memset sqrt pow abs using namespace "
    "std "
    "cin cout endl string vector getline push_back pop_back size length begin end sort max min "
    "swap";

/// For a loop that never changes its condition: a last statement `z` that would.
bool lacks_step(Match& match) {
  const std::string name((*match.code)[match.spans.at('c').begin + 1]);
  match.texts['z'] =
      name + (match.has('b', "% 10") ? " /= 10" : (match.has('c', "<|<=") ? "++" : "--"));
  return never_changes(match);
}

/// Makes each parameter that the body `b` assigns to stand for its caller's variable.
bool assigns_to_copies(Match& match) {
  const CodeView& code = *match.code;
  Strings names;
  Strings arguments;
  std::string before;
  std::string after;
  for (std::size_t i = match.spans.at('p').begin; i + 1 < match.spans.at('p').end; ++i) {
    if (!code.is_among(i + 1, ", ) [") || !code.is_name(i)) continue;
    const std::string name(code[i]);
    match.texts['v'] = name;
    const bool is_copy = code.is_among(i - 1, "int long char double float") && code[i + 1] != "[" &&
                         match.has('b', "$v =|+=|-=|*=|++");
    names.push_back(name);
    arguments.push_back((is_copy ? "&" : "") + name);
    if (is_copy) before += fmt::format("\n#define {0} (*{0})\n", name);
    if (is_copy) after += fmt::format("\n#undef {}\n", name);
  }
  match.texts['x'] = "\n#undef " + match['f'] + before;
  match.texts['y'] = after + fmt::format("#define {0}({1}) {0}({2})\n", match['f'],
                                         join(names, ", "), join(arguments, ", "));
  return !before.empty() && match['b'] != ";";
}

Rules c_width_rules() {
  const std::vector<Rewrite> wider{
      {"^long|short|unsigned [[ int ]] ~main|argc", "long long"},
      {"STRING:%d", "${0|%d|%lld}"},
      {"max|min ( [[ NUMBER ]] , || max|min|accumulate ( ... , [[ NUMBER ]] )", "(long long)$0"},
      {"stoi", "stoll"},
      {"atoi", "atoll"}};
  const Message unsigned_size =
      tr("`$0` has no sign, so going below 0 gives a huge number. Convert it to `int` before you "
         "subtract.");
  const Message too_narrow =
      tr("An `int` overflows: it holds only up to 2,147,483,647. Use `long long`, and `%lld` with "
         "scanf and printf.");
  return {
      {.when = on_failure,
       .how = on_any_line,
       .said = "out of bounds|null pointer",
       .find = "[[ NAME INDEXES . size|length ( ) ]] -",
       .change = "(long long)$0",
       .advice = unsigned_size},
      {.when = on_wrong,
       .find = "accumulate ( ... , [[ 0 ]] )",
       .change = "0LL",
       .advice = tr("`accumulate` adds in the type of this 0, which is `int`. Write `0LL`.")},
      {.when = on_failure,
       .said = "does not fit in int",
       .find = "long NAME = [[ TERM ]] *|+ || NAME:long =|+= [[ TERM ]] *",
       .change = "(long long)$0",
       .advice = tr("This is worked out in `int`, and overflows before it is stored. Write `(long "
                    "long)$0`.")},
      {.when = on_failure,
       .said = "does not fit in int",
       .change = "",
       .also = wider,
       .advice = too_narrow},
      {.when = on_failure,
       .how = first_site,
       .sign = has_large_numbers,
       .find = "LOCAL:int || DECLARED:int",
       .change = "$0",
       .also = wider,
       .advice = too_narrow},
      {.when = on_failure,
       .find = "short|char [[ v=DECLARED ]] = 0",
       .with = "$v ++|+= || ++ $v",
       .change = "$v",
       .also = {{"[[ short|char ]] $v", "int"}},
       .advice = tr("The type of `$v` is too small for this value. Use `int`.")},
      {.when = on_wrong,
       .how = together,
       .sign = has_large_numbers,
       .find = "[[ abs ]] (",
       .with = "long",
       .change = "__builtin_llabs",
       .advice = tr("`abs` is for an `int`, and cuts a larger value short. Use `llabs`.")},
      {.when = on_wrong,
       .how = together,
       .sign = has_large_numbers,
       .find = "^<< [[ 1|2 ]] << ~STRING|endl",
       .change = "$0LL",
       .advice = tr("`$0` is an `int`, so this shift overflows. Write `$0LL`.")},
      {.when = on_wrong,
       .how = together,
       .sign = [](const Evidence& run) { return longest_digit_run(run.expected) >= 16; },
       .find = "[[ f=pow|sqrt ]] (",
       .change = "__builtin_$fl",
       .advice =
           tr("`$f` works with a `double`, which is exact only to about 15 digits. Compute with "
              "integers.")},
      {.when = on_wrong,
       .how = together,
       .sign = reads_reals,
       .find = "[[ abs ]] (",
       .change = "__builtin_fabs",
       .advice = tr("`abs` is for integers, and drops the fraction. Use `fabs`.")},
      {.when = on_wrong,
       .how = together,
       .find = "if|while|puts|printf|println|<< ( [[ a=ARG o===|!= b=ARG ]] ?|)",
       .where =
           [](Match& m) {
             return m.has('a', "NAME:double|float") || m.has('b', "NAME:double|float");
           },
       .change = "(__builtin_fabs(($a) - ($b)) < 1e-6) $o 1",
       .advice = tr("Real numbers are not exact, so `$o` is unreliable on them. Test whether their "
                    "difference is tiny, such as below 1e-9.")},
      {.when = on_failure,
       .how = together,
       .find = "[[ NAME INDEXES . size|length ( ) ]] - || [[ strlen GROUP ]] -",
       .change = "(long long)$0",
       .advice = unsigned_size},
      {.when = on_failure,
       .find = "[[ v=NAME ]] >= 0",
       .with = "size_t|unsigned|auto ... $v",
       .change = "(int)$v",
       .advice = tr("`$v` has no sign, so `$v >= 0` is always true. Make it an `int`.")}};
}

Rules c_logic_rules() {
  return {
      {.when = on_wrong,
       .how = at_once,
       .said = "comparison with string literal|comparison between two arrays",
       .find = "a=TERM o===|!= b=TERM",
       .where =
           [](Match& m) { return m.has('a', "STRING:\" || NAME:char") || m.has('b', "STRING:\""); },
       .change = "__builtin_strcmp($a, $b) $o 0",
       .advice = tr("`$o` compares the addresses of two strings, and not their characters. Write "
                    "`strcmp($a, $b) $o 0`.")},
      {.when = on_wrong,
       .how = together,
       .find = "(|&&|OR [[ strcmp g=GROUP ]] )|&&|OR || [[ strcmp g=GROUP == 1|true ]]",
       .change = "!strcmp$g",
       .advice = tr("`strcmp` returns 0 when the strings are equal. Write `strcmp$g == 0`.")},
      {.when = on_wrong,
       .find = "void f=NAME p=GROUP b=STATEMENT",
       .where = assigns_to_copies,
       .change = "$x$0$y",
       .also = {{"void $f GROUP ;", "$x void $f$p; $y"}},
       .advice =
           tr("`$f` gets copies of its arguments, so its changes never reach the caller. Pass "
              "pointers, or references in C++.")},
      // A C++ compiler may drop an endless loop, so the program need not hang.
      {.when = on_wrong | on_crash,
       .find = "while c=GROUP ~; [[ b=STATEMENT ]]",
       .where = lacks_step,
       .change = "{ $b $z; }",
       .advice = tr("Nothing in this loop changes its condition `$c`, so the loop never ends.")},
      {.when = on_wrong,
       .how = together,
       .find = "for ( auto|int|char|long|string [[ v=NAME ]] : ... ) b=STATEMENT || "
               "(|, std? ::? vector < ARG >|>> [[ v=NAME ]] ... ) b=STATEMENT || "
               "(|, std? ::? string [[ v=NAME ]] ... ) b=STATEMENT",
       .where =
           [](Match& m) {
             return m.has('b', "$v INDEXES =|+=|-=|*=|++ || >> $v || $v . push_back|begin");
           },
       .change = "&$v",
       .advice = tr(
           "`$v` is a copy, so changing it leaves the original as it was. Declare it as `&$v`.")},
      {.when = on_wrong,
       .find = "vector < ARG > v=NAME [[ GROUP ]] ;",
       .with = "$v . push_back",
       .change = "",
       .advice = tr("`$v$0` already holds that many zeros, and `push_back` adds after them. "
                    "Declare it empty.")},
      {.when = on_failure,
       .how = together,
       .find = "return TERM [[ o=<=|>= ]] TERM ;",
       .with = "sort (",
       .change = "${o|=|}",
       .advice =
           tr("A comparison for `sort` must be false for equal elements. Drop the `=` of `$o`.")},
      {.when = on_wrong,
       .find = "sort ( v=NAME , $v + NAME [[ - 1 ]]",
       .change = "",
       .advice = tr("The end that `sort` takes is one past the last element. Drop the `- 1`.")},
      {.when = on_wrong,
       .find = ". substr ( a=ARG , [[ b=ARG ]] )",
       .change = "($b) - ($a)",
       .advice = tr("The second argument of `substr` is a length, and not a position.")},
      {.when = on_wrong,
       .find = "# define f=NAME ( p=NAME ) [[ $p * $p ]] || # define f=NAME ( p=NAME ) [[ ( $p * "
               "$p ) ]]",
       .change = "(($p) * ($p))",
       .advice =
           tr("A macro pastes its argument in as text. Put each `$p` in parentheses, and the whole "
              "too.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = ">|>> v=NAME ; ANY for|while GROUP [[ b=STATEMENT ]]",
       .where =
           [](Match& m) {
             return m.has('b', "$v . push_back|push|insert") && !m.has('b', "$v . clear");
           },
       .change = "{ $v = {}; $b }",
       .advice =
           tr("`$v` keeps its elements from the previous round of this loop. Empty it at the start "
              "of each round.")},
      {.when = on_slow,
       .how = for_speed,
       .find = "for ( ... ; [[ v=NAME < strlen ( s=TERM ) ]] ;",
       .change = "$s[$v]",
       .advice = tr(
           "`strlen` walks the whole string in each round of this loop. Call it once, before the "
           "loop.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .find = "v=NAME . erase ( $v . begin ( ) )",
       .change = "$0",
       .also = {{"[[ vector ]] < ARG > $v", "deque"}},
       .helper = "#include <deque>",
       .advice = tr("Erasing the first element of a vector moves all the others. Use a `deque` or "
                    "a `queue`.")},
      {.when = on_slow,
       .how = for_speed,
       .find = "BEGIN [[ v=NAME:string = $v + ]] TERM ;",
       .change = "$v +=",
       .advice = tr("`$v = $v + …` copies the whole string each time. Write `$v += …`.")},
      {.when = on_hang | on_slow,
       .how = for_speed,
       .sign = reads_much,
       .find = "(|, std? ::? string [[ v=NAME ]] ,|) || (|, std? ::? vector < ARG >|>> [[ v=NAME "
               "]] ,|)",
       .change = "&$v",
       .advice = tr("Each call copies all of `$v`. Pass it by reference, as `&$v`.")},
      {.when = on_slow,
       .find = "^long [[ long|int long? f=NAME ( int|long long? n=NAME ) ]] b=STATEMENT",
       .where = recurs_twice,
       .change = "long long $f_(int);\n#define $f(n) (grader_memo[n] ? grader_memo[n] : "
                 "(grader_memo[n] = $f_(n)))\n"
                 "long long $f_(int $n)",
       .helper = "long long grader_memo[1000005];",
       .advice = tr(
           "`$f` works out the same values again and again. Store each result, or use a loop.")}};
}

}  // namespace

const Rules& c_rules() {
  static const Rules rules = with_shared_rules(
      {.both = "&&",
       .either = "||",
       .skip_loop = "($c && 0)",
       .power = "(__typeof__($a))__builtin_pow($a, $b)",
       .swap = "__typeof__($a) old_ = $a; $a = $b; $b = old_",
       .keep = "{ __typeof__($v) old_ = $v; $0 $v = old_; }",
       .is_misspelt = [](Match& m) { return is_misspelt(m, c_words); },
       .is_lone_misspelling =
           [](Match& m) {
             return m.evidence->when == on_compile && is_lone_misspelling(m, c_words);
           }},
      {rules_with_braces(), c_format_rules(), c_reading_rules(), rules_with_types(),
       c_width_rules(), c_memory_rules(), c_logic_rules(), c_warning_rules(), c_syntax_rules()});
  return rules;
}

}  // namespace grader::mistakes
