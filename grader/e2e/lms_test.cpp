// One untidy class of 30, as each learning system hands it over, to the exact gradebook.

#include "e2e/homework.hpp"
#include "support/base/encoding.hpp"

namespace grader::e2e {
namespace {

struct Upload {
  std::string name;
  std::string content;
  int attempt = 1;
};

struct Member {
  std::string name;
  std::string grade;  ///< that the gradebook must get
  std::vector<Upload> uploads;
  bool late = false;
};

std::string encoded(const std::string& encoding, const std::string& text) {
  return convert(text, "UTF-8", encoding).value();
}

constexpr const char* decomposed_title = "\u110f\u1173\u11ab \u1109\u116e";
constexpr int extended = 7;
constexpr int overridden = 20;

class Download : public Homework {
 protected:
  std::vector<Member> members() const {
    const Upload one{"larger.py", larger};
    const Upload two{"total.py", total};
    const std::string both = raw_zip({{one.name, larger}, {two.name, total}});
    return {
        {"Mina Park", "100", {one, two}},
        {"Jun Kim", "40", {{"larger.py", wrong}, two}},
        {"Ana Ruiz", "90", {one, {"total.py", printing("abs(a) + b")}}},
        {"Omar Aziz", "60", {one}},
        {"김똠",
         "100",
         {{"과제.zip", raw_zip({{encoded("CP949", "숙제\\큰 수.py"), larger},
                                {encoded("CP949", "숙제\\두 수의 합.py"), total}})}}},
        {"이소라",
         "100",
         {{"Archive.zip", raw_zip({{decomposed_title + std::string(".py"), larger},
                                   {"__MACOSX/._total.py", {"\0\5\26\7", 4}},
                                   {".DS_Store", "x"},
                                   {"Total.PY", total}})}}},
        {"Lea Roth", "80", {one, two}, true},
        {"Ben Cole", "100", {one, two}, true},
        {"Ivy Tran", "40", {one, two, {"larger.py", wrong, 2}, {"total.py", total, 2}}},
        {"Max Wolf",
         "100",
         {{"larger.py", wrong}, {"larger.py", larger, 2}, {"total.py", total, 2}}},
        {"Noa Levi",
         "100",
         {{"larger.c",
           "#include <stdio.h>\n#include \"pick.h\"\nint main() { int a, b;\n"
           "scanf(\"%d %d\", &a, &b); printf(\"%d\", pick(a, b)); }"},
          {"pick.h", "int pick(int a, int b);"},
          {"pick.c", "int pick(int a, int b) { return a > b ? a : b; }"},
          two}},
        {"Eli Ford",
         "100",
         {{"Larger.java", "class Larger {"},
          {"Larger.java",
           "public class Larger { public static void main(String[] x) {\n"
           "var in = new java.util.Scanner(System.in);\n"
           "System.out.println(Math.max(in.nextInt(), in.nextInt())); } }",
           2},
          {"total.py", total, 2}}},
        {"Zoë Díaz", "60", {one, {"total.py", printing("sum([a, b])")}}},
        {"Kai Berg", "40", {{"larger.js", "console.log(2)"}, two}},
        {"Sam Hale", "", {}},
        {"Tom Vale", "", {{"work.zip", raw_zip({{"../larger.py", larger}})}}},
        {"Uma Rao", "", {one, {"hw.py", total}}},
        {"Pia Lund", "", {{"report.pdf", "%PDF"}}},
        {"박지우",
         "100",
         {{"larger.py", encoded("UTF-16LE", "\ufeff# 큰 수\r\n" + larger)},
          {"total.py", encoded("CP949", "# 합\r\n" + total)}}},
        {"박지우", "40", {{"larger.py", "print(("}, two}},
        {"Gus Holt", "77.5", {{"larger.py", wrong}}},
        {"Ida Moss", "100", {{"all.zip", raw_zip({{"inner/both.zip", both}})}}},
        {"Leo Nash", "100", {one, two, {"report.pdf", "%PDF"}, {"input.txt", "1 2"}}},
        {"Mia Shaw", "0", {{"larger.py", printing("a // 0")}, {"total.py", printing("'no'")}}},
        {"Ned O'Day", "100", {{"HW3 Larger (final).py", larger}, {"total_2_3.py", total}}},
        {"Ola Reed", "", {{"larger.py", ""}, two}},
        {"Quy Pham", "", {{"work.zip", both.substr(0, both.size() / 2)}}},
        {"Rae Kerr", "72", {one, {"total.py", printing("abs(a) + b")}}, true},
        {"Sol Vega",
         "100",
         {{"larger.py", "import io_help\nprint(max(io_help.read()))"},
          {"io_help.py", "def read(): return map(int, input().split())"},
          two}},
        {"Vic Ames",
         "100",
         {{"project.zip", raw_zip({{"hw/larger/main.py", larger},
                                   {"hw/total/main.py", total},
                                   {"hw/.git/config", ""},
                                   {"hw/__pycache__/larger.py", wrong}})}}},
    };
  }

  struct System {
    std::function<std::string(int)> id_of;
    std::function<std::string(int, const Member&, const Upload&, int serial)> path_of;
    std::string headings;
    std::function<std::string(int, const Member&, const std::string& cell)> row_of;
    std::string encoding;
    std::string file;
    bool has_times = true;
  };

  void expect_exact_gradebook(const System& system, std::vector<RawEntry> entries = {}) {
    std::vector<Member> all = members();
    if (!system.has_times) all[extended].grade = "";  // late, but perhaps within the extension
    ASSERT_EQ(all.size(), 30);
    std::string blank = system.headings;
    std::string expected = system.headings;
    for (int i = 0, serial = 90000; const Member& member : all) {
      for (const Upload& upload : member.uploads)
        entries.push_back({system.path_of(i, member, upload, ++serial), upload.content});
      blank += system.row_of(i, member, "");
      expected += system.row_of(i++, member, member.grade);
    }
    const Member stranger{"Not Enrolled", "", {{"larger.py", larger}}};
    entries.push_back({system.path_of(77, stranger, stranger.uploads[0], 99999), larger});
    std::reverse(entries.begin(), entries.end());
    shell.write("download.zip", raw_zip(entries));
    shell.write(system.file, encoded(system.encoding, blank));
    shell.write("out/overrides.csv", "student,score\n" + system.id_of(overridden) + ",77.5\n");
    shell.write("hw.yaml", R"(title: Homework 3
problems:
  - {problem: larger, points: 60}
  - {problem: total, points: 40, partial: tests, forbidden: {calls: sum}}
deadline: 2027-03-04 23:59
timezone: Asia/Seoul
late: 20%
languages: [c, java, python]
extensions: {)" + system.id_of(extended) +
                               ": 2 days}\n");

    const Reply reply =
        grade("hw.yaml", "download.zip", {"--gradebook", system.file, "--encoding", "cp949"});
    ASSERT_EQ(reply.status, 0) << reply;
    EXPECT_EQ(convert(read("out/gradebook" + fs::path(system.file).extension().string()),
                      system.encoding),
              expected);
    for (const auto& [student, status] :
         {std::pair{14, "missing"}, {15, "held"}, {16, "held"}, {17, "held"}, {25, "held"}})
      EXPECT_EQ(reply[fmt::format("/students/{}/status", student)], status) << student;
    EXPECT_EQ(reply["/students/12/problems/total/verdict"], "CE");
    EXPECT_EQ(reply["/students/23/problems/larger/verdict"], "RTE");
    for (const char* reason : {"leads outside", "does not say which problem", "it is empty",
                               "damaged", "fits nobody", "report.pdf"})
      EXPECT_THAT(reply["/unmatched"], HasSubstr(reason));
    EXPECT_EQ(reply["/unmatched/7"], "(absent)") << reply["/unmatched"];
    EXPECT_EQ(list_names(shell.folder() / "out/feedback").size(), 30);
  }
};

std::string with_suffix(const std::string& name, const std::string& suffix) {
  return fs::path(name).stem().string() + suffix + fs::path(name).extension().string();
}

TEST_F(Download, FromCanvas) {
  expect_exact_gradebook(
      {[](int i) { return std::to_string(800 + i); },
       [](int i, const Member& member, const Upload& upload, int serial) {
         std::string name = lower_case(member.name);
         std::erase_if(name, [](char c) { return c == ' ' || c == '\''; });
         return fmt::format("{}{}_{}_{}_{}", name, member.late ? "_LATE" : "", 800 + i, serial,
                            with_suffix(upload.name, upload.attempt > 1 ? "-1" : ""));
       },
       "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Homework 2 (51),Homework 3 (52),Final "
       "Score\n"
       ",,,,,,Manual Posting,\n    Points Possible,,,,,10.00,100.00,(read only)\n",
       [](int i, const Member& member, const std::string& cell) {
         return fmt::format("\"{}\",{},00{},u{},A,9.50,{},95.00\n", member.name, 800 + i, 829 - i,
                            i, cell);
       },
       "UTF-8", "export.csv", false});
}

TEST_F(Download, FromMoodle) {
  expect_exact_gradebook(
      {[](int i) { return std::to_string(4400 + i); },
       [](int i, const Member& member, const Upload& upload, int /*serial*/) {
         const std::string path = fmt::format(
             "{}_{}_assignsubmission_file{}{}", member.name, 4400 + i, i % 2 == 0 ? "_/" : "/",
             with_suffix(upload.name, upload.attempt > 1 ? " (1)" : ""));
         return convert(path, "UTF-8", "CP949").value_or(path);
       },
       "\ufeffIdentifier;\"Full name\";\"Email address\";Status;Grade;\"Maximum Grade\";"
       "\"Last modified (submission)\";\"Last modified (grade)\";\"Feedback comments\"\r\n",
       [](int i, const Member& member, const std::string& cell) {
         const char* time = member.late ? "\"Friday, 5 March 2027, 12:00 AM\""
                                        : "\"Thursday, 4 March 2027, 11:59 PM\"";
         return fmt::format("\"Participant {}\";\"{}\";u{}@example.org;x;{};100,00;{};-;\r\n",
                            4400 + i, member.name, i, replace_all(cell, ".", ","),
                            member.uploads.empty() ? "-" : time);
       },
       "UTF-8", "worksheet.csv"});
}

TEST_F(Download, FromBlackboard) {
  const auto stem = [](int i, const Member& member, int attempt) {
    return fmt::format("Homework_3_u_{}_attempt_2027-03-0{}-0{}-30-05", i, member.late ? 5 : 4,
                       attempt);
  };
  std::vector<RawEntry> receipts;
  for (int i = 0; const Member& member : members()) {
    for (int attempt = 1; !member.uploads.empty() && attempt <= member.uploads.back().attempt;
         ++attempt) {
      std::string text = fmt::format("Name: {} (u_{})\r\nAssignment: Homework_3\r\n\r\nFiles:\r\n",
                                     member.name, i);
      for (const Upload& upload : member.uploads) {
        text += fmt::format("\tOriginal filename: {0}\r\n\tFilename: {1}_{0}\r\n", upload.name,
                            stem(i, member, attempt));
      }
      receipts.push_back({stem(i, member, attempt) + ".txt", text});
    }
    ++i;
  }
  expect_exact_gradebook({[](int i) { return fmt::format("u_{}", i); },
                          [&](int i, const Member& member, const Upload& upload, int /*serial*/) {
                            return stem(i, member, upload.attempt) + "_" + upload.name;
                          },
                          "\ufeff\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t"
                          "\"Total [Total Pts: up to 100 Score] |31\"\t\"Homework 3 [Total Pts: "
                          "100 Score] |2718\"\r\n",
                          [](int i, const Member& member, const std::string& cell) {
                            return fmt::format("\"{}\"\t\"\"\t\"u_{}\"\t\"00{}\"\t\"\"\t\"{}\"\r\n",
                                               member.name, i, i, cell);
                          },
                          "UTF-16LE", "grade center.xls"},
                         receipts);
}

}  // namespace
}  // namespace grader::e2e
