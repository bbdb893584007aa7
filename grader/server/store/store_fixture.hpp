#pragma once

// For tests: a store on SQLite or, if TEST_DATABASE is a URL, on PostgreSQL, as
// e2e/server/postgres.test.cjs runs them.

#include <gmock/gmock.h>

#include "server/store/dispatch.hpp"
#include "server/store/postgres.hpp"
#include "server/store/rejudges.hpp"
#include "server/store/users.hpp"
#include "support/base/hash.hpp"
#include "support/base/scratch.hpp"

namespace grader::server {

inline DatabaseAddress new_address(const Scratch& scratch) {
  const char* url = std::getenv("TEST_DATABASE");
  if (url == nullptr) return {scratch.path() / (random_name() + ".db")};
  const std::string schema = "s" + random_name();
  Postgres(url).script("CREATE SCHEMA " + schema);
  return {{}, fmt::format("{}?options=-csearch_path%3D{}", url, schema)};
}

inline SubmissionRecord sent_by(Id user) {
  SubmissionRecord sent;
  sent.user = user;
  sent.problem = "p";
  sent.filename = "a.c";
  sent.language = "c";
  return sent;
}

class Store : public testing::Test {
 protected:
  Store() {
    database.write([](Sql& sql) {
      for (const char* login : {"a", "b", "c"}) add_user(sql, login, login, Role::student, "");
      add_version(sql, {"v1", "p"});
      set_version(sql, "p", "v1", true);
    });
  }

  template <typename Change>
  auto write(Change change) {
    return database.write(std::move(change), Durability::relaxed);
  }

  Id submit(Id user) {
    return write([&](Sql& sql) { return add_submission(sql, sent_by(user), ""); });
  }

  Job claim() { return write(claim_job).value(); }

  bool commit(const Job& job, Verdict verdict, std::optional<std::string> output = {}) {
    const Judging judging{0, "v1", "", Reveal::samples, verdict};
    return write([&](Sql& sql) { return commit_judging(sql, job, judging, {"result", output}); });
  }

  SubmissionRecord find(Id id) {
    return database.read([&](Sql& sql) { return find_submission(sql, id).value(); });
  }

  Id rejudge_as(Verdict verdict) {
    const Id id = write([](Sql& sql) { return start_rejudge(sql, {}, ""); });
    commit(claim(), verdict);
    return id;
  }

  Scratch scratch;
  DatabaseAddress address = new_address(scratch);
  Database database{address};
};

}  // namespace grader::server
