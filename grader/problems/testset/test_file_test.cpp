#include "problems/testset/test_file.hpp"

#include <gmock/gmock.h>

#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"

namespace grader {
namespace {

std::string input_saved_as(const std::string& bytes, const Encoding& encoding = {}) {
  const Scratch scratch;
  return read_test_input(scratch.write("1.in", bytes), encoding, nullptr).text();
}

TEST(TestFile, AnInputReadsTheSameHoweverItWasSaved) {
  EXPECT_EQ(input_saved_as("1\r\n가\r\n"), "1\n가\n");
  EXPECT_EQ(input_saved_as("\xef\xbb\xbf"
                           "1\n가\n"),
            "1\n가\n");
  EXPECT_EQ(input_saved_as("1\n\xb0\xa1\n", {"CP949"}), "1\n가\n");
  EXPECT_THAT(refusal([] { input_saved_as("1\n\xb0\xa1\n"); }), testing::HasSubstr("not UTF-8"));
}

TEST(TestFile, AnAnswerLosesItsReturnsWhereTheyWouldMatter) {
  const Scratch scratch;
  EXPECT_EQ(read_test_answer(scratch.write("1.ans", "a\r\nb\r\n"), true, {}, nullptr).text(),
            "a\nb\n");
  EXPECT_EQ(output_with_line_feeds(Blob::of("a\r\nb")).text(), "a\nb");
}

TEST(TestFile, GetsALastLineEndOnlyIfItLacksOne) {
  EXPECT_EQ(with_last_line_end(Blob::of("1 2")).text(), "1 2\n");
  EXPECT_EQ(with_last_line_end(Blob::of("1 2\n")).text(), "1 2\n");
}

}  // namespace
}  // namespace grader
