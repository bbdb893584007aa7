#pragma once

#include "server/store/sql.hpp"

namespace grader::server {

/// Empty if it is not set.
inline std::string setting(Sql& sql, const std::string& name) {
  return sql.one<std::string>("SELECT value FROM settings WHERE name = $1", {name}).value_or("");
}

inline void set_setting(Sql& sql, const std::string& name, const std::string& value) {
  sql.run("INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
          {name, value});
}

/// It differs after any change to the problems or the assignments.
inline std::int64_t content_revision(Sql& sql) {
  return std::stoll("0" + setting(sql, "syllabus"));
}

inline void revise_content(Sql& sql) {
  set_setting(sql, "syllabus", std::to_string(content_revision(sql) + 1));
}

}  // namespace grader::server
