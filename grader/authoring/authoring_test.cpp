#include <gmock/gmock.h>

#include "authoring/mutation.hpp"
#include "authoring/time_advice.hpp"
#include "languages/cpp/cpp.hpp"
#include "languages/python/python.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::UnorderedElementsAre;

Strings mutants(const std::string& source, const Syntax& syntax = cpp::family().syntax) {
  Strings found;
  for (const Mutation& mutation : mutations_of(source, syntax))
    found.push_back(mutation.applied_to(source));
  return found;
}

TEST(Mutation, ChangesComparisonsButNotTypeArguments) {
  EXPECT_THAT(mutants("map<A, set<B>> m = f(a<b);"),
              UnorderedElementsAre("map<A, set<B>> m = f(a<=b);"));
  EXPECT_THAT(mutants("(a < b && c > d)"),
              UnorderedElementsAre("(a <= b && c > d)", "(a < b || c > d)", "(a < b && c >= d)"));
}

TEST(Mutation, LeavesIncludesCommentsAndStringsAlone) {
  EXPECT_THAT(mutants("#include <a1>\n// 1 < 2\nauto s = \"1 < 2\";"), IsEmpty());
}

TEST(Mutation, ChangesConstantsBoundsAndTypes) {
  EXPECT_THAT(
      mutants("long long a[100'000];"),
      UnorderedElementsAre("int a[100'000];", "long long a[10000];", "long long a[99999];"));
  EXPECT_THAT(mutants("for (i = 0; i < n; ++i)"),
              IsSupersetOf({"for (i = 1; i < n; ++i)", "for (i = 0; i + 1 < n; ++i)"}));
  EXPECT_THAT(mutants("(1LL * a)"), Contains("(1 * a)"));
}

TEST(Mutation, DropsStatementsButNoDeclarations) {
  EXPECT_THAT(
      mutants("{ A a = b; if (c) d[e] = f; g.h(); }"),
      UnorderedElementsAre("{ A a = b; if (c) ; g.h(); }", "{ A a = b; if (c) d[e] = f; ; }"));
  EXPECT_THAT(mutants("if a:\n    b.c(d)\nx = f(\n    y)\n", python::family().syntax),
              UnorderedElementsAre("if a:\n    pass\nx = f(\n    y)\n"));
}

TEST(TimeAdvice, IsTheShortestRoundLimitBetweenTheTwo) {
  const auto proposed = [](Duration accepted, Duration too_slow) {
    return advise_on_time(2s, {{"a", accepted, {}}}, {{"b", too_slow, {}}}).proposed;
  };
  EXPECT_EQ(proposed(10ms, 9s), 1s);
  EXPECT_EQ(proposed(1100ms, 9s), 3s);
  EXPECT_EQ(proposed(100ms, 900ms), 500ms);
  EXPECT_EQ(proposed(400ms, 1s), std::nullopt);
}

TEST(TimeAdvice, CountsALanguagesAllowance) {
  const TimeAdvice advice = advise_on_time(1s, {{"python", 3500ms, {3, 2s}}, {"c", 700ms, {}}}, {});
  EXPECT_EQ(advice.slowest_accepted, "python");
  EXPECT_EQ(advice.proposed, 2s);
  EXPECT_EQ(check_time_limit(advice).status, Check::Status::warning);
}

}  // namespace
}  // namespace grader
