#include "languages/javascript/definitions.hpp"

#include "languages/syntax.hpp"

namespace grader::javascript {
namespace {

/// From lines such as `@param {ListNode} head`.
void read_comment(std::string_view comment, DefinedFunction& function) {
  for (const std::string& tag : split_at(comment, '@')) {
    const std::size_t open = tag.find('{');
    const std::size_t close = tag.find('}', open);
    if (close == std::string::npos) continue;
    const DeclaredType type =
        declared_type(std::string_view(tag).substr(open + 1, close - open - 1));
    const Strings words = split_words(tag.substr(close + 1));
    if (tag.starts_with("return")) function.returns = type;
    for (DefinedParameter& parameter : function.parameters) {
      if (tag.starts_with("param") && !words.empty() && words[0] == parameter.name)
        parameter.type = type;
    }
  }
}

class FunctionReader {
 public:
  FunctionReader(std::string_view source, const Syntax& syntax)
      : source_(source),
        tokens_(tokenize(source, syntax)),
        at_(tokens_),
        closing_(closing_brackets(tokens_)) {}

  Definitions read() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) i = step(i);
    std::ranges::reverse(found_.functions);  // a later definition replaces an earlier one
    return std::move(found_);
  }

 private:
  std::size_t partner(std::size_t i) const { return i < closing_.size() ? closing_[i] : i; }

  /// Each of these returns the last token that it dealt with.
  std::size_t step(std::size_t i) {
    if (at_[i] == "class" && at_.is_word(i + 1)) return read_class(i + 1);
    if (at_[i] == "function" && at_.is_word(i + 1) && at_[i + 2] == "(" && at_[i - 1] != "=")
      return add(i + 1, "", i + 2);
    if (const auto list = at_.is_word(i) && at_[i + 1] == "=" ? list_of(i + 2) : std::nullopt)
      return add(i, at_[i - 2] == "prototype" ? at_[i - 4] : "", *list);
    add_used_names(tokens_between(tokens_, i, partner(i) + 2), found_.uses);
    return partner(i);
  }

  /// Where the parameters are, if a function starts at `i`.
  std::optional<std::size_t> list_of(std::size_t i) const {
    if (at_[i] == "async") ++i;
    if (at_[i] == "function") return at_[i + 1] == "(" ? i + 1 : i + 2;
    const bool is_arrow = at_[partner(i) + 1] == "=" && at_[partner(i) + 2] == ">";
    return is_arrow ? std::optional(i) : std::nullopt;
  }

  std::size_t read_class(std::size_t name) {
    found_.types.emplace_back(at_[name]);
    std::size_t open = name;
    while (open < tokens_.size() && at_[open] != "{") ++open;
    for (std::size_t i = open + 1; i < partner(open); i = partner(i) + 1) {
      if (at_.is_word(i) && at_[i + 1] == "(" && at_[partner(i + 1) + 1] == "{")
        i = add(i, at_[name], i + 1);
    }
    return partner(open);
  }

  std::size_t add(std::size_t name, std::string_view owner, std::size_t list) {
    DefinedFunction function{std::string(at_[name] == "constructor" ? owner : at_[name]),
                             std::string(owner)};
    const std::size_t close = partner(list);
    add_named_parameters(close == list ? tokens_between(tokens_, list, list + 1)
                                       : tokens_between(tokens_, list + 1, close),
                         function);
    function.takes_any = true;
    read_comment(comment_before(name), function);
    std::size_t end = partner(close + (at_[close + 1] == "=" ? 3 : 1));
    while (at_[end] != "}" && at_[end] != ";" && end + 1 < tokens_.size() &&
           at_.line(end + 1) == at_.line(end))
      end = partner(end + 1);
    add_used_names(tokens_between(tokens_, close + 1, end + 1), function.uses);
    found_.functions.push_back(std::move(function));
    return end;
  }

  std::string_view comment_before(std::size_t name) const {
    const auto starts_with = [&](std::size_t i) {
      return at_[i] == "." || (at_.is_word(i) && at_.line(i) == at_.line(name));
    };
    std::size_t first = name;
    while (starts_with(first - 1)) --first;
    return {first == 0 ? source_.data() : at_[first - 1].data(), at_[first].data()};
  }

  std::string_view source_;
  std::vector<Token> tokens_;
  TokenView at_;
  std::vector<std::size_t> closing_;
  Definitions found_;
};

}  // namespace

Definitions definitions(std::string_view source, const Syntax& syntax) {
  return FunctionReader(source, syntax).read();
}

}  // namespace grader::javascript
