#include "course/similarity/fingerprint.hpp"

#include <set>
#include <unordered_map>

#include "languages/syntax.hpp"

namespace grader {
namespace {

constexpr std::size_t run_length = 6;

/// Those who copy change the code around a message, and seldom its wording. Only one of these
/// fingerprints, and no run, minds its blanks and capitals.
constexpr std::size_t prints_of_a_string = 3;

/// A token that counts. A name counts only by where else in the run it occurs.
struct Symbol {
  std::string_view text;
  bool is_name = false;
  int line = 0;
  std::size_t own_prints = 0;  ///< that it has alone, wherever it stands
};

using Unit = std::vector<Symbol>;

/// Words that nobody can rename, in any of the languages that have them.
bool is_keyword(std::string_view word, const Syntax& syntax) {
  static const std::set<std::string_view> everywhere{"if",     "else",  "for",     "while",
                                                     "return", "break", "continue"};
  return everywhere.contains(word) || is_one_of(word, syntax.keywords);
}

bool is_number_type(std::string_view word, const Syntax& syntax) {
  return syntax.types_come_first &&
         is_one_of(word, {"int", "long", "short", "unsigned", "signed", "size_t"});
}

/// Parts a file into functions and declarations, and drops what says nothing of its author.
class Splitter {
 public:
  Splitter(std::string_view source, const Syntax& syntax)
      : source_(source), syntax_(syntax), tokens_(tokenize(source, syntax)) {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (text(i - 1) != "." || text(i + 1) == "=") own_names_.insert(text(i));
    }
  }

  std::vector<Unit> units() {
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      if (syntax_.is_indented && starts_line()) mind_indentation();
      if (!skip_preamble()) take(tokens_[at_]);
    }
    return std::move(units_);
  }

 private:
  std::string_view text(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
  bool starts_line() const { return at_ == 0 || tokens_[at_ - 1].line != tokens_[at_].line; }
  void end_unit() {
    if (!units_.back().empty()) units_.emplace_back();
  }

  void mind_indentation() {
    if (brackets_ > 0) return;
    const auto offset = static_cast<std::size_t>(text(at_).data() - source_.data());
    const std::size_t column = offset - (offset == 0 ? 0 : source_.rfind('\n', offset - 1) + 1);
    const bool defines = text(at_) == "def" || text(at_) == "class";
    if (column <= function_column_.value_or(0) && function_column_) {
      function_column_.reset();
      end_unit();
      // The statements between functions are one program, wherever the functions stand.
      if (script_) std::swap(units_.back(), units_[*script_]);
      script_.reset();
    }
    if (!defines || function_column_) return;
    script_ = units_.size() - 1;
    units_.emplace_back();
    function_column_ = column;
  }

  /// Includes, imports and the like, which every solution has. A macro is a unit of its own.
  bool skip_preamble() {
    const std::string_view word = text(at_);
    const bool is_directive = syntax_.has_preprocessor && word == "#";
    const bool to_line_end =
        is_directive || (starts_line() && is_one_of(word, syntax_.preamble_lines));
    const bool to_semicolon = is_one_of(word, syntax_.preamble_statements);
    if (!to_line_end && !to_semicolon) return false;
    const bool is_macro = is_directive && text(at_ + 1) == "define";
    Unit macro;
    for (; at_ + 1 < tokens_.size(); ++at_) {
      const bool ends = to_semicolon
                            ? text(at_) == ";"
                            : tokens_[at_ + 1].line != tokens_[at_].line && text(at_) != "\\";
      if (ends) break;
      if (is_macro) add(macro, tokens_[at_ + 1]);
    }
    units_.insert(units_.end() - 1, std::move(macro));
    return true;
  }

  void add(Unit& unit, const Token& token) const {
    const std::string_view word = token.text;
    if (is_number_type(word, syntax_)) {
      if (unit.empty() || unit.back().text != "int") unit.push_back({"int", false, token.line});
      return;
    }
    const bool is_name =
        token.kind == Token::Kind::word && !is_keyword(word, syntax_) && own_names_.contains(word);
    const bool is_constant = token.kind == Token::Kind::number && word != "0" && word != "1";
    unit.push_back(
        {word, is_name, token.line,
         token.kind == Token::Kind::string ? prints_of_a_string : (is_constant ? 1 : 0)});
  }

  void take(const Token& token) {
    const std::string_view word = token.text;
    if (word == "std" && text(at_ + 1) == ":") {
      at_ += 2;
      return;
    }
    if (word == "(" || word == "[") ++brackets_;
    if (word == ")" || word == "]") --brackets_;
    if (word == "{") ++(syntax_.is_indented ? brackets_ : braces_);
    if (word == "}") --(syntax_.is_indented ? brackets_ : braces_);
    const int outside = syntax_.keeps_code_in_classes ? 1 : 0;
    if (word == "{" || word == "}" || word == ";") {
      const bool ends = word == "{" ? braces_ <= outside : braces_ <= outside && brackets_ <= 0;
      if (ends && !syntax_.is_indented) end_unit();
    } else if (syntax_.is_indented ||
               !is_one_of(word, {"const", "static", "final", "public", "private", "inline"})) {
      if (word != "\\") add(units_.back(), token);
    }
  }

  std::string_view source_;
  const Syntax& syntax_;
  std::vector<Token> tokens_;
  std::set<std::string_view> own_names_;  ///< one that only ever follows a dot is a library's
  std::size_t at_ = 0;
  std::vector<Unit> units_{1};
  int braces_ = 0;
  int brackets_ = 0;
  std::optional<std::size_t> function_column_;
  std::optional<std::size_t> script_;  ///< the unit that a function has interrupted
};

std::uint64_t hash_of_run(const Unit& unit, std::size_t first, std::size_t end) {
  constexpr std::uint64_t prime = 0x100000001b3;
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto mix = [&](std::uint64_t value) { hash = (hash ^ value) * prime; };
  for (std::size_t i = first; i < end; ++i) {
    std::size_t earliest = first;
    while (unit[i].is_name && unit[earliest].text != unit[i].text) ++earliest;
    mix(unit[i].is_name ? 0x100 + earliest - first : 0xff);
    const bool is_string = unit[i].own_prints == prints_of_a_string;
    for (const char c : unit[i].is_name ? "" : unit[i].text) {
      const auto byte = static_cast<unsigned char>(c);
      if (!is_space(c)) mix(is_string ? std::tolower(byte) : byte);
    }
  }
  return hash;
}

}  // namespace

std::vector<Fingerprint> fingerprints_of(const std::vector<SourceFile>& files,
                                         const Syntax& syntax) {
  std::vector<Fingerprint> prints;
  std::unordered_map<std::uint64_t, std::uint64_t> repeats;
  for (std::uint32_t file = 0; file < files.size(); ++file) {
    for (const Unit& unit : Splitter(files[file].text, syntax).units()) {
      for (std::size_t first = 0; first < unit.size(); ++first) {
        const int line = unit[first].line;
        for (std::size_t i = 0; i < unit[first].own_prints; ++i) {
          const std::uint64_t hash = i == 0 ? std::hash<std::string_view>{}(unit[first].text)
                                            : hash_of_run(unit, first, first + 1) + i;
          prints.push_back({hash, file, line, line});
        }
        if (first + run_length > unit.size()) continue;
        // A run's second time is another fingerprint than its first.
        const std::uint64_t hash = hash_of_run(unit, first, first + run_length);
        prints.push_back({hash + repeats[hash]++, file, line, unit[first + run_length - 1].line});
      }
    }
  }
  std::stable_sort(prints.begin(), prints.end(), [](const Fingerprint& a, const Fingerprint& b) {
    return std::pair(a.file, a.first_line) < std::pair(b.file, b.first_line);
  });
  return prints;
}

}  // namespace grader
