#include "e2e/language_suite.hpp"

namespace grader::e2e {
namespace {

void write_sum(const Shell& shell) {
  shell.write("sum/1.in", "1 2\n");
  shell.write("sum/1.out", "3\n");
}

}  // namespace

void AnyLanguage::SetUp() {
  if (shell.run({"sh", "-c", "command -v " + samples.command}).status != 0)
    GTEST_SKIP() << samples.command << " is not on PATH; scripts/test-toolchains installs it";
  write_sum(shell);
}

void AnyLanguage::define(const std::string& parameters, const std::string& returns,
                         const std::string& input, const std::string& answer) const {
  shell.write("f/problem.yaml",
              fmt::format("function: {{parameters: [{}], returns: '{}'}}", parameters, returns));
  shell.write("f/samples/1.in", input + "\n");
  shell.write("f/samples/1.ans", answer + "\n");
}

Reply AnyLanguage::expect(const std::string& verdict, const std::string& problem,
                          const std::string& source, const Strings& flags) const {
  Reply reply = shell.judge(problem, name, source, flags);
  EXPECT_EQ(reply.verdict(), verdict) << source << reply;
  return reply;
}

TEST_P(AnyLanguage, CompilesAndRunsInEveryMode) {
  for (const std::string mode : {"namespaces", "landlock", "uid"}) {
    const Shell user(mode != "uid");  // only root has that mode
    if (!user.has_mode(mode)) {
      std::cout << "skipping " << mode << ": this machine does not offer it to this user\n";
      continue;
    }
    write_sum(user);
    // The comment keeps one mode from using another's build.
    const Reply reply =
        user.judge("./sum", name, samples.sum + "\n// " + mode, {"--sandbox", mode});
    EXPECT_EQ(reply.verdict(), "AC") << mode << reply;
    EXPECT_EQ(reply["/language"], samples.id);
    EXPECT_EQ(reply["/compile_output"], "");
  }
}

TEST_P(AnyLanguage, TakesAFolderOfSeveralFiles) {
  for (const auto& [file, text] : samples.sum_in_files) shell.write("mine/" + file, text);
  const Reply reply = shell.grader({"judge", "./sum", "mine", "--format", "json"});
  EXPECT_EQ(reply.verdict(), "AC") << reply;
}

TEST_P(AnyLanguage, NamesTheAuthorsFileInACompileError) {
  EXPECT_THAT(expect("CE", "./sum", samples.sum + "\n}")["/compile_output"],
              testing::StartsWith(name));
}

TEST_P(AnyLanguage, FindsTheLineOfACrash) {
  shell.explains = true;
  const Reply reply = expect("RTE", "./sum", samples.crash);
  EXPECT_EQ(reply["/crash/file"], name) << reply;
  EXPECT_EQ(reply["/crash/line"], "3");
  EXPECT_EQ(reply["/crash/kind"], samples.crash_kind);
}

TEST_P(AnyLanguage, MayRecurseDeeplyButNotPassItsMemory) {
  expect("AC", "./sum", samples.deep, {"--memory-limit", "64MiB"});
  expect("RTE", "./sum", samples.endless, {"--memory-limit", "64MiB"});
  expect("MLE", "./sum", samples.hog, {"--memory-limit", "64MiB"});
}

TEST_P(AnyLanguage, ReturnsEveryTypeFromItsStarter) {
  const std::pair<std::string, std::string> cases[] = {
      {"long", "-9223372036854775807"},
      {"double[]", "[0.1,-2,1e300]"},
      {"string[][]", R"([[""," 미로 \"a\\b\"\n😀"]])"},
      {"bool[][]", "[[true,false,true],[false,false,true]]"},
      {"int[][][]", "[[[-2147483648]],[[2147483647]]]"}};
  for (const auto& [type, value] : cases) {
    define("{i: int}, {d: double}, {b: bool}, {s: string}, {none: 'long[][]'}, {a: '" + type + "'}",
           type, "7\n1\ntrue\n\"s\"\n[]\n" + value, value);
    std::string source = shell.grader({"show", "./f", "--starter", samples.id}).out;
    if (type == "bool[][]") expect("WA", "./f", source);
    const std::size_t at = source.rfind("return ");
    ASSERT_NE(at, std::string::npos) << source;
    expect("AC", "./f", source.replace(at, source.find_first_of(";\n", at) - at, "return a"));
  }
}

TEST_P(AnyLanguage, FindsTheFunctionHoweverItIsWritten) {
  define("{a: 'int[][]'}", "int", "[[1,2],[3,4]]", "3");
  for (const std::string& source : samples.functions) expect("AC", "./f", source);
}

}  // namespace grader::e2e
