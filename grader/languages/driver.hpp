#pragma once

// A driver reads a function's arguments from standard input, calls it, and writes what it returns
// to descriptor 3 as JSON, apart from anything that the function prints. A list or a tree is an
// array, or null if it is empty, and is cut off after two million nodes in case it has a cycle.

#include "languages/binding.hpp"

namespace grader {

/// In the name of every file of a driver that a compiler may mention.
constexpr const char* driver_mark = "grader_driver";

/// For an interpreter: starts from that script, which finds what to do in grader_driver.json. That
/// is `[file, class, imports, calls]`, and a call is `[name, gives, node types]`.
void add_script_driver(Layout& layout, const FunctionBinding& binding, const std::string& name,
                       std::string_view script);

/// Says that a source cannot be judged without that library of its site's.
Message lacks_library(std::string_view library, const Message& how_to_install);

/// Writes a driver's statements in a language with braces and semicolons.
class CallWriter {
 public:
  struct Words {
    std::string receiver;  ///< before a function's name, or before a constructor's arguments
    std::string variable = "var";
    std::string member = ".";
    std::string write_raw = "grader_io.raw";
    std::string read_number = "grader_io.count()";
  };

  explicit CallWriter(Words words) : words_(std::move(words)) {}
  virtual ~CallWriter() = default;

  std::string statements(const std::vector<BoundCall>& calls);

 protected:
  static constexpr const char* object = "grader_object";

  const Words& words() const { return words_; }

  /// Declares the variable `id`, with the next argument in it.
  virtual std::string read(const DeclaredType& type, const std::string& id) = 0;
  virtual std::string write(const DeclaredType& type, const std::string& value);
  virtual std::string write_argument(const DeclaredType& type, const std::string& id) {
    return write(type, id);
  }
  virtual std::string invocation(const BoundCall& call, const Strings& ids);

 private:
  std::string statements_of(const BoundCall& call);
  std::string raw(const char* json) const;

  Words words_;
  int variables_ = 0;
};

/// What the methods of a class come to, for a message.
std::string class_declaration(const Signature& signature,
                              std::string (*declaration)(const Signature&));

/// Joins what `write` makes of each method, indented, with a blank line before each.
std::string starter_methods(const Signature& signature, std::string (*write)(const Signature&));

/// With four spaces before each line.
std::string indented(std::string_view lines);

}  // namespace grader
