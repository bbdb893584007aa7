// What an assignment file, and the instructor's own sheets, ask for.

#include "course/grading/class_fixture.hpp"
#include "course/grading/gradebook.hpp"
#include "course/grading/overrides.hpp"

namespace grader {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

constexpr const char* dated = "problems: maze\ndeadline: 2027-03-04\ntimezone: Asia/Seoul\n";

class Rules : public ClassFixture {
 protected:
  /// The line of the first breach, or 0.
  int breach(const Forbidden& forbidden, const std::string& name, const std::string& text) const {
    const std::vector<Breach> found =
        breaches_of(forbidden, {{{name, text}}, config.language_of(name)});
    return found.empty() ? 0 : found.front().line;
  }

  /// With 87.5 for the student in the last row.
  std::string filled(const std::string& csv, const std::string& yaml,
                     const std::string& column = "") const {
    const Assignment assignment = assignment_of(yaml);
    const Sheet sheet = read_student_sheet(scratch.write("book.csv", csv), {});
    const GradeColumns columns = grade_columns(sheet, column, assignment);
    if (!columns.chosen) return columns.why_none.en;
    const Gradebook book(sheet, *columns.chosen);
    ClassReport report{assignment, {{}}};
    report.grades[0].total = Points::of(87.5);
    report.grades[0].gradebook_row = book.sheet().rows().size() - 1;
    return std::string(split_lines(book.filled(report)).back());
  }
};

TEST_F(Rules, TheExampleIsTheOneInTheManual) {
  const std::string example = open_file(GRADER_SOURCE_DIR "/examples/homework.yaml").text();
  EXPECT_THAT(open_file(GRADER_SOURCE_DIR "/docs/assignments.md").text(), HasSubstr(example));
  const Assignment assignment = assignment_of(example);
  EXPECT_EQ(assignment.points(), Points::of(150));
  EXPECT_EQ(to_iso(assignment.deadline.value_or(Moment{}), ""), "2027-03-04T14:59:59Z");
  EXPECT_EQ(to_iso(assignment.extensions.at(0).deadline, ""), "2027-03-06T14:59:59Z");
  EXPECT_EQ(to_iso(assignment.extensions.at(1).deadline, ""), "2027-03-10T03:00:00Z");
}

TEST_F(Rules, APenaltyIsDueForEachPeriodBegun) {
  const LateRule rule =
      assignment_of(std::string(dated) +
                    "late: {penalty: 12.5%, per: day, most: 30%, grace: 5 min, until: 4 days}")
          .late;
  for (const auto& [lateness, lost] : std::vector<std::pair<Seconds, int>>{{-1h, 0},
                                                                           {5min, 0},
                                                                           {301s, 1250},
                                                                           {24h, 1250},
                                                                           {24h + 1s, 2500},
                                                                           {96h, 3000},
                                                                           {96h + 1s, 10000}})
    EXPECT_EQ(rule.share_lost(Moment(1000h), Moment(1000h + lateness)), lost) << lateness.count();
}

TEST_F(Rules, ADayIsACalendarDayAcrossAClockChange) {
  const auto due = [&](const std::string& deadline, const std::string& rest) {
    return assignment_of("problems: maze\ntimezone: America/New_York\ndeadline: " + deadline +
                         "\n" + rest);
  };
  const auto lost = [](const Assignment& assignment, const char* time) {
    return assignment.late.share_lost(assignment.deadline.value_or(Moment{}),
                                      parse_moment(time, assignment.zone).moment);
  };
  const Assignment autumn =
      due("2026-10-31 20:00", "late: {penalty: 10%, per: day, until: 2 days}");
  EXPECT_EQ(lost(autumn, "2026-11-01 20:00"), 1000);
  EXPECT_EQ(lost(autumn, "2026-11-01 20:01"), 2000);
  EXPECT_EQ(lost(autumn, "2026-11-02 20:00"), 2000);
  EXPECT_EQ(lost(autumn, "2026-11-02 20:01"), 10000);
  const Assignment spring =
      due("2027-03-13 23:59", "late: {penalty: 10%, per: day}\nextensions: {a: 1 week, b: 24h}");
  EXPECT_EQ(lost(spring, "2027-03-14 23:59"), 1000);
  EXPECT_EQ(lost(spring, "2027-03-15 00:30"), 2000);
  EXPECT_EQ(to_iso(spring.extensions.at(0).deadline, spring.zone), "2027-03-20T23:59:59-04:00");
  EXPECT_EQ(to_iso(spring.extensions.at(1).deadline, spring.zone), "2027-03-15T00:59:59-04:00");
}

TEST_F(Rules, AFaultyAssignmentIsRefusedAtItsLine) {
  const std::string base = dated;
  for (const auto& [yaml, cause] : Cases{
           {"problems: [maze, 2178]", "'maze' is given twice"},
           {"title:\u00a0x\nproblems: maze",
            ":1: this is not valid YAML: illegal map value; this line holds a no-break"},
           {"problems: []", "at least one"},
           {"problems: [mase]", "maze"},
           {"problems: maze\nschema: 2", "schema"},
           {"problems: maze\ndeadlin: 1", "deadline"},
           {"problems: maze\ndeadline: 2027-03-04", "needs a time zone"},
           {"problems: maze\nlate: 10%", "needs a 'deadline'"},
           {"problems: maze\ntimezone: Seoul", "unknown time zone"},
           {"problems: maze\nlanguages: [cobol]", "cobol"},
           {"problems: maze\nforbidden: [sort]", "headers"},
           {"problems: [{problem: maze, points: -1}]", "-1"},
           {base + "late: 0.1", "such as 10%"},
           {base + "late: {per: day}", "penalty"},
           {base + "extensions: {812: 2}", "length of time"},
       }) {
    EXPECT_THAT(refusal([&, &yaml = yaml] { assignment_of(yaml); }),
                testing::AllOf(HasSubstr("homework.yaml:"), HasSubstr(cause)));
  }
}

TEST_F(Rules, AForbiddenCallIsFoundHoweverItIsWritten) {
  const Forbidden rule{{}, {"std::sort", "Arrays.sort", "sorted"}};
  for (const auto& [name, text] : Cases{
           {"a.cpp", "int main() {\nstd::sort(a, b); }"},
           {"a.cpp", "using namespace std; int main() {\nif (n) sort (a, b); }"},
           {"a.cpp", "int main() {\n::std :: ranges::sort(a); }"},
           {"a.cpp", "\n#define S sort\nint main() { S(a, b); }"},
           {"a.cpp", "void sort(int n) {\nstd::sort(a, a + n); }"},
           {"a.cpp", "int main() {\nreturn a < b && c > sorted(d); }"},
           {"a.cpp", "int main() {\nint a = f(1, sorted(d)); }"},
           {"A.java", "class A { void f() {\njava.util.Arrays.sort(a); } }"},
           {"A.java", "import static java.util.Arrays.*; class A { void f() {\nsort(a); } }"},
           {"a.py", "a = []\nprint(f'{a} {sorted(a)}')"},
           {"a.py", "a = []\nprint(*sorted(a))"},
       }) {
    EXPECT_EQ(breach(rule, name, text), 2) << text;
  }
  for (const auto& [name, text] : Cases{
           {"a.cpp", "// std::sort(a, b)\nint main() { puts(\"std::sort(a)\"); }"},
           {"a.cpp", "void sort(int* a) {}\nint main() { sort(a); }"},
           {"a.cpp", "int main() { auto sort = [] {}; sort(); list.sort(); p->sort(); }"},
           {"a.cpp", "int main() { merge_sort(a); Mine::sort(a); vector<int> sorted(n); }"},
           {"a.cpp", "int main() { vector<int> a(n), sorted(n); }"},
           {"A.java", "class A { void f() { list.sort(null); } }"},
           {"a.py", "print(f'sorted(a) {{sorted(a)}}', '{sorted(a)}')"},
           {"a.py", "def sorted(a): return a\nprint(sorted([]))"},
       }) {
    EXPECT_EQ(breach(rule, name, text), 0) << text;
  }
}

TEST_F(Rules, AnOwnFunctionDoesNotHideTheLibrarysOfItsName) {
  const Forbidden rule{{}, {"sort", "sorted"}};
  for (const auto& [name, text] : Cases{
           {"a.cpp", "void sort(vector<int>& v) {\nsort(v.begin(), v.end()); }"},
           {"a.cpp", "void sort(int* a, int n) {\nsort(a, a + n); }"},
           {"a.cpp", "int a[9]; void sort(int l, int r) {\nsort(a + l, a + r); }"},
           {"a.cpp", "void sort(int* a, int n) { int* end = a + n;\nsort(a, end); }"},
           {"a.cpp", "#define all(x) x.begin(), x.end()\nvoid sort(V& v) { sort(all(v)); }"},
           {"a.py",
            "class A: pass; x = input().split()\nx.sort()\nclass B:\n  def sort(self): pass"},
           {"a.cpp", "void sort(map<int, int>& m) {\nsort(a, b); }"},
           {"a.cpp", "struct S { list<int> all; void sort() {\nall.sort(); } };"},
           {"a.cpp", "int main() { bool sort = true;\nif (sort) sort(a, b); }"},
           {"A.java", "class A { static void sort(int[] a) {\nArrays.sort(a); } }"},
           {"A.java", "class A { static void sort(List<A> a) {\na.sort(null); } }"},
           {"A.java", "class A { void sort(int n) {} void f(List<A> a) {\na.sort(null); } }"},
           {"a.py", "def sort(a):\n  a.sort()"},
           {"a.py", "class A:\n  def sort(self): self.all.sort()"},
           {"a.py", "a = []\nsorted = sorted(a)"},
           {"a.py", "class A:\n  def sorted(self): return sorted(self.all)"},
           {"a.js", "function sort(a) {\nreturn a.sort((x, y) => x - y); }"},
       }) {
    EXPECT_EQ(breach(rule, name, text), 2) << text;
  }
  for (const auto& [name, text] : Cases{
           {"a.cpp",
            "void sort(int* l, int* r) { sort(l, l + (r - l) / 2); }\nint main() { sort(a, a + n); "
            "}"},
           {"a.cpp",
            "template <class T> void sort(T a, T b) {}\nint main() { sort(v.begin(), v.end()); }"},
           {"a.cpp",
            "void sort(int* a, int l = 0, int r = 9);\nvoid sort(int* a, int l, int r) {}\nint "
            "main() { sort(a); }"},
           {"a.cpp", "struct S { void sort(); }; void S::sort() {}\nint main() { S s; s.sort(); }"},
           {"a.cpp", "int a[9]; void sort(int l, int r) { sort(l, l + (r - l) / 2); }"},
           {"a.cpp", "void sort(It p, int n) {} int main() { sort(v.begin(), 2); }"},
           {"a.cpp", "void sort(int a[], int b[], int n) { sort(b, a, n); }"},
           {"a.cpp",
            "void sort(int* a, long* b) {} int main() { int a[9]; long b[9]; sort(a, b); }"},
           {"a.rs", "fn sort<T: Ord>(v: &mut Vec<T>) {} fn main() { sort(&mut v); }"},
           {"a.py", "def sort(a, before): pass\nsort([2], lambda x, y: x < y)"},
           {"a.py", "class S:\n  @staticmethod\n  def sort(a): pass\ns = S()\ns.sort([2])"},
           {"a.py", "class N:\n  def sort(self):\n    for c in self.kids: c.sort()"},
           {"a.c", "int* sort(int a[], int n) { return sort(a, n - 1); }"},
           {"a.c", "void run(void (*sort)(int*)) { sort(a); }"},
           {"A.java",
            "class A { static void sort(int[] a, int l) { sort(a, l + 1); A.sort(a, 0); } }"},
           {"A.java", "class A { A left; void sort() { left.sort(); new A().sort(); } }"},
           {"a.py", "class A:\n  def sort(self): pass\ndef f(a): a.sort()"},
           {"a.py", "for sort in (f, g): sort(a)"},
           {"a.py", "def sort(a, key=None): pass\nsort([3, 1], key=abs)"},
           {"a.js", "const sort = (a) => a;\nsort([1]);"},
       }) {
    EXPECT_EQ(breach(rule, name, text), 0) << text;
  }
}

TEST_F(Rules, ForbiddenNamesAreFoundInKotlin) {
  const Forbidden rule{{"java.util.PriorityQueue"}, {"sort", "sortedBy"}};
  for (const char* text :
       {"fun f(a: IntArray) {\n a.sort() }", "val a = listOf(1)\nval b = a.sortedBy { -it }",
        "val a = IntArray(1)\nval s = \"${a.sort()}\"",
        "import java.util.*\nval q = PriorityQueue<Int>()"}) {
    EXPECT_EQ(breach(rule, "a.kt", text), 2) << text;
  }
  for (const char* text :
       {"fun sort(a: IntArray) {}\nfun f() = sort(IntArray(1))",
        "fun IntArray.sort() {}\nfun f(a: IntArray) = a.sort()",
        "class Deck(val n: Int) { fun sort() {}\n fun f() = sort() }\nfun g() = Deck(1).sort()",
        "object Mine { fun sort() {} }\nfun f() = Mine.sort()",
        "/* /* */ a.sort() */ val s = \"a.sort()\""}) {
    EXPECT_EQ(breach(rule, "a.kt", text), 0) << text;
  }
}

TEST_F(Rules, ForbiddenNamesAreFoundInCSharp) {
  const Forbidden rule{{"System.Numerics"}, {"Sort", "Math.Max"}};
  for (const char* text :
       {"int[] a = {};\nArray.Sort(a);", "List<int> a = new();\na.Sort();",
        "using static System.Math;\nvar n = Max(1, 2);",
        "var n = 1;\nvar s = $\"{Math.Max(n, 2)}\";", "using System;\nusing System.Numerics;",
        "class P { static void Sort(int[] a) {\n Array.Sort(a); } }"}) {
    EXPECT_EQ(breach(rule, "a.cs", text), 2) << text;
  }
  for (const char* text :
       {"class P { static void Sort<T>(T[] a) {}\n void F(int[] a) { Sort(a); } }",
        "static class E { public static void Sort(this int[] a) {}\n static void F(int[] b) => "
        "b.Sort(); }",
        "class D { string S => $\"{1}\"; public void Sort() {} }\nclass P { void F(D d) { "
        "d.Sort(); } }",
        "var s = @\"\\\"; // Array.Sort(a)\nvar t = \"Math.Max(1, 2)\";"}) {
    EXPECT_EQ(breach(rule, "a.cs", text), 0) << text;
  }
}

TEST_F(Rules, AForbiddenClassIsFoundWithoutAnImportAndInsideAString) {
  const Forbidden rule{{"System.Collections.Generic.PriorityQueue"}, {"OrderBy"}};
  EXPECT_EQ(breach(rule, "a.cs", "\nvar q = new PriorityQueue<int, int>();"), 2);
  EXPECT_EQ(breach(rule, "a.cs", "\nf($\"{string.Join(\" \", a.OrderBy(g))}\");"), 2);
}

TEST_F(Rules, AForbiddenHeaderIsFoundInsideAnother) {
  const Forbidden rule{{"algorithm", "cstring", "heapq", "java.util.PriorityQueue"}, {}};
  for (const auto& [name, text] : Cases{
           {"a.cpp", "\n# include <algorithm>"},
           {"a.cpp", "\n#include \"bits/stdc++.h\""},
           {"a.c", "\n#include <string.h>"},
           {"a.py", "\nimport sys, heapq as h"},
           {"a.py", "\nfrom heapq import heappush"},
           {"A.java", "import java.util.*;\nclass A { Object q = new PriorityQueue<>(); }"},
       }) {
    EXPECT_EQ(breach(rule, name, text), 2) << text;
  }
  EXPECT_EQ(breach(rule, "a.cpp", "#include <string>\n// #include <algorithm>\nint algorithm;"), 0);
  EXPECT_EQ(breach(rule, "A.java", "import java.util.*;\nclass A { List<A> all; }"), 0);
}

TEST_F(Rules, TheGradebooksColumnIsFoundOrAskedFor) {
  const std::string canvas =
      "Student,ID,Section,HW 2 (11),HW 3 (12),Current Score\n  Points Possible,,,100,10,\n"
      "Mina,1,A,5,,5\n";
  EXPECT_EQ(filled(canvas, "problems: maze\ntitle: hw 2"), "Mina,1,A,87.5,,5");
  EXPECT_EQ(filled(canvas, "problems: maze", "HW 3"), "Mina,1,A,5,8.75,5");
  EXPECT_EQ(filled(canvas, "problems: [{problem: maze, points: 100}]", "HW 3"),
            "Mina,1,A,5,87.5,5");
  EXPECT_THAT(filled(canvas, "problems: maze"), HasSubstr("cannot tell which column"));
  EXPECT_EQ(filled("id;Grade;Maximum Grade\n1;;100,00\n", "problems: maze"), "1;87,5;100,00");
  EXPECT_EQ(filled("id,Midterm (30),score\n1,25,\n", "problems: maze"), "1,25,87.5");
  EXPECT_EQ(filled("id,score\n1,EX\n", "problems: maze"), "1,EX");
  EXPECT_EQ(filled("id,score\n1,N/A\n", "problems: maze"), "1,N/A");
}

TEST_F(Rules, AnotherAssignmentsGradesAreNotOverwritten) {
  const std::string start = "Student,ID,Section,Quiz 1 (11)\n  Points Possible,,,100\nMina,1,A,";
  EXPECT_EQ(filled(start + "\n", "problems: maze"), "Mina,1,A,87.5");
  EXPECT_THAT(filled(start + "7\n", "problems: maze"), HasSubstr("has grades already"));
  EXPECT_EQ(filled(start + "7\n", "problems: maze", "Quiz 1"), "Mina,1,A,87.5");
}

TEST_F(Rules, AGradebooksMaximumIsReadOrRefused) {
  const auto canvas = [&](const std::string& label, const std::string& maximum) {
    return filled(
        "Student,ID,SIS Login ID,HW (11)\n" + label + ",,,\"" + maximum + "\"\nMina,1,m,\n",
        "problems: maze");
  };
  for (const char* thousand : {"1,000.00", "1.000,00", "1 000,00", "1'000.00", "1000"}) {
    for (const char* label : {"Points Possible", "Mögliche Punkte"})
      EXPECT_EQ(canvas(label, thousand), "Mina,1,m,875") << thousand;
  }
  for (const char* unclear : {"1,000", "1.000", "1,00.0", "ten"})
    EXPECT_THAT(refusal([&] { canvas("Points Possible", unclear); }),
                HasSubstr(":2: the column's"));
  EXPECT_EQ(filled("ID;Vollständiger Name;Bewertung;Bestwertung\nTeilnehmer/in7;A;;10,00\n",
                   "problems: maze"),
            "Teilnehmer/in7;A;8,75;10,00");
  EXPECT_EQ(
      filled("Identifiant;Note;Note maximale\nParticipant 7;;20,00\n", "problems: maze", "Note"),
      "Participant 7;17,5;20,00");
  EXPECT_THAT(
      refusal([&] { filled("Identifier,Grade,Scale\nParticipant 7,,Pass\n", "problems: maze"); }),
      HasSubstr("'Pass' cannot be read"));
  EXPECT_EQ(filled("Username,HW [Total Pts: 1 000 Score] |27\nm,\n", "problems: maze"), "m,875");
}

TEST_F(Rules, AFaultyOverrideIsRefusedAtItsLine) {
  for (const auto& [csv, cause] : Cases{
           {"student,scor\n1,2\n", ":1: unknown column 'scor'"},
           {"student,score\n1,A+\n", ":2: the score 'A+'"},
           {"student,score\n1,+5\n", ":2: the score '+5' has a sign"},
           {"student,score\n,5\n", ":2: the row names no student"},
           {"student,problem\n1,puzzle\n", ":2: 'puzzle' is not in the assignment"},
       }) {
    const fs::path file = scratch.write("overrides.csv", csv);
    EXPECT_THAT(refusal([&] { read_overrides(file, assignment_of(dated)); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace grader
