// Functions in the forms that Programmers and LeetCode give them, and answers that may vary.

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

class Site : public testing::Test, protected Shell {
 protected:
  void define(const std::string& yaml, const std::string& input, const std::string& answer) const {
    write("p/problem.yaml", yaml);
    write("p/samples/1.in", input + "\n");
    write("p/samples/1.ans", answer + "\n");
  }

  Reply expect(const std::string& verdict, const std::string& name, const std::string& source,
               const std::string& problem = "./p") const {
    Reply reply = judge(problem, name, source);
    EXPECT_EQ(reply.verdict(), verdict) << source << reply;
    return reply;
  }
};

TEST_F(Site, TheSourcesOwnTypesDecide) {
  write("s.md",
        "### 입출력 예\n\n| 수(n) | s | e | c | 합계 |\n|---|---|---|---|---|\n| [[1],[2,3]] | 12 "
        "| [] | "
        "\"a\" | 123 |\n");
  expect("AC", "a.java",
         "import java.util.*;\nclass Solution { String solution(List<List<Long>> n, String s, "
         "String[][] e, char c) { return c == 'a' ? s + n.get(1).get(1) : null; } }",
         "s.md");
  define("function: {parameters: [{c: string}], returns: int}", "\"ab\"", "97");
  EXPECT_THAT(expect("WA", "a.c", "int solution(char c) { return c; }")["/tests/0/message"],
              HasSubstr("declares c as char"));
  EXPECT_THAT(expect("CE", "a.py", "def solution(a, b): return 97")["/notes"],
              HasSubstr("takes 2 parameters"));
  expect("WA", "a.py", "def solution(c) -> str: return '97'");
}

TEST_F(Site, AnArrayOfCEndsWhereItsWritingEnds) {
  define("function: {parameters: [{n: int}], returns: 'int[]'}", "3", "[2,1,0]");
  const auto filling = [](const std::string& block, const std::string& count) {
    return "#include <stdlib.h>\nint kept[50];\nint* solution(int n) { int* a = " + block +
           "; for (int i = 0; i < " + count + "; ++i) a[i] = 2 - i; return a; }";
  };
  for (const char* block : {"malloc(n * 4)", "malloc(4000)", "calloc(99, 4)", "kept"})
    expect("AC", "a.c", filling(block, "n"));
  expect("WA", "a.c", filling("malloc(4000)", "n - 1"));
  expect("WA", "a.c", filling("malloc(4000)", "n + 1"));
}

TEST_F(Site, ListsAndTreesAreBuiltInEveryLanguage) {
  write("s.txt",
        "Put the right child's value before a linked list.\n"
        "Input: head = [1,2], root = [5,null,7,6]\nOutput: [7,1,2]\n");
  expect("AC", "a.py",
         "class Solution:\n  def put(self, head: Optional[ListNode], root):\n"
         "    return ListNode(deque([root.right.val]).pop(), head)",
         "s.txt");
  expect("AC", "a.js",
         "var put = function(head, root) { return new ListNode(root.right.val, head); };", "s.txt");
  expect("AC", "a.c",
         "struct ListNode* put(struct ListNode* head, struct TreeNode* root) {\n"
         "struct ListNode* n = malloc(sizeof *n); n->val = root->right->val; n->next = head; "
         "return n; }",
         "s.txt");
  expect("AC", "a.java",
         "class ListNode { int val; ListNode next; ListNode(int v) { val = v; } }\n"
         "class Solution { public ListNode put(ListNode head, TreeNode root) {\n"
         "ListNode n = new ListNode(List.of(root).get(0).right.val); n.next = head; return n; } }",
         "s.txt");
  expect("AC", "a.cpp",
         "class Solution { public: ListNode* put(ListNode* head, TreeNode* root) {\n"
         "return new ListNode(max(0, root->right->val), head); } };",
         "s.txt");
}

TEST_F(Site, AChangeInPlaceIsTheAnswer) {
  write("s.txt", "Input: nums = [4,4,5]\nOutput: 2, nums = [4,5,_]\n");
  const std::string start =
      "class Solution:\n  def squeeze(self, nums):\n    nums[1] = 5\n    return ";
  expect("AC", "a.py", start + "2", "s.txt");
  expect("WA", "a.py", start + "3", "s.txt");
  define("function: {name: flip, parameters: [{s: 'char[]'}], returns: void}", R"(["a","b"])",
         R"(["b","a"])");
  expect("AC", "a.c",
         "void flip(char* s, int sSize) { char c = s[0]; s[0] = s[sSize - 1]; s[1] = c; }");
  expect("WA", "a.py", "def flip(s): return s[::-1]");
}

TEST_F(Site, WhatAFunctionOfNoResultReturnsIsIgnored) {
  for (const char* rule : {"Turn it in-place.\n", "Turn it.\n"}) {
    write("s.txt", std::string(rule) + "Input: nums = [1,2]\nOutput: [2,1]\n");
    const std::string start = "class Solution:\n  def turn(self, nums) -> None:\n    ";
    expect("AC", "a.py", start + "nums.reverse(); return True", "s.txt");
    const Reply reply = expect("WA", "a.py", start + "return nums[::-1]", "s.txt");
    EXPECT_THAT(reply["/tests/0/message"], HasSubstr("expected 2, returned 1"));
  }
}

TEST_F(Site, ExamplesThatAreNotTheArgumentsGiveNoVerdict) {
  write("s.txt", "Input: links = [[2],[1]]\nOutput: [[2],[1]]\n");
  for (const char* source : {"class Solution:\n  def copy(self, node: 'Node'): return node.val",
                             "class Packer:\n  def pack(self, links): return ''"}) {
    const Reply reply = judge("s.txt", "a.py", source);
    EXPECT_EQ(reply.status, 2) << reply;
    EXPECT_THAT(reply.err, HasSubstr("cannot be judged by the statement alone"));
  }
}

TEST_F(Site, JavaHasAPairUnlessItBringsItsOwn) {
  write("s.txt", "Input: n = 3\nOutput: 3\n");
  const std::string start = "class Solution { public int same(int n) { return ";
  expect("AC", "a.java",
         "import javafx.util.Pair;\n" + start +
             "Map.of(new Pair<>(n, 1), n).get(new Pair<>(3, new Pair<>(1, 2).getKey())); } }",
         "s.txt");
  expect("AC", "a.java", start + "new Pair(n).a(); } }\nrecord Pair(int a) {}", "s.txt");
}

TEST_F(Site, AnUnstatedOrderIsPointedOut) {
  write("s.txt", "Input: n = 2\nOutput: [1,2]\n");
  const std::string start = "class Solution:\n  def upTo(self, n): return ";
  EXPECT_THAT(expect("WA", "a.py", start + "[2,1]", "s.txt")["/tests/0/message"],
              HasSubstr("only the order"));
  EXPECT_THAT(expect("WA", "a.py", start + "[2,2]", "s.txt")["/tests/0/message"],
              Not(HasSubstr("order")));
}

TEST_F(Site, ATableThatExplainsAnExampleIsNoExample) {
  write("s.md",
        "Input: n = 2\n\nOutput: 4\n\nExplanation:\n\n| Step | Result |\n|---|---|\n| 1 | 3 |\n");
  expect("AC", "a.py", "class Solution:\n  def twice(self, n): return 2 * n", "s.md");
}

TEST_F(Site, AnOutputMayTakeManyLines) {
  std::string lines;
  for (int i = 0; i < 30'000; ++i) lines += "7,\n";
  write("s.txt", "Input: n = 30001\nOutput:\n\n[" + lines + "7]\nSo [it] is.\n");
  expect("AC", "a.py", "class Solution:\n  def sevens(self, n): return [7] * n", "s.txt");
}

TEST_F(Site, AClassIsDrivenByItsCalls) {
  write("s.txt", "Input\n[\"Total\", \"add\", \"get\"]\n[[2], [3], []]\nOutput\n[null, null, 5]\n");
  expect("AC", "a.js",
         "var Total = function(n) { this.n = n; };\nTotal.prototype.add = function(k) { this.n += "
         "k; };\n"
         "Total.prototype.get = function() { return this.n; };",
         "s.txt");
  expect("AC", "a.c",
         "typedef struct { int n; } Total;\nTotal* totalCreate(int n) { Total* t = malloc(4); t->n "
         "= n; return t; }\n"
         "void totalAdd(Total* t, int k) { t->n += k; }\nint totalGet(Total* t) { return t->n; }",
         "s.txt");
  const std::string starter = grader({"show", "s.txt", "--starter", "py"}).out;
  EXPECT_EQ(expect("WA", "a.py", starter, "s.txt")["/tests/0/message"],
            "at [2]: expected 5, returned 0");
}

TEST_F(Site, SweaHasItsOwnClassAndNumberedCases) {
  define("aliases: ['swea:1']", "2", "#1 5\n#2 7");
  const Reply reply = expect(
      "WA", "a.java",
      R"(class Solution { public static void main(String[] a) { System.out.println("#1 5\n#2 8"); } })");
  EXPECT_THAT(reply["/tests/0/message"], testing::StartsWith("case #2: "));
  EXPECT_THAT(reply["/notes"], Not(HasSubstr("Main")));
}

TEST_F(Site, PlainTestsCallASourceThatIsOnlyAFunction) {
  write("t/1.in", "\"abc\"\n");
  write("t/1.out", "3\n");
  const std::string function = "def solution(s):\n  return len(s)\n";
  expect("AC", "a.py", function, "./t");
  EXPECT_EQ(grader({"run", "a.py"}, "[1,2]\n").out, "2\n");
  EXPECT_THAT(
      expect("WA", "b.py", function + "print(solution(input()))", "./t")["/tests/0/message"],
      HasSubstr("\"5\""));
  EXPECT_THAT(judge("2178", "a.py", function).err, HasSubstr("programmers:2178"));
}

TEST_F(Site, AnotherOutputMayBeRight) {
  const std::string function = "function: {parameters: [{n: int}], returns: 'int[][]'}\n";
  const std::string start = "def solution(n): return ";
  define(function + "right_answers: any-order", "1", "[[1,2],[3,4]]");
  expect("AC", "a.py", start + "[[3,4],[1,2]]");
  expect("JE", "a.py", start + "[[4,3],[1,2]]");
  expect("WA", "a.py", start + "[[1,3],[2,4]]");
  define(function + "right_answers: several", "1", "[[1]]");
  const Reply reply = expect("JE", "a.py", start + "[[2]]");
  EXPECT_EQ(reply.status, 3);
  EXPECT_EQ(reply["/score"], "null");
  EXPECT_THAT(reply["/failure/actual"], HasSubstr("[[2]]"));
  expect("WA", "a.py", start + "None");
  write("p/samples/2.in", "0\n");
  write("p/samples/2.ans", "[[1]]\n");
  expect("RTE", "a.py", start + "[[2 // n]]");
}

TEST_F(Site, AnAddedParameterTakesNoValueOfAnExample) {
  write("s.txt", "Input: head = [1,2], at = 1\nOutput: 1\n");
  for (const auto& [name, source] :
       {std::pair{"a.py", "class Solution:\n  def loop(self, head, seen=()): return len(seen)"},
        {"a.js", "var loop = function(head, seen = []) { return seen.length; };"},
        {"a.cpp",
         "class Solution { public: int loop(vector<int> a, int d = 0) { return d; } };"}}) {
    const Reply reply = judge("s.txt", name, source);
    EXPECT_EQ(reply.status, 2) << reply;
    EXPECT_THAT(reply.err, HasSubstr("give `at` where `loop` has the optional parameter"));
  }
  expect("AC", "a.js", "var loop = (head, at = 0, seen = []) => at + seen.length;", "s.txt");
}

TEST_F(Site, ATablesColumnsMayBeOutOfOrder) {
  write("s.md",
        "### 입출력 예\n\n| a | n | m | result |\n|---|---|---|---|\n| [7, 8] | 1 | 5 | 13 |\n");
  expect("AC", "a.py", "def solution(n, a, m): return a[n] + m", "s.md");
  expect("AC", "a.c",
         "int solution(int n, int a[], unsigned long a_len, int m) { return a[n] + m; }", "s.md");
  expect("AC", "a.py", "def solution(a, m, n): return a[m] + n", "s.md");
}

TEST_F(Site, AResultThatIsCodeIsNeverRejected) {
  write("s.txt", "Input: n = 2\nOutput: 2\n");
  for (const char* source :
       {"var make = (n) => () => n;", "var make = function*(n) { yield n; };",
        "async function nap(n) { await null; }", "var make = (n) => ({get: () => n});"})
    EXPECT_THAT(expect("JE", "a.js", source, "s.txt")["/notes"], HasSubstr("code of its own"));
  expect("AC", "a.js", "async function same(n) { return n; }", "s.txt");
  expect("WA", "a.js", "var make = (n) => new Set([n]);", "s.txt");
}

TEST_F(Site, ALibraryOfTheSiteIsUsedOrAskedFor) {
  write("s.txt", "Input: n = 2\nOutput: 2\n");
  write("stock/lodash/index.js", "exports.identity = (n) => n;");
  write("stock/sortedcontainers.py", "SortedDict = SortedSet = SortedList = sorted");
  // Whatever this machine has installed, the first hides it, and the second has stand-ins.
  write("bare.yaml", R"(languages:
  python: {run: ['{tool}', -BS, '{entry}']}
  javascript: {run: ['{tool}', -e, 'const M = require("module"), find = M._findPath;
    M._findPath = (id, ...rest) => id[0] == "/" && find(id, ...rest);
    require(path.resolve("{entry}"))']}
)");
  write("stocked.yaml", replace_all(R"(sandbox:
  paths: [/lib, /lib64, /usr/lib, /usr/lib64, /etc/ld.so.cache, STOCK]
languages:
  python: {environment: [PYTHONPATH=STOCK]}
  javascript: {environment: [OPENSSL_CONF=/dev/null, NODE_PATH=STOCK]}
)",
                                    "STOCK", (folder() / "stock").string()));
  const std::string start = "class Solution:\n  def same(self, n): return SortedList([n])[0]";
  for (const auto& [name, source, advice] : std::vector<std::array<std::string, 3>>{
           {"a.py", start, "python3-sortedcontainers"},
           {"a.py", "from sortedcontainers import SortedList\n" + start, "pip install sorted"},
           {"a.js", "var same = (n) => _.identity(n);", "npm install -g lodash"},
           {"a.js", "var same = (n) => require('lodash').identity(n);", "-g lodash"}}) {
    const Reply bare = judge("s.txt", name, source, {"--config", "bare.yaml"});
    EXPECT_EQ(bare.verdict(), "JE") << bare;
    EXPECT_THAT(bare["/notes"], HasSubstr(advice));
    const Reply stocked = judge("s.txt", name, source, {"--config", "stocked.yaml"});
    EXPECT_EQ(stocked.verdict(), "AC") << stocked;
  }
  write("stock/@datastructures-js/priority-queue/index.js", "exports.PriorityQueue = Array;");
  const Reply other = judge("s.txt", "a.js", "var same = (n) => new PriorityQueue().front();",
                            {"--config", "stocked.yaml"});
  EXPECT_THAT(other["/notes"], HasSubstr("installed version")) << other;
  expect("RTE", "a.js", "var same = (n) => new Heap(n);", "s.txt");
  define("function: {name: same, parameters: [{n: int}], returns: int}", "2", "2");
  EXPECT_EQ(judge("./p", "a.py", start, {"--config", "bare.yaml"}).verdict(), "RTE");
}

TEST_F(Site, AModuleMayImportItsOtherFiles) {
  define("function: {parameters: [{n: int}], returns: int}", "1", "2");
  write("a/lib/step.mjs", "export const step = 1;");
  const auto judged = [&](const std::string& body) {
    write("a/main.mjs", "import { step } from './lib/step.mjs';\nfunction solution(n) {" + body);
    return grader({"judge", "./p", "a", "--format", "json", "--no-explain"});
  };
  EXPECT_EQ(judged("return n + step; }").verdict(), "AC");
  EXPECT_THAT(judged("return n.a.b; }")["/failure/stderr"], HasSubstr("main.mjs:2"));
}

}  // namespace
}  // namespace grader::e2e
