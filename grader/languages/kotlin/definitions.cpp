#include "languages/kotlin/definitions.hpp"

#include "languages/syntax.hpp"

namespace grader::kotlin {
namespace {

class MemberReader {
 public:
  MemberReader(std::string_view source, const Syntax& syntax)
      : tokens_(tokenize(source, syntax)), at_(tokens_), closing_(closing_brackets(tokens_)) {}

  Definitions read() {
    read_scope(0, tokens_.size(), "", 8);
    return std::move(found_);
  }

 private:
  std::size_t after(std::size_t i) const { return (i < closing_.size() ? closing_[i] : i) + 1; }

  bool starts_member(std::size_t i) const {
    return is_one_of(at_[i], {"fun", "class", "object", "val", "var", "init", "constructor"});
  }

  void read_scope(std::size_t first, std::size_t end, const std::string& owner, int depth) {
    for (std::size_t i = first; i < end && depth > 0;) {
      std::size_t next = after(i);
      while (next < end && !starts_member(next)) next = after(next);
      if (at_[i] == "fun" && at_[i + 2] == "(") add(at_[i + 1], owner, i + 2, next);
      if (at_[i] == "constructor" && at_[i + 1] == "(") add(owner, owner, i + 1, next);
      if (at_[i] == "class" || at_[i] == "object") read_type(i, next, owner, depth);
      i = next;
    }
  }

  void read_type(std::size_t word, std::size_t end, const std::string& outer, int depth) {
    const bool is_companion = at_[word - 1] == "companion";
    const std::string name = is_companion ? outer : std::string(at_[word + 1]);
    if (!is_companion) found_.types.push_back(outer.empty() ? name : outer + "." + name);
    if (at_[word + 2] == "(") add(name, name, word + 2, after(word + 2));
    std::size_t open = word;
    while (open < end && at_[open] != "{") open = after(open);
    if (open < end) read_scope(open + 1, after(open) - 1, name, depth - 1);
  }

  void add(std::string_view name, const std::string& owner, std::size_t open, std::size_t end) {
    DefinedFunction function{std::string(name), owner};
    add_named_parameters(tokens_between(tokens_, open + 1, closing_[open]), function);
    std::size_t body = after(open);
    while (body < end && at_[body] != "{" && at_[body] != "=") ++body;
    function.returns = at_[after(open)] == "{"
                           ? declared_type("Unit")
                           : declared_type(tokens_between(tokens_, after(open) + 1, body));
    function.is_public = at_[open - 3] != "private" && at_[open - 4] != "private";
    add_used_names(tokens_between(tokens_, body, end), function.uses);
    found_.functions.push_back(std::move(function));
  }

  std::vector<Token> tokens_;
  TokenView at_;
  std::vector<std::size_t> closing_;
  Definitions found_;
};

}  // namespace

Definitions definitions(std::string_view source, const Syntax& syntax) {
  return MemberReader(source, syntax).read();
}

}  // namespace grader::kotlin
