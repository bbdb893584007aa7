#include "server/store/schema.hpp"
#include "judging/judge/result_codec.hpp"
#include "server/store/assignments.hpp"
#include "server/store/markings.hpp"
#include "server/store/store_fixture.hpp"
#include "server/store/transfer.hpp"
#include "support/base/refusal.hpp"

namespace grader::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Store, ResultsMigrateInTheTransactionThatRaisesTheVersion) {
  const std::string old =
      open_file(GRADER_SOURCE_DIR "/grader/judging/judge/fixtures/result-3.bin").text();
  for (const Id user : {1, 2}) {
    submit(user);
    commit(claim(), Verdict::ac);
  }
  write([&](Sql& sql) {
    sql.run("UPDATE results SET result = $1 WHERE judging_id = 2", {SqlBlob{old}});
    sql.run("DELETE FROM grader_migrations WHERE version >= 3");
  });
  const auto results = [](Sql& sql) {
    return sql.all<std::string>("SELECT result FROM results ORDER BY judging_id");
  };
  const Migrations steps(migrations().begin(), migrations().begin() + 3);
  Migrations failing = steps;
  failing.push_back({"no statement"});
  EXPECT_THROW(write([&](Sql& sql) { migrate(sql, failing); }), StoreError);
  EXPECT_THAT(write(results), ElementsAre("result", old));
  EXPECT_FALSE(decode_result(old));

  write([&](Sql& sql) { migrate(sql, steps); });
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

TEST_F(Store, ATransferThereAndBackKeepsTeamsAndMarks) {
  const LineMark mark{"style", 1250, "neat", std::set<Id>{1}, "Ann"};
  write([&](Sql& sql) {
    SubmissionRecord sent = sent_by(1);
    const Id assignment = sent.assignment.emplace(save_assignment(sql, {0, "", {"p"}}));
    move_students(sql, assignment, {{1, "Owls"}, {2, "owls"}});
    const WorkOwner owner{assignment, 1, team_of(sql, assignment, 1)};
    const Id reusable = save_reusable(sql, assignment, {0, "style", "long", 200});
    add_comment(sql, owner,
                {0, reusable, "", "", 0, add_submission(sql, sent, ""), "a.c", 3, "Ann"});
    set_line_mark(sql, owner, mark);
    save_request(sql, owner, {0, "a", "why?", ""});
    set_released(sql, assignment, true);
  });
  Sqlite copy(scratch.write("copy.db", ""));
  migrate(copy, migrations());
  database.read([&](Sql& sql) { transfer(sql, copy, copy); });
  Database other(new_address(scratch));
  other.write([&](Sql& sql) {
    transfer(copy, sql, copy);
    const Marking marking = marking_of(sql, {1, 2, team_of(sql, 1, 2)});
    EXPECT_THAT(marking.lines, ElementsAre(mark));
    EXPECT_EQ(marking.comments.at(0).deduction, 200);
    EXPECT_EQ(marking.requests.at(0).reason, "why?");
    EXPECT_THAT(members_behind(sql, 1), testing::UnorderedElementsAre(1, 2));
    EXPECT_TRUE(all_assignments(sql).at(0).released);
    EXPECT_EQ(save_reusable(sql, 1, {0, "style", "short", 100}), 2);
  });
}

// Databases in use have had these as they stand, so a change to the schema is a new script.
TEST(Schema, AReleasedMigrationNeverChanges) {
  EXPECT_EQ(Hasher().stream(migrations().at(0).script).digest(),
            "cb1e6b9dad5f390e5910e1a6b5ca75f8006fd7ccb80a3208f9548121d222b9ff");
  EXPECT_EQ(Hasher().stream(migrations().at(1).script).digest(),
            "87cb4da1a82f0396eb7f715910f66ebd48f93ce65893bab05c974fb1fd37c8e0");
  EXPECT_EQ(Hasher().stream(migrations().at(3).script).digest(),
            "6f69a1518d028c59c75761e0fd373d014ac397a08f7b4f7605afaa8f6ce4388f");
  EXPECT_EQ(Hasher().stream(migrations().at(4).script).digest(),
            "5eaf701ad2f9f54bafe7bdaa309bf527d998f6493b138f07ed42eae8871c76da");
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
