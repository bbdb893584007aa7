#include <rapidcheck.h>

#include <thread>

#include "server/store/drafts.hpp"
#include "server/store/store_fixture.hpp"
#include "server/store/teams.hpp"
#include "server/store/transfer.hpp"
#include "support/base/refusal.hpp"

namespace grader::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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
    database.write([](Sql& own) { save_draft(own, 1, "p", {"c", "text"}); }, Durability::fleeting,
                   Locking::nothing);
    EXPECT_EQ(drafts_of(sql, 1, "p").at(0).source, "text");
    remove_problem(sql, "p");
    EXPECT_TRUE(drafts_of(sql, 1, "p").empty());
  });
}

TEST_F(Store, ChangesToRowsOverlapAndNoneIsMissedWhenTheyEndOutOfOrder) {
  if (address.url.empty()) GTEST_SKIP() << "SQLite has one writer at a time";
  Database replica(address, DatabaseUse::replica);
  std::optional<std::int64_t> horizon;
  const auto changed = [&] {
    Strings logins;
    for (const User& user :
         replica.read([&](Sql& sql) { return users_changed_since(sql, horizon); }))
      logins.push_back(user.login);
    return logins;
  };
  const auto submit_as = [&](Id user, const std::function<void()>& meanwhile) {
    replica.write(
        [&](Sql& sql) {
          lock_students(sql, user, std::nullopt);
          add_submission(sql, sent_by(user), "");
          meanwhile();
        },
        Durability::full, Locking::rows);
  };
  EXPECT_THAT(changed(), ElementsAre("a", "b", "c"));
  submit_as(1, [&] {
    submit_as(2, [] {});
    EXPECT_THAT(changed(), testing::Contains("b"));
  });
  EXPECT_THAT(changed(), testing::Contains("a"));
}

TEST_F(Store, OneStudentsSubmissionsWaitForEachOther) {
  constexpr std::int64_t limit = 20;
  {
    std::vector<std::jthread> senders;
    for (int i = 0; i < 4; ++i) {
      senders.emplace_back([&] {
        const auto send = [](Sql& sql) {
          lock_students(sql, 1, std::nullopt);
          const std::int64_t used = count_jobs(sql, JobKind::judge, 1);
          if (used < limit) add_submission(sql, sent_by(1), std::to_string(used));
        };
        for (int turn = 0; turn < limit; ++turn)
          database.write(send, Durability::relaxed, Locking::rows);
      });
    }
  }
  database.read([&](Sql& sql) {
    EXPECT_EQ(sql.number("SELECT COUNT(*) FROM sources"), limit);
    EXPECT_EQ(sql.number("SELECT COUNT(DISTINCT program) FROM sources"), limit);
  });
}

TEST_F(Store, AllSubmissionsReadAtOnceAreEachUsersOwn) {
  for (const Id user : {2, 1, 2}) submit(user);
  commit(claim(), Verdict::wa);
  database.read([](Sql& sql) {
    auto all = submissions_by_user(sql);
    EXPECT_EQ(all.size(), 2U);
    ASSERT_EQ(all[2].size(), 2U);
    EXPECT_EQ(all[2][0].judging.verdict, Verdict::wa);
    EXPECT_EQ(all[2][1].id, 3);
    EXPECT_TRUE(all[2][1].is_waiting());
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

}  // namespace
}  // namespace grader::server
