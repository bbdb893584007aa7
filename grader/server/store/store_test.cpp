#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/hash.hpp"
#include "base/refusal.hpp"
#include "base/scratch.hpp"
#include "server/store/rejudges.hpp"
#include "server/store/schema.hpp"
#include "server/store/users.hpp"

namespace grader::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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
    return write([&](Sql& sql) { return add_submission(sql, {0, user, "p", {}, "a.c", "c"}, ""); });
  }

  Job claim() { return write(claim_job).value(); }

  bool commit(const Job& job, Verdict verdict, std::optional<std::string> output = {}) {
    const Judging judging{0, "v1", "", Reveal::samples, verdict};
    return write([&](Sql& sql) { return commit_judging(sql, job, judging, {"result", output}); });
  }

  Entry entry(Id id) {
    return database.read([&](Sql& sql) { return find_submission(sql, id).value(); });
  }

  Id rejudge_as(Verdict verdict) {
    const Id id = write([](Sql& sql) { return start_rejudge(sql, {}, ""); });
    commit(claim(), verdict);
    return id;
  }

  Scratch scratch;
  Database database{scratch.path() / "grader.db"};
};

TEST_F(Store, OnlyTheLatestAttemptCommitsAndOnlyOnce) {
  const Id id = submit(1);
  const Job lost = claim();
  write(release_all_jobs);
  EXPECT_EQ(entry(id).status, Status::queued);
  const Job latest = claim();
  EXPECT_FALSE(commit(lost, Verdict::wa));
  EXPECT_EQ(entry(id).status, Status::running);
  EXPECT_TRUE(commit(latest, Verdict::ac));
  EXPECT_FALSE(commit(latest, Verdict::wa));
  EXPECT_EQ(entry(id).judging.verdict, Verdict::ac);
  EXPECT_EQ(entry(id).status, Status::done);
}

TEST_F(Store, VerdictsGoBeforeExplanationsAndThoseBeforeRejudges) {
  submit(1);
  commit(claim(), Verdict::wa, "output");
  EXPECT_EQ(entry(1).status, Status::running);  // nothing is ahead of its explanation
  write([](Sql& sql) { start_rejudge(sql, {}, ""); });
  submit(1);
  const std::vector kinds{claim().kind, claim().kind, claim().kind};
  EXPECT_THAT(kinds, ElementsAre(JobKind::judge, JobKind::explain, JobKind::rejudge));
  EXPECT_EQ(entry(1).status, Status::done);
  EXPECT_TRUE(entry(1).explaining);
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

TEST_F(Store, ARejudgeReplacesNeitherALaterVerdictNorARealOneWithAnError) {
  const Id id = submit(1);
  commit(claim(), Verdict::ac);
  const Id earlier = rejudge_as(Verdict::tle);
  const Id later = rejudge_as(Verdict::wa);
  EXPECT_EQ(entry(id).judging.verdict, Verdict::ac);
  for (const Id one : {later, earlier, rejudge_as(Verdict::je)}) {
    write([&](Sql& sql) { apply_rejudge(sql, one); });
    EXPECT_EQ(entry(id).judging.verdict, Verdict::wa);
  }
  const Id unfinished = write([](Sql& sql) { return start_rejudge(sql, {}, ""); });
  EXPECT_THAT(refusal([&] { write([&](Sql& sql) { apply_rejudge(sql, unfinished); }); }),
              HasSubstr("not ended"));
  const Job running = claim();
  write([&](Sql& sql) { discard_rejudge(sql, unfinished); });
  EXPECT_FALSE(commit(running, Verdict::ac));
}

TEST_F(Store, ARefreshedListOfTriesIsTheListReadAnew) {
  std::vector<Try> tries;
  const auto verdicts = [&] {
    database.read([&](Sql& sql) { refresh_tries(sql, 1, tries); });
    std::string letters;
    for (const Try& one : tries)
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

TEST_F(Store, AMigrationIsAllOrNothingAndKeepsTheData) {
  submit(1);
  Strings scripts = migrations();
  scripts.emplace_back("ALTER TABLE submissions ADD COLUMN more TEXT DEFAULT 'x'");
  scripts.emplace_back("no statement");
  const auto upgrade = [&] { write([&](Sql& sql) { migrate(sql, "file", scripts); }); };
  EXPECT_THROW(upgrade(), StoreError);
  scripts.pop_back();
  upgrade();
  upgrade();
  EXPECT_EQ(write([](Sql& sql) { return sql.one<std::string>("SELECT more FROM submissions"); }),
            "x");
  EXPECT_THAT(refusal([&] { Database(scratch.path() / "grader.db"); }), HasSubstr("later grader"));
}

TEST(Database, LeavesAnotherProgramsFileAlone) {
  const Scratch scratch;
  const fs::path file = scratch.write("grader.db", "");
  Sqlite(file).script("CREATE TABLE recipes (name TEXT)");
  const std::string before = open_file(file).text();
  EXPECT_THAT(refusal([&] { const Database opened(file); }), HasSubstr("not a grader's"));
  EXPECT_EQ(open_file(file).text(), before);
}

}  // namespace
}  // namespace grader::server
