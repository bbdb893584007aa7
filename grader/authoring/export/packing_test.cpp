#include "authoring/export/packing.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

TEST(Packing, NamesHoldOnlyWhatTheFormatAllows) {
  EXPECT_EQ(allowed_name("big-case_2.in"), "big-case_2.in");
  EXPECT_EQ(allowed_name("큰 입력 (2).in"), "_2_.in");
  EXPECT_EQ(allowed_name("../up"), "_._up");
  EXPECT_EQ(allowed_name(""), "_");
  EXPECT_EQ(allowed_name(std::string(300, 'a') + ".in").size(), 200);
  Problem problem;
  problem.id = "Tree-Diameter";
  EXPECT_EQ(icpc_short_name(problem), "treediameter");
}

TEST(Packing, AProgramKeepsOnlyTheHeadersThatItReaches) {
  const Submission program = with_needed_files({{{"unused.h", "", true},
                                                 {"inner.h", "", true},
                                                 {"main.cpp", "#include \"outer.h\""},
                                                 {"outer.h", "#include \"inner.h\"", true}}});
  Strings names;
  for (const SourceFile& file : program.files) names.push_back(file.name);
  EXPECT_THAT(names, testing::ElementsAre("main.cpp", "outer.h", "inner.h"));
}

}  // namespace
}  // namespace grader
