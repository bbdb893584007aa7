#include <rapidcheck.h>

#include <thread>

#include "server/store/store_fixture.hpp"
#include "support/base/refusal.hpp"

namespace grader::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

TEST_F(Store, ADiagnosisFollowsVerdictsAndExplanationsAndAlwaysMakesWay) {
  const Id id = submit(1);
  const auto ask = [&] { write([&](Sql& sql) { enqueue_diagnosis(sql, id); }); };
  commit(claim(), Verdict::wa, "output");
  ask();  // too early: two jobs would each replace the result
  write([job = claim()](Sql& sql) { commit_explanation(sql, job, "result", false); });
  EXPECT_FALSE(find(id).explaining);
  ask();
  ask();
  EXPECT_TRUE(find(id).explaining && find(id).hinting);
  EXPECT_EQ(find(id).status, SubmissionStatus::done);
  submit(2);
  commit(claim(), Verdict::wa, "output");
  EXPECT_EQ(claim().kind, JobKind::explain);
  for (int attempt = 0; attempt < 5; ++attempt) {
    const Job job = claim();
    EXPECT_TRUE(job.kind == JobKind::diagnose && job.may_yield());
    EXPECT_FALSE(write(has_waiting_job));
    write([&](Sql& sql) { release_job(sql, job); });
  }
}

TEST_F(Store, ARejudgeDropsTheDiagnosisOfTheOldResult) {
  const Id id = submit(1);
  commit(claim(), Verdict::wa);
  const Id rejudge = rejudge_as(Verdict::ac);
  write([&](Sql& sql) { enqueue_diagnosis(sql, id); });
  const Job stale = claim();
  write([&](Sql& sql) { apply_rejudge(sql, rejudge); });
  EXPECT_FALSE(write([&](Sql& sql) { return commit_explanation(sql, stale, "old", false); }));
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
    // Autovacuum still visits other tables, and old versions stay while its snapshot can see them.
    while (sql.number("SELECT COUNT(COALESCE(backend_xmin, backend_xid)) FROM pg_stat_activity "
                      "WHERE pid <> pg_backend_pid()") > 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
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

}  // namespace
}  // namespace grader::server
