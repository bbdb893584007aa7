#include "judging/judge/result_codec.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/base/files.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

/// Every field that is kept differs from its default.
Result rich_result() {
  const Message words = Message{"words", "말"};
  Result result{"maze",
                "main.cpp",
                "cpp20",
                "C++20",
                "namespaces",
                "v2",
                Verdict::rte,
                Duration(7),
                {8},
                "warning",
                {words, {}},
                {},
                {{"small", INFINITY, Verdict::skipped, 0.5}},
                1.5,
                2.5,
                0,
                {},
                {},
                "digest"};
  result.tests = {{"secret/1", Verdict::ole, Duration(1), {2}, words, 3, true, true, 0.25}};
  result.failure = {{"1", false}, {"2", false}, {"", false}, "errors", true, true, Outcome::disk};
  const input::GridPicture grid{words, {{{input::GridPicture::Cell::Kind::marked, "S"}}, {}}};
  const input::GraphPicture graph{2, 0, true, 1, {{1, 1, "9"}}};
  result.explanation = {Counterexample{"\xff\n",
                                       {"3", false},
                                       {"4", false},
                                       Verdict::mle,
                                       words,
                                       "e",
                                       true,
                                       true,
                                       {grid, graph},
                                       "again"},
                        Crash{"kind", words, "main.cpp", 14, "a[n]", true},
                        Growth{true, words, {{5, Duration(6), {7}, false}}, 0, 2, words},
                        {words},
                        9,
                        Duration(10),
                        Duration(11),
                        false};
  return result;
}

/// Each of these files is what a server's database holds. None may ever be written anew.
std::string stored_result(const std::string& name) {
  return open_file(fs::path(GRADER_SOURCE_DIR) / "grader/judging/judge/fixtures" / name).text();
}

std::string with_digest(const std::string& version, const std::string& body) {
  return "grader result " + version + "\n" + Hasher().add(body).digest() + body;
}

TEST(ResultCodec, ReadsWhatTheFirstReleaseStored) {
  const std::optional<Result> result =
      decode_result(upgrade_result(stored_result("result-3.bin")).value());
  ASSERT_TRUE(result);
  EXPECT_EQ(encode_result(*result), encode_result(rich_result()));
  EXPECT_EQ(result->counterexample()->input, "\xff\n");
  EXPECT_EQ(
      std::get<input::GraphPicture>(result->counterexample()->pictures.at(1)).edges.at(0).weight,
      "9");
  EXPECT_EQ(result->failed_test, 0);
  EXPECT_EQ(result->notes.size(), 2);
  EXPECT_TRUE(std::isinf(result->subtasks.at(0).points));
}

TEST(ResultCodec, ReadsVersion4) {
  Result expected = rich_result();
  expected.coverage = {12, true, false};
  const std::string stored = with_digest("4", stored_result("result-4.json"));
  EXPECT_EQ(encode_result(decode_result(stored).value()), encode_result(expected));
  EXPECT_FALSE(upgrade_result(stored));
}

TEST(ResultCodec, UpgradesCoverageAndRefusesDamage) {
  const auto upgraded = [](const std::string& cbor) {
    return upgrade_result(with_digest("3", cbor));
  };
  const std::string cbor =
      "\xa1\x68"
      "coverage\xa2\x69"
      "full_size\xf4\x65tests\x0c";
  const Coverage coverage = decode_result(upgraded(cbor).value()).value().coverage.value();
  EXPECT_EQ(coverage.tests, 12);
  EXPECT_EQ(coverage.full_size, false);
  EXPECT_TRUE(upgraded("\xa1\x67verdict\x08"));
  EXPECT_FALSE(upgraded("\xa1\x67verdict\x09"));
  EXPECT_FALSE(upgraded(std::string(1'000'000, '\x81') + "\x01"));
  EXPECT_FALSE(upgrade_result(stored_result("result-3.bin") + "\x01"));
}

TEST(ResultCodec, KeepsWarnings) {
  Result result = rich_result();
  result.warnings = {{verbatim("slow"), "main.c", 5, *result.counterexample()}};
  result.warnings[0].example->inferred = true;
  const Warning kept = decode_result(encode_result(result)).value().warnings.at(0);
  EXPECT_EQ(kept.text().en, "main.c:5: slow");
  EXPECT_TRUE(kept.example.value().inferred);
}

TEST(ResultCodec, KeepsNoRemarkAndRefusesDamage) {
  Result result = rich_result();
  result.tests[0].remark = "for the judges";
  std::string bytes = encode_result(result);
  EXPECT_FALSE(contains(bytes, "for the judges"));
  EXPECT_FALSE(decode_result(bytes.substr(0, bytes.size() - 1)));
  bytes.back() ^= 1;
  EXPECT_FALSE(decode_result(bytes));
  EXPECT_FALSE(decode_result(encode_result({})).value().explanation);
}

}  // namespace
}  // namespace grader
