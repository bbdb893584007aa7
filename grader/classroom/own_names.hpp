#pragma once

// Which calls in a source reach its author's own code, as far as its tokens tell.

#include <map>

#include "language/submission.hpp"
#include "lexer/outline.hpp"

namespace grader {

/// The tokens of a source, which must outlive it. A position past either end is an empty token.
struct SourceTokens {
  SourceTokens(const SourceFile& of, Family in);

  const SourceFile& file;
  Family family;
  std::vector<Token> tokens;  ///< with the code inside f-strings and templates
  std::vector<Import> imports;
  std::vector<std::string_view> directives;  ///< for each token, the one it is in, such as `define`

  std::string_view operator[](std::size_t i) const {
    return i < tokens.size() ? tokens[i].text : "";
  }
  bool is_word(std::size_t i) const {
    return i < tokens.size() && tokens[i].kind == Token::Kind::word;
  }
};

/// What a submission itself calls by one name.
class OwnName {
 public:
  /// The sources must outlive it.
  OwnName(std::string_view name, const std::vector<SourceTokens>& sources);

  /// Whether the name at that token declares, or surely or probably means, the submission's own.
  bool is_meant(const SourceTokens& at, std::size_t i) const;

 private:
  struct Function {
    const SourceTokens* source = nullptr;
    std::size_t begin = 0;  ///< its name
    std::size_t end = 0;    ///< of its body
    std::size_t least_arguments = 0;
    std::size_t most_arguments = 0;
    bool is_method = false;
    bool is_static = false;
    bool takes_range = false;  ///< its first two parameters have one type
  };

  void read(const SourceTokens& at, std::string_view name);
  void add_function(const SourceTokens& at, std::size_t i, bool is_in_class);
  bool is_own_receiver(const SourceTokens& at, std::size_t receiver, const Function& method,
                       std::size_t call) const;

  std::vector<Function> functions_;
  std::set<std::pair<const SourceTokens*, std::size_t>> declarations_;
  bool is_variable_ = false;  ///< one that may hold a function
  std::set<std::string_view> types_;
  std::set<std::string_view> own_objects_;      ///< variables of those types
  std::set<std::string_view> library_objects_;  ///< variables that hold a list or the like
};

}  // namespace grader
