#include "languages/kotlin/kotlin.hpp"

#include <gmock/gmock.h>

namespace grader::kotlin {
namespace {

Submission submitted(std::vector<SourceFile> files) {
  static const Config config = load_config({}, {}, Log(Locale::en, false));
  return {std::move(files), &config.language("kotlin")};
}

TEST(Kotlin, HasRawStringsAndNestedComments) {
  Strings texts;
  for (const Token& token : tokenize(R"(a /* /* b */ c */ """\ "d"""" `in`)", family().syntax))
    texts.emplace_back(token.text);
  EXPECT_EQ(texts, (Strings{"a", R"("""\ "d"""")", "`in`"}));
}

TEST(Kotlin, FindsImportsAndDefinitions) {
  const std::vector<Token> tokens = tokenize(
      "import java.util.*\nimport a.B as C\nobject O\nfun <T> List<T>.second() = get(1)\nfun f() "
      "{}",
      family().syntax);
  const std::vector<Import> imports = imports_in(tokens, family().syntax);
  EXPECT_EQ(imports.at(0).name, "java.util.*");
  EXPECT_EQ(imports.at(1).name + "=" + imports.at(1).alias, "a.B=C");
  EXPECT_THAT(defined_names(tokens, family().syntax), testing::ElementsAre("O", "f", "second"));
}

TEST(Kotlin, StartsFromTheClassThatHoldsMain) {
  const std::pair<const char*, const char*> cases[] = {
      {"data class P(val x: Int = run { 1 })\nfun main() {}", "MainKt"},
      {R"-(fun show(s: String) = println("${s.replace("(", "")}"); fun main() {})-", "MainKt"},
      {"package boj.`1000`\nimport a.b\nfun main() {}", "boj.1000.MainKt"},
      {"@file:JvmName(\"Go\")\nfun main() {}", "Go"},
      {"object A { @JvmStatic fun main(a: Array<String>) {} }", "A"},
      {"class B(val n: Int) { companion object { @JvmStatic fun main(a: Array<String>) {} } }",
       "B"}};
  for (const auto& [source, entry] : cases)
    EXPECT_EQ(lay_out(submitted({{"1 a.kt", source}}), {}).entry, entry) << source;
  EXPECT_TRUE(
      lay_out(submitted({{"a.kt", "class A { fun main() {} }\nfun f() { fun main() {} }"}}), {})
          .defect);
  const Layout several = lay_out(submitted({{"a/app.kt", ""}, {"b/App.kt", "fun main() {}"}}), {});
  EXPECT_EQ(several.sources, (Strings{"app.kt", "App_.kt"}));
  EXPECT_EQ(several.entry, "App_Kt");
}

TEST(Kotlin, DeclaresAFunctionAsProgrammersDoes) {
  const Signature signature{"solution",
                            {{"board", parse_type("int[][]")},
                             {"names", parse_type("string[]")},
                             {"n", parse_type("long")}},
                            parse_type("bool[]")};
  EXPECT_EQ(family().functions->declaration(signature),
            "fun solution(board: Array<IntArray>, names: Array<String>, n: Long): BooleanArray");
}

TEST(Kotlin, ReadsATraceThatPassesThroughTheLibrary) {
  const Submission submission = submitted({{"a.kt", "\n\n\n"}});
  const Trace trace = family().hints.read_trace(
      split_lines("Exception in thread \"main\" java.util.NoSuchElementException: List is empty.\n"
                  "\tat kotlin.collections.CollectionsKt.first(_Collections.kt:2)\n"
                  "\tat MainKt.main(a.kt:3)\n\tat MainKt.main(a.kt)\n"),
      submission);
  EXPECT_EQ(trace.heading, "NoSuchElementException: List is empty.");
  EXPECT_EQ(trace.stack, (std::vector<Place>{{submission.files.data(), 3}}));
}

}  // namespace
}  // namespace grader::kotlin
