#include "languages/cpp/mistakes.hpp"

namespace grader::mistakes {
namespace {

/// Those of a format that take an argument, such as `%.2f`.
std::vector<std::string_view> conversions_in(std::string_view format) {
  std::vector<std::string_view> conversions;
  for (std::size_t at = 0; (at = format.find('%', at)) != std::string_view::npos;) {
    const std::size_t last = format.find_first_of("diouxXfFeEgGcsp]%", at + 1);
    if (last == std::string_view::npos) break;
    const std::string_view found = format.substr(at, last + 1 - at);
    if (found != "%%" && !found.starts_with("%*")) conversions.push_back(found);
    at = last + 1;
  }
  return conversions;
}

std::string_view text_between(std::string_view text, std::string_view start,
                              std::string_view ends) {
  if (!contains(text, start)) return "";
  text.remove_prefix(text.find(start) + start.size());
  return trim(text.substr(0, text.find_first_of(ends)));
}

/// Reads the compiler's complaint about the call `f` with the format `s`. The argument becomes `a`
/// and the target, its type `t`, and its conversion `c`.
std::optional<std::string_view> mismatched_conversion(Match& match) {
  const CodeView& code = *match.code;
  const auto conversions = conversions_in(code.text_of(match.spans.at('s')));
  const std::size_t number =
      std::atoi(std::string(text_between(match.said, "but argument ", " ")).c_str());
  if (number < 2 || number - 2 >= conversions.size()) return std::nullopt;
  const std::string_view conversion = conversions[number - 2];
  const std::string_view named = text_between(match.said, "format ", " ");
  const bool wants_pointer = contains(text_between(match.said, "of type ", ","), "*");
  if (!named.ends_with(conversion.back()) ||
      (conversion.back() != 's' && wants_pointer != (match['f'] == "scanf")))
    return std::nullopt;
  Span argument{0, match.spans.at('s').end};
  for (std::size_t i = 1; i < number; ++i) {
    if (code[argument.end] != ",") return std::nullopt;
    argument.begin = ++argument.end;
    while (!code.closes(argument.end) && code[argument.end] != ",")
      argument.end = code.after(argument.end);
  }
  const std::string_view type = match.said.substr(match.said.rfind(" type "));
  match.target = code.text_of(argument);
  match.texts['a'] = match.target;
  match.texts['c'] = conversion;
  match.texts['t'] = text_between(type, contains(type, "{aka ") ? "{aka " : " type ", "[}");
  return conversion;
}

bool lacks_address(Match& match) {
  return match['f'] == "scanf" && mismatched_conversion(match) && !contains(match['t'], "*");
}

bool prints_address(Match& match) {
  return match['f'] == "printf" && mismatched_conversion(match) && match['a'].starts_with('&');
}

bool prints_integer_as_real(Match& match) {
  return match['f'] == "printf" && mismatched_conversion(match) && match['c'].ends_with('f');
}

/// Makes the conversion the target, and the one that fits `z`.
bool has_wrong_conversion(Match& match) {
  static const std::map<std::string_view, const char*> fitting{{"int", "%d"},
                                                               {"long int", "%ld"},
                                                               {"long long int", "%lld"},
                                                               {"unsigned int", "%u"},
                                                               {"long unsigned int", "%lu"},
                                                               {"long long unsigned int", "%llu"},
                                                               {"short int", "%hd"},
                                                               {"float", "%f"},
                                                               {"double", "%lf"},
                                                               {"long double", "%Lf"},
                                                               {"char", "%s"}};
  const auto conversion = mismatched_conversion(match);
  if (!conversion) return false;
  const bool reads = match['f'] == "scanf";
  const std::string type(trim(replace_all(replace_all(match['t'], "*", ""), "const ", "")));
  if (!fitting.contains(type) || (contains(match['t'], "*") != reads && type != "char"))
    return false;
  std::string fit = fitting.at(type);
  if (reads ? type == "char" && match['a'].starts_with('&') : match['c'] == "%s" && type == "int")
    fit = "%c";
  if (!reads && type == "double") fit = fmt::format("%.{}f", decimals_in(match.evidence->expected));
  match.target = *conversion;
  match.texts['z'] = fit;
  return true;
}

bool expects_other_text(Match& match) {
  std::string rest = match['s'];
  std::string bare;
  for (const std::string_view conversion : conversions_in(match['s'])) {
    bare.append(bare.empty() ? "" : " ").append(conversion);
    rest = replace_all(rest, conversion, "");
  }
  match.texts['z'] = "\"" + bare + "\"";
  return replace_all(replace_all(rest, "\\n", ""), " ", "").size() > 2;
}

bool has_other_precision(Match& match) {
  for (const std::string_view conversion : conversions_in(match.target)) {
    if (!contains("fge", conversion.substr(conversion.size() - 1))) continue;
    match.texts['z'] = fmt::format("%.{}f", decimals_in(match.evidence->expected));
    match.target = conversion;
    return true;
  }
  return false;
}

Rules c_printing_rules() {
  const Message runs_together =
      tr("Nothing separates this output from the next. End it with a line break or a space.");
  return {
      {.when = on_wrong,
       .how = together,
       .sign = prints_other_decimals,
       .find = "printf ( [[ STRING:f|g ]]",
       .where = has_other_precision,
       .change = "$z",
       .advice = tr("The answer has $K digits after the point. Write `$z` in place of `$0`.")},
      {.when = on_wrong,
       .how = first_site,
       .sign = prints_other_decimals,
       .find = "[[ std? ::? cout ]] << ... TERM:double|float || [[ std? ::? cout ]] << ... "
               "pow|sqrt|/|*|round|ceil|floor",
       .change = "(std::cout.precision($K), std::cout << std::fixed)",
       .advice =
           tr("`cout` prints a real number with only 6 significant digits, or as 1e+06. Write "
              "`cout << fixed << setprecision($K)` first, with `#include <iomanip>`.")},
      {.when = on_wrong,
       .how = at_once,
       .sign = [](const Evidence& run) { return contains(run.expected, "%"); },
       .find = "printf ( [[ STRING:f%|d% ]]",
       .where =
           [](Match& m) {
             m.texts['z'] = replace_all(replace_all(m.target, "f%", "f%%"), "d%", "d%%");
             return !contains(m.target, "%%");
           },
       .change = "$z",
       .advice = tr("`printf` takes `%` for the start of a format. To print one, write `%%`.")},
      {.when = on_wrong,
       .how = together,
       .sign = lacks_separators,
       .find = "printf ( s=STRING [[ ]]",
       .where = [](Match& m) { return !m['s'].ends_with("\\n\"") && !m['s'].ends_with(" \""); },
       .change = " \"\\n\"",
       .advice = runs_together},
      {.when = on_wrong,
       .how = together,
       .sign = lacks_separators,
       .find = "cout ... << ~endl|STRING ARG [[ ]] ;",
       .where =
           [](Match& m) {
             return !m.code->is(m.marked.begin - 1, Token::Kind::string) &&
                    (*m.code)[m.marked.begin - 1] != "endl";
           },
       .change = " << '\\n'",
       .advice = runs_together},
      {.when = on_wrong,
       .sign = prints_digits_for_letters,
       .find = "cout ... << [[ TERM +|- ARG ]] ;|<<",
       .change = "(char)($0)",
       .advice = tr("Arithmetic on a character gives an `int`, which is printed as a number. Write "
                    "`(char)($0)`.")},
      {.when = on_wrong,
       .find = "BEGIN [[ std? ::? ios|ios_base|cin|cout ::|. sync_with_stdio GROUP ]]",
       .with = "printf|scanf|puts|getchar|putchar",
       .change = "",
       .advice = tr(
           "After `sync_with_stdio(false)`, cin and cout fall out of step with scanf and printf. "
           "Use only one of the two kinds.")},
      {.when = on_slow,
       .how = for_speed,
       .sign = expects_much,
       .find = "<< [[ std? ::? endl ]]",
       .change = "'\\n'",
       .advice = tr("`endl` flushes the output each time, which is slow. Print '\\n' instead.")},
      {.when = on_slow,
       .how = for_speed | first_site,
       .sign = reads_much,
       .find = "cin >>|,",
       .without = "sync_with_stdio ANY tie || tie ANY sync_with_stdio",
       .change = "$0",
       .also = {{"main GROUP { [[ ]]",
                 " std::ios::sync_with_stdio(false); std::cin.tie(nullptr);"}},
       .advice =
           tr("`cin` is slow on this much input. Start main with `ios::sync_with_stdio(false); "
              "cin.tie(nullptr);`.")}};
}

}  // namespace

Rules c_format_rules() {
  constexpr std::string_view mismatch = "expects argument of type";
  constexpr std::string_view call = "f=scanf|printf ( s=STRING ... )";
  return joined(
      {{{.when = on_failure,
         .how = at_once | ending_will_do,
         .said = mismatch,
         .find = call,
         .where = lacks_address,
         .change = "&$0",
         .advice = tr("`scanf` needs the address of a variable. Write `&$a`, with an `&`.")},
        {.when = on_failure,
         .how = at_once,
         .said = mismatch,
         .find = call,
         .where = prints_address,
         .change = "*$0",
         .advice = tr("`$a` is an address. `printf` takes the value, without the `&`.")},
        {.when = on_failure,
         .how = together,
         .said = mismatch,
         .find = call,
         .where = has_wrong_conversion,
         .change = "$z",
         .advice = tr("The format `$c` does not fit `$a`, whose type is `$t`. Write `$z`.")},
        {.when = on_wrong,
         .how = together,
         .said = mismatch,
         .find = call,
         .where = prints_integer_as_real,
         .change = "(double)($0)",
         .advice = tr("The format `$c` needs a `double`, but `$a` is an integer. Convert it.")},
        {.when = on_failure,
         .how = together,
         .find = "scanf ( [[ s=STRING ]]",
         .where = expects_other_text,
         .change = "$z",
         .advice =
             tr("`scanf` stops unless the input has all the other characters of $s. Write $z.")}},
       c_printing_rules()});
}

Rules c_reading_rules() {
  const Message stop_at_end =
      tr("This loop goes on after the end of the input, where reading fails and leaves the old "
         "values. Stop there: test `scanf(…) == EOF` in C, or write `while (cin >> x)` in C++.");
  const Message one_word =
      tr("This reads only one word, up to the first space. Read the whole line with `fgets` or "
         "`getline`.");
  constexpr std::string_view endless =
      "while ( 1|true|! ... ) STATEMENT || for ( ... ; ; ... ) STATEMENT";
  return {
      {.when = on_failure,
       .inside = endless,
       .find = "BEGIN [[ scanf GROUP ]] ;",
       .change = "if ($0 < 0) break",
       .advice = stop_at_end},
      {.when = on_failure,
       .inside = endless,
       .find = "BEGIN [[ std? ::? cin >> ... ]] ; || BEGIN [[ getline|fgets|gets GROUP ]] ;",
       .change = "if (!($0)) break",
       .advice = stop_at_end},
      {.when = on_failure,
       .find = "while ( [[ scanf GROUP ]] )|&& || while ( [[ scanf GROUP != 0 ]]",
       .change = "$0 > 0",
       .advice = tr(
           "At the end of the input `scanf` returns EOF, which is -1 and counts as true. Compare "
           "its result with EOF.")},
      {.when = on_failure,
       .find = "( c=NAME = getchar ( ) ) != '\\n' [[ ]]",
       .change = " && $c != EOF",
       .advice = tr("The input need not end with a newline, and `getchar` then returns EOF for "
                    "ever. Stop at EOF too.")},
      {.when = on_wrong,
       .how = as_guess,
       .find = "( c=NAME = getchar ( ) ) != EOF [[ ]] )",
       .change = " && $c != '\\n'",
       .advice = tr("This loop also takes the newline that ends the line. Stop at '\\n' too.")},
      {.when = on_failure,
       .find = "while ( [[ NAME = TERM ]] !=|==",
       .change = "($0)",
       .advice = tr("The comparison is worked out before the `=`. Put `$0` in parentheses.")},
      {.when = on_failure,
       .how = together,
       .find = "scanf ( [[ STRING:%c|%[ ]]",
       .where = [](Match& m) { return !contains_any(m.target, {"\" %c\"", "\" %["}); },
       .change = "\" \" ${0|%c| %c}",
       .advice = tr(
           "This format also reads a space, or the newline that earlier input left behind. Put a "
           "space before it, as in \" %c\".")},
      {.when = on_failure,
       .how = together,
       .find =
           "cin >> ANY [[ std? ::? getline GROUP ]] || cin >> ANY [[ cin . getline|get GROUP ]]",
       .change = "(std::cin >> std::ws, $0)",
       .advice = tr(
           "`cin >>` leaves the newline behind, so this reads an empty line. Call `cin.ignore()` "
           "first.")},
      {.when = on_failure,
       .how = together,
       .find = "scanf ANY [[ f=fgets|gets GROUP ]] || scanf ANY = [[ f=getchar GROUP ]]",
       .change = "(scanf(\" \"), $0)",
       .advice = tr(
           "`scanf` leaves the newline behind, and this `$f` reads just that. Skip it first, with "
           "`getchar()`.")},
      {.when = on_failure,
       .how = together,
       .find = "fgets ( v=TERM , ... )",
       .change = "($0 ? ($v[__builtin_strcspn($v, \"\\r\\n\")] = 0, $v) : 0)",
       .advice = tr("`fgets` keeps the newline at the end of `$v`. Remove it with `$v[strcspn($v, "
                    "\"\\r\\n\")] = 0;`.")},
      {.when = on_wrong,
       .sign = reads_spaces,
       .find = "scanf ( [[ STRING:%s ]] , ARG )",
       .change = "\" %[^\\n]\"",
       .advice = one_word},
      {.when = on_wrong,
       .sign = reads_spaces,
       .find = "std? ::? cin >> v=NAME:string ;",
       .change = "std::getline(std::cin >> std::ws, $v);",
       .advice = one_word},
      {.when = on_failure,
       .find = "cin >> ARG [[ , ]] ... ;",
       .change = " >>",
       .also = {{"cin >> ... [[ , ]]", " >>"}},
       .advice = tr("A comma does not read another value. Write `cin >> a >> b`.")},
      {.when = on_wrong,
       .find = "cout << ARG [[ , ]] ... ;",
       .change = " << ' ' <<",
       .advice = tr("A comma does not print another value. Write `cout << a << ' ' << b`.")},
      {.when = on_wrong,
       .sign = [](const Evidence& run) { return longest_digit_run(run.input) >= 2; },
       .inside = "for GROUP STATEMENT",
       .find = "scanf ( [[ \"%d\" ]]",
       .where = [](Match& m) { return split_words(m.evidence->input).size() <= 3; },
       .change = "\"%1d\"",
       .advice =
           tr("`%d` reads all the digits that stand together as one number. `%1d` reads one.")}};
}

}  // namespace grader::mistakes
