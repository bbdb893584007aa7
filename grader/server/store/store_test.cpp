// On SQLite or, if TEST_DATABASE is a URL, on PostgreSQL, as e2e/server/postgres.test.cjs runs it.

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <thread>

#include "judging/judge/result_codec.hpp"
#include "server/store/dispatch.hpp"
#include "server/store/drafts.hpp"
#include "server/store/postgres.hpp"
#include "server/store/rejudges.hpp"
#include "server/store/runs.hpp"
#include "server/store/schema.hpp"
#include "server/store/transfer.hpp"
#include "server/store/users.hpp"
#include "support/base/hash.hpp"
#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"

namespace grader::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

DatabaseAddress new_address(const Scratch& scratch) {
  const char* url = std::getenv("TEST_DATABASE");
  if (url == nullptr) return {scratch.path() / (random_name() + ".db")};
  const std::string schema = "s" + random_name();
  Postgres(url).script("CREATE SCHEMA " + schema);
  return {{}, fmt::format("{}?options=-csearch_path%3D{}", url, schema)};
}

SubmissionRecord sent_by(Id user) {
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
    return database.write(change, Durability::relaxed);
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

TEST_F(Store, OnlyTheLatestAttemptCommitsAndOnlyOnce) {
  const Id id = submit(1);
  const Job lost = claim();
  write(release_all_jobs);
  EXPECT_EQ(find(id).status, SubmissionStatus::queued);
  const Job latest = claim();
  EXPECT_FALSE(commit(lost, Verdict::wa));
  EXPECT_EQ(find(id).status, SubmissionStatus::running);
  EXPECT_TRUE(commit(latest, Verdict::ac));
  EXPECT_FALSE(commit(latest, Verdict::wa));
  EXPECT_EQ(find(id).judging.verdict, Verdict::ac);
  EXPECT_EQ(find(id).status, SubmissionStatus::done);
}

TEST_F(Store, VerdictsGoBeforeExplanationsAndThoseBeforeRejudges) {
  submit(1);
  commit(claim(), Verdict::wa, "output");
  EXPECT_EQ(find(1).status, SubmissionStatus::running);  // nothing is ahead of its explanation
  write([](Sql& sql) { start_rejudge(sql, {}, ""); });
  submit(1);
  const std::vector kinds{claim().kind, claim().kind, claim().kind};
  EXPECT_THAT(kinds, ElementsAre(JobKind::judge, JobKind::explain, JobKind::rejudge));
  EXPECT_EQ(find(1).status, SubmissionStatus::done);
  EXPECT_TRUE(find(1).explaining);
}

TEST_F(Store, NoUserIsPassedOverOften) {
  EXPECT_TRUE(rc::check([&] {
    write([](Sql& sql) { sql.run("DELETE FROM jobs"); });
    std::map<Id, int> waiting;
    std::map<Id, std::map<Id, int>> overtaken;  // by whom, since each user's last job
    for (const int step : *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 6))) {
      if (step < 4) {
        const Id user = std::max(step, 1);
        write([&](Sql& sql) { enqueue(sql, JobKind::judge, user, 0); });
        if (waiting[user]++ == 0) overtaken[user].clear();
      } else if (const std::optional<Job> job = write(claim_job)) {
        write([&](Sql& sql) { finish_job(sql, *job); });
        --waiting[job->user];
        overtaken[job->user].clear();
        for (const auto& [user, count] : waiting)
          RC_ASSERT(count == 0 || user == job->user || ++overtaken[user][job->user] <= 2);
      }
    }
  }));
}

TEST_F(Store, APlaceInTheQueueIsCountedOnlySoFar) {
  write([](Sql& sql) {
    for (Id id = 1; id < 1005; ++id) enqueue(sql, JobKind::judge, 1, id);
    EXPECT_EQ(jobs_ahead_of(sql, 1), 0);
    EXPECT_EQ(jobs_ahead_of(sql, 1000), 999);
    EXPECT_EQ(jobs_ahead_of(sql, 1004), 1000);
  });
}

// The queue is empty when an exam begins, and PostgreSQL keeps the plans that it made then.
TEST_F(Store, AJobCostsNoMoreOnceTheQueueHasGrown) {
  if (address.url.empty()) GTEST_SKIP() << "SQLite's plans do not depend on a table's size";
  const auto rows_read_for_a_job = [](Sql& sql) {
    const char* so_far =
        "SELECT SUM(pg_stat_get_xact_tuples_returned(oid))::bigint FROM pg_class "
        "WHERE relnamespace = current_schema()::regnamespace";
    const std::int64_t earlier = sql.number(so_far);
    count_jobs(sql, JobKind::judge, 1);
    find_submission(sql, add_submission(sql, sent_by(1), ""));
    for (const JobKind kind : {JobKind::judge, JobKind::explain}) {
      const std::string needs = kind == JobKind::judge ? "gcc" : "g++";
      set_needs(sql, waiting_subjects(sql, std::nullopt, 5).at(0).job, needs);
      all_needs(sql);
      const Id id = waiting_jobs(sql, needs, 5).at(0).id;
      begin_attempt(sql, find_job(sql, id).value(), "ticket", "worker");
      put_off_explanations(sql);
      running_jobs(sql);
      waiting_prompt_job(sql);
      const Job job = find_job(sql, id).value();
      set_heard(sql, job);
      EXPECT_TRUE(kind == JobKind::explain
                      ? commit_explanation(sql, job, "result", false)
                      : commit_judging(sql, job, {0, "v1", "", Reveal::samples, Verdict::wa},
                                       {"result", "output"}));
    }
    return sql.number(so_far) - earlier;
  };
  Postgres sql(address.url);
  for (const std::string& table : sql.tables())
    sql.script("ALTER TABLE " + table + " SET (autovacuum_enabled = off)");
  for (const bool is_analysed : {false, true}) {
    sql.run("DELETE FROM jobs");
    sql.script("VACUUM jobs");
    if (is_analysed) sql.script("VACUUM ANALYZE " + join(sql.tables(), ", "));
    for (int i = 0; i < 10; ++i) write(rows_read_for_a_job);
    for (int i = 0; i < 400; ++i)
      write([id = submit(2)](Sql& own) { enqueue(own, JobKind::explain, 2, id); });
    write([](Sql& own) { own.run("UPDATE jobs SET needs = 'jdk'"); });
    write(rows_read_for_a_job);  // it passes over the rows' old versions, once
    EXPECT_LT(write(rows_read_for_a_job), 200) << is_analysed;
  }
}

TEST_F(Store, ARejudgeReplacesNeitherALaterVerdictNorARealOneWithAnError) {
  const Id id = submit(1);
  commit(claim(), Verdict::ac);
  const Id earlier = rejudge_as(Verdict::tle);
  const Id later = rejudge_as(Verdict::wa);
  EXPECT_EQ(find(id).judging.verdict, Verdict::ac);
  for (const Id one : {later, earlier, rejudge_as(Verdict::je)}) {
    write([&](Sql& sql) { apply_rejudge(sql, one); });
    EXPECT_EQ(find(id).judging.verdict, Verdict::wa);
  }
  const Id unfinished = write([](Sql& sql) { return start_rejudge(sql, {}, ""); });
  EXPECT_THAT(refusal([&] { write([&](Sql& sql) { apply_rejudge(sql, unfinished); }); }),
              HasSubstr("not ended"));
  const Job running = claim();
  write([&](Sql& sql) { discard_rejudge(sql, unfinished); });
  EXPECT_FALSE(commit(running, Verdict::ac));
}

TEST_F(Store, ARefreshedListOfSubmissionsIsTheListReadAnew) {
  std::vector<SubmissionSummary> submissions;
  const auto verdicts = [&] {
    database.read([&](Sql& sql) { refresh_submissions(sql, 1, submissions); });
    std::string letters;
    for (const SubmissionSummary& one : submissions)
      letters += one.is_waiting() ? '?' : to_string(one.judging.verdict)[0];
    return letters;
  };
  for (int i = 0; i < 8; ++i) {
    submit(1);
    commit(claim(), Verdict::wa);
  }
  EXPECT_EQ(verdicts(), "WWWWWWWW");
  submit(1);
  EXPECT_EQ(verdicts(), "WWWWWWWW?");
  commit(claim(), Verdict::ac);
  const Id rejudge = write([](Sql& sql) { return start_rejudge(sql, {2}, ""); });
  commit(claim(), Verdict::tle);
  write([&](Sql& sql) { apply_rejudge(sql, rejudge); });
  EXPECT_EQ(verdicts(), "WTWWWWWWA");
}

TEST_F(Store, FilesComeBackWholeAndAreSweptOnceUnused) {
  for (const std::size_t size : {0, 1 << 20, (2 << 20) + 1}) {
    std::string content(size, '\0');
    for (std::size_t i = 0; i < size; i += 4099) content[i] = static_cast<char>(i);
    const std::string digest = digest_of(Blob::of(content));
    store_file(database, scratch.write("file", content), digest);
    std::string copy;
    copy_stored_file(database, digest, [&](std::string_view piece) { copy += piece; });
    EXPECT_TRUE(copy == content) << size;
  }
  EXPECT_THAT(refusal([&] { store_file(database, scratch.path() / "file", "another"); }),
              HasSubstr("changed"));
  write([](Sql& sql) {
    add_version(sql, {"unused", "p"});
    sweep_versions(sql);
    EXPECT_EQ(sql.number("SELECT COUNT(*) FROM chunks"), 0);
    EXPECT_THAT(sql.all<std::string>("SELECT digest FROM versions"), ElementsAre("v1"));
  });
}

TEST_F(Store, ResultsMigrateInTheTransactionThatRaisesTheVersion) {
  const std::string old =
      open_file(GRADER_SOURCE_DIR "/grader/judging/judge/fixtures/result-3.bin").text();
  for (const Id user : {1, 2}) {
    submit(user);
    commit(claim(), Verdict::ac);
  }
  write([&](Sql& sql) {
    sql.run("UPDATE results SET result = $1 WHERE judging_id = 2", {SqlBlob{old}});
    sql.run("DELETE FROM grader_migrations WHERE version = 3");
  });
  const auto results = [](Sql& sql) {
    return sql.all<std::string>("SELECT result FROM results ORDER BY judging_id");
  };
  Migrations failing = migrations();
  failing.push_back({"no statement"});
  EXPECT_THROW(write([&](Sql& sql) { migrate(sql, failing); }), StoreError);
  EXPECT_THAT(write(results), ElementsAre("result", old));
  EXPECT_FALSE(decode_result(old));

  write([](Sql& sql) { migrate(sql, migrations()); });
  EXPECT_THAT(write(results), ElementsAre("result", upgrade_result(old).value()));
}

TEST_F(Store, AMigrationIsAllOrNothingAndKeepsTheData) {
  submit(1);
  Migrations scripts = migrations();
  scripts.push_back({"ALTER TABLE submissions ADD COLUMN more TEXT DEFAULT 'x'"});
  scripts.push_back({"no statement"});
  const auto upgrade = [&] { write([&](Sql& sql) { migrate(sql, scripts); }); };
  EXPECT_THROW(upgrade(), StoreError);
  scripts.pop_back();
  upgrade();
  upgrade();
  EXPECT_EQ(write([](Sql& sql) { return sql.one<std::string>("SELECT more FROM submissions"); }),
            "x");
  EXPECT_THAT(refusal([&] { const Database again(address); }), HasSubstr("later grader"));
}

TEST_F(Store, AnyBytesComeBackAsTheyWent) {
  const Strings pieces{std::string(1, '\0'),
                       "\xef\xb7\x90",
                       "\xed\xa0\x80",
                       "\xc0\x80",
                       "\xf4\x90",
                       "\xff",
                       "\x80",
                       "\xea\xb0",
                       "가",
                       "😀",
                       "41",
                       "$1",
                       "'",
                       "\\",
                       "%"};
  EXPECT_TRUE(rc::check([&] {
    const std::string text = join(*rc::gen::container<Strings>(rc::gen::elementOf(pieces)), "");
    write([&](Sql& sql) { save_draft(sql, 1, "p", {"c", text}); });
    database.read([&](Sql& sql) {
      RC_ASSERT(drafts_of(sql, 1, "p").at(0).source == text);
      RC_ASSERT(sql.number("SELECT COUNT(*) FROM drafts WHERE source = $1", {text}) == 1);
      RC_ASSERT(sql.one<std::string>("SELECT $1", {SqlBlob{text}}) == text);
    });
  }));
}

TEST_F(Store, NumbersKeepTheirSignAndPrecision) {
  database.read([](Sql& sql) {
    for (const std::int64_t whole : {INT64_MIN, std::int64_t{-1}, std::int64_t{128}, INT64_MAX})
      EXPECT_EQ(sql.number("SELECT $1", {whole}), whole);
    EXPECT_EQ(sql.number("SELECT CAST(-2 AS INTEGER)"), -2);
    for (const double real : {-0.1, 1e300, 5e-324, std::numeric_limits<double>::infinity()})
      EXPECT_EQ(sql.one<double>("SELECT $1", {real}), real);
  });
}

TEST_F(Store, LoginsSortByTheirBytes) {
  Strings logins;
  write([&](Sql& sql) {
    for (const char* login : {"가", "é", "z", "a_b", "a1"})
      add_user(sql, login, "", Role::student, "");
    for (const User& user : all_users(sql)) logins.push_back(user.login);
  });
  EXPECT_THAT(logins, ElementsAre("a", "a1", "a_b", "b", "c", "z", "é", "가"));
}

TEST_F(Store, ChangesThroughSeveralConnectionsNeverOverlap) {
  {
    std::vector<std::jthread> writers;
    for (int i = 0; i < 3; ++i) {
      writers.emplace_back([&] {
        Database own(address);
        for (int turn = 0; turn < 30; ++turn)
          own.write([](Sql& sql) { save_draft(sql, 1, "p", {"c", ""}); }, Durability::relaxed);
      });
    }
  }
  EXPECT_EQ(database.read([](Sql& sql) { return sql.number("SELECT saved FROM drafts"); }), 90);
}

TEST_F(Store, ADraftWaitsForNoOtherChangeAndGoesWithItsProblem) {
  if (address.url.empty()) GTEST_SKIP() << "SQLite has one writer at a time";
  write([&](Sql& sql) {
    touch_user(sql, 1);
    database.write([](Sql& own) { save_draft(own, 1, "p", {"c", "text"}); }, Durability::aside);
    EXPECT_EQ(drafts_of(sql, 1, "p").at(0).source, "text");
    remove_problem(sql, "p");
    EXPECT_TRUE(drafts_of(sql, 1, "p").empty());
  });
}

TEST_F(Store, AQuerySeesOneMomentAndMayBeLeftHalfRead) {
  database.read([&](Sql& sql) {
    const auto leave = [](Row& /*row*/) { throw Cancelled(); };
    EXPECT_THROW(sql.each("SELECT id FROM users", {}, leave), Cancelled);
    submit(1);
    EXPECT_EQ(sql.number("SELECT COUNT(*) FROM submissions"), 0);
  });
  EXPECT_EQ(find(1).status, SubmissionStatus::queued);
}

TEST_F(Store, ATransferThereAndBackKeepsRowsAndCounters) {
  submit(1);
  const Job ended = claim();
  commit(ended, Verdict::ac);
  Sqlite copy(scratch.write("copy.db", ""));
  migrate(copy, migrations());
  database.read([&](Sql& sql) { transfer(sql, copy, copy); });
  Database other(new_address(scratch));
  other.write([&](Sql& sql) {
    transfer(copy, sql, copy);
    EXPECT_EQ(result_of(sql, find_submission(sql, 1).value().judging.id).result, "result");
    EXPECT_EQ(add_submission(sql, sent_by(2), ""), 2);
    EXPECT_EQ(claim_job(sql).value().id, ended.id + 1);
  });

  copy.script(
      "CREATE TRIGGER spoil AFTER INSERT ON results BEGIN "
      "UPDATE results SET output = ''; END");
  EXPECT_THROW(database.read([&](Sql& sql) { transfer(sql, copy, copy); }), JudgeError);
}

// Databases in use have had these as they stand, so a change to the schema is a new script.
TEST(Schema, AReleasedMigrationNeverChanges) {
  EXPECT_EQ(Hasher().stream(migrations().at(0).script).digest(),
            "cb1e6b9dad5f390e5910e1a6b5ca75f8006fd7ccb80a3208f9548121d222b9ff");
  EXPECT_EQ(Hasher().stream(migrations().at(1).script).digest(),
            "87cb4da1a82f0396eb7f715910f66ebd48f93ce65893bab05c974fb1fd37c8e0");
}

TEST(Database, LeavesAnotherProgramsFileAlone) {
  const Scratch scratch;
  const fs::path file = scratch.write("grader.db", "");
  Sqlite(file).script("CREATE TABLE recipes (name TEXT)");
  const std::string before = open_file(file).text();
  EXPECT_THAT(refusal([&] { const Database opened({file}); }), HasSubstr("not a grader's"));
  EXPECT_EQ(open_file(file).text(), before);
}

}  // namespace
}  // namespace grader::server
