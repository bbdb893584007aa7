#include "reports/html.hpp"

#include "reports/result_fixture.hpp"

namespace grader {
namespace {

using testing::HasSubstr;

TEST(HtmlReport, GivesTestsSubtasksAndTheTestThatFailed) {
  const std::string html = result_html(wrong_result(), Locale::en);
  EXPECT_THAT(html, HasSubstr(R"(<span class="bad" title="secret/2: WA">✗</span>)"));
  EXPECT_THAT(html, HasSubstr("1 of 3 tests passed · 12 ms of 2 s · 2 MiB of 256 MiB"));
  EXPECT_THAT(html, HasSubstr(R"(large<td class="bad">Wrong answer<td class="number">0 / 62.5)"));
  EXPECT_THAT(html, HasSubstr("<h4>Expected</h4><pre class=\"expected\">\n8\n</pre>"));
  EXPECT_THAT(html, HasSubstr("<h4>Your answer</h4><pre>\n0\n</pre>"));
  EXPECT_FALSE(contains(html, "for the judges"));
}

TEST(HtmlReport, GivesTheLineOfACrashInTheChosenLanguage) {
  EXPECT_THAT(result_html(crashed_result(), Locale::ko),
              HasSubstr("<h3>문제가 된 줄</h3><p><code>main.cpp:14</code>: "
                        "<span class=\"bad\">a에 1번이 없음</span></p><pre>a[n] = 0;</pre>"));
}

TEST(HtmlReport, EscapesUsersTextEverywhere) {
  Result result = wrong_result(hostile_text);
  result.compile_output = result.tests[1].name = result.subtasks[0].name = hostile_text;
  result.failure->input.text = result.failure->errors = hostile_text;
  result.notes = {verbatim(hostile_text)};
  result.explanation.emplace().crash = {"", result.notes[0], hostile_text, 1, hostile_text};
  const std::string html = result_html(result, Locale::en);
  EXPECT_THAT(html, HasSubstr(R"(title="&lt;b&gt;&amp;&quot;%\x1b[2J\xff: WA")"));
  EXPECT_FALSE(contains_any(html, {"<b>", "&\"", "\x1b", "\xff"})) << html;
}

}  // namespace
}  // namespace grader
