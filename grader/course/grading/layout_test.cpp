// Whose each file is, and for which problem.

#include "course/grading/class_files.hpp"
#include "course/grading/class_fixture.hpp"

namespace grader {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

constexpr const char* two_problems = "problems: [maze, tree-diameter]";

class Layouts : public ClassFixture {
 protected:
  /// A line `STUDENT PROBLEM FILES` for each answer, and `? FILE: REASON` for what is unmatched. A
  /// file is a program of its language, unless its text follows a `|`.
  Strings sorted(const Strings& files, const std::string& yaml = "problems: maze") const {
    const Scratch download;
    for (const std::string& file : files) {
      const std::string path = file.substr(0, file.find('|'));
      const char* program = path.ends_with(".java")
                                ? "class Main { public static void main(String[] a) {} }"
                                : (path.ends_with(".py") ? "print(1)" : "int main() {}");
      download.write("class/" + path, path == file ? program : file.substr(path.size() + 1));
    }
    const Assignment assignment = assignment_of(yaml);
    const ClassFiles found({download.path() / "class"}, assignment.tasks, config, catalog, roster);
    Strings lines;
    for (const Student& student : found.intake.students) {
      for (const Answer& answer : student.answers) {
        Strings words{student.id, assignment.tasks[answer.problem].problem.id};
        for (const Answer::File& file : answer.files) words.push_back(file.name);
        lines.push_back(join(words, " "));
      }
    }
    for (const SetAside& one : found.intake.unmatched)
      lines.push_back("? " + one.file + ": " + one.reason.en);
    return lines;
  }

  void enrol(const std::string& csv) {
    const Sheet sheet = read_student_sheet(scratch.write("roster.csv", csv), {});
    roster.merge(people_in(sheet, student_columns(sheet), ""));
  }

  Roster roster;
};

TEST_F(Layouts, NameTheStudentInAFolderOrInAFile) {
  const auto both = [](const char* mina, const char* jun) {
    return UnorderedElementsAre(std::string("mina maze ") + mina, std::string("jun maze ") + jun);
  };
  EXPECT_THAT(sorted({"mina/main.cpp", "jun/src/a.py"}), both("main.cpp", "a.py"));
  EXPECT_THAT(sorted({"mina.cpp", "jun.py"}), both("mina.cpp", "jun.py"));
  EXPECT_THAT(sorted({"mina_maze.cpp", "2178-jun.py"}), both("mina_maze.cpp", "2178-jun.py"));
  EXPECT_THAT(sorted({"maze/mina.cpp", "maze/jun.py"}), both("mina.cpp", "jun.py"));
  EXPECT_THAT(sorted({"hw3-submissions/hw3-mina/src/main.cpp", "hw3-submissions/hw3-jun/a.py",
                      "hw3-submissions/hw3-jun/.git/hooks/x.py", "__MACOSX/mina/._main.cpp"}),
              both("main.cpp", "a.py"));
  EXPECT_THAT(sorted({"mina/main.cpp"}), UnorderedElementsAre("mina maze main.cpp"));
}

TEST_F(Layouts, ThatOnlyResembleCanvasAreNotTakenForIt) {
  EXPECT_THAT(sorted({"hw_3_2027_spring/mina/main.cpp", "hw_3_2027_spring/jun/main.cpp"}),
              UnorderedElementsAre("mina maze main.cpp", "jun maze main.cpp"));
  EXPECT_THAT(sorted({"mina/main.cpp", "jun/main.cpp", "jun/input_1_1_small.txt|1",
                      "jun/input_1_2_small.txt|1", "jun/input_2_1_large.txt|1"}),
              UnorderedElementsAre("mina maze main.cpp", "jun maze main.cpp"));
  for (const std::string start : {"boj_2178_", "hw_3_"}) {
    const Strings lines = sorted({start + "20231234_kim.cpp", start + "20231235_lee.cpp"});
    EXPECT_THAT(lines, UnorderedElementsAre(HasSubstr("kim maze"), HasSubstr("lee maze")));
  }
  EXPECT_THAT(sorted({"kim_20231234_2178_main.cpp"}),
              UnorderedElementsAre("kim_20231234 maze kim_20231234_2178_main.cpp"));
}

TEST_F(Layouts, OfEachLearningSystem) {
  EXPECT_THAT(sorted({"parkmina_LATE_812_90417_my_maze-1.cpp", "김준_813_90418_Main.java"}),
              UnorderedElementsAre("812 maze my_maze.cpp", "813 maze Main.java"));
  EXPECT_THAT(sorted({"Mina Park_4471_assignsubmission_file_a.cpp",
                      "Jun Kim_4472_assignsubmission_file_/b.cpp",
                      "김 소라_4473_assignsubmission_file/src/c.cpp"}),
              UnorderedElementsAre("4471 maze a.cpp", "4472 maze b.cpp", "4473 maze c.cpp"));
  EXPECT_THAT(sorted({"HW_3_m_park_attempt_2027-03-04-21-30-05_a.cpp",
                      "HW_3_m_park_attempt_2027-03-04-21-30-05.txt|Name: Mina Park (m_park)\n",
                      "HW_3_jun_attempt_2027-03-04-21-31-05_b.cpp"}),
              UnorderedElementsAre("m_park maze a.cpp", "jun maze b.cpp"));
}

TEST_F(Layouts, OfBaekjoonHub) {
  const std::string maze = "백준/Silver/2178.\u2005미로\u2005탐색/미로\u2005탐색.cc";
  const std::string other = "백준/Bronze/1000.\u2005A＋B/A＋B.py";
  const std::string refused = other + ": it is for boj:1000, which is not in the assignment";
  EXPECT_THAT(sorted({maze, other}),
              UnorderedElementsAre("class maze 미로\u2005탐색.cc", "? " + refused));
  EXPECT_THAT(sorted({"mina/" + maze, "jun/" + other}),
              UnorderedElementsAre("mina maze 미로\u2005탐색.cc", "? jun/" + refused));
  EXPECT_THAT(sorted({"mina/bfs/x.cc", "jun/maze.cc",
                      "mina/bfs/README.md|# [Silver I] 미로 탐색 - 2178\n"
                      "[문제 링크](https://www.acmicpc.net/problem/2178)"},
                     two_problems),
              UnorderedElementsAre("mina maze x.cc", "jun maze maze.cc"));
}

TEST_F(Layouts, NameTheProblemInManyWaysAndNeverGuessIt) {
  EXPECT_THAT(
      sorted({"a/TreeDiameter.java", "b/BOJ1167.cpp", "c/트리의 지름.py", "d/1167/main.cpp",
              "e/x.cpp|// https://www.acmicpc.net/problem/1167\nint main() {}", "f/hw.cpp",
              "g/maze_1167.cpp", "h/14502.cpp", "i/amazed.cpp"},
             two_problems),
      UnorderedElementsAre("a tree-diameter TreeDiameter.java", "b tree-diameter BOJ1167.cpp",
                           "c tree-diameter 트리의 지름.py", "d tree-diameter main.cpp",
                           "e tree-diameter x.cpp", HasSubstr("f/hw.cpp: its name does not say"),
                           HasSubstr("g/maze_1167.cpp: its name fits more than one"),
                           HasSubstr("h/14502.cpp: it is for laboratory"),
                           HasSubstr("i/amazed.cpp: its name does not say")));
}

TEST_F(Layouts, GiveEachProgramTheFilesThatItUses) {
  EXPECT_THAT(
      sorted({"a/maze.cpp|#include \"q.h\"\nint main() { push(); }", "a/q.h|void push();",
              "a/q.cpp|void push() {}", "a/1167.cpp", "a/build/CMakeCXXCompilerId.cpp",
              "b/maze.py|import util\nutil.go()", "b/util.py|def go(): pass",
              "c/maze/Main.java|class Main { public static void main(String[] a) { new Q(); } }",
              "c/maze/Q.java|class Q {}"},
             two_problems),
      UnorderedElementsAre("a maze maze.cpp q.h q.cpp", "a tree-diameter 1167.cpp",
                           "b maze maze.py util.py", "c maze Main.java Q.java"));
}

TEST_F(Layouts, DoNotTakeALibrarysMethodForAnotherProgramsOwn) {
  EXPECT_THAT(
      sorted(
          {"a/maze.cs|class P { static void Main() { list.Add(1); } }",
           "a/1167.cs|class P { static void Add() {} static void Main() {} }",
           "b/maze.kt|class S {}\nfun main() { list.add(1) }", "b/old.kt|class S { fun add() {} }"},
          two_problems),
      testing::IsSupersetOf({"a maze maze.cs", "a tree-diameter 1167.cs", "b maze maze.kt"}));
}

TEST_F(Layouts, ListWhatCannotBeGraded) {
  EXPECT_THAT(sorted({"a/main.cpp| \n", "b/work.rar|Rar!", "c/work.zip|no zip", "d/a.exe|MZ",
                      "e/main.cpp.txt", "main.cpp"}),
              UnorderedElementsAre(HasSubstr("a/main.cpp: it is empty"),
                                   HasSubstr("b/work.rar: archives of this kind"),
                                   HasSubstr("c/work.zip: the archive is refused"),
                                   HasSubstr("d/a.exe: it is a built program"),
                                   HasSubstr("e/main.cpp.txt: it is not a source"),
                                   HasSubstr("main.cpp: its name does not say whose")));
}

TEST_F(Layouts, AreMatchedToARosterOnlyWhereOneStudentFits) {
  enrol(
      "학번,이름,GitHub\n20231234,박민아,mina-p\n20231235,김준,\n20231236,김준,\n731,Sora Lee,\n");
  EXPECT_THAT(
      sorted({"20231235_김준/a.cpp", "김준/b.cpp", "hw3-mina-p/c.cpp", "000731/d.cpp",
              "Lee, Sora/e.cpp", "20239999_박민아/f.cpp", "20231236_박민아/g.cpp"}),
      UnorderedElementsAre("20231235 maze a.cpp", HasSubstr("could be 20231235 or 20231236"),
                           "20231234 maze c.cpp", "731 maze d.cpp", "731 maze e.cpp",
                           HasSubstr("f.cpp: '20239999_박민아' fits nobody"),
                           HasSubstr("g.cpp: '20231236_박민아' fits nobody")));
}

TEST_F(Layouts, PassThroughTheFoldersOfSections) {
  EXPECT_THAT(sorted({"1분반/mina.cpp", "Section 2/jun/a.cpp"}),
              UnorderedElementsAre("mina maze mina.cpp", "jun maze a.cpp"));
  enrol("id,name\n101,Mina\n102,Jun\n103,Sora\n");
  EXPECT_THAT(
      sorted({"tue/101_Mina/a.cpp", "tue/Jun/b.cpp", "guest/sora.cpp", "Sora/build/a.cpp"}),
      UnorderedElementsAre("101 maze a.cpp", "102 maze b.cpp", HasSubstr("'guest' fits nobody"),
                           HasSubstr("Sora/build: a build tool's folder is not read")));
}

TEST_F(Layouts, DoNotTakeMoodlesNumberForAStudentsId) {
  enrol("id,name\n1,Mina Park\n2,Jun Kim\n");
  EXPECT_THAT(sorted({"Mina Park_2_assignsubmission_file/a.cpp"}),
              UnorderedElementsAre("1 maze a.cpp"));
}

TEST_F(Layouts, TellBlackboardsAccountsApartByPunctuation) {
  enrol("Last Name,First Name,Username\nKim,Jun,j.kim\nKim,Jin,jkim\n");
  EXPECT_THAT(sorted({"HW_j.kim_attempt_2027-03-04-21-30-05_a.cpp",
                      "HW_jkim_attempt_2027-03-04-21-30-05_b.cpp",
                      "HW_sora_attempt_2027-03-04-21-30-05.txt|Name: Sora (sora)\n"}),
              UnorderedElementsAre("j.kim maze a.cpp", "jkim maze b.cpp", HasSubstr("sora")));
}

TEST_F(Layouts, ARosterWithARepeatedOrRoundedIdIsRefused) {
  EXPECT_THAT(refusal([&] { enrol("id,name\n1,a\n1,b\n"); }), HasSubstr(":3: 1 is also on line 2"));
  EXPECT_THAT(refusal([&] { enrol("id\n2.02312E+11\n"); }), HasSubstr("has rounded the id"));
  EXPECT_THAT(refusal([&] { enrol("id,name\n"); }), HasSubstr("lists no students"));
}

}  // namespace
}  // namespace grader
