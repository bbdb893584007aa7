#include "problems/inference/probing/text_form.hpp"

#include <optional>

#include "problems/inference/probing/pattern.hpp"

namespace grader::probing {
namespace {

using grader_probe::Pattern;

constexpr std::size_t most_words = 128;
constexpr long long longest_word = 30;

std::string letters_of(const Pattern& pattern) {
  std::string letters;
  for (char letter = ' '; letter <= '~' && !pattern.set.empty(); ++letter) {
    if (pattern.has(letter)) letters += letter;
  }
  for (const std::vector<Pattern>& option : pattern.options) {
    for (const Pattern& item : option) letters += letters_of(item);
  }
  return sorted_letters(letters);
}

/// Here and below, no texts stand for too many.
Strings joined(const Strings& starts, const Strings& ends) {
  Strings texts;
  if (starts.size() * ends.size() > most_words) return texts;
  for (const std::string& start : starts) {
    for (const std::string& end : ends) texts.push_back(start + end);
  }
  return texts;
}

Strings texts_of(const Pattern& pattern) {
  if (pattern.most > longest_word) return {};
  Strings once;
  if (!pattern.set.empty()) {
    for (const char letter : letters_of(pattern)) once.emplace_back(1, letter);
  }
  for (const std::vector<Pattern>& option : pattern.options) {
    Strings texts{""};
    for (const Pattern& item : option) texts = joined(texts, texts_of(item));
    if (texts.empty()) return {};
    once.insert(once.end(), texts.begin(), texts.end());
  }
  Strings all;
  Strings repeated{""};
  for (long long count = 0; count <= pattern.most; ++count, repeated = joined(repeated, once)) {
    if (repeated.empty() || all.size() > most_words) return {};
    if (count >= pattern.least) all.insert(all.end(), repeated.begin(), repeated.end());
  }
  return all;
}

std::string escaped(char letter) {
  const std::string text(1, letter);
  return contains(R"(\^$.|?*+()[]{}<-)", text) ? "\\" + text : text;
}

std::string class_of(const std::string& letters) {
  if (letters.size() == 1) return escaped(letters[0]);
  std::string text;
  for (std::size_t first = 0, last = 0; first < letters.size(); first = ++last) {
    while (letters[last + 1] == letters[last] + 1) ++last;
    text += escaped(letters[first]);
    if (last > first) text += (last > first + 1 ? "-" : "") + escaped(letters[last]);
  }
  return "[" + text + "]";
}

std::string counts_of(const Pattern& item) {
  if (item.least == item.most) return item.most == 1 ? "" : fmt::format("{{{}}}", item.most);
  if (item.most == 1) return "?";
  if (item.most < Pattern::endless()) return fmt::format("{{{},{}}}", item.least, item.most);
  return item.least > 1 ? fmt::format("{{{},}}", item.least) : item.least == 1 ? "+" : "*";
}

std::string written(const Pattern& choice) {
  Strings options;
  for (const std::vector<Pattern>& option : choice.options) {
    std::string& text = options.emplace_back();
    for (const Pattern& item : option) {
      text += item.set.empty() ? "(" + written(item) + ")" : class_of(letters_of(item));
      text += counts_of(item);
    }
  }
  return join(options, "|");
}

template <typename Test>
std::string only(std::string letters, const Test& is_kept) {
  std::erase_if(letters, [&](unsigned char c) { return !is_kept(c); });
  return letters;
}

void add_nested(const std::string& letters, std::vector<Format>& formats) {
  Strings items;
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (contains(letters, pair.substr(0, 1)) && contains(letters, pair.substr(1)))
      items.push_back(escaped(pair[0]) + "<S>" + escaped(pair[1]));
  }
  Strings operands = items;
  const std::string others = only(letters, [](char c) { return !contains("()[]{} ", {&c, 1}); });
  if (!items.empty() && !others.empty()) items.push_back(class_of(others));
  if (!items.empty()) formats.push_back({"<S>", "(" + join(items, "|") + ")*"});

  const std::string signs = only(letters, [](char c) { return contains("+-*/", {&c, 1}); });
  const std::string variables = only(letters, [](int c) { return std::isalpha(c) != 0; });
  if (signs.empty()) return;
  if (!variables.empty()) operands.push_back(class_of(variables));
  for (const char* number : {"[0-9]", "<0..9999>"}) {
    const std::string operand = join(operands, "|") + (operands.empty() ? "" : "|") + number;
    formats.push_back({"<S>", fmt::format("({0})({1}({0}))*",
                                          contains(letters, "1") ? operand : join(operands, "|"),
                                          class_of(signs))});
  }
}

}  // namespace

std::vector<Format> usual_formats(const std::string& letters) {
  constexpr std::size_t most_signs = 8;
  std::vector<Format> formats;
  if (contains(letters, "0123456789:")) {
    for (const char* clock : {"<00..23>:<00..59>", "<00..59>:<00..59>", "<00..23>(:<00..59>){2}"})
      formats.push_back({clock});
  }
  if (contains(letters, "0123456789") && contains(letters, "-")) formats.push_back({"<date>"});
  const std::string signs = only(letters, [](int c) { return std::ispunct(c) != 0; });
  if (signs.size() > most_signs) return formats;
  for (const char sign : signs) {
    const std::string rest = only(letters, [&](char c) { return c != sign && c != ' '; });
    if (rest.size() > 1)
      formats.push_back({fmt::format("{0}+({1}{0}+)*", class_of(rest), escaped(sign))});
  }
  add_nested(letters, formats);
  return formats;
}

std::string single_spaced(std::string first, std::string letters, bool long_words) {
  std::erase(first, ' ');
  std::erase(letters, ' ');
  return fmt::format(fmt::runtime(long_words ? "({0}{1}*( {1}+)*)?" : "({0}( {1})*)?"),
                     class_of(first), class_of(letters));
}

std::string sorted_letters(std::string letters) {
  std::ranges::sort(letters);
  letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
  return letters;
}

TextForm form_of(const std::string& pattern) {
  const Pattern parsed = Pattern::parse(pattern);
  TextForm form{letters_of(parsed), {}, parsed.options.size() == 1, {}};
  const std::vector<Pattern>& items = parsed.options.front();
  for (const Pattern& item : items) {
    const bool leads = &item == items.data() && item.least == 1 && item.most == 1;
    form.plain &= !item.set.empty() && (leads || letters_of(item) == form.letters);
  }
  form.first = form.plain && !items.empty() ? letters_of(items.front()) : form.letters;
  if (!form.plain) form.pattern = written(parsed);
  if (parsed.length(false) > 0 && parsed.length(true) <= longest_word &&
      !contains(form.letters, " "))
    form.words = texts_of(parsed);
  return form;
}

}  // namespace grader::probing
