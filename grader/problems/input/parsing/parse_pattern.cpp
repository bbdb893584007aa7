#include "problems/input/parsing/parse_fields.hpp"

namespace grader::input {
namespace {

std::shared_ptr<const Grammar> grammar_at(const Node& node, bool spaces) {
  const Node& pattern = node.at("pattern");
  if (pattern.kind() != Node::Kind::scalar) {
    throw pattern.error(tr("put the pattern in single quotes, as in '[a-z]{{1,100}}'"));
  }
  std::map<std::string, std::string> rules;
  if (const Node* named = node.find("rules")) {
    for (const auto& [name, text] : named->entries()) rules[name.text()] = text.text();
  }
  try {
    auto grammar = std::make_shared<const Grammar>(pattern.text(), rules, spaces);
    if (grammar->alphabet().letters.empty())
      throw InputError(tr("name some characters, such as a-z"));
    return grammar;
  } catch (const InputError& error) {
    throw pattern.error(error.message());
  }
}

Message stated(const Grammar& grammar) {
  Message text = verbatim("`" + grammar.pattern() + "`");
  Strings rules;
  for (const auto& [name, rule] : grammar.rules())
    rules.push_back("`<" + name + ">` = `" + rule + "`");
  return rules.empty() ? text : text + verbatim(" (" + join(rules, ", ") + ")");
}

VariableIndex implied_length(const Node& node, const std::string& name, const Lengths& lengths,
                             Declarations& declared) {
  if (lengths.most > most_items) {
    throw node.error(tr("this pattern has no limit on its length; add one, as in length: 1..100"));
  }
  const std::string key = name.empty() ? "" : "len(" + name + ")";
  Variable length{name.empty() ? tr("the length of the string") : verbatim(key), node.place(),
                  Variable::Role::size, Expression::of(lengths.least),
                  Expression::of(lengths.most)};
  length.fixed = lengths.least == lengths.most;
  declared.narrow(length, key);
  const VariableIndex slot = declared.add(length);
  if (!name.empty()) declared.bind(node, key, slot);
  return slot;
}

void require_length(const Node& node, const Text& text, Declarations& declared) {
  const Lengths& lengths = text.grammar->lengths();
  const Expression length = declared.value_of(text.length);
  const Expression least = Expression::of(lengths.least);
  const Message rule = tr("{} must have a length that its pattern allows", text.name);
  declared.require(node, least, length, rule);
  declared.require(node, length, Expression::of(lengths.most), rule);
  if (lengths.step < 2) return;
  declared.require(node,
                   Expression::combine(Expression::Kind::remainder, length - least,
                                       Expression::of(lengths.step)),
                   Expression::of(0), rule);
}

}  // namespace

Text parse_patterned(const Node& node, const std::string& name, bool spaces,
                     Declarations& declared) {
  const auto grammar = grammar_at(node, spaces);
  const Lengths& lengths = grammar->lengths();
  const bool implied = node.find("length") == nullptr;
  Text text{name.empty() ? tr("the string") : verbatim(name),
            implied ? implied_length(node, name, lengths, declared)
                    : length_of(node, name, tr("the length of the string"), declared),
            grammar->alphabet(), std::nullopt, grammar};
  require_length(node, text, declared);
  const Interval own = declared.outer_bounds(declared.value_of(text.length));
  if (!spaces && own.low < one && lengths.least == 0) {
    throw node.error(
        tr("a string that may be empty or hold spaces needs its own line: use 'string'"));
  }
  declared.state(tr("{} matches the pattern {}", text.name, stated(*grammar)));
  // Its length and its alphabet then say it all, and are quicker to check.
  if (grammar->is_plain() && own.low >= lengths.least * one && own.high <= lengths.most * one &&
      text.alphabet.letters.back() != ' ') {
    text.grammar.reset();
  }
  return text;
}

Message parse_closing(const Node& node, Repeat& repeat) {
  if (node.kind() != Node::Kind::map) {
    const Strings lines = node.kind() == Node::Kind::list ? node.texts() : Strings{node.text()};
    if (lines.empty() || contains(join(lines, ""), "\n")) {
      throw node.error(tr("'until' takes one line of standard input"));
    }
    repeat.until = join(lines, "\n");
    return lines.size() == 1 ? tr("the line `{}` follows the last repetition", lines.front())
                             : tr("the lines `{}` follow the last repetition", join(lines, "`, `"));
  }
  node.allow_only({"pattern", "rules"});
  repeat.closing = grammar_at(node, true);
  gen::Random random(0);
  const Letters picks(std::clamp<std::int64_t>(repeat.closing->lengths().least, 1, most_items));
  const std::optional<Letters> example = repeat.closing->spell(picks, 0, random);
  if (!example) throw node.error(tr("no string was found that matches the pattern"));
  repeat.until = text_of(*example);
  return tr("a line that matches the pattern {} follows the last repetition",
            stated(*repeat.closing));
}

}  // namespace grader::input
