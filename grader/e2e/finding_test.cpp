// `judge FILE`, `import` and `listen`.

#include <csignal>

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

constexpr const char* adds = "print(sum(map(int, input().split())))\n";
constexpr const char* sent_problem =
    R"({"name": "A. Sum", "url": "https://codeforces.com/contest/1/problem/A", "timeLimit": 1000,
        "memoryLimit": 256, "tests": [{"input": "1 2\n", "output": "3\n"}]})";

std::string programmers_readme(const std::string& number) {
  return "# [level 0] 두 배 - " + number +
         "\n\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/" + number +
         ")\n\n### 입출력 예\n\n| n | result |\n|---|---|\n| 2 | 4 |\n| 3 | 6 |\n";
}

class Finding : public testing::Test, protected Shell {
 protected:
  Finding() {
    write("clone/testcase/boj/12917/metadata.yaml", "title: \"두 수의 합\"\ntimeLimitMs: 1000\n");
    write("clone/testcase/boj/12917/sample_1.in", "1 2\n");
    write("clone/testcase/boj/12917/sample_1.out", "3\n");
    write("clone/testcase/boj/12917/additional_1.in", "5 5\n");
    write("settings.yaml", "sources: [clone]\n");
  }

  Reply judge_alone(const std::string& name, std::string_view source, Strings before = {}) const {
    write(name, source);
    before.insert(before.begin(), "judge");
    before.insert(before.end(),
                  {name, "--format", "json", "--no-explain", "--config", "settings.yaml"});
    return grader(before);
  }

  std::string verdict_and_problem(const std::string& name, std::string_view source,
                                  const Strings& before = {}) const {
    const Reply reply = judge_alone(name, source, before);
    return reply.status == 2 ? reply.err : reply.verdict() + " " + reply["/problem"];
  }
};

TEST_F(Finding, ByAReadmeWithExamples) {
  write("두 배/README.md", programmers_readme("12917"));
  const std::string doubles = "def solution(n):\n    return n * 2\n";
  EXPECT_EQ(verdict_and_problem("두 배/a.py", doubles), "AC programmers-12917");
  EXPECT_THAT(verdict_and_problem("두 배/a.py", doubles, {"12917"}),
              HasSubstr("could mean programmers:12917 or boj:12917"));
  EXPECT_EQ(verdict_and_problem("두 배/a.py", doubles, {"programmers:12917"}),
            "AC programmers-12917");
  EXPECT_EQ(verdict_and_problem("두 배/b.py", "def solution(n):\n    return n * n\n"),
            "WA programmers-12917");
  EXPECT_THAT(list_names(folder() / "두 배"), testing::ElementsAre("README.md", "a.py", "b.py"));
}

TEST_F(Finding, ByAPathALinkOrAReadmeWithoutSamples) {
  write("백준/README.md", "{{ not a statement");
  EXPECT_EQ(verdict_and_problem("백준/12917.py", adds), "AC 12917");
  write("boj/12917/input.txt", "1\n");
  write("boj/12917/output.txt", "42\n");
  EXPECT_EQ(verdict_and_problem("boj/12917/main.py", "print(42)"), "WA 12917");
  EXPECT_EQ(verdict_and_problem("12917_두_수의_합.py", adds), "AC 12917");
  EXPECT_EQ(verdict_and_problem("x.py", std::string("# https://boj.kr/12917\n") + adds),
            "AC 12917");
  EXPECT_EQ(verdict_and_problem("y.py", adds, {"https://www.acmicpc.net/problem/12917"}),
            "AC 12917");
  write("hub/README.md",
        "# [Bronze V] 합 - 12917\n\n[문제 링크](https://www.acmicpc.net/problem/12917)\n\n### 성능 "
        "요약\n");
  const Reply reply = judge_alone("hub/합.py", adds);
  EXPECT_EQ(reply["/coverage/tests"], "1") << reply;
  EXPECT_THAT(reply.err, HasSubstr("only its stored answers"));
}

TEST_F(Finding, ANumberAloneIsNeverTakenForBaekjoons) {
  EXPECT_THAT(verdict_and_problem("boj/programmers/12917.py", adds),
              HasSubstr("it solves programmers:12917"));
  EXPECT_THAT(verdict_and_problem("boj/programmers/12917.py", adds, {"12917"}),
              HasSubstr("could mean"));
  EXPECT_THAT(verdict_and_problem("programmers/1844.py", "# like boj.kr/12917"),
              HasSubstr("it solves programmers:1844"));
  EXPECT_THAT(verdict_and_problem("12917.py", adds), HasSubstr("which site's problem 12917"));
  EXPECT_THAT(verdict_and_problem("y.py", adds, {"programmers:12917"}),
              HasSubstr("unknown problem"));
  EXPECT_THAT(verdict_and_problem("y.py", adds), HasSubstr("nothing says which problem"));
}

TEST_F(Finding, InCiWithASetTheSubmissionSuppliesNoTests) {
  write("set/config.yaml", "");
  write("work/README.md", "Sample Input 1\n1 2\nSample Output 1\n3\n");
  EXPECT_EQ(verdict_and_problem("work/main.py", adds, {"--set", "set"}), "AC problem");
  variables["GITHUB_ACTIONS"] = "true";
  EXPECT_THAT(verdict_and_problem("work/main.py", adds, {"--set", "set"}),
              HasSubstr("supplies no tests"));
  EXPECT_THAT(verdict_and_problem("work/main.py", adds, {""}), HasSubstr("usage"));
}

TEST_F(Finding, ByPairsWhichMayBeNamedAfterTheirSources) {
  write("one/1.in", "1 2\n");
  write("one/1.out", "3\n");
  write("one/counterexample.in", "1\n");
  write("one/README.md", "# My notes\n");
  EXPECT_EQ(verdict_and_problem("one/main.py", adds), "AC one");
  write("round/a-1.in", "1 2\n");
  write("round/a-1.out", "3\n");
  write("round/b1.in", "1 2\n");
  write("round/b1.out", "2\n");
  EXPECT_EQ(verdict_and_problem("round/a.py", adds), "AC round");
  EXPECT_EQ(verdict_and_problem("round/b.py", "print(2)"), "AC round");
  EXPECT_THAT(verdict_and_problem("round/c.py", adds), HasSubstr("nothing says"));
}

TEST_F(Finding, ByCphsFileForThatSourceAlone) {
  write("cp/.cph/.c.py_" + std::string(32, 'f') + ".prob", sent_problem);
  EXPECT_EQ(verdict_and_problem("cp/c.py", adds), "AC codeforces-1A");
  write("cp/.cph/a.py_" + std::string(32, 'f') + ".prob", sent_problem);
  EXPECT_EQ(verdict_and_problem("cp/a.py", adds), "AC codeforces-1A");
  EXPECT_THAT(verdict_and_problem("cp/b.py", adds), HasSubstr("nothing says"));
}

TEST_F(Finding, ImportMakesAFolderThatListAndJudgeKnow) {
  const std::string pasted = "합 구하기\n예제 입력 1\n1 2\n예제 출력 1\n3\n";
  EXPECT_EQ(grader({"import", "-", "--out", "problems/sum"}, pasted).status, 0);
  EXPECT_EQ(verdict_and_problem("problems/sum/main.py", adds), "AC sum");
  const Reply listed = grader({"list", "구하기"});
  EXPECT_THAT(listed.out, testing::AllOf(HasSubstr("sum"), Not(HasSubstr("maze"))));
  EXPECT_THAT(grader({"import", "-", "--out", "problems/sum"}, pasted + "4\n").err,
              HasSubstr("is there already"));
  EXPECT_THAT(grader({"import", "-"}, "합 구하기\n").err, HasSubstr("paste them"));
}

TEST_F(Finding, ListenTakesTheExtensionsPostsAndNoPages) {
  const Running listening = start({grader_path(), "listen", "--port", "0", "--out", "got"});
  EXPECT_TRUE(eventually([&] { return contains(listening.err.text(), "Ctrl-C"); }));
  const std::string said = listening.err.text();
  const std::size_t at = said.find("127.0.0.1:");
  const std::string address = "http://" + said.substr(at, said.find(". ") - at);
  const auto post = [&](const std::string& body, const Strings& headers) {
    Strings command{"curl",          "-s", "--noproxy", "*", "-w", "%{http_code}",
                    "--data-binary", "@-", address};
    for (const std::string& header : headers) command.insert(command.end(), {"-H", header});
    return run(command, body).out;
  };
  const std::string json = "Content-Type: application/json";
  EXPECT_EQ(post(sent_problem, {json, "Origin: https://example.org"}), "403");
  EXPECT_EQ(post(sent_problem, {json, "Origin: null"}), "403");
  EXPECT_EQ(post(sent_problem, {json, "Host: example.org"}), "403");
  EXPECT_EQ(post(sent_problem, {"Content-Type: text/plain"}), "415");
  EXPECT_EQ(post("{", {json}), "400");
  EXPECT_THAT(list_names(folder() / "got"), testing::IsEmpty());
  EXPECT_EQ(post(sent_problem, {json, "Origin: chrome-extension://abc"}), "200");
  EXPECT_EQ(post(sent_problem, {json}), "200");
  EXPECT_EQ(post(replace_all(sent_problem, "1 2", "2 1"), {json}), "200");
  kill(listening.pid, SIGTERM);
  listening.wait();
  EXPECT_THAT(list_names(folder() / "got"),
              testing::ElementsAre("codeforces-1A", "codeforces-1A-2"));
  EXPECT_EQ(verdict_and_problem("got/codeforces-1A/main.py", adds), "AC codeforces-1A");
}

}  // namespace
}  // namespace grader::e2e
