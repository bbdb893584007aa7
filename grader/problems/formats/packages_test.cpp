// Reading packages. e2e/formats_test.cpp runs their programs.

#include <gmock/gmock.h>

#include "problems/compare/icpc.hpp"
#include "problems/formats/catalog.hpp"
#include "problems/formats/glob.hpp"
#include "problems/formats/reader.hpp"
#include "support/archive/archive.hpp"
#include "support/base/refusal.hpp"
#include "support/base/scratch.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Tree = std::map<std::string, std::string>;

constexpr const char* of_2025 = "problem_format_version: 2025-09\n";

Tree operator+(const Tree& base, Tree more) {
  more.insert(base.begin(), base.end());
  return more;
}

Tree pairs(const Strings& stems) {
  Tree files;
  for (const std::string& stem : stems)
    files["data/" + stem + ".in"] = files["data/" + stem + ".ans"] = "1\n";
  return files;
}

std::string names_in(const Problem& problem) {
  Strings names;
  for (const Test& test : problem.tests) names.push_back(test.name + (test.sample ? "*" : ""));
  return join(names, " ");
}

std::string warnings_of(const Problem& problem) {
  std::string text;
  for (const Message& part : problem.skipped) text += part.en + "\n";
  return text;
}

class Packages : public testing::Test {
 protected:
  fs::path lay(const Tree& files) {
    const fs::path folder = root / std::to_string(++laid_) / "p";
    for (const auto& [name, text] : files) scratch.write(folder / name, text);
    return folder;
  }

  Problem read(const fs::path& path) const { return read_problem(path, std::nullopt, root, {}); }
  Problem read(const Tree& files) { return read(lay(files)); }

  template <typename Source>
  std::string fault(const Source& source) {
    return refusal([&] { read(source); });
  }

  Scratch scratch;
  fs::path root = resolve(scratch.path());
  const Tree icpc = pairs({"secret/1"}) + Tree{{"problem.yaml", "name: One\n"}};

 private:
  int laid_ = 0;
};

TEST(DefaultValidator, FollowsItsFlags) {
  const std::vector<std::tuple<std::string, const char*, const char*, bool>> cases{
      {"", "Yes 2\n", "  yES\n\n2", true},
      {"", "2", "2.0", false},
      {"", "1 2", "1", false},
      {"", "É", "é", false},
      {"case_sensitive", "Yes", "yes", false},
      {"space_change_sensitive", "a b\n", "A b\n", true},
      {"space_change_sensitive", "a b\n", "a b", false},
      {"space_change_sensitive", "a b\n", " a b\n", false},
      {"float_tolerance 1e-3", "2 x", "2.001e0 X", true},
      {"float_tolerance 1e-3", "2", "two", false},
      {"float_tolerance 1e-3", "16", "0x10", true},
      {"float_tolerance 1e-3", "inf", "1e999", false},
      {"float_tolerance 1e-3", "nan", "NaN", true},
      {"float_absolute_tolerance 0.5", "1000", "1001", false},
      {"float_relative_tolerance 0.5", "1000", "1001", true},
      {"float_relative_tolerance 0.5", "0", "0.001", false}};
  for (const auto& [flags, answer, output, accepted] : cases) {
    const Comparison comparison = icpc_comparison(split_words(flags), true);
    EXPECT_EQ(!compare(Blob::of(answer), Blob::of(output), comparison), accepted)
        << flags << ": " << answer << " | " << output;
  }
}

TEST(Globs, MatchWithinAComponentAndCoverWhatLiesBeneath) {
  EXPECT_TRUE(Glob("{accepted,other}/*.py").covers("other/a.py"));
  EXPECT_TRUE(Glob("secret/*").covers("secret/small/1"));
  EXPECT_FALSE(Glob("secret/*").matches("secret/small/1"));
  EXPECT_FALSE(Glob("*.py").covers("accepted/a.py"));
  EXPECT_FALSE(Glob("accept").covers("accepted/a.py"));
}

TEST_F(Packages, IcpcTestsRunInTheOrderOfTheirBytes) {
  const Problem problem = read(icpc + pairs({"sample/9", "secret/10", "secret/2", "secret/1a/x"}));
  EXPECT_EQ(names_in(problem), "sample/9* secret/1 secret/10 secret/1a/x secret/2");
  EXPECT_EQ(problem.title.en, "One");
  EXPECT_EQ(problem.memory_limit, mebibytes(2048));
  EXPECT_EQ(problem.time_rule.value().factor, 5);
  EXPECT_TRUE(problem.awaits_time_limit());
  EXPECT_FALSE(problem.conventions.allowances);
}

TEST_F(Packages, DomjudgesFilesGiveTheNameAndTheTimeLimit) {
  const Tree ini{{"domjudge-problem.ini", "name = \"Two; three\"\r\ntimelimit='4'\r\n"}};
  EXPECT_EQ(read(pairs({"secret/1"}) + ini).title.en, "Two; three");
  EXPECT_EQ(read(icpc + ini).time_limit, 4s);
  EXPECT_EQ(read(icpc + ini + Tree{{".timelimit", "1.5\n"}}).time_limit, 1500ms);
}

TEST_F(Packages, SamplesAloneAreJudgedWithAWarning) {
  const Problem problem = read(pairs({"sample/1"}) + Tree{{"problem.yaml", "name: One\n"}});
  EXPECT_EQ(names_in(problem), "sample/1*");
  EXPECT_THAT(warnings_of(problem), HasSubstr("only the samples are judged"));
}

TEST_F(Packages, FoldersAndCommentsSayWhatASubmissionShouldGet) {
  const Problem problem =
      read(icpc + Tree{{"submissions/runtime_error/a.py", "1"},
                       {"submissions/time_limit/b.py", "1"},
                       {"submissions/odd/c.py", "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n"},
                       {"submissions/odd/d.py", "1"},
                       {"submissions/odd/e.py", "# @EXPECTED_SCORE@: WRONG-ANSWER\n"},
                       {"submissions/odd/f.py", "# @EXPECTED_SCORE@: 60\n"}});
  Strings labels;
  for (const ExampleSubmission& example : problem.submissions) labels.push_back(example.label);
  EXPECT_EQ(labels, (Strings{"AC|TLE", "", "WA", "rules", "RTE", "TLE"}));
  EXPECT_EQ(problem.submissions.at(3).demands.at(0).score, std::pair(60.0, 60.0));
}

TEST_F(Packages, ALegacyValidatorMayBeInPython2) {
  const Problem problem =
      read(icpc + Tree{{"problem.yaml", "validation: custom\n"},
                       {"output_validators/v/a.py", "#!/usr/bin/env python2\n"}});
  EXPECT_EQ(problem.checker.value().tool.language, "python2");
}

TEST_F(Packages, ALegacyProgramWithoutAShebangShowsPython2ByItsCode) {
  const auto language_of = [&](const std::string& source, const std::string& settings = "") {
    return read(icpc + Tree{{"problem.yaml", settings}, {"submissions/accepted/a.py", source}})
        .submissions.at(0)
        .program.language;
  };
  for (const char* old : {"print 'a'", "if x: print x, y", "read = raw_input\nprint(read())",
                          "#!/usr/bin/python\nfor i in xrange(3): pass"}) {
    EXPECT_EQ(language_of(old), "python2") << old;
    EXPECT_NE(language_of(old, of_2025), "python2") << old;
  }
  for (const char* current :
       {"print('print x')  # raw_input()", "say = print\nsay(1)", "say = print if x else log",
        "xrange = range\nxrange(3)", "def raw_input(): return input()\nraw_input()",
        "try: input = raw_input\nexcept NameError: pass", "moves.xrange(3)",
        "for raw_input in f: x = raw_input", "raw_input: str = input()",
        "with open(p) as raw_input: pass", "f = lambda xrange: xrange(3)",
        "from m import xrange\nxrange(3)", "#!/usr/bin/env pypy3\nxrange(3)",
        "#!/usr/bin/env python3\nraw_input()"}) {
    EXPECT_NE(language_of(current), "python2") << current;
  }
  const Problem mixed = read(icpc + Tree{{"submissions/accepted/a/main.py", "#!/usr/bin/python3\n"},
                                         {"submissions/accepted/a/left.py", "print 'a'"}});
  EXPECT_NE(mixed.submissions.at(0).program.language, "python2");
}

TEST_F(Packages, ARangeThatTheTestsExceedIsNotTheBestScore) {
  const Problem problem =
      read(icpc + Tree{{"problem.yaml", "type: scoring\n"},
                       {"data/testdata.yaml", "accept_score: 60\nrange: 0 50"}});
  EXPECT_EQ(problem.best_score, 60);
  EXPECT_THAT(warnings_of(problem), HasSubstr("range is skipped"));
}

TEST_F(Packages, WhatWouldChangeAVerdictIsRefusedByName) {
  const std::string scoring = std::string(of_2025) + "type: scoring\n";
  const std::vector<std::pair<Tree, const char*>> cases{
      {{{"problem.yaml", "validation: custom\n"}},
       "problem.yaml:1: this needs an output validator"},
      {{{"problem.yaml", "type: submit-answer\n"}}, "type submit-answer is not supported"},
      {{{"problem.yaml", "problem_format_version: 2031-01\n"}}, "2031-01"},
      {{{"problem.yaml", "validator_flag: x\n"}}, "did you mean"},
      {{{"problem.yaml", "validator_flags: sloppy\n"}}, "has no flag 'sloppy'"},
      {{{"problem.yaml", "limits: {time_limit: 1}\n"}, {".timelimit", "2"}},
       ".timelimit: its time"},
      {{{"domjudge-problem.ini", "special_compare = mine\n"}}, "special_compare"},
      {{{"static_validator/a.py", "1"}}, "a static validator is not supported"},
      {{{"data/testdata.yaml", "grading: custom\n"}}, "testdata.yaml:1: a custom grader"},
      {{{"data/testdata.yml", ""}}, "testdata.yml: its name must end in .yaml"},
      {{{"data/secret/2.IN", "1"}}, "2.IN: it would not be read"},
      {{{"data/secret/2.in.txt", "1"}}, "2.in.txt: it would not be read"},
      {{{"output-validator/v.py", "1"}}, "output-validator: an output validator belongs in"},
      {{{"problem.yaml", "validation: custom\n"},
        {"output_validators/a.py", "1"},
        {"output_validators/b.py", "1"},
        {"data/testdata.yaml", "output_validator_flags: {name: a, flags: x}\n"}},
       "one of several output validators"},
      {{{"data/secret/2.in", "1"}}, "2.in has no answer"},
      {{{"data/secret/2.ans", "1"}}, "2.ans has no input"},
      {{{"problem.yaml", of_2025}, {"data/secret/test_group.yaml", "max_score: 5\n"}},
       "'max_score' belongs only"},
      {Tree{{"problem.yaml", scoring}, {"data/secret/a/test_group.yaml", "max_score: 5\n"}} +
           pairs({"secret/a/1"}),
       "both groups and tests"},
      {{{"submissions/submissions.yaml", "'*': {permited: [AC]}\n"}, {"submissions/a/b.py", "1"}},
       "did you mean 'permitted'"}};
  for (const auto& [files, message] : cases) EXPECT_THAT(fault(icpc + files), HasSubstr(message));
}

TEST_F(Packages, WhatWouldNotIsSkippedWithAWarning) {
  const std::string warnings =
      warnings_of(read(icpc + Tree{{"problem.yaml", "title: owl\n"},
                                   {"data/secret/1.yaml", "full_feedback: true"},
                                   {"output_visualizer/a.py", "1"},
                                   {"output_validators/v/a.py", "1"},
                                   {"data/secret/1.hint", "1"},
                                   {"data/secret/1 (copy).in", "1"},
                                   {"check.py", "1"},
                                   {"data/extra/1.in", "1"}}));
  for (const char* part : {"title", "full_feedback", "output_visualizer", "output_validators/v",
                           ".hint", "1 (copy).in", "data/extra", "check.py"})
    EXPECT_THAT(warnings, HasSubstr(part));
  EXPECT_THAT(warnings_of(read(pairs({"secret/a/1"}) +
                               Tree{{"problem.yaml", std::string(of_2025) + "type: scoring\n"},
                                    {"data/secret/a/test_group.yaml", "max_score: 80\n"}})),
              HasSubstr("nobody can reach its max_score of 100"));
}

TEST_F(Packages, ALinkMayShareATestButNotLeadOutside) {
  const fs::path folder = lay(icpc + Tree{{"data/secret/2.ans", "1\n"}});
  fs::create_symlink("1.in", folder / "data/secret/2.in");
  EXPECT_EQ(names_in(read(folder)), "secret/1 secret/2");
  fs::remove(folder / "data/secret/2.in");
  fs::create_symlink(scratch.write("private", "1\n"), folder / "data/secret/2.in");
  EXPECT_THAT(fault(folder), HasSubstr("2.in: it leads outside the package"));
}

TEST_F(Packages, AZipIsReadWithOrWithoutAFolderAndNamedInFaults) {
  for (const std::string above : {"", "one/"}) {
    std::vector<ZipEntry> entries;
    for (const auto& [name, text] : icpc) entries.push_back({above + name, text});
    const Problem problem = read(scratch.write("one.kpp", make_zip(entries)));
    EXPECT_EQ(problem.id + " " + names_in(problem), "one secret/1");
    entries.push_back({above + "data/secret/2.in", "1\n"});
    EXPECT_THAT(fault(scratch.write("two.zip", make_zip(entries))),
                HasSubstr((root / "two.zip/data/secret/2.in has no answer").string()));
  }
}

TEST_F(Packages, AContestsZipIsNamedForWhatItIs) {
  std::vector<ZipEntry> entries;
  for (const std::string above : {"a/", "b/"}) {
    for (const auto& [name, text] : icpc) entries.push_back({above + name, text});
  }
  EXPECT_THAT(fault(scratch.write("contest.zip", make_zip(entries))),
              HasSubstr("contest.zip: it is not a problem, but holds some (a, b)"));
}

TEST_F(Packages, NamesakesInOneSourceAreBothListed) {
  Tree years;
  for (const std::string above : {"2022/hello/", "2023/hello/"}) {
    for (const auto& [name, text] : icpc) years[above + name] = text;
  }
  const std::string source = lay(years);
  const Catalog catalog(lay({{"config.yaml", "sources: [" + source + "]\n"}}), root);
  std::vector<Message> faults;
  EXPECT_EQ(catalog.listing(faults).size(), 2);
  EXPECT_THAT(refusal([&] { catalog.find("hello"); }), HasSubstr("2022/hello or " + source));
}

Tree polygon(const std::string& tests, const std::string& assets = "") {
  return {{"problem.xml", R"(<problem><names><name language="english" value="Sum"/></names>
<judging input-file="" output-file=""><testset name="tests">
<time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>2</test-count>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>)" +
                              tests + R"(</testset></judging>
<files><executables><executable><source path="files/gen.py" type="python.3"/></executable>
</executables></files><assets>)" +
                              assets + R"(<solutions>
<solution tag="main"><source path="s.py" type="python.3"/></solution></solutions></assets></problem>)"},
          {"tests/01", "1\r\n"},
          {"files/gen.py", "1"},
          {"s.py", "1"}};
}

TEST_F(Packages, PolygonsGeneratorsGetTheirArgumentsUnchanged) {
  const Problem problem = read(polygon(R"(<tests><test method="manual" sample="true" group="a"/>
<test method="generated" cmd="gen -n=5 &quot;x y&quot;" group="b" points="7"/></tests>
<groups><group name="b" points-policy="complete-group"><dependencies><dependency group="a"/>
</dependencies></group></groups>)"));
  EXPECT_EQ(names_in(problem), "tests/01* tests/02");
  EXPECT_EQ(std::get<GeneratedInput>(problem.tests[1].input).expanded(), (Strings{"-n=5", "x y"}));
  EXPECT_EQ(problem.time_limit, 1500ms);
  EXPECT_EQ(problem.memory_limit, mebibytes(256));
  EXPECT_EQ(problem.best_score, 7);
  EXPECT_EQ(problem.subtasks.at(1).needs, std::vector<std::size_t>{0});
}

TEST_F(Packages, ABrokenPolygonPackageNamesTheLine) {
  const std::string two = R"(<tests><test/><test method="generated" cmd="gen"/></tests>)";
  EXPECT_THAT(fault(polygon("<tests><test/></tests>")),
              HasSubstr("problem.xml:2: test-count is 2"));
  EXPECT_THAT(fault(polygon("")), HasSubstr("no file 'tests/02'"));
  EXPECT_THAT(fault(polygon(replace_all(two, "\"gen\"", "\"other\""))), HasSubstr("'other'"));
  EXPECT_THAT(fault(polygon(two, "<scorer/>")), HasSubstr("<scorer> is not supported"));
  EXPECT_THAT(fault(polygon(two, R"(<checker><source path="../../x"/></checker>)")),
              HasSubstr("leads outside"));
  EXPECT_THAT(fault(polygon(two, "<checker/>")), HasSubstr("<checker> names no program"));
  EXPECT_THAT(fault(polygon("<tests>")), HasSubstr("problem.xml:"));
  Tree files = polygon(two) + Tree{{"tests/03", "1"}};
  EXPECT_THAT(warnings_of(read(files)), HasSubstr("tests/03 is skipped"));
  files["problem.xml"] = replace_all(files["problem.xml"], "268435456", "256");
  EXPECT_THAT(fault(files), HasSubstr("memory-limit is in bytes"));
}

TEST_F(Packages, PlainFoldersInEveryStyle) {
  const std::vector<std::pair<Strings, const char*>> styles{
      {{"2.in", "2.sol", "10.in", "10.out"}, "2 10"},
      {{"input1.txt", "output1.txt"}, "1"},
      {{"input.txt", "output.txt"}, "input"},
      {{"input/input0.txt", "output/output0.txt"}, "0"},
      {{"test/sample-1.in", "test/sample-1.out", "main.cpp", "a.out"}, "test/sample-1*"},
      {{"samples/1.in", "samples/1.out", "hidden/2.in", "hidden/2.out"}, "samples/1* hidden/2"},
      {{"I.1", "O.1"}, "1"}};
  for (const auto& [names, tests] : styles) {
    Tree files;
    for (const std::string& name : names) files[name] = "1\n";
    EXPECT_EQ(names_in(read(files)), tests);
  }
  const Problem both = read(Tree{{"1.in", ""}, {"1.ans", ""}, {"1.out", ""}});
  EXPECT_THAT(both.tests.at(0).answer.value(), testing::EndsWith("1.ans"));
}

TEST_F(Packages, APlainFolderPassesNothingOverInSilence) {
  const Tree plain{{"input1.txt", "1"}, {"output1.txt", "1"}};
  EXPECT_THAT(warnings_of(read(plain + Tree{{"input.txt", ""}, {"output.txt", ""}})),
              HasSubstr("input.txt is skipped"));
  EXPECT_THAT(warnings_of(read(plain + Tree{{"task.yaml", ""}})), HasSubstr("task.yaml"));
  EXPECT_THAT(fault(plain + Tree{{"check/checker.cpp", ""}}), HasSubstr("checker.cpp: a plain"));
  EXPECT_THAT(fault(plain + Tree{{"spj.cpp", ""}}), HasSubstr("spj.cpp: a plain"));
  EXPECT_THAT(warnings_of(read(plain + Tree{{"check.py", ""}})), HasSubstr("check.py is skipped"));
  EXPECT_THAT(fault(Tree{{"samples/1.in", ""}, {"samples/1.out", ""}}), HasSubstr("only samples"));
  const Tree solved{{"1.in", ""}, {"1.ans", ""}, {"correct.py", ""}};
  EXPECT_EQ(read(solved + Tree{{"generator_notes.txt", ""}}).format, Format::plain);
  EXPECT_TRUE(read(solved + Tree{{"generator.py", ""}}).tests.at(0).answer);
  EXPECT_THAT(warnings_of(read(solved + Tree{{"generator.py", ""}, {"validator.py", ""}})),
              HasSubstr("validator.py is skipped"));
  EXPECT_THAT(fault(solved + Tree{{"generator.py", ""}, {"checker.py", ""}}),
              HasSubstr("other than checker.cpp"));
}

TEST_F(Packages, ASourceListsOnlyWhatCanBeJudged) {
  const fs::path clone = lay({{"testcase/boj/7/metadata.yaml", "title: \"칠\"\ntimeLimitMs: 500\n"},
                              {"testcase/boj/7/correct_b.cpp", "1"},
                              {"testcase/boj/7/correct_a.py", "1"},
                              {"testcase/boj/7/generator.py", "1"},
                              {"testcase/boj/7/sample_1.in", "1"},
                              {"testcase/boj/8/metadata.yaml", "title: No reference\n"},
                              {"testcase/boj/8/sample_1.in", "1"},
                              {"testcase/boj/9/correct.py", "1"},
                              {"third_party/testlib/testlib.h", ""}});
  const Catalog catalog(lay({{"config.yaml", "sources: [" + clone.string() + "]\n"}}), root);
  std::vector<Message> faults;
  const std::vector<ListedProblem> listed = catalog.listing(faults);
  ASSERT_EQ(listed.size(), 1);
  EXPECT_EQ(listed[0].found.problem.title.en, "칠");
  const Problem problem = catalog.find("boj:7").problem;
  EXPECT_EQ(listed[0].tests, problem.tests.size());
  EXPECT_EQ(problem.time_limit, 500ms);
  EXPECT_EQ(problem.reference.value().source.filename(), "correct_a.py");
  EXPECT_EQ(problem.reference.value().testlib, clone / "third_party/testlib/testlib.h");
  EXPECT_THAT(refusal([&] { catalog.find("8"); }), HasSubstr("no correct* solution"));
  scratch.write(clone / "testcase/boj/7/metadata.yaml", "isSpecialJudge: true\n");
  EXPECT_THAT(refusal([&] { catalog.find("7"); }), HasSubstr("there is no checker.cpp"));
}

}  // namespace
}  // namespace grader
