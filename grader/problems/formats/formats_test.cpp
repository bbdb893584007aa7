#include <gmock/gmock.h>

#include "languages/java/java.hpp"
#include "problems/formats/catalog.hpp"
#include "problems/formats/native.hpp"
#include "problems/formats/plain_folder.hpp"
#include "support/base/error.hpp"
#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

Strings test_names(const Problem& problem) {
  Strings names;
  for (const Test& test : problem.tests) names.push_back(test.name);
  return names;
}

class Problems : public testing::Test {
 protected:
  void touch(const Strings& names) const {
    for (const std::string& name : names) scratch.write(name, "1\n");
  }

  /// A problem with one sample, in the set called `set` or `bundled`.
  fs::path add(const std::string& set, const std::string& id, const std::string& yaml) const {
    const std::string folder = set + "/problems/" + id;
    touch({folder + "/samples/1.in", folder + "/samples/1.ans"});
    scratch.write(folder + "/problem.yaml", yaml);
    return root / folder;
  }

  Problem read(const std::string& yaml) const {
    return read_native_problem(add("set", "sum", yaml), root / "set", root / "bundled");
  }

  Catalog catalog() const { return {root / "set", root / "bundled"}; }

  std::string plain_fault(const std::string& folder) const {
    return refusal([&] { read_plain_folder(root / folder); });
  }

  Scratch scratch;
  fs::path root = resolve(scratch.path());
};

TEST_F(Problems, EveryKeyIsOptional) {
  const Problem problem = read("");
  EXPECT_EQ(problem.id, "sum");
  EXPECT_EQ(problem.title.ko, "sum");
  EXPECT_EQ(problem.comparison.kind, Comparison::Kind::spacing);
  EXPECT_FALSE(problem.time_limit);
  EXPECT_EQ(test_names(problem), Strings{"sample/1"});
}

TEST_F(Problems, ReadsLimitsTitlesAndTests) {
  touch({"set/reference/sum.cpp", "bundled/generators/pairs.cpp", "set/problems/sum/tests/x.in"});
  const Problem problem = read(R"(
title: {en: Sum, ko: 합}
limits: {time: 1.5s, memory: 192MiB}
compare: {float: 1e-9}
reference: sum
tests:
  - {name: small, input: 1 2}
  - {name: random, generate: "pairs n=9 seed={seed}", count: 2}
)");
  EXPECT_EQ(problem.title.ko, "합");
  EXPECT_EQ(problem.comparison.kind, Comparison::Kind::floats);
  EXPECT_EQ(problem.comparison.tolerance, 1e-9);
  Config config;
  config.limits.output = mebibytes(7);
  EXPECT_EQ(problem.limits(config).time, 1500ms);
  EXPECT_EQ(problem.limits(config).memory.mib(), 192);
  EXPECT_EQ(problem.limits(config).output.mib(), 7);
  EXPECT_EQ(problem.reference.value().source, root / "set/reference/sum.cpp");
  ASSERT_EQ(test_names(problem), (Strings{"sample/1", "secret/x", "secret/small", "secret/random-1",
                                          "secret/random-2"}));
  EXPECT_TRUE(problem.tests[0].sample);
  EXPECT_FALSE(problem.tests[1].sample);
  EXPECT_EQ(std::get<LiteralInput>(problem.tests[2].input).text, "1 2\n");
  const auto& generated = std::get<GeneratedInput>(problem.tests[4].input);
  EXPECT_EQ(generated.generator.source, root / "bundled/generators/pairs.cpp");
  EXPECT_EQ(generated.expanded(), (Strings{"n=9", "seed=2"}));
}

TEST_F(Problems, ASetsGeneratorHidesABundledOne) {
  touch({"set/reference/sum.py", "set/generators/pairs.py", "bundled/generators/pairs.cpp"});
  const Problem problem = read("reference: sum.py\ntests: [{name: a, generate: pairs}]");
  EXPECT_EQ(std::get<GeneratedInput>(problem.tests.at(1).input).generator.source,
            root / "set/generators/pairs.py");
}

TEST_F(Problems, AFunctionsResultIsComparedAsAValue) {
  const auto returning = [&](const std::string& type) {
    return read("function:\n  parameters:\n    - b: int[]\n    - a: string\n  returns: " + type);
  };
  const Problem problem = returning("long");
  EXPECT_EQ(java::family().functions->declaration(problem.signature().value()),
            "public long solution(int[] b, String a)");
  EXPECT_EQ(problem.comparison.kind, Comparison::Kind::json);
  EXPECT_EQ(problem.comparison.tolerance, 0);
  EXPECT_EQ(returning("double[]").comparison.tolerance, 1e-6);
}

TEST_F(Problems, MistakesNameFileAndLine) {
  touch({"set/reference/sum.cpp", "set/generators/pairs.cpp", "set/private.cpp"});
  const std::string tests = "reference: sum\ntests:\n  - ";
  const std::pair<std::string, std::string> mistakes[] = {
      {"schema: 1\ntitel: x", "2: unknown key 'titel'; did you mean 'title'?"},
      {"schema: 2\nnew_key: x", "1: this grader reads schema 1"},
      {"title: x\nsource: a: b", "2: this is not valid YAML"},
      {"limits:\n  time: fast", "2: 'fast' is not a time"},
      {"compare: token", "1: unknown value 'token'; did you mean 'tokens'?"},
      {"compare: {float: -1}", "1: '-1' is not a number"},
      {"aliases: 2178", "1: expected a list"},
      {"reference: ../private.cpp", "1: there is no '../private.cpp'"},
      {"function:\n  parameters: []\n  returns: itn", "3: unknown type 'itn'; did you mean 'int'?"},
      {"function:\n  name: f()\n  returns: int", "2: 'f()' is not a name"},
      {"function:\n  returns: int\n  parameters:\n  - a: int\n  - a: int", "5: 'a' is given twice"},
      {"tests:\n  - {name: a, input: x}", "2: these tests have no answers"},
      {tests + "{name: a}", "3: a test needs either"},
      {tests + "{name: a, input: x, generate: pairs}", "3: a test needs either"},
      {tests + "{input: x}", "3: 'name' is missing"},
      {tests + "{name: a, generate: ''}", "3: there is no ''"},
      {tests + "{name: a, generate: pairs, count: 2}", "3: these tests would all be the same"},
      {tests + "{name: a, generate: 'pairs {seed}', count: 10000}", "3: a problem can list at"},
      {tests + "{name: a, input: x}\n  - {name: a, input: y}", "4: two tests are named secret/a"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal([&] { read(mistake.first); }),
                HasSubstr("sum/problem.yaml:" + mistake.second));
  }
  EXPECT_THAT(refusal([&] { read(tests + "{name: a, generate: piars}"); }),
              HasSubstr("did you mean 'pairs'?"));
}

TEST_F(Problems, AProblemNeedsATest) {
  const fs::path folder = scratch.write("bare/problem.yaml", "title: Bare").parent_path();
  EXPECT_THAT(refusal([&] { read_native_problem(folder, {}, root); }), HasSubstr("has no tests"));
}

TEST_F(Problems, APlainFolderRunsSamplesFirstThenInNaturalOrder) {
  touch({"plain/10.in", "plain/10.out", "plain/2.in", "plain/2.out", "plain/2.ans",
         "plain/sample.IN", "plain/sample.OUT", "plain/a.out", "plain/main.cpp", "plain/._3.in"});
  const Problem problem = read_plain_folder(root / "plain/");
  EXPECT_EQ(problem.id, "plain");
  ASSERT_EQ(test_names(problem), (Strings{"sample", "2", "10"}));
  EXPECT_EQ(fs::path(problem.tests[1].answer.value()).filename(), "2.ans");
}

TEST_F(Problems, APlainFolderMustHoldWholePairs) {
  touch({"inputs/1.in", "answers/1.in", "answers/1.out", "answers/2.out", "neither/main.c"});
  EXPECT_THAT(plain_fault("inputs"), HasSubstr("1.in has no answer"));
  EXPECT_THAT(plain_fault("answers"), HasSubstr("2.out has no input"));
  EXPECT_THAT(plain_fault("neither"), HasSubstr("is not a problem"));
}

TEST_F(Problems, AreFoundByIdAliasOrPath) {
  add("set", "sum", "");
  const fs::path maze = add("bundled", "maze", "aliases: ['boj:2178']");
  for (const std::string& name :
       Strings{"maze", "2178", "BOJ:2178", maze, maze / "", maze / "problem.yaml"}) {
    const FoundProblem found = catalog().find(name);
    EXPECT_EQ(found.problem.folder, maze) << name;
    EXPECT_EQ(found.set.value(), root / "bundled") << name;
  }
  EXPECT_FALSE(catalog().find(maze / "samples").set);
  EXPECT_EQ(refusal([&] { catalog().find("mzae"); }),
            "unknown problem 'mzae'; did you mean 'maze'?");
  EXPECT_THAT(refusal([&] { catalog().find("2187"); }), HasSubstr("did you mean '2178'?"));
  EXPECT_THAT(refusal([&] { catalog().find(maze / "samples/1.in"); }), HasSubstr("is a file"));
  EXPECT_THAT(refusal([&] { Catalog(maze, root); }), HasSubstr("is not a problem set"));
}

TEST_F(Problems, TheUsersSetHidesABundledProblem) {
  const fs::path own = add("set", "maze", "");
  add("bundled", "maze", "");
  EXPECT_EQ(catalog().find("maze").problem.folder, own);
  std::vector<Message> faults;
  const auto all = catalog().all(faults);
  ASSERT_EQ(all.size(), 1U);
  EXPECT_EQ(all[0].problem.folder, own);
}

TEST_F(Problems, AnAmbiguousAliasIsRefused) {
  add("set", "one", "aliases: ['boj:7']");
  add("set", "two", "aliases: ['programmers:7']");
  EXPECT_THAT(refusal([&] { catalog().find("7"); }), HasSubstr("could mean one or two"));
  EXPECT_EQ(catalog().find("programmers:7").problem.id, "two");
}

TEST_F(Problems, ABrokenOneNeitherHidesOthersNorIsReplacedByThem) {
  add("set", "broken", "aliases: ['boj:2178'");
  add("set", "sum", "aliases: [add]");
  add("bundled", "maze", "aliases: ['boj:2178']");
  EXPECT_EQ(catalog().find("add").problem.id, "sum");
  EXPECT_EQ(catalog().find("maze").problem.id, "maze");
  EXPECT_THAT(refusal([&] { catalog().find("2178"); }), HasSubstr("broken/problem.yaml:"));
  std::vector<Message> faults;
  EXPECT_EQ(catalog().all(faults).size(), 2U);
  EXPECT_EQ(faults.size(), 1U);
}

}  // namespace
}  // namespace grader
