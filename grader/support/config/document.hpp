#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/base/error.hpp"
#include "support/base/files.hpp"
#include "support/base/record_names.hpp"
#include "support/base/text.hpp"

namespace grader {

/// A YAML value that knows its file and line. Every accessor throws an InputError that names them.
class Node {
 public:
  enum class Kind { null, scalar, list, map };
  struct Entry;

  /// Parses one document, with anchors and `<<` merges expanded. An empty one is an empty map.
  static Node parse(const std::string& text, const std::string& file);

  /// Odd bytes in its comments need no encoding.
  static Node load(const fs::path& file, const Encoding& encoding);

  Kind kind() const { return kind_; }

  /// `file:line`.
  std::string place() const;
  InputError error(const Message& cause, const Message& remedy = {}) const;

  const std::string& text() const;
  Strings texts() const;
  double number(double least, double most) const;
  int integer(int least, int most) const;
  Duration duration() const;
  Bytes bytes() const;

  /// The position of this text among `choices`.
  std::size_t choice(const Strings& choices) const;

  /// The value that this text names.
  template <NamedEnum Enum>
  Enum choice() const {
    return table_of<Enum>()[choice(names_of<Enum>())].value;
  }

  const std::vector<Node>& items() const;
  const std::vector<Entry>& entries() const;

  /// Refuses any other key, suggesting the nearest of these.
  void allow_only(const Strings& keys) const;

  /// Null if the key is absent or has no value.
  const Node* find(const std::string& key) const;
  const Node& at(const std::string& key) const;

  /// Refuses a `schema` other than 1.
  void check_schema() const;

  /// Maps merge key by key; any other value of `upper` replaces this one.
  void overlay(const Node& upper);
  void erase(const std::string& key);

  /// Whether overlaying `upper` would leave every value as it is.
  bool includes(const Node& upper) const;

 private:
  friend class DocumentBuilder;

  void require(Kind kind) const;

  Kind kind_ = Kind::null;
  std::shared_ptr<const std::string> file_;
  int line_ = 1;
  int offset_ = 0;
  std::string text_;
  std::vector<Node> items_;
  std::vector<Entry> entries_;
};

struct Node::Entry {
  Node key;
  Node value;
};

}  // namespace grader
