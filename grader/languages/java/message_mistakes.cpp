// What javac's errors and the usual exceptions mean.

#include "languages/java/mistakes.hpp"

namespace grader::mistakes {
namespace {

Rules java_error_rules() {
  return {
      {.when = on_compile,
       .said = "symbol: variable length|symbol: method length|symbol: variable size|symbol: method "
               "size|"
               "size has private access",
       .find = ". length|size",
       .advice = tr("An array has `length`, a String has `length()`, and a list has `size()`.")},
      {.when = on_compile,
       .said = "symbol: method $a",
       .find = "= [[ $a ]] (",
       .change = "new $a",
       .advice = tr("An object is made with `new`. Write `new $a(…)`.")},
      {.when = on_compile,
       .said = "variable $v might not have been initialized",
       .advice = tr(
           "`$v` may have no value yet on this line. Give it a first value where it is declared.")},
      {.when = on_compile,
       .said = "lossy conversion from $a to $b",
       .advice =
           tr("This value has the type `$a`, which may not fit in `$b`. Use `$a` for the variable, "
              "or convert with `($b)`.")},
      {.when = on_compile,
       .said = "String cannot be converted to int|String cannot be converted to long",
       .advice = tr("This is a String, and not a number. Convert it with `Integer.parseInt`.")},
      {.when = on_compile,
       .said = "int cannot be converted to boolean",
       .advice = tr("A condition must be a `boolean`. Compare the number, as in `x != 0`.")},
      {.when = on_compile,
       .said = "$a cannot be converted to $b",
       .advice = tr("This value has the type `$a`, where `$b` is needed.")},
      {.when = on_compile,
       .said = "missing return statement",
       .advice =
           tr("The compiler sees a way through this function that returns no value. End each way "
              "with a `return`.")},
      {.when = on_compile,
       .said = "unreachable statement",
       .advice = tr(
           "This line can never run, since an endless loop, a `return` or a `break` comes before "
           "it.")},
      {.when = on_compile,
       .said = "array required, but $a",
       .advice =
           tr("`[ ]` works only on an array, and this has the type `$a`. Use `charAt(i)` on a "
              "String, and `get(i)` on a list.")},
      {.when = on_compile,
       .said = "unexpected type",
       .find = "< int|long|char|double|boolean || , int|long|char|double|boolean >",
       .advice = tr("A collection cannot hold a basic type. Write `Integer`, `Long`, `Character` "
                    "or `Double`.")},
      {.when = on_compile,
       .said = "$a cannot be dereferenced",
       .advice = tr(
           "A value of type `$a` has no methods. Compare it with `==`, or pass it to a method.")},
      {.when = on_compile,
       .said = "integer number too large",
       .advice = tr("This number is too large for an `int`. Write an `L` after it.")},
      {.when = on_compile,
       .said = "bad operand type|incomparable types",
       .advice =
           tr("This operator does not work on these types. Strings are compared with `equals` or "
              "`compareTo`.")},
      {.when = on_compile,
       .said = "symbol: method $a|symbol: class $a",
       .advice =
           tr("There is no `$a` here. Check its spelling, and the type that it belongs to.")}};
}

Rules java_exception_rules() {
  return {
      {.when = on_crash,
       .said = "NumberFormatException: For input string",
       .where = [](Match& m) { return contains(trim(unreadable_text(m)), " "); },
       .advice = tr(
           "This line of the input holds several values, so it is not one number. Split it first, "
           "with StringTokenizer or `split(\" \")`.")},
      {.when = on_crash,
       .said = "InputMismatchException|NumberFormatException",
       .sign = [](const Evidence& run) { return longest_digit_run(run.input) >= 19; },
       .advice = tr(
           "What is read here does not fit the type. A number of over 18 digits needs BigInteger, "
           "or a String.")},
      {.when = on_crash,
       .said = "InputMismatchException|NumberFormatException",
       .advice =
           tr("What is read here is not a number of that type. It may be a word, a real number for "
              "an `int`, or nothing.")},
      {.when = on_crash,
       .said = "NoSuchElementException",
       .find = "nextToken",
       .advice = tr(
           "This line of the input has no more words. Make a new StringTokenizer for each line.")},
      {.when = on_crash,
       .said = "NoSuchElementException",
       .find = "nextInt|nextLong|nextDouble|nextLine",
       .advice = tr("The program reads more than the input holds. Check how many values and lines "
                    "there are.")},
      {.when = on_crash,
       .said = "EmptyStackException|NoSuchElementException",
       .advice = tr("This takes an element where none is left. Test for that first.")},
      {.when = on_crash,
       .said = "Index $i out of bounds for length $n",
       .advice = tr("Index $i is out of range. With length $n, indexes run from 0 to $n - 1.")},
      {.when = on_crash,
       .said = "IndexOutOfBoundsException",
       .advice = tr("An index is out of range. Indexes run from 0 to the length minus 1.")},
      {.when = on_crash,
       .said = "NullPointerException",
       .advice = tr(
           "Something here is null. An array, or each object in one, must be made with `new`, and "
           "`get`, `poll` and `readLine` return null when they find nothing.")},
      {.when = on_crash,
       .said = "by zero",
       .advice = tr("This divides by zero. Handle that case first.")},
      {.when = on_crash,
       .said = "IllegalFormatConversionException|UnknownFormatConversion|MissingFormatArgument",
       .advice =
           tr("The format does not fit its argument. `%d` takes an `int` or a `long`, and `%f` a "
              "`double`.")},
      {.when = on_crash,
       .said = "ConcurrentModificationException",
       .advice = tr(
           "The collection is changed while a loop walks through it. Use `removeIf`, or loop over "
           "a copy.")},
      {.when = on_crash,
       .said = "StackOverflowError",
       .advice =
           tr("The recursion goes too deep. Check that it has a base case, and that every call "
              "comes nearer to it.")}};
}

}  // namespace

Rules java_message_rules() {
  return joined({java_error_rules(), java_exception_rules()});
}

}  // namespace grader::mistakes
