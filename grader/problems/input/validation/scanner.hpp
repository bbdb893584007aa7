#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// The input breaks a rule at this offset.
struct Flaw {
  std::size_t offset;
  Message rule;
};

/// Takes an input apart, as lines of words or as JSON values, so that the validator need not know
/// which. Whatever is not there throws Flaw.
class Scanner {
 public:
  /// Where the items of a list lie in standard input.
  enum class Items { words, lines };

  struct Position {
    std::size_t offset = 0;
    std::size_t token = 0;
    int depth = 0;
    bool first = true;  ///< on its line, or in its list
  };

  Scanner(std::string_view text, bool json) : text_(text), json_(json) {}

  Position position;

  bool json() const { return json_; }
  bool nested() const { return position.depth > 0; }

  /// A flaw at the start of the latest word.
  Flaw flaw(const Message& rule) const { return {position.token, rule}; }

  // Brackets exist only in JSON, and line ends only outside them.
  void open(const Message& what);
  void close();
  void end_line();
  void finish() const;

  /// How many items the list that comes next holds.
  std::int64_t count_ahead(Items items) const;
  bool has_more(Items items) const;

  /// What has been taken from `offset` on, without JSON's spaces and leading comma.
  std::string since(std::size_t offset) const;

  std::string_view excerpt(std::size_t offset, std::size_t length) const {
    return text_.substr(offset, length);
  }
  std::string_view rest() const { return text_.substr(position.offset); }

  /// In units of the last decimal place.
  std::int64_t number(const Message& what, int decimals);

  /// A string without its quotes, if `quoted`.
  std::string word(const Message& what, bool quoted);

  /// As `word`, but in standard input all the rest of the line.
  std::string phrase(const Message& what);

 private:
  Flaw expected(const Message& what) const;
  void skip_blanks();
  bool take(char symbol);
  void begin_item(const Message& what);
  std::string_view bare(const Message& what);
  std::string string_literal(const Message& what);

  std::string_view text_;
  bool json_;
};

/// `text` in quotes, cut short and safe to print.
std::string quote(std::string_view text);

}  // namespace grader::input
