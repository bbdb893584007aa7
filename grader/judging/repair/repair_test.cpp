#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "judging/repair/fix_search.hpp"
#include "judging/repair/patch.hpp"
#include "judging/repair/summary.hpp"
#include "languages/family.hpp"

namespace grader::repair {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::Not;

const Family& family(const std::string& name) {
  return **std::ranges::find(families(), name, &Family::name);
}

Strings versions(const std::string& language, const std::string& source, Strings answers = {}) {
  const auto tree = SyntaxTree::parse(source, *family(language).repairing);
  Strings texts;
  for (const Edit& edit : edits_of(*tree, Variables(*tree), Phrases(std::move(answers))))
    texts.push_back(spliced(source, edit.splices));
  return texts;
}

RC_GTEST_PROP(Alignment, DifferencesTakeOneListToTheOther, ()) {
  const auto letters =
      rc::gen::container<Pieces>(rc::gen::element<std::string_view>("a", "b", "c"));
  Pieces before = *letters;
  const Pieces after = *letters;
  std::vector<Difference> found = differences(before, after);
  std::ranges::reverse(found);
  for (const Difference& part : found) {
    const auto at = before.erase(before.begin() + static_cast<long>(part.begin),
                                 before.begin() + static_cast<long>(part.end));
    before.insert(at, after.begin() + static_cast<long>(part.new_begin),
                  after.begin() + static_cast<long>(part.new_end));
  }
  RC_ASSERT(before == after);
}

TEST(Phrases, HoldNoNumberAndNothingOfOneAnswerAlone) {
  const Phrases phrases({"min: 1.50, max: 07\n", "min: 2.25, max: 12\n", "secret\n"});
  EXPECT_THAT(phrases.around(2, true), Contains(Strings{"min: ", ", max: ", "\n"}));
  EXPECT_THAT(phrases.plain(), Not(Contains(testing::ContainsRegex("secret|[0-9]"))));
  EXPECT_EQ(phrases.decimals(), 2);
  EXPECT_EQ(phrases.padding(), 2);
}

TEST(Edits, KeepTheLayout) {
  EXPECT_THAT(
      versions("python",
               "def f(a):\n\tfor x in a:\n\t\tif x:  # why\n\t\t\treturn "
               "1\n\t\telse:\n\t\t\treturn 2\n"),
      IsSupersetOf({"def f(a):\n\tfor x in a:\n\t\tif x:  # why\n\t\t\treturn 1\n\treturn 2\n",
                    "def f(a):\n\tfor x in a:\n\t\tif not x:  # why\n\t\t\treturn "
                    "1\n\t\telse:\n\t\t\treturn 2\n"}));
  EXPECT_THAT(
      versions("c", "void f(char s[]) {\n  int i;\n  for (i = 0; i < 3; i++) s[i] = 'a';\n}\n"),
      Contains("void f(char s[]) {\n  int i;\n  for (i = 0; i < 3; i++) s[i] = 'a';\n  s[i] = "
               "'\\0';\n}\n"));
}

TEST(Edits, AWiderTypeTakesItsFormatsAlong) {
  EXPECT_THAT(
      versions("c", R"(int main() { int a; scanf("%d", &a); printf("%5d%%", a); })"),
      IsSupersetOf({R"(int main() { long long a; scanf("%lld", &a); printf("%5lld%%", a); })",
                    R"(int main() { double a; scanf("%lf", &a); printf("%5f%%", a); })"}));
}

TEST(Edits, AnAnswersTextStaysTextInTheSource) {
  EXPECT_THAT(versions("c", R"(int main() { printf("%d", 1); })", {"\"%\\ 1\n", "\"%\\ 2\n"}),
              Contains(R"(int main() { printf("\"%%\\ %d\n", 1); })"));
}

TEST(Edits, AFunctionThatIsNotUnderstoodIsLeftAlone) {
  EXPECT_THAT(
      versions("cpp", "void f(int n) { rep(i, n) n += 1 }\nconstexpr int g() { return 1 + 1; }\n"),
      testing::IsEmpty());
}

TEST(Edits, AreMadeWhereTheGrammarLeavesANodeOut) {
  EXPECT_THAT(versions("java", "class A { int f(int x) { if (x > 0); x++; return x; } }"),
              Contains("class A { int f(int x) { if (x > 0) x++; return x; } }"));
  EXPECT_THAT(versions("cpp", "namespace n { bool a, b = (a = 1 < 2); }"),
              Contains("namespace n { bool a, b = (a = 1 <= 2); }"));
  EXPECT_THAT(versions("c", R"(int main() { printf("5% %d", -9223372036854775808); })"),
              Not(testing::IsEmpty()));
}

TEST(Edits, SpareTheCompilerWhatItWouldRefuse) {
  EXPECT_THAT(versions("java", "class A { int x; void f() { int i = 0; } }"),
              Not(Contains(testing::ContainsRegex(R"(int x \+ 1|int i = i)"))));
  EXPECT_THAT(versions("java", "class A { void f(int i) { while (true) {} } }"),
              Not(Contains(testing::HasSubstr("{} i--;"))));
  EXPECT_THAT(versions("javascript", "if (a) f()\ng()"), Contains("if (a) { f(); g() }"));
}

TEST(Edits, EndOnRequest) {
  const auto tree = SyntaxTree::parse("x = 1", *family("python").repairing);
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(edits_of(*tree, Variables(*tree), Phrases({}), source.get_token()), Cancelled);
}

TEST(Alignment, DifferencesFarApartCountAsOne) {
  Pieces after(30'000, "a");
  after.front() = after.back() = "b";
  EXPECT_THAT(differences(Pieces(30'000, "a"), after),
              ElementsAre(testing::FieldsAre(0, 30'000, 0, 30'000)));
}

TEST(Probe, LeavesAValidSourceValid) {
  const auto probed = [](const std::string& language, const std::string& source) {
    const auto tree = SyntaxTree::parse(source, *family(language).repairing);
    Probe probe;
    return probed_source(*tree, Variables(*tree), probe);
  };
  EXPECT_EQ(probed("javascript", ";"), "grader_hit(0); ;");
  EXPECT_THAT(probed("javascript", "a: for (b[0] = 0;;) continue a"), testing::HasSubstr("a: for"));
  EXPECT_THAT(probed("python", "while a := f(): pass"), testing::HasSubstr("or (a := f()):"));
  EXPECT_EQ(probed("python", "a: int"), "grader_hit(0); a: int");
}

/// Whatever the parser makes of a source, nothing that reads its tree may go astray.
TEST(Edits, AreMadeOfAnySource) {
  const std::map<std::string, std::string> languages{
      {".c", "c"}, {".cpp", "cpp"}, {".java", "java"}, {".py", "python"}, {".js", "javascript"}};
  const std::string other_folder = environment("GRADER_MORE_SOURCES");
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::size_t count = 0;
  for (const auto& file : fs::recursive_directory_iterator(
           other_folder.empty() ? GRADER_SOURCE_DIR "/bench/mistakes" : other_folder)) {
    if (!file.is_regular_file() || !languages.contains(file.path().extension())) continue;
    std::string source = read_file(file.path(), mebibytes(1));
    for (int damage = 0; damage < 3 && !source.empty(); ++damage) {
      const auto tree =
          SyntaxTree::parse(source, *family(languages.at(file.path().extension())).repairing);
      source.erase(random() % source.size(), 1 + random() % 6);
      if (!tree) continue;
      const Variables variables(*tree);
      Probe probe;
      EXPECT_GE(probed_source(*tree, variables, probe).size(), tree->source().size());
      for (const Edit& edit : edits_of(*tree, variables, Phrases({"a: 1\n", "a: 2\n"}))) {
        ASSERT_LE(edit.splices.back().end, tree->source().size());
        count += Variants::weight(*tree, variables, edit) > 0 ? 1 : 0;
      }
    }
  }
  EXPECT_GT(count, 10'000U);
}

TEST(Patch, GivesEachLineAndAUnifiedDiff) {
  const Fix fix = fix_for({"a.py", "a\nb\nc\nd"}, "a\nB\nc\nd\ne");
  EXPECT_EQ(
      fix.diff,
      "--- a/a.py\n+++ b/a.py\n@@ -1,4 +1,5 @@\n a\n-b\n+B\n c\n-d\n\\ No newline at end of file\n"
      "+d\n+e\n\\ No newline at end of file\n");
  EXPECT_THAT(fix.edits[0], testing::FieldsAre("a.py", 2, "b", "B"));
  EXPECT_THAT(changed_lines("a\n\nb\n", "a\n\nx\nb\n"), ElementsAre(1));
}

TEST(Patch, LeavesOutContextInAnotherEncoding) {
  const SourceFile file{"a.c", "// 합\nb\nc\n", false, "// \xC7\xD5\r\nb\r\nc\r\n"};
  EXPECT_EQ(fix_for(file, "// 합\nB\nc\n").diff,
            "--- a/a.c\n+++ b/a.c\n@@ -2,1 +2,1 @@\n-b\r\n+B\r\n");
}

TEST(Summary, IsTheSameForTheSameChange) {
  const auto tree = SyntaxTree::parse("int i, k, n, total;", *family("c").repairing);
  const auto summary = [&](const char* before, const char* after) {
    return summary_of({{"a.c", 1, before, after}}, Variables(*tree), family("c").syntax);
  };
  EXPECT_EQ(summary("for (i=0; i<n; i++)", "for (i=0; i<=n; i++)"), "< → <=");
  EXPECT_EQ(summary("while (k < total) {", "while (k <= total) {"), "< → <=");
  EXPECT_EQ(summary(R"(printf("How many? ");)", ""), summary(R"(printf ("개수: ");)", ""));
}

}  // namespace
}  // namespace grader::repair
