#pragma once

#include "server/http/message.hpp"

namespace grader::server {

/// The fields of a query or of a posted form. Making one throws a HttpError if it is malformed, has
/// thousands of fields, or has text that is not UTF-8.
class Form {
 public:
  struct Field {
    std::string name;
    std::string value;
    std::string filename{};  ///< without any folder; only a file has one, and may hold any bytes
  };

  Form() = default;
  static Form of_query(std::string_view query);

  /// Empty unless the body is a form.
  static Form of_body(const Request& request);

  /// The first, or empty.
  const std::string& operator[](const std::string& name) const;
  Strings all(const std::string& name) const;
  bool has(const std::string& name) const { return find(name) != nullptr; }

  /// Null if none was chosen.
  const Field* file(const std::string& name) const;

  const std::vector<Field>& fields() const { return fields_; }
  void add(Field field);

 private:
  const Field* find(const std::string& name) const;

  std::vector<Field> fields_;
};

}  // namespace grader::server
