// Which files go to a problem that names them.

#include "course/grading/class_files.hpp"
#include "course/grading/class_fixture.hpp"

namespace grader {
namespace {

using testing::UnorderedElementsAre;

class NamedFileLayouts : public ClassFixture {
 protected:
  NamedFileLayouts() {
    for (const char* name : {"main.c", "list.h"}) scratch.write(fs::path("list") / name, "list");
    scratch.write("lone/main.cpp", "");
    scratch.write("list/starter/list.c", "// yours\n");
    add("list", "submit: [list.c]\nprovided: [main.c, list.h]");
    add("built", "submit: [heap.c, heap.h, Makefile]");
    add("any", "submit: ['*.cpp', '*.hpp']");
    add("lone", "submit: [stack.hpp]\nprovided: [main.cpp]");
    add("one", "submit: [solution.py]");
    add("two", "submit: [solution.py]");
    add("parts", "submit: [part-1.py, part-2.py]");
    scratch.write("bank/reference/account.py", "");
    scratch.write("bank/test_account.py", "");
    add("bank", "reference: reference\nunit_tests: {framework: pytest, files: [test_account.py]}");
  }

  void add(const std::string& id, const std::string& settings) const {
    scratch.write(id + "/problem.yaml", settings + "\n");
    if (id == "bank") return;
    scratch.write(id + "/tests/1.in", "");
    scratch.write(id + "/tests/1.ans", "");
  }

  /// A line `STUDENT PROBLEM NAME=TEXT…` for each answer, and `? FILE` for what is unmatched. A
  /// file holds what follows a `|`, or else nothing.
  Strings sorted(const std::string& problems, const Strings& files) const {
    const Scratch download;
    for (const std::string& file : files) {
      const std::size_t bar = std::min(file.find('|'), file.size());
      download.write("class/" + file.substr(0, bar), bar < file.size() ? file.substr(bar + 1) : "");
    }
    const Assignment assignment = assignment_of("problems: [" + problems + "]");
    const ClassFiles found({download.path() / "class"}, assignment.tasks, config, catalog, {});
    Strings lines;
    for (const Student& student : found.intake.students) {
      for (const Answer& answer : student.answers) {
        const Submission sent = submission_of(answer, found.download, *answer.language);
        Strings words{student.id, assignment.tasks[answer.problem].problem.id};
        const auto add_word = [&](const std::string& name, const std::string& text) {
          words.push_back(name + (text.empty() || !answer.is_by_names ? "" : "=" + text));
        };
        for (const SourceFile& file : sent.files) add_word(file.name, file.text);
        for (const auto& [name, text] : sent.data) add_word(name, text);
        lines.push_back(join(words, " "));
      }
    }
    for (const SetAside& one : found.intake.unmatched) lines.push_back("? " + one.file);
    return lines;
  }
};

TEST_F(NamedFileLayouts, ANameTellsItsProblemWhereverItLies) {
  EXPECT_THAT(sorted("./list, ./bank",
                     {"ann/list.c", "ann/account.py", "bob/list/Account.py", "bob/hw/src/list.c"}),
              UnorderedElementsAre("ann list list.c", "ann bank account.py", "bob list list.c",
                                   "bob bank account.py"));
  EXPECT_THAT(
      sorted("./list, ./bank",
             {"ann_account.py|a", "ann_test_account.py", "ann_list.c", "bob-account.py|b"}),
      UnorderedElementsAre("ann list list.c", "ann bank account.py=a", "bob bank account.py=b"));
  EXPECT_THAT(sorted("./list, ./bank", {"ann/list.c", "ann/account.py", "ann/conftest.py"}),
              UnorderedElementsAre("ann list list.c", "ann bank account.py"));
}

TEST_F(NamedFileLayouts, AHeaderAloneIsWork) {
  EXPECT_THAT(sorted("./lone", {"ann_stack.hpp", "bob_stack.hpp"}),
              UnorderedElementsAre("ann lone stack.hpp", "bob lone stack.hpp"));
}

TEST_F(NamedFileLayouts, CopiesAndSpareFilesAreNoRivals) {
  EXPECT_THAT(
      sorted("./list, ./bank",
             {"ann/src/list.c|own", "ann/starter/list.c|// yours\r\n", "ann/list.h",
              "ann/main.c|int main() {}", "ann/list_old.c", "ann/account.py", "ann/test_account.py",
              "ann/conftest.py", "ann/pytest.ini", "ann/demo.py|import account", "bob/list.c"}),
      UnorderedElementsAre("ann list list.c=own", "ann bank account.py", "bob list list.c"));
}

TEST_F(NamedFileLayouts, FilesThatCameInApartAreJoined) {
  EXPECT_THAT(sorted("./built", {"ann_1_51_heap-1.c|c", "ann_1_52_heap.h|old",
                                 "ann_1_53_Makefile-2|all:", "ann_1_54_heap-1.h|new"}),
              UnorderedElementsAre("1 built heap.c=c heap.h=new Makefile=all:"));
  const std::string start = "HW_ann_attempt_2027-03-0";
  EXPECT_THAT(
      sorted("./built", {start + "1-10-00-00_heap.c|c", start + "1-10-00-00_heap.h|old",
                         start + "2-10-00-00_heap.h|new"}),
      UnorderedElementsAre("ann built heap.c=c heap.h=old", "ann built heap.c=c heap.h=new"));
  EXPECT_THAT(sorted("./parts", {"ann_1_51_part-1.py|a", "ann_1_52_part-2-1.py|b"}),
              UnorderedElementsAre("1 parts part-1.py=a part-2.py=b"));
}

TEST_F(NamedFileLayouts, EachAttemptKeepsItsOwnFiles) {
  EXPECT_THAT(sorted("./built", {"ann/attempt1/heap.c|1", "ann/attempt1/heap.h|1",
                                 "ann/attempt2/heap.c|2", "ann/attempt2/heap.h|2", "bob/heap.c|1",
                                 "bob/heap (2).c|2", "bob/heap.h|1", "bob/old/heap.h|0"}),
              UnorderedElementsAre("ann built heap.c=1 heap.h=1", "ann built heap.c=2 heap.h=2",
                                   "bob built heap.c=1 heap.h=1", "bob built heap.c=2 heap.h=1"));
}

TEST_F(NamedFileLayouts, APatternTakesTheOutermostFolder) {
  EXPECT_THAT(
      sorted("./any, ./list", {"ann/a.cpp", "ann/main.cpp", "ann/a.hpp", "ann/old/b.cpp",
                               "ann/list.c", "bob/src/b.cpp"}),
      UnorderedElementsAre("ann any main.cpp a.cpp a.hpp", "ann list list.c", "bob any b.cpp"));
}

TEST_F(NamedFileLayouts, AFolderTellsProblemsOfOneFileNameApart) {
  EXPECT_THAT(sorted("./one, ./two", {"ann/one/solution.py|1", "ann/two/solution.py|2",
                                      "bob/solution.py", "cyd/two.py|3"}),
              UnorderedElementsAre("ann one solution.py=1", "ann two solution.py=2",
                                   "? bob/solution.py", "cyd two solution.py=3"));
}

TEST_F(NamedFileLayouts, WithoutTheWantedFileThereIsStillAnAnswer) {
  EXPECT_THAT(sorted("./list, ./bank", {"ann/main.c", "ann/list.h", "bob/list.cpp", "cyd/hw1.c|c",
                                        "dan/test_account.py"}),
              UnorderedElementsAre("ann list -", "bob list -", "cyd list list.c=c", "dan bank -"));
}

TEST_F(NamedFileLayouts, AProblemThatTakesAnyFilesKeepsItsOwn) {
  EXPECT_THAT(
      sorted("./list, ./bank, maze",
             {"ann/list.c", "ann/main.c|int main() { list(); }", "ann/maze/main.c|int main() {}",
              "bob/account.py|x = 1", "bob/maze.py|import account", "cyd/list.c",
              "cyd/main.c|int main() {}"}),
      UnorderedElementsAre("ann list list.c", "ann maze main.c", "bob bank account.py=x = 1",
                           "bob maze maze.py account.py", "cyd list list.c", "? cyd/main.c"));
}

}  // namespace
}  // namespace grader
