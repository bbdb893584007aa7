#include "server/versions/snapshot.hpp"

#include <gmock/gmock.h>

#include "problems/testset/test_file.hpp"
#include "support/base/scratch.hpp"

namespace grader::server {
namespace {

TEST(VersionFiles, OfTheFirstReleaseGivesEachTestAsThatReleaseDid) {
  const Scratch root;
  const fs::path tests = root.path() / "problem/p";
  make_folders(tests);
  for (const auto& [name, bytes] :
       {std::pair{"1", "caf\xe9"}, {"2", "Gr\xf6\xdf\x65"}, {"3", "\xb0\xa1"}}) {
    write_file(tests / (name + std::string(".in")), bytes);
    write_file(tests / (name + std::string(".ans")), "1");
  }
  const Problem problem = read_snapshot(root.path(), "p");
  Strings inputs;
  for (const grader::Test& test : problem.tests) {
    const std::string& file = std::get<StoredInput>(test.input).path;
    inputs.push_back(read_test_input(file, problem.encoding_of_test(file), nullptr).text());
  }
  EXPECT_THAT(inputs, testing::ElementsAre("caf\xe9", "Gr\xf6\xdf\x65", "가"));
}

}  // namespace
}  // namespace grader::server
