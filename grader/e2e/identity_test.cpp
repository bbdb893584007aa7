// Seeded classes whose ids clash and whose names repeat, in each system's layout.

#include <numeric>
#include <random>
#include <set>

#include "e2e/homework.hpp"

namespace grader::e2e {
namespace {

constexpr int class_size = 8;

struct Enrolled {
  std::string given;
  std::string family;
  int number = 0;
  int canvas = 0;
  int participant = 0;
  int login = 0;
  int group = 0;  ///< Moodle's number for their team
  std::string team{};
  bool sends = false;
  int mark = 0;  ///< that they must get, or 0 if nobody hands in for them

  std::string name() const { return given + " " + family; }
};

/// Every kind of id is drawn from the same few numbers.
std::vector<Enrolled> random_class(unsigned seed, bool has_teams) {
  std::mt19937 random(seed);
  const auto drawn = [&] {
    std::vector<int> numbers(class_size);
    std::iota(numbers.begin(), numbers.end(), 811);
    std::ranges::shuffle(numbers, random);
    return numbers;
  };
  const std::array ids{drawn(), drawn(), drawn(), drawn(), drawn()};
  const Strings given{"Mina", "Jun", "Ana", "Omar"};
  const Strings family{"Park", "Kim", "Ruiz"};
  std::vector<Enrolled> students;
  for (std::size_t first = 0; first < class_size;) {
    const std::size_t size = std::min(has_teams ? 1 + random() % 3 : 1, class_size - first);
    const std::size_t sender = first + random() % size;
    const int mark = first > 0 && random() % 5 == 0 ? 0 : 10 * static_cast<int>(first + 1);
    const std::string team = has_teams ? fmt::format("Team {:c}", 'A' + first) : "";
    for (std::size_t i = first; i < first + size; ++i) {
      students.push_back({given[random() % given.size()], family[random() % family.size()],
                          ids[0][i], ids[1][i], ids[2][i], ids[3][i], ids[4][first], team,
                          mark > 0 && i == sender, mark});
    }
    first += size;
  }
  std::ranges::shuffle(students, random);
  return students;
}

using Writer = std::function<std::string(const Enrolled&)>;

struct SheetForm {
  std::string headings;  ///< the last is for the grade
  Writer row;
};

std::string in_canvas(const Enrolled& one) {
  const std::string name = one.team.empty() ? one.family + one.given : one.team;
  return fmt::format("{}_{}_9{}_main.py", replace_all(lower_case(name), " ", ""), one.canvas,
                     one.number);
}

std::string in_moodle(const Enrolled& one) {
  return fmt::format("{}_{}_assignsubmission_file/main.py",
                     one.team.empty() ? one.name() : one.team,
                     one.team.empty() ? one.participant : one.group);
}

std::string in_blackboard(const Enrolled& one) {
  return fmt::format("Steps_{}_attempt_2027-03-04-21-30-05_main.py", one.login);
}

std::string in_folder(const Enrolled& one) {
  return fmt::format("{}_{}/main.py", one.number, one.name());
}

SheetForm canvas_export() {
  return {"Student,ID,SIS User ID,SIS Login ID,Section,Steps (51)", [](const Enrolled& one) {
            return fmt::format("\"{}, {}\",{},{},{},A,", one.family, one.given, one.canvas,
                               one.number, one.login);
          }};
}

SheetForm moodle_worksheet() {
  return {"Identifier,Full name,ID number,Group,Grade", [](const Enrolled& one) {
            return fmt::format("Participant {},{},{},{},", one.participant, one.name(), one.number,
                               one.team);
          }};
}

SheetForm grade_center() {
  return {"Last Name,First Name,Username,Student ID,Steps [Total Pts: 100 Score] |2718",
          [](const Enrolled& one) {
            return fmt::format("{},{},{},{},", one.family, one.given, one.login, one.number);
          }};
}

SheetForm own_list(const std::string& id) {
  return {id + ",name,team,score", [](const Enrolled& one) {
            return fmt::format("{},{},{},", one.number, one.name(), one.team);
          }};
}

/// A program can earn any tenth of `steps`, so a mark shows whose program it came from.
class Identities : public Homework {
 protected:
  Identities() {
    for (int i = 1; i <= 10; ++i) {
      shell.write(fmt::format("steps/{}.in", i), fmt::format("{}\n", i));
      shell.write(fmt::format("steps/{}.ans", i), "True\n");
    }
    shell.write("hw.yaml", "title: Steps\nproblems: ./steps\npartial: tests\n");
  }

  /// The grade cell of each student.
  Strings filled(const std::vector<Enrolled>& students, const Writer& path, const SheetForm& form) {
    const auto write_sheet = [&](const char* name, const SheetForm& sheet) {
      std::string text = sheet.headings + "\n";
      for (const Enrolled& one : students) text += sheet.row(one) + "\n";
      shell.write(name, text);
    };
    std::vector<RawEntry> entries;
    for (const Enrolled& one : students) {
      if (one.sends)
        entries.push_back({path(one), fmt::format("print(int(input()) <= {})\n", one.mark / 10)});
    }
    shell.write("download.zip", raw_zip(entries));
    write_sheet("book.csv", form);
    Strings flags{"--gradebook", "book.csv"};
    if (!students.front().team.empty() && !contains_any(form.headings, {"team", "Group"})) {
      write_sheet("teams.csv", own_list("student number"));
      flags.insert(flags.end(), {"--roster", "teams.csv"});
    }
    const Reply reply = grade("hw.yaml", "download.zip", flags);
    EXPECT_EQ(reply.status, 0) << reply;
    Strings cells;
    for (const std::string& line : split_at(read("out/gradebook.csv"), '\n')) {
      if (!line.empty()) cells.push_back(line.substr(line.rfind(',') + 1));
    }
    return {cells.begin() + 1, cells.end()};
  }

  enum class Unsure { nobody, namesakes };

  /// Everyone gets their own mark. Those who are `unsure` may get none.
  void expect_own_marks(const Writer& path, const SheetForm& form, Unsure unsure) {
    for (unsigned seed = 0; seed < (full_run() ? 100 : 8) && !HasFailure(); ++seed) {
      const std::vector<Enrolled> students = random_class(seed, seed % 2 == 1);
      const Strings cells = filled(students, path, form);
      ASSERT_EQ(cells.size(), students.size());
      for (std::size_t i = 0; i < students.size(); ++i) {
        const Enrolled& one = students[i];
        const bool has_namesake = std::ranges::count(students, one.name(), &Enrolled::name) > 1;
        if (unsure == Unsure::namesakes && has_namesake && cells[i].empty()) continue;
        EXPECT_EQ(cells[i], one.mark == 0 ? "" : std::to_string(one.mark))
            << "seed " << seed << ", row " << i + 1 << " of\n"
            << read("book.csv") << read("out/grades.csv");
      }
    }
  }
};

TEST_F(Identities, InCanvas) {
  expect_own_marks(in_canvas, canvas_export(), Unsure::nobody);
}

TEST_F(Identities, InMoodle) {
  expect_own_marks(in_moodle, moodle_worksheet(), Unsure::nobody);
}

TEST_F(Identities, InBlackboard) {
  expect_own_marks(in_blackboard, grade_center(), Unsure::nobody);
}

TEST_F(Identities, InFolders) {
  expect_own_marks(in_folder, own_list("id"), Unsure::nobody);
}

TEST_F(Identities, InADownloadWhoseNumbersTheSheetLacks) {
  expect_own_marks(in_canvas, own_list("id"), Unsure::namesakes);
  expect_own_marks(in_moodle, own_list("id"), Unsure::namesakes);
  expect_own_marks(in_moodle, canvas_export(), Unsure::namesakes);
  expect_own_marks(in_canvas, moodle_worksheet(), Unsure::namesakes);
}

TEST_F(Homework, NobodyGetsAZeroWhileCanvasGroupsAreUnknown) {
  shell.write("class/teama_811_9001_larger.py", larger);
  shell.write("hw.yaml", "title: HW\nproblems: larger\nmissing: zero\n");
  const std::string top = "Student,ID,Section,HW (5)\n";
  shell.write("book.csv", top + "Ann Lee,811,A,\nBo Kim,812,A,\nCy Park,813,A,N/A\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class", {"--gradebook", "book.csv"})),
            "811=100 812=held 813=held");
  shell.write("teams.csv", "name,team\nAnn Lee,Team A\nBo Kim,Team A\nCy Park,Team B\n");
  const Reply reply =
      grade("hw.yaml", "class", {"--gradebook", "book.csv", "--roster", "teams.csv"});
  EXPECT_EQ(totals_in(reply), "811=100 812=100 813=0");
  EXPECT_EQ(read("out/gradebook.csv"),
            top + "Ann Lee,811,A,100\nBo Kim,812,A,100\nCy Park,813,A,N/A\n");
}

TEST_F(Homework, TheAssignmentSaysWhetherTeamsShareWhenTheFilesDoNot) {
  shell.write("class/ann/larger.py", larger);
  shell.write("class/bo/larger.py", larger);
  shell.write("class/cy/larger.py", larger);
  shell.write("teams.csv", "login,team\nann,red\nbo,red\ncy,blue\ndi,blue\n");
  const auto totals = [&](const std::string& key) {
    shell.write("hw.yaml", "problems: larger\n" + key);
    return totals_in(grade("hw.yaml", "class", {"--roster", "teams.csv"}));
  };
  EXPECT_EQ(totals(""), "ann=100 bo=100 cy=100 di=held");
  EXPECT_EQ(totals("teams: true"), "ann=100 bo=100 cy=100 di=100");
  EXPECT_EQ(totals("teams: false"), "ann=100 bo=100 cy=100 di=missing");
}

TEST_F(Homework, AFileThatMayBeEitherNamesakesHoldsBothAndTheirTeams) {
  shell.write("class/Ann Kim/larger.py", larger);
  shell.write("class/103/larger.py", wrong);
  shell.write(
      "teams.csv",
      "id,name,team\n101,Ann Kim,red\n102,Ann Kim,blue\n103,Bo,red\n104,Cy,blue\n105,Di,green\n");
  EXPECT_EQ(totals_in(grade("larger", "class", {"--roster", "teams.csv"})),
            "101=held 102=held 103=held 104=held 105=missing");
}

TEST_F(Homework, MoodlesCopiesForEachMemberAreOneTeamsWork) {
  shell.write("class/Team A-Ann Lee_1_assignsubmission_file/larger.py", larger);
  shell.write("class/Team A-Bo Kim_2_assignsubmission_file/larger.py", larger);
  shell.write("book.csv",
              "Identifier,Full name,Group,Grade\nParticipant 1,Ann Lee,Team A,\nParticipant 2,Bo "
              "Kim,Team A,\n");
  shell.write("out/overrides.csv", "student,score\n2,90\n");
  const Reply reply = grade("larger", "class", {"--gradebook", "book.csv"});
  EXPECT_EQ(totals_in(reply) + " " + reply["/students/0/team"], "1=100 2=90 Team A");
  EXPECT_THAT(reply["/notes"], HasSubstr("The members of 'Team A' have different totals"));
}

TEST_F(Homework, APlainFolderOfTestsInASetIsAProblem) {
  shell.write("problems/twice/1.in", "2\n");
  shell.write("problems/twice/1.ans", "4\n");
  shell.write("class/ann.py", "print(4)\n");
  EXPECT_EQ(totals_in(grade("twice", "class")), "ann=100");
}

TEST_F(Homework, ANumberInMoodlesDownloadNeedsAName) {
  shell.write("class/Team A_2_assignsubmission_file/larger.py", larger);
  shell.write("book.csv", "Identifier,Grade\nParticipant 1,\nParticipant 2,\n");
  EXPECT_EQ(totals_in(grade("larger", "class", {"--gradebook", "book.csv"})), "1=missing 2=held");
}

TEST_F(Homework, ATeamHasOneTimeAndOneSection) {
  shell.write("class/ann/larger.py", larger);
  shell.write("hw.yaml", "problems: larger\ndeadline: 2027-03-04 23:59 +09:00\nlate: 20%\n");
  const std::string red = "login,section,team,submitted\nann,A,1,2027-03-05 10:00\nbo,A,1,\n";
  shell.write("teams.csv", red);
  EXPECT_EQ(totals_in(grade("hw.yaml", "class", {"--roster", "teams.csv"})), "ann=80 bo=80");
  shell.write("teams.csv", red + "cy,B,1,\ndi,B,1,\n");
  EXPECT_EQ(totals_in(grade("hw.yaml", "class", {"--roster", "teams.csv"})),
            "ann=held bo=held cy=held di=held");
}

TEST_F(Homework, AnOverrideForAnIdThatTwoStudentsHaveSaysWhichKind) {
  shell.write("class/leeann_811_9001_larger.py", larger);
  shell.write("book.csv", "Student,ID,SIS User ID,larger (5)\nAnn Lee,811,812,\nBo Kim,812,811,\n");
  const auto overriding = [&](const std::string& student) {
    shell.write("by-hand.csv", "student,score\n" + student + ",7\n");
    return totals_in(
        grade("larger", "class", {"--gradebook", "book.csv", "--overrides", "by-hand.csv"}));
  };
  EXPECT_THAT(overriding("811"), HasSubstr("say which, as in number:811"));
  EXPECT_EQ(overriding("number:811"), "811=100 812=7");
  EXPECT_EQ(overriding("canvas:811"), "811=7 812=missing");
}

TEST_F(Homework, CanvasLateIsHeldOnlyWhereTheTimeChangesThePenalty) {
  shell.write("class/leeann_LATE_811_9001_larger.py", larger);
  const auto totals = [&](const std::string& late) {
    shell.write("hw.yaml", "problems: larger\ndeadline: 2027-03-04 23:59 +09:00\nlate: " + late);
    return totals_in(grade("hw.yaml", "class"));
  };
  EXPECT_EQ(totals("20%"), "811=80");
  EXPECT_EQ(totals("{penalty: 10%, per: day}"), "811=held");
  shell.write("out/overrides.csv", "student,submitted\n811,2027-03-06 10:00\n");
  EXPECT_EQ(totals("{penalty: 10%, per: day}"), "811=80");
}

}  // namespace
}  // namespace grader::e2e
