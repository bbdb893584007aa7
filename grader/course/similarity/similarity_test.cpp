#include <gmock/gmock.h>

#include <set>

#include "course/similarity/likeness.hpp"
#include "languages/cpp/cpp.hpp"
#include "languages/csharp/csharp.hpp"
#include "languages/kotlin/kotlin.hpp"
#include "languages/python/python.hpp"
#include "support/base/files.hpp"

namespace grader {
namespace {

std::vector<Fingerprint> prints(const std::string& text,
                                const Syntax& syntax = cpp::family().syntax) {
  return fingerprints_of({{"", text}}, syntax);
}

std::set<std::uint64_t> hashes(const std::string& text,
                               const Syntax& syntax = cpp::family().syntax) {
  std::set<std::uint64_t> found;
  for (const Fingerprint& print : prints(text, syntax)) found.insert(print.hash);
  return found;
}

std::string solution(std::size_t number) {
  std::vector<fs::path> files = list_folder(GRADER_SOURCE_DIR "/bench/solutions");
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".cpp"; });
  return open_file(files.at(number)).text();
}

/// Of the first two programs, each by another author.
double score_among(const Strings& programs, const std::string& starter = "") {
  Likeness likeness;
  for (std::size_t i = 0; i < programs.size(); ++i) likeness.add(i, prints(programs[i]));
  likeness.discount(prints(starter));
  likeness.weigh();
  double score = 0;
  likeness.for_each_pair(0, [&](const Likeness::Pair& pair) {
    if (pair.second == 1) score = pair.score;
  });
  return score;
}

TEST(Fingerprints, IgnoreNamesCommentsLayoutAndTheOrderOfFunctions) {
  const auto original = hashes(
      "#include <cstdio>\nint gcd(int a, int b) { return b ? gcd(b, a % b) : a; }\n"
      "int main() { int n = 0; for (int i = 0; i < 50; i++) { n += gcd(i, n); } return n; }");
  EXPECT_GT(original.size(), 20);
  EXPECT_EQ(hashes("int main()\n{\n  int sum=0; // mine\n  for(int k=0;k<50;k++)\n sum+=f(k,sum);\n"
                   "return sum;}\n/* helper */ int f(int x,int y){return y?f(y,x%y):x;}"),
            original);
  EXPECT_NE(hashes("int gcd(int a, int b) { return b ? gcd(a, b % a) : a; }"),
            hashes("int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }"));
}

TEST(Fingerprints, OfAScriptIgnoreWhereItsFunctionsStand) {
  const auto original =
      hashes("n = int(input())\ndef f(a, b):\n    return a * b + a - 1\nprint(f(n, n + 1), n)\n",
             python::family().syntax);
  EXPECT_GT(original.size(), 10);
  EXPECT_EQ(hashes("import sys\ndef g(x,y):\n\t# why\n\treturn x*y+x-1\n\nk=int(input())\n"
                   "print(g(k,k+1),k)",
                   python::family().syntax),
            original);
}

TEST(Fingerprints, OfAStringMostlyIgnoreItsBlanksAndCapitals) {
  const auto differing = [](const std::string& prompt) {
    const std::string source = "int main() { int n; printf(\"Size: \"); scanf(\"%d\", &n); }";
    std::set<std::uint64_t> left = hashes(source);
    for (const std::uint64_t hash : hashes(replace_all(source, "Size: ", prompt))) left.erase(hash);
    return left.size();
  };
  EXPECT_EQ(differing("size :"), 1);
  EXPECT_EQ(differing("Count: "), 9);
}

TEST(Likeness, IsHighForACopyEvenIfItIsPadded) {
  EXPECT_EQ(score_among({solution(0), solution(0), solution(1)}), 1);
  EXPECT_GT(score_among({solution(0), solution(5) + solution(0) + solution(9)}), 0.85);
  EXPECT_LT(score_among({solution(0), solution(5)}), 0.5);
}

TEST(Likeness, DiscountsStarterCodeAndWhatMostHave) {
  const std::string given = solution(0) + solution(1);
  Strings programs{given + solution(5), given + solution(9)};
  EXPECT_GT(score_among(programs), 0.5);
  EXPECT_LT(score_among(programs, given), 0.3);
  for (const std::size_t other : {2, 3, 4, 6, 7}) programs.push_back(given + solution(other));
  EXPECT_LT(score_among(programs), 0.2);
}

TEST(Likeness, NeverFallsAsMoreStudentsCopy) {
  const std::string own =
      "int main() { int n, sum = 0; scanf(\"%d\", &n);\n"
      "while (n > 0) { sum += n % 10; n /= 10; } printf(\"%d\", sum); }";
  Strings programs{own, replace_all(own, "n /= 10", "n = n / 10")};
  for (std::size_t other = 0; other < 10; ++other) programs.push_back(solution(other));
  const double alone = score_among(programs);
  EXPECT_GT(alone, 0.3);
  while (programs.size() < 40) {
    programs.push_back(replace_all(programs[programs.size() % 2], "sum", "total"));
    EXPECT_GE(score_among(programs), alone) << programs.size();
  }
  for (std::size_t i = 12; i < 20; ++i)
    programs[i] = replace_all(own, "sum = 0", fmt::format("sum = 0, unused = {}", 100 + i));
  EXPECT_GE(score_among(programs), alone);
  programs[1] = own;
  EXPECT_GT(score_among(programs), 0.7);
}

TEST(Likeness, NeverPairsAStudentWithThemselves) {
  Likeness likeness;
  for (const std::size_t author : {0, 0, 1}) likeness.add(author, prints(solution(0)));
  likeness.weigh();
  std::vector<std::size_t> seconds;
  likeness.for_each_pair(0, [&](const Likeness::Pair& pair) { seconds.push_back(pair.second); });
  EXPECT_THAT(seconds, testing::ElementsAre(2, 2));
}

TEST(Passages, NameTheLinesOnBothSides) {
  const std::string shared =
      "int gcd(int a, int b) {\n  int c = a % b;\n  return c ? gcd(b, c) : b;\n}\n";
  const auto first = prints(shared);
  const auto second =
      prints("void other(char* p) {\n  while (*p) *p++ = 0, p[1] ^= 7;\n}\n" + shared);
  Likeness likeness;
  likeness.add(0, first);
  likeness.add(1, second);
  likeness.weigh();
  const std::vector<Passage> passages = passages_between(first, second, likeness);
  ASSERT_EQ(passages.size(), 1);
  EXPECT_THAT(passages[0].first, testing::FieldsAre(0, 1, 3));
  EXPECT_THAT(passages[0].second, testing::FieldsAre(0, 4, 6));
}

TEST(Fingerprints, OfKotlinSurviveRenamingAndReordering) {
  const Syntax& syntax = kotlin::family().syntax;
  const auto original = hashes(
      "fun add(a: Int, b: Int): Int { return a + b }\n"
      "fun main() { for (i in 0 until 9) println(add(i, i)) }",
      syntax);
  EXPECT_GT(original.size(), 10U);
  EXPECT_EQ(original, hashes("package mine\nimport java.util.*\nfun main() { for (k in 0 until 9) "
                             "println(plus(k, k)) }\n"
                             "fun plus(x: Int, y: Int): Int { return x + y } // mine",
                             syntax));
  EXPECT_NE(original, hashes("fun main() { var i = 0; while (i < 9) println(2 * i++) }", syntax));
}

TEST(Fingerprints, OfCSharpSurviveRenamingAndReordering) {
  const Syntax& syntax = csharp::family().syntax;
  const auto original = hashes(
      "class P { static int Add(int a, int b) { return a + b; }\n"
      "static void Main() { foreach (var i in new int[9]) Console.Write(Add(i, i)); } }",
      syntax);
  EXPECT_GT(original.size(), 10U);
  EXPECT_EQ(original, hashes("using System;\nclass Q { static void Main() { foreach (var k in new "
                             "long[9]) Console.Write(Plus(k, k)); }\n"
                             "public static long Plus(long x, long y) { return x + y; } } // mine",
                             syntax));
  EXPECT_NE(original, hashes("for (int i = 0; i < 9; i++) Console.Write(2 * i);", syntax));
}

}  // namespace
}  // namespace grader
