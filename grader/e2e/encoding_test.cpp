// Text that is not UTF-8 is read in the encoding that was named, or else refused. None is guessed.

#include "support/base/encoding.hpp"
#include "e2e/homework.hpp"

namespace grader::e2e {
namespace {

using testing::AllOf;

class Encodings : public Homework {
 protected:
  static std::string saved_as(const std::string& encoding, const std::string& text) {
    return convert(text, "UTF-8", encoding).value();
  }

  /// The verdict on a problem that wants `answer`, or else the refusal.
  std::string outcome(const std::string& answer, const std::string& name, const std::string& source,
                      const Strings& flags = {}) {
    shell.write("t/1.in", "");
    shell.write("t/1.ans", answer);
    const Reply reply = shell.judge("./t", name, source, flags);
    return reply.status == 2 ? reply.err : reply.verdict();
  }

  static auto asks() { return HasSubstr("--encoding"); }
};

TEST_F(Encodings, ASourceIsReadAsNamedOrRefused) {
  for (const auto& [name, written, word] : {std::tuple{"windows-1252", "CP1252", "Größe"},
                                            {"shift_jis", "CP932", "表示"},
                                            {"gbk", "GBK", "你好"},
                                            {"euc-kr", "CP949", "똠방"}}) {
    const std::string source = saved_as(written, fmt::format("print('{}', end='\\n')\n", word));
    EXPECT_THAT(outcome(word, "a.py", source), AllOf(asks(), HasSubstr("a.py"))) << name;
    EXPECT_EQ(outcome(word, "a.py", source, {"--encoding", name}), "AC") << name;
    EXPECT_EQ(outcome(word, "a.py", fmt::format("# -*- coding: {} -*-\n", name) + source,
                      {"--encoding", "koi8-r"}),
              "AC")
        << name;
  }
  EXPECT_THAT(outcome("", "a.py", "pass", {"--encoding", "klingon"}),
              HasSubstr("unknown encoding"));
}

TEST_F(Encodings, OddBytesInCommentsNeedNothing) {
  // The last byte of this comment looks like a backslash, which would join the next line to it.
  const std::string source =
      saved_as("CP932", "int main(void) { // 表\r\n  puts(\"ok\"); /* 示 */ }");
  EXPECT_EQ(outcome("ok", "a.c", source), "AC");
  EXPECT_EQ(outcome("ok", "a.c", source, {"--locale", "ko"}), "AC");
  // These two syllables happen to be UTF-8 as well, but the comment shows that the file is not.
  EXPECT_THAT(outcome("홀짝", "a.py", saved_as("CP949", "print('홀짝')  # 출력\n")), asks());
}

TEST_F(Encodings, TheFlagThenTheUserThenTheSetThenTheLocaleDecide) {
  shell.write("problems/word/problem.yaml", saved_as("CP949", "# 낱말\n"));
  shell.write("problems/word/tests/1.in", "");
  shell.write("problems/word/tests/1.ans", "?");
  const auto printed = [&](const Strings& flags = {}) {
    const Reply reply = shell.judge("word", "a.py", "print('\xb0\xa1', end='')", flags);
    return reply.status == 2 ? "refused" : reply["/failure/actual"];
  };
  EXPECT_EQ(printed(), "refused");
  shell.variables["LANG"] = "ko_KR.UTF-8";
  EXPECT_EQ(printed(), "가");
  shell.write("config.yaml", "encoding: gbk\n");
  EXPECT_EQ(printed(), "啊");
  shell.write("settings/grader/config.yaml", "encoding: latin1\n");
  EXPECT_EQ(printed(), "°¡");
  EXPECT_EQ(printed({"--encoding", "utf-8"}), "refused");
  // The set's own files stay in the set's encoding.
  shell.write("problems/word/tests/1.ans", saved_as("GBK", "你好"));
  EXPECT_EQ(shell.judge("word", "a.py", "print('你好')").verdict(), "AC");
}

TEST_F(Encodings, InitWritesTheSetting) {
  shell.grader({"init", "korean", "--locale", "ko"});
  shell.grader({"init", "named", "--encoding", "windows-1252"});
  shell.grader({"init", "neither"});
  EXPECT_THAT(read("korean/config.yaml"), HasSubstr("\nencoding: cp949\n"));
  EXPECT_THAT(read("named/config.yaml"), HasSubstr("\nencoding: windows-1252\n"));
  EXPECT_THAT(read("neither/config.yaml"), HasSubstr("\n# encoding: "));
}

TEST_F(Encodings, ATestIsReadAsNamedOrRefusedHoweverLateItsOddBytesCome) {
  const std::string answer = saved_as("CP1252", std::string(100'000, 'a') + " Größe\r\n");
  const std::string source = "print('a' * 100000, 'Größe')";
  EXPECT_THAT(outcome(answer, "a.py", source), AllOf(asks(), HasSubstr("1.ans")));
  EXPECT_EQ(outcome(answer, "a.py", source, {"--encoding", "cp1252"}), "AC");
  shell.write("class/ann.py", source);
  EXPECT_EQ(grade("./t", "class").status, 2);
  EXPECT_EQ(outcome("\xff", "a.py", "import os\nos.write(1, b'\\xff')", {"--encoding", "bytes"}),
            "AC");
}

TEST_F(Encodings, NobodyGoesMissingFromAClass) {
  const std::string folder = "Rui Conceição_41_assignsubmission_file/";
  shell.write("class/" + folder + "larger.py", larger);
  shell.write("roster.csv", saved_as("CP1252", "id,name\r\ns1,Rui Conceição\r\n"));
  EXPECT_THAT(totals_in(grade("larger", "class", {"--roster", "roster.csv"})), asks());
  const Strings named{"--roster", "roster.csv", "--encoding", "windows-1252"};
  EXPECT_EQ(totals_in(grade("larger", "class", named)), "s1=100");

  shell.write("class.zip", raw_zip({{saved_as("CP1252", folder + "larger.py"), larger}}));
  EXPECT_THAT(totals_in(grade("larger", "class.zip")), asks());
  EXPECT_EQ(totals_in(grade("larger", "class.zip", named)), "s1=100");
}

TEST_F(Encodings, OnlyTheStudentWhoseFilesNeedANameIsHeld) {
  shell.write("class/ann/larger.py", saved_as("CP932", larger + "word = '表'\n"));
  shell.write("class/bob/larger.py", saved_as("CP932", larger + "# 表\n"));
  shell.write("class/cat.zip", raw_zip({{saved_as("CP932", "表示/larger.py"), larger}}));
  shell.write("class/dan/" + saved_as("CP932", "課題") + "/larger.py", larger);
  const Reply reply = grade("larger", "class");
  EXPECT_EQ(totals_in(reply), "ann=held bob=100 cat=held dan=held");
  for (const char* reason : {"/unmatched/0/reason", "/unmatched/1/reason", "/unmatched/2/reason"})
    EXPECT_THAT(reply[reason], asks());
  EXPECT_EQ(totals_in(grade("larger", "class", {"--encoding", "shift_jis"})),
            "ann=100 bob=100 cat=100 dan=100");
}

}  // namespace
}  // namespace grader::e2e
