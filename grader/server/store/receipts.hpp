#pragma once

// What is known, for a day, of each request that made a change.

#include "server/store/sql.hpp"

namespace grader::server {

struct StoredReply {
  std::optional<std::string> reply;  ///< empty until the request has been answered

  void read(Row& row) { row.read(reply); }
};

inline std::optional<StoredReply> find_receipt(Sql& sql, const std::string& digest) {
  return sql.one<StoredReply>("SELECT reply FROM receipts WHERE digest = $1", {digest});
}

/// False if there is one already.
inline bool add_receipt(Sql& sql, const std::string& digest) {
  sql.run("DELETE FROM receipts WHERE created_at < $1", {Moment(now() - std::chrono::days(1))});
  return sql.run("INSERT INTO receipts (digest, created_at) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                 {digest, now()}) == 1;
}

inline void set_reply(Sql& sql, const std::string& digest, const std::string& reply) {
  sql.run("UPDATE receipts SET reply = $2 WHERE digest = $1", {digest, SqlBlob{reply}});
}

}  // namespace grader::server
