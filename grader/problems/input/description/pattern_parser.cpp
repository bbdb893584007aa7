#include <algorithm>
#include <charconv>
#include <utility>

#include "problems/input/description/expression.hpp"
#include "problems/input/description/grammar.hpp"
#include "support/base/display.hpp"
#include "support/base/error.hpp"
#include "support/base/text.hpp"

namespace grader::input {
namespace {

constexpr std::size_t longest_patterns = 2000;
constexpr std::size_t most_rules = 50;
constexpr std::size_t many_letters = 100'000;
constexpr int deepest_group = 50;

constexpr std::string_view date_pattern =
    "<0001..9999>-(0[13578]|1[02])-<01..31>|<0001..9999>-(0[469]|11)-<01..30>|"
    "<0001..9999>-02-<01..28>|"
    R"((\d\d(0[48]|[2468][048]|[13579][26])|(0[48]|[2468][048]|[13579][26])00)-02-29)";

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  if (text.empty() || text.size() > 18 || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// Such as `[7-9]|[1-3]\d{1}|4[0-2]` for 7 to 42, with leading zeros up to `width`.
std::string range_pattern(std::int64_t low, std::int64_t high, std::size_t width) {
  Strings runs;
  while (low <= high) {
    std::int64_t unit = 1;
    std::size_t free = 0;
    for (; low > 0 && low % (unit * 10) == 0 && low + unit * 10 - 1 <= high; unit *= 10) ++free;
    const std::int64_t count = std::min((high - low + 1) / unit, 10 - low / unit % 10);
    const std::string digits = fmt::format("{:0{}}", low, width);
    const std::size_t at = digits.size() - free - 1;
    runs.push_back(fmt::format(R"({}[{}-{}]\d{{{}}})", digits.substr(0, at), digits[at],
                               digits[at] - '0' + count - 1, free));
    low += count * unit;
  }
  return join(runs, "|");
}

class PatternParser {
 public:
  using Symbol = Grammar::Symbol;

  PatternParser(Strings names, bool spaces)
      : symbols(names.size() + 1, Symbol{Symbol::Kind::rule}),
        names_(std::move(names)),
        spaces_(spaces) {}

  std::vector<Symbol> symbols;

  std::size_t whole(std::string_view text) {
    const std::string_view outer = std::exchange(rest_, text);
    take("^");
    const std::size_t found = choice();
    if (!rest_.empty()) throw needs_backslash(')');
    rest_ = outer;
    return found;
  }

 private:
  static InputError needs_backslash(char sign) {
    return InputError(tr("'{0}' is out of place; for the sign itself, write \\{0}", sign));
  }

  bool take(std::string_view sign) {
    const bool found = rest_.starts_with(sign);
    if (found) rest_.remove_prefix(sign.size());
    return found;
  }

  std::size_t add(Symbol symbol) {
    const bool is_wrapper = symbol.parts.size() == 1 && symbol.kind != Symbol::Kind::repeat;
    if (is_wrapper) return symbol.parts.front();
    symbols.push_back(std::move(symbol));
    return symbols.size() - 1;
  }

  std::size_t choice() {
    if (++depth_ > deepest_group) throw InputError(tr("its groups are nested too deeply"));
    Symbol options{Symbol::Kind::choice, {sequence()}};
    while (take("|")) options.parts.push_back(sequence());
    --depth_;
    return add(std::move(options));
  }

  std::size_t sequence() {
    Symbol row{Symbol::Kind::sequence};
    while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')' && !(rest_ == "$" && take("$"))) {
      const std::size_t part = atom();
      const auto times = count();
      row.parts.push_back(
          times ? add({Symbol::Kind::repeat, {part}, {}, times->first, times->second}) : part);
    }
    return add(std::move(row));
  }

  /// A brace that no digit follows is just a brace.
  std::optional<std::pair<std::int64_t, std::int64_t>> count() {
    if (take("?")) return std::pair(0, 1);
    if (take("*")) return std::pair(0, Lengths::endless);
    if (take("+")) return std::pair(1, Lengths::endless);
    if (rest_.size() < 2 || rest_[0] != '{' || !is_digit(rest_[1])) return std::nullopt;
    const std::string_view inside = rest_.substr(1, rest_.find('}') - 1);
    const std::size_t comma = inside.find(',');
    const std::string_view last = trim(inside.substr(comma + 1));
    const auto fewest = whole_number(inside.substr(0, comma));
    const auto most = last.empty() ? Lengths::endless : whole_number(last);
    rest_.remove_prefix(inside.size() + 1);
    if (!take("}") || !fewest || !most || *fewest > *most) {
      throw InputError(tr("expected a count, such as {{3}} or {{1,100}}"));
    }
    return std::pair(std::min(*fewest, Lengths::endless), std::min(*most, Lengths::endless));
  }

  std::size_t atom() {
    if (take("(?:") || take("(")) {
      const std::size_t inner = choice();
      if (!take(")")) throw needs_backslash('(');
      return inner;
    }
    if (contains("?*+", rest_.substr(0, 1))) throw needs_backslash(rest_[0]);
    if (const auto named = rest_[0] == '<' ? reference() : std::nullopt) return *named;
    Letters letters = take("[") ? letter_class() : (take(".") ? all_but({}) : letter());
    if (!spaces_) std::erase(letters, ' ');
    if (!letters.empty()) return add({Symbol::Kind::letter, {}, std::move(letters)});
    throw InputError(
        tr("a string that may be empty or hold spaces needs its own line: use 'string'"));
  }

  /// Nothing if the `<` is just a sign.
  std::optional<std::size_t> reference() {
    const std::string name(rest_.substr(1, rest_.find('>') - 1));
    const auto rule = std::ranges::find(names_, name);
    const std::size_t dots = std::min(name.find(".."), name.size());
    const auto low = whole_number(name.substr(0, dots));
    const auto high = whole_number(name.substr(std::min(dots + 2, name.size())));
    const bool is_range = low && dots < name.size();
    const bool is_meant = is_range || name == "date" || (!names_.empty() && is_name(name));
    if (!is_meant || !take("<" + name + ">")) return std::nullopt;
    if (rule != names_.end()) return rule - names_.begin() + 1;
    if (name == "date") return whole(date_pattern);
    if (!is_range) throw InputError(tr("there is no rule '{}'{}", name, suggestion(name, names_)));
    if (!high || *high < *low) throw InputError(tr("expected a range, such as <1..255>"));
    return whole(range_pattern(*low, *high, name[0] == '0' ? dots : 1));
  }

  static Letters all_but(const Letters& excluded) {
    Letters letters = Alphabet::parse(" -~").letters;
    std::erase_if(letters, [&](auto each) { return std::ranges::binary_search(excluded, each); });
    return letters;
  }

  /// One character, or a class that starts with a backslash.
  Letters letter() {
    for (const auto& [sign, letters] :
         {std::pair{"\\d", "0-9"}, {"\\w", "a-zA-Z0-9_"}, {"\\S", "!-~"}}) {
      if (take(sign)) return Alphabet::parse(letters).letters;
    }
    if (take("\\s")) return {' '};
    const bool escaped = take("\\");
    if (rest_.empty() || (escaped && std::isalnum(static_cast<unsigned char>(rest_[0])) != 0)) {
      throw needs_backslash('\\');
    }
    return {take_letter(rest_)};
  }

  Letters letter_class() {
    const bool negated = take("^");
    Letters letters;
    while (!take("]")) {
      if (rest_.empty()) throw needs_backslash('[');
      Letters found = letter();
      if (found.size() == 1 && rest_.size() > 1 && rest_[1] != ']' && take("-")) {
        const std::int64_t last = letter().back();
        if (last < found.front()) throw needs_backslash('-');
        while (found.back() < last) found.push_back(found.back() + 1);
      }
      letters.insert(letters.end(), found.begin(), found.end());
      if (letters.size() > many_letters) letters = Alphabet::of(std::move(letters)).letters;
    }
    letters = Alphabet::of(std::move(letters)).letters;
    if (negated) letters = all_but(letters);
    if (letters.empty()) throw InputError(tr("name some characters, such as a-z"));
    return letters;
  }

  Strings names_;
  bool spaces_;
  std::string_view rest_;
  int depth_ = 0;
};

}  // namespace

std::vector<Grammar::Symbol> parse_patterns(const std::string& pattern,
                                            const std::map<std::string, std::string>& rules,
                                            bool spaces) {
  Strings names;
  Strings texts{pattern};
  for (const auto& [name, text] : rules) {
    if (!is_name(name)) {
      throw InputError(
          tr("'{}' is not a name of letters, digits and underscores", shorten(name, 60)));
    }
    names.push_back(name);
    texts.push_back(text);
  }
  if (join(texts, "").size() > longest_patterns || rules.size() > most_rules) {
    throw InputError(tr("a pattern and its rules can have at most {} characters and {} rules",
                        longest_patterns, most_rules));
  }
  PatternParser parser(names, spaces);
  for (std::size_t rule = 0; rule < texts.size(); ++rule) {
    try {
      const std::size_t body = parser.whole(texts[rule]);
      parser.symbols[rule].parts = {body};
    } catch (const InputError& error) {
      throw InputError(tr("in '{}': {}", shorten(texts[rule], 60), error.message()));
    }
  }
  return std::move(parser.symbols);
}

}  // namespace grader::input
