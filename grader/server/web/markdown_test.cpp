#include "server/web/markdown.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <regex>

#include "support/base/text.hpp"

namespace grader::server {
namespace {

std::string html_of(const std::string& markdown) {
  return std::string(trim(markdown_as_html(
      markdown, [](const std::string& path) { return path == "a b.png" ? "/files/a" : ""; })));
}

TEST(Markdown, KeepsMathematicsPicturesAndPlainTags) {
  EXPECT_EQ(html_of("$a*b*c<d$"), "<p><x-equation>a*b*c&lt;d</x-equation></p>");
  EXPECT_EQ(html_of("![x](<a b.png>)"), R"(<p><img src="/files/a" alt="x"></p>)");
  EXPECT_EQ(html_of("10<sup>5</sup> `<br>`"), "<p>10<sup>5</sup> <code>&lt;br&gt;</code></p>");
  EXPECT_EQ(html_of("[a](https://a.test/?b&c)"),
            R"(<p><a href="https://a.test/?b&amp;c">a</a></p>)");
}

TEST(Markdown, FindsAFormulaBeforeAListOrATable) {
  EXPECT_EQ(html_of("$$\na\n+ b % both\n- c\n$$"),
            R"(<p><x-equation type="display"> a + b  - c </x-equation></p>)");
  EXPECT_THAT(html_of("| x | y |\n|---|---|\n| $|a| \\le 5$ | 2 |"),
              testing::HasSubstr("<td><x-equation>|a| \\le 5</x-equation></td>\n<td>2</td>"));
  EXPECT_THAT(html_of("| x | y |\n|---|---|\n| $5 | $6 |"),
              testing::HasSubstr("<td>$5</td>\n<td>$6</td>"));
}

TEST(Markdown, FindsNoFormulaInAPictureOrAcrossParagraphs) {
  for (const char* picture : {"    #$$.\n    .%.#\n    .$$#\n", "~~~\n#$$.\n.%.#\n.$$#\n~~~"})
    EXPECT_THAT(html_of(picture), testing::HasSubstr("#$$.\n.%.#\n.$$#\n"));
  EXPECT_THAT(html_of("$$ costs\n\n# Input\n\n$$"), testing::HasSubstr("<h1>Input</h1>"));
  EXPECT_THAT(html_of("> $$\n> a\n> $$"), testing::HasSubstr("> a </x-equation>"));
}

TEST(Markdown, RaisesAPowerOfANumber) {
  EXPECT_EQ(html_of("2^31, 5^3 = 6"), "<p>2<sup>31</sup>, 5^3 = 6</p>");
  EXPECT_EQ(html_of("10^9, 10^-6, a^b, `2^3`, $2^3$"),
            "<p>10<sup>9</sup>, 10<sup>-6</sup>, a^b, <code>2^3</code>, "
            "<x-equation>2^3</x-equation></p>");
}

TEST(Markdown, ReadsKoreanAsItIsWritten) {
  EXPECT_EQ(html_of("N은 1~100, M은 2~50"), "<p>N은 1~100, M은 2~50</p>");
  EXPECT_EQ(html_of("**거리(칸 수)**를 답**`-1`**을 (**굵게**) `2**를`"),
            "<p><strong>거리(칸 수)</strong>를 답<strong><code>-1</code></strong>을 "
            "(<strong>굵게</strong>) <code>2**를</code></p>");
  EXPECT_EQ(html_of("\\$5 and \\$10"), "<p>$5 and $10</p>");
}

TEST(Markdown, DropsLinksThatCouldRunOrLeadAstray) {
  for (const char* url : {"javascript:x", "JaVaScRiPt&#58;x", "java&#9;script:x",
                          "data:text/html,x", "//a.test", "/logout", "b.py"})
    EXPECT_EQ(html_of(fmt::format("[a]({})", url)), "<p><a>a</a></p>") << url;
}

TEST(Markdown, MakesOnlyKnownTagsAndAttributes) {
  const Strings pieces{
      "![",     "[",     "](",           ")",       "<",        ">",      "\"",        "'",
      "`",      "$",     "\n",           "```",     " ",        "*",      "|",         "\\",
      "&quot;", "&#62;", "javascript:x", "a b.png", "http://a", "script", "onerror=x", "<br>"};
  const std::regex allowed(
      R"(</?(p|br|em|strong|code|pre|a|img|ul|li|hr|blockquote|x-equation)( (alt|title|class|type)="[^"<>]*"| (href|src)="(http://|/files/a)[^"<>]*")*>)");
  EXPECT_TRUE(rc::check([&] {
    const std::string html =
        html_of(join(*rc::gen::container<Strings>(rc::gen::elementOf(pieces)), ""));
    RC_ASSERT(!contains(std::regex_replace(html, allowed, ""), "<"));
  }));
}

}  // namespace
}  // namespace grader::server
