#pragma once

// Values to and from PostgreSQL's binary format.

#include "server/store/sql.hpp"

struct pg_result;

namespace grader::server {

/// As libpq takes them. It may point into `values`.
class Parameters {
 public:
  /// Only those up to the highest `$N` in `statement`.
  Parameters(const std::string& statement, const Values& values);
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  int count() const { return static_cast<int>(types.size()); }

  std::vector<unsigned> types;  ///< 0 for null, which takes whatever type fits
  std::vector<const char*> data;
  std::vector<int> sizes;
  std::vector<int> formats;

 private:
  Strings encoded_;
};

/// The first row of a result.
class PostgresRow : public Row {
 public:
  explicit PostgresRow(const pg_result* result) : result_(result) {}

 private:
  bool is_null(int column) const override;
  std::int64_t integer(int column) const override;
  double real(int column) const override;
  std::string_view bytes(int column) const override;
  std::string_view raw(int column) const;

  const pg_result* result_;
  mutable std::string restored_;
};

}  // namespace grader::server
