#pragma once

// Which calls in a source reach its author's own code, as far as its tokens tell.

#include <map>

#include "languages/submission.hpp"
#include "languages/syntax.hpp"

namespace grader {

/// The tokens of a source, which must outlive it. A position past either end is an empty token.
struct SourceTokens {
  SourceTokens(const SourceFile& of, const Syntax& in);

  const SourceFile& file;
  const Syntax& syntax;
  std::vector<Token> tokens;  ///< with the code inside f-strings and templates
  std::vector<Import> imports;
  std::vector<std::size_t> closers;  ///< for each opening bracket, its partner or the end; else 0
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
    bool takes_pair = false;   ///< its first two parameters have one type
    bool takes_range = false;  ///< neither of those is an integer
  };

  void read(const SourceTokens& at, std::string_view name);
  void note_object(const SourceTokens& at, std::size_t i);
  bool fits_arguments(const SourceTokens& at, std::size_t call, const Function& function) const;
  void add_function(const SourceTokens& at, std::size_t i, bool is_in_class);
  bool is_own_receiver(const SourceTokens& at, std::size_t receiver, const Function& method,
                       std::size_t call) const;

  std::vector<Function> functions_;
  std::set<std::pair<const SourceTokens*, std::size_t>> declarations_;
  bool is_variable_ = false;  ///< one that may hold a function
  std::set<std::string_view> types_;
  std::set<std::string_view> own_objects_;      ///< variables of those types
  std::set<std::string_view> library_objects_;  ///< variables that hold a list or the like
  std::set<std::string_view> nodes_;            ///< those of loops, and those that start as null
  std::set<std::string_view> pointers_;         ///< and arrays
  std::set<std::string_view> integers_;
  std::set<std::string_view> range_macros_;  ///< such as `all(v)`
  std::set<std::string> modules_;            ///< the names under which its own files are imported
};

}  // namespace grader
