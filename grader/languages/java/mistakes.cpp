#include "languages/java/mistakes.hpp"

namespace grader::mistakes {
namespace {

constexpr std::string_view java_words =
    "if else for while do switch case default break continue return int long char float double "
    "void "
    "boolean new class public static import true false null main String System Scanner Math "
    "Integer "
    "Arrays ArrayList StringBuilder BufferedReader InputStreamReader StringTokenizer out in print "
    "println printf nextInt nextLong nextDouble nextLine next nextToken readLine parseInt valueOf "
    "toString length size charAt substring equals split append sort sqrt pow abs max min java util";

constexpr std::string_view quick_scanner = R"(class QuickScanner {
  java.io.BufferedReader lines; java.util.StringTokenizer words = new java.util.StringTokenizer("");
  QuickScanner(java.io.InputStream in) {
    lines = new java.io.BufferedReader(new java.io.InputStreamReader(in), 1 << 16); }
  boolean hasNext() {
    try {
      for (String line; !words.hasMoreTokens(); words = new java.util.StringTokenizer(line))
        if ((line = lines.readLine()) == null) return false;
      return true;
    } catch (java.io.IOException error) { return false; } }
  boolean hasNextInt() { return hasNext(); }
  String next() { hasNext(); return words.nextToken(); }
  int nextInt() { return Integer.parseInt(next()); }
  long nextLong() { return Long.parseLong(next()); }
  double nextDouble() { return Double.parseDouble(next()); }
  void close() {} })";

constexpr std::string_view quick_output = R"(class QuickOutput {
  static final StringBuilder text = new StringBuilder();
  static { Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(text))); }
  static void print(Object value) { text.append(value); }
  static void println(Object value) { text.append(value).append('\n'); }
  static void println() { text.append('\n'); }
  static void printf(String format, Object... values) { print(String.format(format, values)); } })";

bool compares_strings(Match& match) {
  const auto is_string = [&](char letter) {
    return match.has(letter,
                     "STRING:\" || NAME:String || next|nextLine|readLine|nextToken|toString");
  };
  return (is_string('a') || is_string('b')) &&
         !contains_any(match.target, {"charAt", "length", "indexOf", "compareTo", "null"});
}

Rules java_reading_rules() {
  return {
      {.when = on_wrong | on_crash,
       .how = together,
       .find = "f=nextInt|nextLong|nextDouble|next ( ) ANY . [[ nextLine ]] ( )",
       .change = "skip(\"[ \\\\t]*\\\\R?\").nextLine",
       .advice =
           tr("`$f()` leaves the newline behind, so this `nextLine()` reads an empty line. Call "
              "`nextLine()` once more before it.")},
      {.when = on_wrong,
       .sign = reads_spaces,
       .find = ". [[ next ]] ( )",
       .change = "skip(\"\\\\s*\").nextLine",
       .advice = tr("`next()` reads only one word, up to the first space. Use `nextLine()`.")},
      {.when = on_crash,
       .how = on_any_line,
       .said = "NoSuchElementException|NullPointerException|Cannot parse null",
       .find = "while GROUP b=STATEMENT",
       .where = [](Match& m) { return m.has('b', "nextInt|nextLong|next|nextLine|readLine"); },
       .change = "try { $0 } catch (RuntimeException end_) {}",
       .advice =
           tr("This loop reads past the end of the input. Stop when `hasNext()` is false, or when "
              "`readLine()` returns null.")},
      {.when = on_crash,
       .how = together,
       .said = "NumberFormatException",
       .find = "parseInt|parseLong ( [[ TERM ]] )",
       .change = "$0.trim()",
       .advice =
           tr("This line of the input has a space at its end, which is no part of a number. Call "
              "`trim()` first.")},
      {.when = on_wrong | on_crash,
       .how = first_site,
       .find = "new Scanner GROUP ANY [[ new Scanner GROUP ]] || for|while GROUP { ANY [[ new "
               "Scanner GROUP ]]",
       .change = "$0",
       .also = {{"new Scanner ( System . in )", "OneScanner.in"}, {"NAME . close ( ) ;", ";"}},
       .helper =
           "class OneScanner { static java.util.Scanner in = new java.util.Scanner(System.in); }",
       .advice =
           tr("The first Scanner has already taken the input, so another one finds nothing. Make "
              "only one.")},
      {.when = on_wrong | on_crash,
       .how = together,
       .find = "split ( [[ \".\"|\"+\"|\"*\" ]] )",
       .change = "java.util.regex.Pattern.quote($0)",
       .advice =
           tr("`split` takes a regular expression, in which $0 has a special meaning. Put `\\\\` "
              "before the character.")},
      {.when = on_wrong | on_crash,
       .find = "int NAME = [[ v=NAME . read ( ) ]] ;",
       .change = "Integer.parseInt($v.readLine().trim())",
       .advice = tr("`read()` gives the code of one character, and not a number. Use "
                    "`Integer.parseInt($v.readLine())`.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .sign = reads_much,
       .find = "new Scanner",
       .without = "nextLine",
       .change = "$0",
       .also = {{"^. [[ Scanner ]]", "QuickScanner"}},
       .helper = quick_scanner,
       .advice = tr(
           "Scanner is slow on this much input. Read with BufferedReader and StringTokenizer.")}};
}

Rules java_printing_rules() {
  return {
      {.when = on_wrong,
       .how = first_site,
       .find = "v=NAME = new BufferedWriter|PrintWriter GROUP ; [[ ]]",
       .without = "$v . flush|close",
       .change =
           " { java.io.Writer kept_ = $v; Runtime.getRuntime().addShutdownHook(new Thread(() -> "
           "{ try { kept_.flush(); } catch (Exception error_) {} })); }",
       .advice = tr("What is written to `$v` stays in its buffer. Call `$v.flush()` at the end.")},
      {.when = on_wrong,
       .how = together,
       .find = ". write ( ~STRING [[ TERM ARG ]] )",
       .change = "String.valueOf($0)",
       .advice =
           tr("`write` takes a number as the code of one character. Write `String.valueOf($0)`.")},
      {.when = on_wrong,
       .how = together,
       .sign = lacks_separators,
       .find = "out . [[ print ]] (",
       .change = "println",
       .advice = tr("`print` does not end the line. Use `println`.")},
      {.when = on_wrong,
       .how = first_site,
       .sign = prints_nothing,
       .find = "v=DECLARED:StringBuilder",
       .without = "print|println|printf|write (",
       .advice = tr("The text in `$v` is never printed. End with `System.out.print($v)`.")},
      {.when = on_wrong,
       .find = "a=NAME:String + b=NAME:String",
       .change = "(Long.parseLong($a) + Long.parseLong($b))",
       .advice = tr("`$a` and `$b` are Strings, so `+` joins them. Read them as numbers.")},
      {.when = on_wrong,
       .sign = prints_digits_for_letters,
       .find = "print|println ( [[ TERM:char|String + TERM:char|String ]]",
       .change = "\"\" + $0",
       .advice = tr("`+` adds the codes of two characters. To join them, write `\"\" + $0`.")},
      {.when = on_wrong,
       .find = "STRING + [[ ~STRING TERM + ~STRING TERM ]] )|+",
       .change = "($0)",
       .advice = tr("After a string, `+` joins text and does not add. Put `$0` in parentheses.")},
      {.when = on_wrong,
       .sign = prints_digits_for_letters,
       .find = "print|println|append ( [[ TERM +|- ARG ]] )",
       .change = "(char)($0)",
       .advice = tr("Arithmetic on a character gives an `int`, which is printed as a number. Write "
                    "`(char)($0)`.")},
      {.when = on_wrong,
       .sign =
           [](const Evidence& run) { return !expects_reals(run) && decimals_in(run.actual) > 0; },
       .find = "print|println ( [[ TERM ARG ]] )",
       .change = "(long)($0)",
       .advice =
           tr("`$0` is a `double`, which is printed as 8.0 or 1.0E10. Convert it to `long`.")},
      {.when = on_wrong,
       .sign = [](const Evidence& run) { return expects_reals(run) && prints_other_decimals(run); },
       .find = "print|println ( [[ TERM ARG ]] )",
       .change = "String.format(\"%.$Kf\", 1.0 * ($0))",
       .advice =
           tr("The answer has $K digits after the point. Print it with `printf(\"%.$Kf\", …)`.")},
      {.when = on_wrong,
       .sign = [](const Evidence& run) { return prints_stray(run, "@") && prints_stray(run, "["); },
       .find = "print|println ( v=NAME ) || + v=NAME )",
       .with = "] $v || $v [",
       .advice = tr("Printing the array `$v` shows its address. Print its elements in a loop.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .sign = expects_much,
       .inside = "for|while GROUP STATEMENT",
       .find = "System . out",
       .change = "$0",
       .also = {{"System . out", "QuickOutput"}},
       .helper = quick_output,
       .advice = tr(
           "Printing line by line with System.out is slow. Gather the output in a StringBuilder, "
           "and print it once.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .inside = "for|while GROUP STATEMENT",
       .find = "BEGIN v=NAME:String += || BEGIN v=NAME:String = $v +",
       .change = "$0",
       .also = {{"String $v = e=STRING", "StringBuilder $v = new StringBuilder($e)"},
                {"BEGIN $v += e=... ;", "$v.append($e);"},
                {"BEGIN $v = $v + e=... ;", "$v.append(\"\" + $e);"},
                {"$v [[ ]] . trim", ".toString()"}},
       .advice = tr("Adding to the String `$v` copies all of it each time. Use a StringBuilder.")}};
}

Rules java_value_rules() {
  const std::vector<Rewrite> wider{{"int", "long"},
                                   {"nextInt", "nextLong"},
                                   {"Integer . parseInt", "Long.parseLong"},
                                   {"[ [[ ]] ~] || charAt|get ( [[ ]]", "(int)("},
                                   {"^[ [[ ] ]] || charAt|get ( ... [[ ) ]]", ")$0"}};
  const Message too_narrow =
      tr("An `int` overflows: it holds only up to 2,147,483,647. Use `long`.");
  return {
      {.when = on_wrong | on_hang,
       .how = together,
       .find = "a=TERM o===|!= b=TERM",
       .where = compares_strings,
       .change = "java.util.Objects.equals($a, $b) $o true",
       .advice = tr("`$o` asks whether two Strings are the same object. To compare their text, use "
                    "`$a.equals($b)`.")},
      {.when = on_wrong,
       .how = together,
       .find = "a=TERM o===|!= b=TERM",
       .where =
           [](Match& m) {
             constexpr std::string_view boxed = "NAME:Integer|Long || . get|peek|pop|poll";
             return m.has('a', boxed) && m.has('b', boxed);
           },
       .change = "java.util.Objects.equals($a, $b) $o true",
       .advice =
           tr("`$o` asks whether two Integers are the same object, which fails above 127. Use "
              "`$a.equals($b)`.")},
      {.when = on_wrong,
       .find = "^. [[ a=NAME == b=NAME ]] ) || [[ a=NAME . equals ( b=NAME ) ]]",
       .with = "] $a || $a [ ]",
       .change = "java.util.Arrays.equals($a, $b)",
       .advice =
           tr("This asks whether two arrays are the same object. To compare their elements, use "
              "`Arrays.equals($a, $b)`.")},
      {.when = on_wrong,
       .find = ". equals ( [[ NAME:StringBuilder ]] ) || [[ NAME:StringBuilder ]] . equals || "
               "equals ( [[ ~STRING NAME . reverse ( ) ]] )",
       .change = "$0.toString()",
       .advice = tr("A StringBuilder never equals a String. Call `toString()` first.")},
      {.when = on_wrong,
       .how = together,
       .find =
           "BEGIN [[ v=NAME:String . "
           "f=toUpperCase|toLowerCase|trim|replace|replaceAll|substring|concat|strip ]] GROUP ;",
       .change = "$v = $0",
       .advice = tr("A String never changes: `$f` returns a new one. Write `$v = $v.$f(…)`.")},
      {.when = on_wrong | on_crash,
       .find = ". remove ( [[ NAME:int|long ]] )",
       .change = "Integer.valueOf($0)",
       .advice = tr("`remove($0)` removes the element at that index. To remove the value, write "
                    "`remove(Integer.valueOf($0))`.")},
      {.when = on_wrong,
       .how = together,
       .find = "if|while|puts|printf|println|<< ( [[ a=ARG o===|!= b=ARG ]] ?|)",
       .where =
           [](Match& m) {
             return m.has('a', "NAME:double|float") || m.has('b', "NAME:double|float");
           },
       .change = "(Math.abs(($a) - ($b)) < 1e-6) $o true",
       .advice = tr("Real numbers are not exact, so `$o` is unreliable on them. Test whether their "
                    "difference is tiny, such as below 1e-9.")},
      {.when = on_wrong,
       .find = "] v=NAME = [[ a=NAME ]] ;",
       .change = "$a.clone()",
       .advice =
           tr("`$v = $a` makes no copy: both names mean the same array. Write `$a.clone()`.")},
      {.when = on_wrong,
       .how = together,
       .sign = has_large_numbers,
       .find = "long NAME = [[ TERM ]] *|+|<< || NAME:long =|+= [[ TERM:int ]] *",
       .change = "(long)$0",
       .advice =
           tr("This is worked out in `int`, and overflows before it is stored. Write `(long)$0`.")},
      {.when = on_wrong,
       .sign = has_large_numbers,
       .find = "[[ int ]] v=DECLARED = 0|1 ;",
       .with = "$v +=|*= || $v = $v",
       .change = "long",
       .advice = tr("`$v` overflows: an `int` holds only up to 2,147,483,647. Use `long`.")},
      {.when = on_crash,
       .said = "InputMismatchException|NumberFormatException",
       .sign = has_large_numbers,
       .change = "",
       .also = wider,
       .advice =
           tr("This number is too large for an `int`, which holds only up to 2,147,483,647. Read a "
              "`long`.")},
      {.when = on_failure,
       .how = first_site,
       .sign = has_large_numbers,
       .find = "TERM:int *|*= TERM || TERM:int +|+= TERM || int",
       .change = "$0",
       .also = wider,
       .advice = too_narrow},
      {.when = on_crash,
       .how = together | on_any_line,
       .said = "ArrayIndexOutOfBounds",
       .find = "v=NAME INDEXES = new NAME [ [[ TERM ... ]] ] || v=NAME = new NAME [ ... ] [ [[ "
               "TERM ... ]] ]",
       .change = "($0) + 1",
       .advice = tr("`$v` is too small by one for the indexes that the program uses: with size $0, "
                    "its last index is $0 - 1.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .find = "v=NAME . get (",
       .with = "$v = new LinkedList",
       .change = "$0",
       .also = {{"LinkedList", "java.util.ArrayList"}},
       .advice = tr("`get` walks a LinkedList from its start each time. Use an ArrayList.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .find = "v=NAME . contains (",
       .with = "$v = new ArrayList",
       .without = "$v . get",
       .change = "$0",
       .also = {{"[[ List|ArrayList ]] < NAME > $v || $v = new [[ ArrayList ]]",
                 "java.util.HashSet"}},
       .advice = tr("`contains` searches a list element by element. Make `$v` a HashSet.")},
      {.when = on_slow,
       .find = "static t=int|long f=NAME ( p=int|long n=NAME ) [[ ]] b=STATEMENT",
       .where = recurs_twice,
       .change = " { return memo_[(int)$n] != 0 ? memo_[(int)$n] : (memo_[(int)$n] = $f_($n)); } "
                 "static $t[] memo_ = new $t[1000005]; static $t $f_($p $n)",
       .advice = tr(
           "`$f` works out the same values again and again. Store each result, or use a loop.")}};
}

}  // namespace

const Rules& java_rules() {
  static const Rules rules = with_shared_rules(
      {.both = "&&",
       .either = "||",
       .skip_loop = "($c && 1 > 2)",
       .power = "(int)Math.pow($a, $b)",
       .swap = "var old_ = $a; $a = $b; $b = old_",
       .keep = "{ var old_ = $v; $0 $v = old_; }",
       .is_misspelt = [](Match& m) { return is_misspelt(m, java_words); },
       .is_lone_misspelling =
           [](Match& m) {
             return m.evidence->when == on_compile && is_lone_misspelling(m, java_words);
           }},
      {rules_with_braces(), java_reading_rules(), java_value_rules(), rules_with_types(),
       java_printing_rules(), java_message_rules()});
  return rules;
}

}  // namespace grader::mistakes
