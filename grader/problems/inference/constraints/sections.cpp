#include "problems/inference/constraints/sections.hpp"

#include <array>
#include <map>

namespace grader::constraints {
namespace {

using Section = Sentence::Section;

/// Replaces each TeX command by its sign. One that only sets a font leaves its argument.
std::string without_commands(std::string_view text) {
  static const std::map<std::string, std::string, std::less<>> signs{
      {"le", "≤"},     {"leq", "≤"},    {"leqq", "≤"},       {"leqslant", "≤"}, {"lt", "<"},
      {"ge", "≥"},     {"geq", "≥"},    {"geqq", "≥"},       {"geqslant", "≥"}, {"gt", ">"},
      {"ne", "≠"},     {"neq", "≠"},    {"cdot", "×"},       {"times", "×"},    {"in", "∈"},
      {"dots", "…"},   {"ldots", "…"},  {"cdots", "…"},      {"vdots", "…"},    {"sum", "∑"},
      {"vert", "|"},   {"lvert", "|"},  {"rvert", "|"},      {"min", "min"},    {"max", "max"},
      {"left", ""},    {"right", ""},   {"lfloor", "("},     {"rfloor", ")"},   {"quad", " "},
      {"lbrace", "{"}, {"rbrace", "}"}, {"displaystyle", ""}};
  std::string plain;
  for (std::size_t slash = 0; (slash = text.find('\\')) != std::string::npos;) {
    plain += text.substr(0, slash);
    text.remove_prefix(slash + 1);
    const std::string_view name =
        text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    text.remove_prefix(name.size());
    const std::size_t close = text.starts_with('{') ? text.find('}') : std::string::npos;
    if (const auto sign = signs.find(name); sign != signs.end()) {
      plain += sign->second;
    } else if (name.empty()) {
      if (!text.empty() && contains(",;!()", text.substr(0, 1))) text.remove_prefix(1);
    } else if (close != std::string::npos && name.ends_with("frac")) {
      plain += "(" + without_commands(text.substr(1, close - 1)) + ")/";
      text.remove_prefix(close + 1);
    } else if (close != std::string::npos &&
               (name.starts_with("text") || name.starts_with("math"))) {
      plain += without_commands(text.substr(1, close - 1));
      text.remove_prefix(close + 1);
    } else {
      plain += " " + std::string(name) + " ";
    }
  }
  return plain.append(text);
}

/// `10⁵` becomes `10^5`.
std::string with_carets(std::string text) {
  static const std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  for (std::size_t digit = 0; digit < raised.size(); ++digit)
    text = replace_all(text, raised.at(digit), "\1" + std::to_string(digit) + "\2");
  return replace_all(replace_all(replace_all(text, "\2\1", ""), "\1", "^"), "\2", "");
}

/// Without the marks of Markdown and TeX, and with one spelling for each sign.
std::string plain_text(std::string_view line) {
  static const std::vector<std::pair<const char*, Strings>> spellings{
      {"", {"$", "`", "<code>", "</code>", "</sup>", "</sub>", "\u200b"}},
      {"^", {"<sup>"}},
      {"_", {"<sub>"}},
      {",", {"{,}"}},
      {" ", {"&nbsp;", "\u00a0", "\u2009", "\u202f", "\t"}},
      {"<", {"&lt;", "＜"}},
      {">", {"&gt;", "＞"}},
      {"<=", {"≤", "≦", "⩽", "&le;"}},
      {">=", {"≥", "≧", "⩾", "&ge;"}},
      {"!=", {"≠"}},
      {"*", {"×", "·", "⋅", "∗"}},
      {" — ", {" – ", " --- "}},
      {"-", {"−", "–"}},
      {"~", {"∼", "～"}},
      {"∑", {"Σ"}},
      {"...", {"…", "⋯", "⋮"}},
      {"'", {"‘", "’"}},
      {"\"", {"“", "”", "&quot;"}}};
  std::string text = without_commands(line);
  for (std::size_t at = 0; (at = text.find("**", at)) != std::string::npos;) {
    const bool is_power = at > 0 && is_digit(text[at - 1]) && is_digit(text[at + 2]);
    text.replace(at, 2, is_power ? "^" : "");
  }
  for (const auto& [plain, marks] : spellings) {
    for (const std::string& mark : marks) {
      if (contains(text, mark)) text = replace_all(text, mark, plain);
    }
  }
  return contains_any(text, {"\xe2\x81", "²", "³", "¹"}) ? with_carets(text) : text;
}

enum class Heading { none, constraints, input, other, closing };

Heading heading_of(std::string_view line) {
  constexpr std::size_t longest = 70;
  const Heading unknown = line.starts_with('#') ? Heading::other : Heading::none;
  if (line.size() > longest) return unknown;
  std::string title = lower_case(line);
  std::erase_if(title, [](char c) { return is_digit(c) || contains("#*:[]_ ", {&c, 1}); });
  static const Strings subtasks{"정확성테스트", "효율성테스트", "테스트케이스구성", "서브태스크",
                                "부분문제",     "예제입력",     "입출력예",         "예제입출력",
                                "sampleinput",  "follow"};
  static const Strings closings{"출력",     "출력형식", "예제",         "예시",
                                "힌트",     "output",   "outputformat", "example",
                                "examples", "subtask",  "subtasks",     "scoring"};
  static const Strings inputs{"입력",  "입력형식",    "입력설명",
                              "input", "inputformat", "inputspecification"};
  static const Strings limits{"제한",        "제약",       "매개변수설명",
                              "constraints", "constraint", "limits"};
  const auto starts = [&](const std::string& part) { return title.starts_with(part); };
  const auto ends = [&](const char* part) { return title.ends_with(part); };
  if (std::ranges::any_of(subtasks, starts) || is_one_of(title, closings)) return Heading::closing;
  if (is_one_of(title, inputs)) return Heading::input;
  const bool is_limits =
      is_one_of(title, limits) ||
      std::ranges::any_of(std::array{"한사항", "제한조건", "제약조건", "제약사항"}, ends);
  return is_limits ? Heading::constraints : unknown;
}

/// Codeforces' header has `input` above `standard input`, which starts no section.
bool starts_with_stream(std::string_view text) {
  text = trim(text.substr(0, 100));
  return is_one_of(
      std::string(trim(text.substr(0, text.find('\n')))),
      {"standard input", "standard output", "stdin", "stdout", "input.txt", "output.txt"});
}

/// A long line that stops within a sentence was wrapped by its writer.
bool goes_on(std::string_view before, std::string_view line) {
  const std::size_t start = before.rfind('\n') + 1;
  return before.size() - start > 60 && !contains(".:)", before.substr(before.size() - 1)) &&
         !line.starts_with("- ") && !line.starts_with("* ");
}

/// The text of each section, with a paragraph or an item on each line.
std::map<Section, std::string> section_texts(std::string_view markdown) {
  constexpr std::size_t most_bytes = 16'000;
  constexpr std::size_t most_lines = 5000;
  std::map<Section, std::string> texts;
  Heading above = Heading::other;
  bool is_paragraph = false;
  for (std::size_t count = 0; count < most_lines && !markdown.empty(); ++count) {
    std::string_view line = markdown.substr(0, markdown.find('\n'));
    markdown.remove_prefix(std::min(line.size() + 1, markdown.size()));
    line = trim(line);
    const bool follows = std::exchange(is_paragraph, false);
    if (line.empty() || line.starts_with("| ") || line.starts_with("```")) continue;
    const std::string_view label = line.substr(0, line.find(':'));
    Heading heading = heading_of(line);
    if (heading != Heading::none && starts_with_stream(markdown)) continue;
    if (heading == Heading::none && heading_of(label) == Heading::constraints) {
      above = Heading::constraints;
      line.remove_prefix(label.size() + 1);
    }
    // A second `Input`, or one below the examples' heading, is an example's.
    if (heading == Heading::input && (above == Heading::closing || texts.contains(Section::input)))
      heading = Heading::closing;
    if (heading != Heading::none && (heading != Heading::other || above != Heading::closing))
      above = heading;
    if (heading != Heading::none || above == Heading::closing) continue;
    const Section section = above == Heading::constraints ? Section::constraints
                            : above == Heading::input     ? Section::input
                                                          : Section::story;
    std::string& text = texts[section];
    if (text.size() + line.size() > most_bytes) continue;
    text += follows && section != Section::constraints && goes_on(text, line) ? ' ' : '\n';
    text += line.substr(line.starts_with("- ") || line.starts_with("* ") ? 2 : 0);
    is_paragraph = true;
  }
  return texts;
}

/// A remark in brackets after a full stop belongs to the sentence before it.
std::size_t sentence_length(std::string_view text) {
  int depth = 0;
  bool has_stopped = false;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    const bool is_quoted =
        at > 0 && contains("'\"", text.substr(at - 1, 1)) && text[at + 1] == text[at - 1];
    if (is_quoted) continue;
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && depth == 1 && has_stopped) return at + 1;
    if (text[at] == ')' && depth > 0) --depth;
    if (text[at] != '.' || depth > 0 || at == 0 || text[at - 1] == '.') continue;
    has_stopped = trim(text.substr(at + 1)).starts_with('(');
    if (!has_stopped && text[at + 1] == ' ') return at + 1;
  }
  return text.size();
}

/// Moves the `S` of an item `S : 출발점` into `다음 문자로 이루어져 있습니다` above it.
bool join_legend(Sentence& above, const Sentence& item) {
  const auto verb = std::ranges::find_if(
      above.tokens, [](const Token& token) { return token.is({Tag::consists, Tag::one_of}); });
  if (item[1].text != ":" || !item[0].is({Tag::name, Tag::quote, Tag::number}) ||
      item.has({Tag::comparison, Tag::bound_after, Tag::bound_before, Tag::to}) ||
      verb == above.tokens.end() || above.tokens.size() >= most_tokens ||
      !contains_any(above.text, {"다음", "아래"}))
    return false;
  above.tokens.insert(verb, {item[0].tag == Tag::number ? Tag::number : Tag::quote, item[0].text});
  return true;
}

}  // namespace

std::vector<Sentence> read_sentences(std::string_view markdown) {
  std::vector<Sentence> sentences;
  for (const auto& [section, text] : section_texts(markdown)) {
    const std::string plain = plain_text(text);
    for (std::string_view line : split_lines(plain)) {
      while (!(line = trim(line)).empty()) {
        const std::size_t length = sentence_length(line);
        Sentence sentence = tokenize(section, line.substr(0, length));
        if (sentences.empty() || !join_legend(sentences.back(), sentence) ||
            sentence.has({Tag::promise, Tag::consists, Tag::intricate, Tag::unit}))
          sentences.push_back(std::move(sentence));
        line.remove_prefix(length);
      }
    }
  }
  return sentences;
}

}  // namespace grader::constraints
