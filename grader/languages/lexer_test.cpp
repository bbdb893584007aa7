#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "languages/cpp/cpp.hpp"
#include "languages/go/go.hpp"
#include "languages/java/java.hpp"
#include "languages/javascript/javascript.hpp"
#include "languages/python/python.hpp"
#include "languages/python/python_2.hpp"
#include "languages/rust/rust.hpp"
#include "languages/source_text.hpp"

namespace grader {
namespace {

using namespace std::string_literals;

std::string imports_of(std::string_view source, const Family& family) {
  Strings found;
  for (const Import& one : imports_in(tokenize(source, family.syntax), family.syntax))
    found.push_back(
        fmt::format("{}:{}{}", one.line, one.name, one.alias.empty() ? "" : "=" + one.alias));
  return join(found, " ");
}

std::string names_defined(std::string_view source, const Family& family) {
  const auto names = defined_names(tokenize(source, family.syntax), family.syntax);
  return join({names.begin(), names.end()}, " ");
}

std::string tokens_of(std::string_view source, const Syntax& syntax) {
  Strings texts;
  for (const Token& token : tokenize(source, syntax)) texts.emplace_back(token.text);
  return join(texts, "|");
}

TEST(Lexer, KnowsEachFamilysCommentsAndStrings) {
  EXPECT_EQ(tokens_of("a/*b*/+=\"c\\\"//\" // d\n'\"'", cpp::c_family().syntax),
            "a|+|=|\"c\\\"//\"|'\"'");
  EXPECT_EQ(tokens_of("R\"x(a)\"\n)x\" b", cpp::family().syntax), "R\"x(a)\"\n)x\"|b");
  EXPECT_EQ(tokens_of("a//2 # b\n'''c'\n#''' d", python::family().syntax), "a|/|/|2|'''c'\n#'''|d");
  EXPECT_EQ(tokens_of("\"\"\"\n\"}\"\"\" 미로", java::family().syntax), "\"\"\"\n\"}\"\"\"|미로");
  EXPECT_EQ(tokens_of("`a\n'` $b", javascript::family().syntax), "`a\n'`|$b");
  EXPECT_EQ(tokens_of("\"open\nb /* open", cpp::c_family().syntax), "\"open|b");
}

TEST(Lexer, ADigitSeparatorOpensNoString) {
  EXPECT_EQ(tokens_of("1'000 1.5 0xFFFF'FFFF){", cpp::family().syntax),
            "1'000|1.5|0xFFFF'FFFF|)|{");
}

TEST(Lexer, AnyTextGivesOrderedTokensWithTheirLines) {
  EXPECT_TRUE(rc::check([] {
    const auto source =
        *rc::gen::container<std::string>(rc::gen::elementOf("aR1.@${}\"'`\\/*#()\n "s));
    for (const Family* family : families()) {
      std::size_t end = 0;
      for (const Token& token : tokenize(source, family->syntax)) {
        const auto start = static_cast<std::size_t>(token.text.data() - source.data());
        RC_ASSERT(start >= end && !token.text.empty());
        RC_ASSERT(token.line == 1 + std::count(source.data(), token.text.data(), '\n'));
        end = start + token.text.size();
      }
    }
  }));
}

TEST(Lexer, TellsWordsNumbersStringsAndSymbols) {
  std::vector<Token::Kind> kinds;
  for (const Token& token : tokenize("a1 1a 'a' +", Syntax{})) kinds.push_back(token.kind);
  using enum Token::Kind;
  EXPECT_EQ(kinds, (std::vector{word, number, string, symbol}));
}

TEST(Outline, FindsEachFamilysImports) {
  EXPECT_EQ(imports_of("#include <sys/time.h>\n// #include <map>\n#include \"a.h\"", cpp::family()),
            "1:sys/time.h 3:a.h");
  EXPECT_EQ(imports_of("import java.util.*;\nimport static a.B.c;", java::family()),
            "1:java.util.* 2:a.B.c");
  EXPECT_EQ(imports_of("import a.b as c, d\nfrom e import (f, g)\nyield from h", python::family()),
            "1:a.b=c 1:d 2:e 2:e.f 2:e.g");
  EXPECT_EQ(imports_of("require('node:fs');\nimport a from './a.js'", javascript::family()),
            "1:fs 2:./a.js");
  EXPECT_EQ(imports_of("mod a;\nuse std::io;", rust::family()), "1:a 2:std.io");
  EXPECT_EQ(imports_of("import (\n\"fmt\"\n\"math/big\"\n)", go::family()), "2:fmt 3:math/big");
}

TEST(Outline, TellsADefinitionFromACall) {
  EXPECT_EQ(names_defined("struct A { int f() const { if (g()) {} } }; int h();", cpp::family()),
            "A f");
  EXPECT_EQ(names_defined("class A { void f() throws E { new B() {}; } }", java::family()), "A f");
  EXPECT_EQ(names_defined("class A:\n  def f(self): g()", python::family()), "A f");
  EXPECT_EQ(names_defined("function f() { a.g(function () {}); }", javascript::family()), "f");
  EXPECT_EQ(names_defined("type A int\nfunc f() { if g() {} }", go::family()), "A f");
}

TEST(SourceText, NeedsNoEncodingForCommentsOrIfItDeclaresOne) {
  const auto decoded = [](const char* bytes, const Family& family) {
    return decode_source(bytes, family.syntax, {}, verbatim("a"));
  };
  EXPECT_THAT(decoded("// \xb0\xa1\nint a;", cpp::family()), testing::EndsWith("\nint a;"));
  EXPECT_THROW(decoded("puts(\"\xb0\xa1\");", cpp::family()), EncodingError);
  EXPECT_EQ(decoded("# coding: cp949\n'\xb0\xa1'", python::family()), "# coding: cp949\n'가'");
}

TEST(Python2, IsNeededOnlyBySourcesThatCannotAdapt) {
  EXPECT_TRUE(python::needs_python_2("print 1"));
  EXPECT_TRUE(python::needs_python_2("n = raw_input()"));
  EXPECT_FALSE(python::needs_python_2("print(1)  # print 1"));
  EXPECT_FALSE(python::needs_python_2("xrange = range\nxrange(3)"));
}

}  // namespace
}  // namespace grader
