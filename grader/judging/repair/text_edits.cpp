// Edits of printed text, and of the formats of printf and scanf.

#include "judging/repair/edits.hpp"
#include "judging/repair/literal.hpp"

namespace grader::repair {
namespace {

/// `conversion` with the letters that a value of that type needs.
std::string fitted(const std::string& conversion, const std::string& type, bool is_read) {
  const std::string start = conversion.substr(0, conversion.find_first_not_of("%-+ #.0123456789"));
  const char letter = conversion.back();
  if (conversion[0] != '%' || !contains("diufg", std::string_view(&letter, 1))) return conversion;
  if (kind_of(type) == ValueKind::real) return start + (is_read && type == "double" ? "lf" : "f");
  if (kind_of(type) != ValueKind::integer) return conversion;
  const std::string size =
      contains(type, "long long") || type == "ll" ? "ll" : (contains(type, "long") ? "l" : "");
  return (letter == 'f' ? "%" : start) + size + (letter == 'f' ? 'd' : letter);
}

/// The argument for that field, without its `&`, or null.
const SyntaxNode* argument_for(const SyntaxNode& literal, std::size_t field) {
  const SyntaxNode* argument =
      formatting_call(literal) != nullptr ? literal.sibling(static_cast<int>(field) + 1) : nullptr;
  return argument != nullptr && argument->op == "&" && argument->is(NodeKind::unary)
             ? argument->children.front()
             : argument;
}

bool is_scanned(const SyntaxNode& literal) {
  const SyntaxNode* call = formatting_call(literal);
  return call != nullptr && contains(call->callee(), "scanf");
}

class TextEditor {
 public:
  TextEditor(const SyntaxNode& node, Literal literal, EditList& list)
      : node_(node),
        own_(std::move(literal)),
        list_(list),
        base_(list.printer_of(node) != nullptr ? 0.6 : 1.8) {}

  void edit_scanf() const {
    Literal changed = with_fitted_conversions();
    add(changed, 0.2);
    std::ranges::fill(changed.texts, "");
    add(changed, 0.2);
    for (std::size_t i = 0; i < changed.fields.size(); ++i) {
      if (changed.fields[i] == "%c" || changed.fields[i].starts_with("%[")) changed.texts[i] = " ";
      const SyntaxNode* argument = argument_for(node_, i);
      if (argument != nullptr && argument->parent == node_.parent &&
          is_number(list_.variables.kind_of(*argument)))
        list_.add(replacement(*argument, "&" + std::string(argument->text)), 0.5);
    }
    add(changed, 0.4);
    if (own_.fields == Strings{"%s"}) list_.add(replacement(node_, R"("%[^\n]")"), 2);
  }

  void edit_character() const {
    Strings others{"\n", " "};
    if (base_ < 1)
      others.insert(others.end(), list_.phrases.plain().begin(), list_.phrases.plain().end());
    for (const std::string& other : others) {
      if (other.size() == 1)
        list_.add(replacement(node_, "'" + own_.escaped(other) + "'"), base_ + 1);
    }
    if (base_ > 1 && list_.language.has_c_strings) list_.add(replacement(node_, R"('\0')"), 2.6);
    if (base_ > 1 && own_.texts[0] == "\\n" && contains(list_.tree.source(), "stdio"))
      list_.add(replacement(node_, "EOF"), 2);
    const SyntaxNode* call = list_.printer_of(node_);
    for (const std::string& phrase : list_.phrases.plain()) {
      if (call != nullptr && call->callee() == "putchar" && phrase.size() == 2)
        list_.add(replacement(*call, "printf(\"" +
                                         Literal{"\"", "\"", {}, {}, true}.escaped(phrase) + "\")"),
                  2);
    }
  }

  void edit_string() const {
    const Literal styled = with_answers_style();
    add(with_fitted_conversions(), 0.2);
    add(styled, 0.2);
    for (const Strings& texts : frames()) {
      for (Literal changed : {own_, styled}) {
        std::ranges::transform(texts, changed.texts.begin(),
                               [&](const auto& text) { return own_.escaped(text); });
        add(changed, 0.4);
      }
    }
    if (base_ > 1) return;
    edit_ends();
    separate_only_between();
    for (std::size_t i = 0; i < own_.fields.size() && own_.fields.size() > 1; ++i) drop_field(i);
  }

 private:
  /// Of two that work, the one that changes less comes first.
  void add(const Literal& changed, double cost) const {
    const std::string text = changed.spelt();
    std::size_t distance = 0;
    for (const Difference& part : differences(pieces_of(node_.text), pieces_of(text)))
      distance += part.end - part.begin + part.new_end - part.new_begin;
    list_.add(replacement(node_, text),
              base_ + cost + 0.02 * static_cast<double>(std::min<std::size_t>(distance, 20)));
  }

  Literal with_fitted_conversions() const {
    Literal changed = own_;
    for (std::size_t i = 0; i < changed.fields.size() && list_.language.has_c_strings; ++i) {
      if (const SyntaxNode* argument = argument_for(node_, i))
        changed.fields[i] =
            fitted(changed.fields[i], list_.variables.type_of(*argument), is_scanned(node_));
    }
    return changed;
  }

  /// With as many decimals, and zeros in front, as the answers have.
  Literal with_answers_style() const {
    Literal changed = with_fitted_conversions();
    const int decimals = list_.phrases.decimals();
    const int padding = list_.phrases.padding();
    for (std::string& field : changed.fields) {
      if (field[0] == '{' && (decimals >= 0 || padding > 0)) {
        field = field.substr(0, field.find_first_of(":}")) +
                (decimals >= 0 ? fmt::format(":.{}f}}", decimals) : fmt::format(":0{}}}", padding));
      }
      if (field[0] != '%' || field.back() == '%') continue;
      const std::string letters = field.substr(field.find_first_not_of("%-+ #*.0123456789"));
      if (contains_any(letters, {"f", "g"}))
        field = decimals == 6 ? "%f" : fmt::format("%.{}f", std::max(decimals, 0));
      if (contains_any(letters, {"d", "i"}))
        field = (padding > 0 ? fmt::format("%0{}", padding) : "%") + letters;
    }
    return changed;
  }

  std::vector<Strings> frames() const {
    if (!own_.fields.empty()) {
      const auto is_word = [](const std::string& field) {
        return field.ends_with('s') || field.ends_with('c');
      };
      return list_.phrases.around(own_.fields.size(), std::ranges::none_of(own_.fields, is_word));
    }
    std::vector<Strings> found;
    for (const std::string& phrase : list_.phrases.plain()) found.push_back({phrase});
    return found;
  }

  void edit_ends() const {
    for (const std::string separator : {"\\n", " ", "\\t"}) {
      const bool is_last = own_.texts.back().ends_with(separator);
      Literal changed = own_;
      if (is_last) changed.texts.back().resize(changed.texts.back().size() - separator.size());
      if (is_last) add(changed, 0.3);
      if (is_last) changed.texts.front().insert(0, separator);
      if (is_last) add(changed, 0.8);
      changed = own_;
      changed.texts.back() += separator;
      if (separator != "\\t") add(changed, 0.3);
      changed = own_;
      if (changed.texts.front().starts_with(separator))
        changed.texts.front().erase(0, separator.size());
      add(changed, 0.3);
    }
  }

  /// In the last turn of its loop, it leaves out the separator that it ends with.
  void separate_only_between() const {
    const SyntaxNode* loop = node_.inside(NodeKind::loop, NodeKind::for_each, NodeKind::function);
    const SyntaxNode* test =
        loop != nullptr && !list_.language.is_indented ? loop->child("condition") : nullptr;
    if (test != nullptr && test->is(NodeKind::parentheses)) test = test->children.back();
    if (test == nullptr || !test->is(NodeKind::binary) || !node_.parent->is(NodeKind::arguments))
      return;
    Literal last = own_;
    std::string& end = last.texts.back();
    while (end.ends_with(' ') || end.ends_with(',') || end.ends_with("\\t"))
      end.resize(end.size() - (end.ends_with('t') ? 2 : 1));
    Literal usual = own_;
    if (end == own_.texts.back()) usual.texts.back() += ' ';
    if (!trim(usual.texts.front()).empty() || !own_.fields.empty()) {
      for (Literal* one : {&usual, &last})
        one->texts.front().erase(0, one->texts.front().find_first_not_of(' '));
    }
    const std::map<std::string_view, const char*> goes_on{
        {"<=", "$0 < $1"}, {"<", "$0 + 1 < $1"}, {">=", "$0 > $1"}, {">", "$0 - 1 > $1"}};
    if (end.ends_with("\\n") || !goes_on.contains(test->op)) return;
    const Strings sides{std::string(test->children.front()->text),
                        std::string(test->children.back()->text)};
    list_.add(replacement(node_, fmt::format("{} ? {} : {}", filled(goes_on.at(test->op), sides),
                                             usual.spelt(), last.spelt())),
              usual.texts == own_.texts ? 1.4 : 2);
  }

  void drop_field(std::size_t field) const {
    const SyntaxNode* argument =
        formatting_call(node_) != nullptr ? node_.sibling(static_cast<int>(field) + 1) : nullptr;
    if (argument == nullptr) return;
    Literal changed = own_;
    changed.fields.erase(changed.fields.begin() + static_cast<long>(field));
    changed.texts.erase(changed.texts.begin() + static_cast<long>(field));
    const Edit without{{{argument->sibling(-1)->end(), argument->end(), ""}}, argument};
    list_.add(replacement(node_, changed.spelt()) + without, 2.2);
  }

  const SyntaxNode& node_;
  Literal own_;
  EditList& list_;
  double base_;  ///< what any edit of it costs, which is less if it is printed
};

}  // namespace

void edit_text(const SyntaxNode& literal, EditList& list) {
  const std::optional<Literal> own = Literal::of(literal);
  if (!own || literal.parent->is(NodeKind::expression_statement, NodeKind::group) ||
      (literal.parent->is(NodeKind::arguments) &&
       is_one_of(literal.parent->parent->callee(),
                 {"require", "readFileSync", "freopen", "fopen", "on"})))
    return;
  const TextEditor editor(literal, *own, list);
  if (literal.is(NodeKind::character)) return editor.edit_character();
  is_scanned(literal) ? editor.edit_scanf() : editor.edit_string();
}

Edit with_formats_for(const Variable& variable, const std::string& type, Edit edit,
                      const EditList& list) {
  for (const SyntaxNode& node : list.tree.nodes()) {
    if (!list.language.has_c_strings || !node.is(NodeKind::string) || !variable.scope->holds(node))
      continue;
    std::optional<Literal> literal = Literal::of(node);
    if (!literal) continue;
    for (std::size_t i = 0; i < literal->fields.size(); ++i) {
      const SyntaxNode* argument = argument_for(node, i);
      while (argument != nullptr &&
             argument->is(NodeKind::index, NodeKind::binary, NodeKind::parentheses))
        argument = argument->children.front();
      const Variable* used = argument != nullptr ? list.variables.meant_by(*argument) : nullptr;
      if (used != nullptr && used->declaration == variable.declaration)
        literal->fields[i] = fitted(literal->fields[i], type, is_scanned(node));
    }
    if (literal->spelt() != node.text) edit = edit + replacement(node, literal->spelt());
  }
  return edit;
}

}  // namespace grader::repair
