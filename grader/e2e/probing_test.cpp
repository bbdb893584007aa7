// `describe` on problems that have a testlib validator.

#include "e2e/harness.hpp"

namespace grader::e2e {
namespace {

class Probing : public testing::Test, protected Shell {
 protected:
  /// `body` is that of the validator's `main`, in which `_` reads a space and `EOL` a line end.
  Reply describe(const std::string& body, const Strings& inputs, const Strings& flags = {}) const {
    write("p/metadata.yaml", "timeLimitMs: 1000\n");
    write("p/correct.py", "print(0)\n");
    write("p/testlib.h", "#error only the stand-in is compiled\n");
    write("p/validator.cpp",
          "#include \"testlib.h\"\n#define _ inf.readSpace();\n#define EOL inf.readEoln();\n"
          "int main(int argc, char** argv) { registerValidation(argc, argv);" +
              body + "\ninf.readEof(); }\n");
    for (std::size_t i = 0; i < inputs.size(); ++i)
      write("p/sample_" + std::to_string(i + 1) + ".in", inputs[i]);
    Strings arguments{"describe", "./p"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return grader(arguments);
  }

  static std::string yaml_of(const Reply& reply) {
    const std::size_t start = reply.out.find("input:\n");
    return start == std::string::npos ? reply.err : reply.out.substr(start + 6);
  }
};

TEST_F(Probing, FindsBoundsThatDependOnEarlierValues) {
  const Reply reply = describe(R"(
    int n = inf.readInt(2, 100000, "n"); _ int k = inf.readInt(1, std::min(n, 500), "k"); _
    int m = inf.readInt(0, std::min(200000LL, 1LL * n * (n - 1) / 2), "m"); EOL
    inf.readInts(n - 1, -5, 1000000000, "a[i]"); EOL
    for (int i = 0; i < m; ++i) {
      std::string op = inf.readToken(); _
      ensure(op == "add" || op == "ask");
      int l = inf.readInt(1, n, "l");
      if (op == "ask") { _ int r = inf.readInt(1, n, "r"); ensure(l <= r); }
      EOL
    }
    for (int i = 0; i < k; ++i) ensure(inf.readLine("[.#]+", "row").size() == 2 * k);)",
                               {"2 1 1\n7\nask 1 2\n.#\n"});
  EXPECT_EQ(yaml_of(reply), R"y(
  - line: {n: 2..100000, k: "1..min(500, n)", m: "0..min(200000, n*(n-1)/2)"}
  - array: {name: a_i, length: n-1, values: -5..1e9}
  - repeat:
      count: m
      each:
        - one_of:
            - line: {s: [add], l: 1..n}
            - line: {s: [ask], l: 1..n, r: l..n}
  - grid: {name: row, rows: k, cols: 2*k, cells: "#."}
)y");
}

TEST_F(Probing, FindsClosingLinesTotalsAndRulesOfArrays) {
  const Reply reply = describe(R"(
    for (int cases = 1, sum = 0;; ++cases) {
      int n = inf.readInt(0, 1000, "n"); _ int w = inf.readInt(0, 1000, "w"); EOL
      if (n == 0 && w == 0) break;
      sum += n;
      ensuref(cases <= 50 && n >= 2 && sum <= 3000, "case %d", cases);
      ensure(n * w < 5000);
      std::vector<int> a = inf.readInts(n, 1, 1000000, "a"); EOL
      for (int i = 1; i < n; ++i) ensure(a[i - 1] < a[i]);
      std::vector<int> p = inf.readInts(n, 1, n, "p"); EOL
      ensure(std::set<int>(p.begin(), p.end()).size() == n);
    })",
                               {"2 0\n1 5\n2 1\n0 0\n", "2 0\n5 5\n2 1\n0 0\n"});
  EXPECT_EQ(yaml_of(reply), R"(
  - repeat:
      count: 1..50
      until: "0 0"
      total: {n: 3000}
      each:
        - line: {n: 2..1000, w: 0..1000}
        - require: n*w < 5000
        - array: {name: a, length: n, values: 1..1e6, sorted: true, distinct: true}
        - array: {name: p, length: n, permutation: true}
)");
}

TEST_F(Probing, FindsTheRulesOfAGraph) {
  const Reply reply = describe(R"(
    int n = inf.readInt(2, 1000, "n"); _ int m = inf.readInt(1, 5000, "m"); EOL
    std::vector<int> group(n + 1);
    for (int i = 1; i <= n; ++i) group[i] = i;
    std::set<std::pair<int, int>> seen;
    while (m--) {
      int u = inf.readInt(1, n, "u"); _ int v = inf.readInt(1, n, "v"); _ inf.readInt(1, 9); EOL
      ensure(u != v);
      ensure(seen.insert(std::minmax(u, v)).second);
      std::replace(group.begin(), group.end(), int(group[u]), int(group[v]));
    }
    ensure(std::count(group.begin(), group.end(), group[1]) == n);)",
                               {"2 1\n2 1 9\n"});
  EXPECT_EQ(yaml_of(reply), R"(
  - line: {n: 2..1000, m: 1..5000}
  - graph: {vertices: n, edges: m, weights: 1..9, connected: true}
)");
}

TEST_F(Probing, FindsConditionsOnGridsAndNamesThemAsGuesses) {
  const Reply reply = describe(R"(
    int n = inf.readInt(3, 40, "n"); EOL
    int d[40][40];
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) {
        std::string name = format("d_%d_%d", i, j);
        d[i][j] = i == j ? inf.readInt(0, 0, name) : inf.readInt(0, 99, name);
        if (j < i) ensure(d[i][j] == d[j][i]);
        if (j + 1 < n) { _ } else { EOL }
      }
    }
    for (int i = 0; i < n; ++i) {
      std::string row = inf.readLine(format("[ox]{%d}", n), "g");
      for (int j = 0; j < n; ++j) ensure(row[j] == 'x' || (i % (n - 1) && j % (n - 1)));
    })",
                               {"3\n0 1 0\n1 0 2\n0 2 0\nxxx\nxox\nxxx\n"});
  EXPECT_EQ(yaml_of(reply), R"(
  - line: {n: 3..40}
  - grid: {name: d, rows: n, cols: n, values: 0..99}
  - require: d[i][i] == 0
  - require: d[i][j] == d[j][i]
  - grid: {name: g, rows: n, cols: n, cells: ox}
  - require: g[1][j] == 'x' and g[n][j] == 'x'
  - require: g[i][1] == 'x' and g[i][n] == 'x'
)");
  EXPECT_THAT(reply.out, HasSubstr("`d[i][j] == d[j][i]` is a guess"));
}

TEST_F(Probing, FindsRoundNumbersColumnsPatternsAndAClosingLineBeforeTheEnd) {
  const Reply reply = describe(R"(
    int n = inf.readInt(1, 500, "n"); _ int b = inf.readInt(-50, 50, "b"); EOL
    ensure(std::abs(b) >= 2);
    for (int i = 1; i <= n; ++i) { inf.readInts(i, 0, 9, "row"); EOL }
    std::set<int> ids;
    bool closed = false;
    while (!closed && !inf.eof()) {
      int id = inf.readInt(0, 9999, "id");
      closed = id == 0;
      if (!closed) { _ inf.readToken("[0-9]{2}:[0-9]{2}", "at"); ensure(ids.insert(id).second); }
      EOL
    }
    ensure(closed);)",
                               {"1 2\n5\n7 09:30\n8 09:30\n0\n"});
  EXPECT_EQ(yaml_of(reply), R"(
  - line: {n: 1..500, b: -50..50}
  - require: abs(b) >= 2
  - repeat:
      count: n
      index: round1
      each:
        - array: {name: row, length: round1, values: 0..9}
  - repeat:
      count: 1..100
      until: "0"
      distinct: [id]
      each:
        - line: {id: 0..9999, at: {length: 5, pattern: '[0-9]{2}:[0-9]{2}'}}
        - require: id != 0
)");
}

TEST_F(Probing, FindsARouteAndSeveralWeightsAndDoubtsKindsThatItHasNotAllSeen) {
  const Reply reply = describe(R"(
    int n = inf.readInt(2, 30, "n"); _ int m = inf.readInt(1, 99, "m"); EOL
    std::string g;
    for (int i = 0; i < n; ++i) g += inf.readLine(format("[01]{%d}", n), "g") + "0";
    for (std::vector<int> open{0}; !open.empty();) {
      int at = open.back();
      open.pop_back();
      if (at < 0 || at >= g.size() || g[at] != '1') continue;
      g[at] = '2';
      open.insert(open.end(), {at - 1, at + 1, at - n - 1, at + n + 1});
    }
    ensure(g[g.size() - 2] == '2');
    std::set<int> seen;
    while (m--) {
      int u = inf.readInt(1, n - 1, "u"); _ int v = inf.readInt(u + 1, n, "v"); _
      inf.readInt(1, 9, "time"); _ inf.readInt(0, 5, "cost"); EOL
      ensure(seen.insert(u * 99 + v).second);
    }
    for (int i = 0; i < n; ++i) { if (inf.readInt(2, 70, "op") % 2) { _ inf.readInt(0, 1, "x"); } EOL })",
                               {"2 1\n11\n01\n1 2 9 0\n2\n3 0\n"});
  EXPECT_THAT(yaml_of(reply), HasSubstr("route: {through: [1]}"));
  EXPECT_THAT(yaml_of(reply), HasSubstr("weights: {time: 1..9, cost: 0..5}"));
  EXPECT_THAT(yaml_of(reply), HasSubstr("rising: true"));
  EXPECT_THAT(reply.out, HasSubstr("may allow more values of op"));
}

TEST_F(Probing, KeepsALetterOfTheClosingLineOutOfTheRounds) {
  const Reply reply = describe(R"(
    for (std::string s; (s = inf.readLine("[a-z#]{1,9}", "s")) != "#";) ensure(s.find('#') > 9);)",
                               {"ab\n#\n"});
  EXPECT_THAT(yaml_of(reply), HasSubstr("{name: s, length: 1..9, alphabet: a-z}"));
}

TEST_F(Probing, TriesAgainAfterAFailureThatWasNotTheValidators) {
  const std::string body = R"(inf.readInt(3, 4321, "again"); EOL)";
  const std::string hurried = write("hurried.yaml", "limits: {compiler: {time: 10ms}}\n");
  EXPECT_THAT(describe(body, {"5\n"}, {"--config", hurried}).out, Not(HasSubstr("4321")));
  EXPECT_EQ(yaml_of(describe(body, {"5\n"})), "\n  - line: {again: 3..4321}\n");
}

TEST_F(Probing, LowersValuesToKeepTheSizeButNotBelowAKnownInput) {
  const std::string body = R"(
    int n = inf.readInt(1, 1000, "n"); EOL
    std::vector<int> h = inf.readInts(n, 0, 1000000, "h"); EOL
    long long area = 1LL * n * *std::max_element(h.begin(), h.end());
    ensure(area <= 2000000);)";
  const Reply lowered = describe(body, {"1\n5\n"});
  EXPECT_EQ(yaml_of(lowered),
            "\n  - line: {n: 1..1000}\n  - array: {name: h, length: n, values: 0..1000}\n");
  EXPECT_THAT(lowered.out, HasSubstr("allows larger values of h"));
  const Reply kept = describe(body, {"1\n1000000\n"});
  EXPECT_THAT(kept.out, HasSubstr("0..1e6-999000*min(1, n/10)"));
  EXPECT_THAT(kept.out, HasSubstr("also checks `area <= 2000000` on its line 8"));
}

TEST_F(Probing, FindsNumbersAndFormatsInTextsThatTheValidatorTakesApart) {
  const Reply reply = describe(R"(
    const auto number = [](const std::string& s, double low, double high, std::size_t places) {
      char* end = nullptr;
      const double value = strtod(s.c_str(), &end);
      ensure(*end == 0 && s.size() - std::min(s.find('.'), s.size()) <= places + (places > 0));
      ensure(value >= low && value <= high);
    };
    std::string pair = inf.readLine("[^]+", "p") + " ";
    number(pair.substr(0, pair.find(' ')), 3, 750, 0);
    pair.erase(0, pair.find(' ') + 1);
    number(pair.empty() ? "?" : pair.substr(0, pair.size() - 1) + (pair.size() > 1 ? "" : "?"), -40, 99, 0);
    number(inf.readToken("[^]+", "w"), 0.25, 12.5, 2); EOL
    int depth = 0;
    for (char c : inf.readLine("[()]{2,500}", "s")) ensure((depth += c == '(' ? 1 : -1) >= 0);
    ensure(depth == 0);)",
                               {"3 -7\n1.5\n(())\n"});
  EXPECT_EQ(yaml_of(reply), R"y(
  - line: {p: 3..750, p2: -40..99}
  - line: {w: {values: 0.25..12.5, decimals: 2}}
  - string: {name: s, length: 2..500, pattern: '<S>', rules: {S: '(\(<S>\))*'}}
)y");
  EXPECT_THAT(reply.out, HasSubstr("may allow more values of w"));
}

TEST_F(Probing, NarrowsOnlyLargeInputsAndLowersACountThatNoTestCouldHave) {
  const Reply reply = describe(R"(
    int n = inf.readInt(1, 2000, "n"); EOL
    for (int i = 0; i < n; ++i) {
      std::vector<int> a = inf.readInts(3, 1, 800, "a"); EOL
      ensure(a[0] + a[1] > a[2] && a[0] + a[2] > a[1] && a[1] + a[2] > a[0]);
    })",
                               {"1\n3 4 5\n"});
  EXPECT_EQ(yaml_of(reply), R"y(
  - line: {n: 1..2000}
  - grid: {name: a, rows: n, cols: 3, values: "1+400*min(1, n/10)..800"}
)y");
  EXPECT_THAT(reply.out, HasSubstr("was narrowed until"));
  const std::string edges = R"(
    int n = inf.readInt(1, 50000, "n"); _ int m = inf.readLong(0, n * (n - 1LL) / 2, "m"); EOL
    while (m--) { inf.readInt(1, n, "u"); EOL })";
  EXPECT_THAT(describe(edges, {"1 0\n"}).out, HasSubstr("0..min(n*(n-1)/2, 1e6)"));
}

TEST_F(Probing, KeepsNamesAsTextAndSaysWhatIsAGuess) {
  const Reply reply = describe(R"(
    puts("input: [\x1b[2J");
    while (!inf.eof()) { inf.readInt(1, 9, "a: {\x1b\n#b"); _ inf.readToken("[\"*]", "null"); EOL })",
                               {"1 *\n"});
  EXPECT_EQ(yaml_of(reply), R"(
  - repeat:
      count: 1..100
      each:
        - line: {a_b: 1..9, x_null: ["\"", "*"]}
)");
  EXPECT_THAT(reply.out, HasSubstr("number of rounds is a guess"));
}

TEST_F(Probing, AValidatorThatCannotBeFollowedGivesNothing) {
  for (const char* body :
       {"no_such_function();", R"(for (;;) { inf.readInt(1, 77, "own"); EOL })"}) {
    const Reply reply = describe(body, {"1\n"});
    EXPECT_THAT(reply.status, testing::AnyOf(0, 1, 2)) << reply;
    EXPECT_THAT(reply.out, Not(HasSubstr("validator"))) << reply;
  }
}

}  // namespace
}  // namespace grader::e2e
