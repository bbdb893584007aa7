#include <gmock/gmock.h>

#include "judging/variants/instrumented.hpp"
#include "judging/variants/variants.hpp"
#include "languages/family.hpp"

namespace grader::repair {
namespace {

std::unique_ptr<SyntaxTree> parsed(const std::string& language, std::string source) {
  return SyntaxTree::parse(std::move(source),
                           *(*std::ranges::find(families(), language, &Family::name))->repairing);
}

/// The last node with that text, and the innermost.
const SyntaxNode& node(const SyntaxTree& tree, std::string_view text) {
  return *std::find_if(tree.nodes().rbegin(), tree.nodes().rend(),
                       [&](const SyntaxNode& one) { return one.text == text; });
}

TEST(SyntaxTree, RefusesWhatIsTooLargeOrTooDeep) {
  EXPECT_NE(parsed("python", "x = " + std::string(50, '(') + "1" + std::string(50, ')')), nullptr);
  EXPECT_EQ(parsed("python", "x = " + std::string(5000, '(') + "1" + std::string(5000, ')')),
            nullptr);
  EXPECT_EQ(parsed("c", std::string(SyntaxTree::largest_source + 1, ' ')), nullptr);
}

TEST(Variables, FollowScopesAndTypes) {
  const auto tree =
      parsed("cpp",
             "double x; vector<long long> v; char g[9][9];\n"
             "int f(int x) { return v[x] + g[1][2] + (x + 1); }\nint h() { return x * 2; }");
  const Variables variables(*tree);
  EXPECT_EQ(variables.type_of(node(*tree, "v[x]")), "long long");
  EXPECT_EQ(variables.kind_of(node(*tree, "g[1]")), ValueKind::text);
  EXPECT_EQ(variables.kind_of(node(*tree, "x + 1")), ValueKind::integer);
  EXPECT_EQ(variables.kind_of(node(*tree, "x * 2")), ValueKind::real);
}

TEST(Variables, AreGuessedFromTheirUseWhereNothingDeclaresThem) {
  const auto tree =
      parsed("python", "def f(a, b):\n    for i in range(len(a)):\n        b.i = i\n");
  const Variables variables(*tree);
  EXPECT_EQ(variables.kind_of(node(*tree, "a")), ValueKind::sequence);
  EXPECT_EQ(variables.kind_of(node(*tree, "i")), ValueKind::integer);
  EXPECT_EQ(variables.meant_by(*node(*tree, "b.i").children.back()), nullptr);
}

TEST(InstrumentedSource, ALoopThatAnEditMakesCountsItsSteps) {
  const auto tree = parsed("javascript", "if (a) b++;\n");
  const SyntaxNode& statement = *tree->root().children.front();
  EXPECT_EQ(InstrumentedSource(*tree).copy(replacement(statement, statement.op, "while")),
            "while (a)  if (grader_step()) {} else b++;\n");
}

TEST(Variants, OnlyAnEditOutsideEveryFunctionNeedsItsOwnBuild) {
  const auto tree = parsed("c", "int a[7];\nint main() { int b[8]; while (a[0] < 9) {} }");
  const auto weight = [&](const char* text) {
    return Variants::weight(*tree, Variables(*tree), replacement(node(*tree, text), "10"));
  };
  EXPECT_EQ(weight("7"), Variants::own_build);
  EXPECT_LT(weight("8"), Variants::own_build);
  EXPECT_LT(weight("9"), weight("8"));
}

}  // namespace
}  // namespace grader::repair
