#include "languages/csharp/csharp.hpp"

#include <gmock/gmock.h>

namespace grader::csharp {
namespace {

using testing::HasSubstr;

Submission submitted(const std::string& source) {
  static const Config config = load_config({}, {}, Log(Locale::en, false));
  return {{{"a.cs", source}}, &config.language("csharp")};
}

std::vector<Token> tokens_of(std::string_view source) {
  return tokenize(source, family().syntax);
}

TEST(CSharp, HasVerbatimAndRawStrings) {
  Strings texts;
  for (const Token& token : tokens_of(R"(@"a\""b\" @"" """"c"""d"""" "" e)"))
    texts.emplace_back(token.text);
  EXPECT_EQ(texts, (Strings{R"(@"a\""b\")", R"(@"")", R"(""""c"""d"""")", R"("")", "e"}));
}

TEST(CSharp, TellsAnImportFromADisposal) {
  Strings names;
  for (const Import& import :
       imports_in(tokens_of("using System.IO; using static System.Math; using A = System.Array;"
                            "using var r = f(); using (g()) {}"),
                  family().syntax))
    names.push_back(import.alias + "=" + import.name);
  EXPECT_EQ(names, (Strings{"=System.IO.*", "=System.Math.*", "A=System.Array"}));
}

TEST(CSharp, StartsFromMainOrFromStatementsOutsideAnyClass) {
  const auto starts = [](const char* source) {
    return family().modules.starts_program(tokens_of(source));
  };
  EXPECT_TRUE(starts("namespace A; class P { static int Main(string[] a) => 0; }"));
  EXPECT_TRUE(starts("#nullable enable\nusing System;\nConsole.WriteLine(1);"));
  EXPECT_FALSE(
      starts("using System;\npublic class Util { void Main() {} static void F() { Main(); } }"));
  EXPECT_FALSE(starts("global using System;"));
}

TEST(CSharp, DeclaresAndCallsAFunctionAsProgrammersDoes) {
  const Signature signature{"solution",
                            {{"board", parse_type("int[][]")}, {"n", parse_type("long")}},
                            parse_type("string[]")};
  EXPECT_EQ(family().functions->declaration(signature),
            "public string[] solution(int[,] board, long n)");
  const auto call = [&](const std::string& source) {
    return lay_out(submitted(source), signature).files.at("grader_driver_call.cs");
  };
  EXPECT_THAT(call(family().functions->starter(signature)),
              HasSubstr("(new global::Solution().solution("));
  EXPECT_THAT(call("namespace A.B; class C { public static int[] solution() => null; }"),
              HasSubstr("(global::A.B.C.solution("));
  EXPECT_TRUE(lay_out(submitted("class C { int F() { return solution(); } }"), signature).defect);
  EXPECT_THAT([&] { encode_arguments("[[1],[]]\n1", signature, family()); },
              testing::ThrowsMessage<std::exception>(HasSubstr("C# cannot take rows")));
}

TEST(CSharp, BlamesTheExceptionThatCausedTheOthers) {
  const Submission submission = submitted("\n\n\n\n");
  const Trace trace = family().hints.read_trace(
      split_lines(
          "Unhandled exception. System.TypeInitializationException: It threw.\n"
          " ---> System.FormatException: Not a number.\n   at System.Int32.Parse(String s)\n"
          "   at P..cctor() in /any/program/a.cs:line 2\n"
          "   --- End of inner exception stack trace ---\n   at P.Main() in a.cs:line 4\n"),
      submission);
  EXPECT_EQ(trace.heading, "FormatException: Not a number.");
  const SourceFile* file = submission.files.data();
  EXPECT_EQ(trace.stack, (std::vector<Place>{{file, 2}, {file, 4}}));
}

}  // namespace
}  // namespace grader::csharp
