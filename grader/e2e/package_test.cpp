// The Debian package, unpacked somewhere that it was not built for and used by an ordinary user.

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

TEST(Package, JudgesFromAnyFolderAsAnOrdinaryUser) {
  const Shell builder;
  const Reply packed =
      builder.run({GRADER_CPACK, "--config", GRADER_BUILD_DIR "/CPackConfig.cmake", "-B", "."});
  ASSERT_EQ(packed.status, 0) << packed;
  ASSERT_EQ(
      builder.run({"sh", "-c", "dpkg-deb -x grader_*.deb root && mv root/usr 'moved here'"}).status,
      0);
  EXPECT_THAT(builder.run({"sh", "-c", "dpkg-deb -f grader_*.deb Depends"}).out,
              testing::AllOf(HasSubstr("g++"), HasSubstr("libseccomp"), HasSubstr("libyaml-cpp")));
  const fs::path prefix = builder.folder() / "moved here";

  const Shell student(true);
  student.write(
      "main.cpp",
      open_file(GRADER_SOURCE_DIR "/problems/maze/submissions/accepted/solution.cpp").text());
  const Reply reply =
      student.run({prefix / "bin/grader", "judge", "2178", "main.cpp", "--format", "json"});
  EXPECT_EQ(reply.verdict(), "AC") << reply;
  EXPECT_EQ(student.run({prefix / "bin/grader", "show", "maze", "--format", "json"})["/folder"],
            prefix / "share/grader/problems/maze");

  const Reply manual = student.run({"man", "--warnings", "-l", prefix / "share/man/man1/grader.1"});
  EXPECT_EQ(manual.err, "");
  for (const char* command :
       {"judge", "run", "list", "show", "doctor", "cache", "grade", "similar", "export"}) {
    for (const std::string& word : split_words(student.grader({command, "--help"}).out)) {
      if (word.starts_with("--")) {
        EXPECT_THAT(manual.out, HasSubstr(word));
      }
    }
  }
}

}  // namespace
}  // namespace grader::e2e
