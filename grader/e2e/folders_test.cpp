// Which of a student's files are the program.

#include <random>

#include "e2e/homework.hpp"

namespace grader::e2e {
namespace {

using Folder = std::map<std::string, std::string>;

const char* const reads_in_c = "int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", pick(a, b)); }";

/// Each solves `larger` in several files.
std::vector<Folder> programs() {
  const std::string c_main = std::string("int main() { ") + reads_in_c;
  const std::string c_pick = "int pick(int a, int b) { return a > b ? a : b; }\n";
  const std::string python_call = "print(pick(*map(int, input().split())))\n";
  const std::string python_pick = "def pick(a, b): return max(a, b)\n";
  const std::string self_check = "if __name__ == '__main__':\n  print(pick(1, 2) == 2)\n";
  return {
      {{"main.py", "from util import pick\n" + python_call}, {"util.py", python_pick + self_check}},
      {{"main.py", "from lib.util import pick\n" + python_call}, {"lib/util.py", python_pick}},
      {{"main.py",
        "import sys\nsys.path.append(sys.path[0] + '/lib')\nfrom util import pick\n" + python_call},
       {"lib/util.py", python_pick}},
      {{"main.py", "pick = __import__('ut' + 'il').pick\n" + python_call},
       {"util.py", python_pick}},
      {{"src/main.py", "from pack import pick\n" + python_call},
       {"src/pack/__init__.py", "from .deep.util import pick\n"},
       {"src/pack/deep/__init__.py", ""},
       {"src/pack/deep/util.py", python_pick}},
      {{"main.c", "#include <stdio.h>\n#include \"util.h\"\n" + c_main},
       {"util.h", "int pick(int, int);\n"},
       {"other.c", c_pick}},
      {{"main.c", "#include <stdio.h>\n#define H \"inc/util.h\"\n#include H\n" + c_main},
       {"inc/util.h", c_pick}},
      {{"main.c", "#include <stdio.h>\nint pick(int, int);\n" + c_main},
       {"part-1.c", "int part(int, int);\nint pick(int a, int b) { return part(a, b); }\n"},
       {"part-2.c", replace_all(c_pick, "pick", "part")}},
      {{"main.js",
        "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\n"
        "console.log(require('./lib/' + 'util').pick(a, b));\n"},
       {"lib/util.js", "exports.pick = Math.max;\n"}},
      {{"Main.java",
        "public class Main { public static void main(String[] x) {\n"
        "var in = new java.util.Scanner(System.in);\n"
        "System.out.println(Pair.pick(in.nextInt(), in.nextInt())); } }\n"},
       {"Pair.java",
        "class Pair { static int pick(int a, int b) { return Math.max(a, b); }\n"
        "public static void main(String[] x) { System.out.println(pick(1, 2) == 2); } }\n"}},
  };
}

/// What else lies in a student's folder.
std::vector<Folder> extras() {
  return {
      {{"notes.txt", "to do"}, {"report.pdf", "%PDF"}},
      {{"test_pick.py", "import unittest\nunittest.main()\n"}},
      {{"tests/test_pick.c", "int main() { return 0; }\n"}},
      {{"Old/main.py", "print(0)\n"}, {"backup.zip", raw_zip({{"main.py", "print(0)\n"}})}},
      {{"scratch.py", "print('hello')\n"}},
      {{"my env/pyvenv.cfg", "home = /usr/bin\n"},
       {"my env/bin/activate_this.py", "print(1)\n"},
       {"my env/lib/python3.11/site-packages/pip/main.py", "print(2)\n"}},
      {{"build/CMakeCCompilerId.c", "int main() {}\n"}, {".git/config", ""}},
  };
}

std::string zip_of(const Folder& folder, const std::string& top) {
  std::vector<RawEntry> entries;
  for (const auto& [name, content] : folder) entries.push_back({top + name, content});
  return raw_zip(entries);
}

/// A student's files as one system hands them over, by the student's number.
using Packing = std::function<Folder(int, const Folder&)>;

Folder below(const std::string& start, const Folder& folder) {
  Folder files;
  for (const auto& [name, content] : folder) files[start + name] = content;
  return files;
}

bool is_flat(const Folder& folder) {
  return std::ranges::none_of(folder, [](const auto& file) { return contains(file.first, "/"); });
}

/// Canvas numbers a name that comes again, and in the end gives it a UUID.
Folder as_canvas_renames(int student, const Folder& folder) {
  const std::string mark = student % 2 == 0 ? "-3" : "-3f2b8c1e-5a4d-4e6f-9b7a-0c1d2e3f4a5b";
  Folder files;
  int serial = 100 * student;
  for (const auto& [name, content] :
       is_flat(folder) ? folder : Folder{{"work.zip", zip_of(folder, "")}}) {
    const fs::path path = name;
    files[fmt::format("kim_{}_{}_{}{}{}", student, ++serial, path.stem().string(), mark,
                      path.extension().string())] = content;
  }
  return files;
}

std::map<std::string, Packing> packings() {
  return {
      {"folders", [](int i, const Folder& own) { return below(fmt::format("{}/", i), own); }},
      {"zips",
       [](int i, const Folder& own) {
         return Folder{{fmt::format("{}.zip", i), zip_of(own, "homework/")}};
       }},
      {"canvas", as_canvas_renames},
      {"moodle",
       [](int i, const Folder& own) {
         return below(fmt::format("Jun Kim_{}_assignsubmission_file/", i), own);
       }},
      {"blackboard",
       [](int i, const Folder& own) {
         return below(fmt::format("HW_{}_attempt_2027-03-04-21-30-05_", i),
                      is_flat(own) ? own : Folder{{"work.zip", zip_of(own, "")}});
       }},
  };
}

TEST_F(Homework, AFolderThatJudgeAcceptsGetsFullMarksInEveryLayout) {
  std::mt19937 random(18);  // NOLINT(bugprone-random-generator-seed,cert-*): to be repeatable
  std::map<int, Folder> accepted;
  int student = 800;
  for (int round = 0; round < (full_run() ? 12 : 2); ++round) {
    for (Folder folder : programs()) {
      for (Folder extra : extras()) {
        if (round > 0 && random() % 2 == 0) folder.merge(extra);
      }
      const std::string own = fmt::format("own/{}/", ++student);
      for (const auto& [name, content] : folder) shell.write(own + name, content);
      const Reply reply = shell.grader({"judge", "larger", own, "--no-explain"});
      if (reply.status == 0) accepted[student] = folder;
      EXPECT_TRUE(round > 0 || reply.status == 0) << student << reply;
    }
  }
  ASSERT_GT(accepted.size(), programs().size());
  Strings expected;
  for (const auto& [number, folder] : accepted) expected.push_back(fmt::format("{}=100", number));
  for (const auto& [layout, pack] : packings()) {
    Folder download;
    for (const auto& [number, folder] : accepted) download.merge(pack(number, folder));
    const Reply reply = grade("larger", shell.write("class.zip", zip_of(download, "")));
    EXPECT_EQ(totals_in(reply), join(expected, " ")) << layout << reply["/unmatched"];
  }
}

TEST_F(Homework, AStudentsOwnTestsCostThemNothing) {
  shell.write(
      "class/ann/main.c",
      std::string("#include <stdio.h>\nextern int (*pick)(int, int);\nint main() { ") + reads_in_c);
  shell.write("class/ann/data.c",
              "static int f(int a, int b) { return a > b ? a : b; }\nint (*pick)(int, int) = f;\n");
  shell.write("class/ann/test_data.c", "int main() {}\n");
  shell.write("class/bo/prog.py", larger);
  for (const char* name : {"conftest.py", "testprog.py", "tests/unit/helpers.py"})
    shell.write(std::string("class/bo/") + name, "print('ok')\n");
  EXPECT_EQ(totals_in(grade("larger", "class")), "ann=100 bo=100");
}

TEST_F(Homework, AVirtualEnvironmentIsNoWorkAndRefusesNoArchive) {
  std::vector<RawEntry> entries{{"hw/tools/bin/python", "/usr/bin/python3", 0120777},
                                {"hw/tools/lib64", "lib", 0120777},
                                {"hw/tools/pyvenv.cfg", "home = /usr/bin\n"}};
  for (int i = 0; i < 12'000; ++i)
    entries.push_back({fmt::format("hw/tools/lib/python3.11/site-packages/p/{}.py", i), larger});
  shell.write("class/ann.zip", raw_zip(entries));
  entries.push_back({"hw/main.py", wrong});
  shell.write("class/bo.zip", raw_zip(entries));
  entries.back().content = larger;
  shell.write("class/cy.zip", raw_zip(entries));
  const Reply reply = grade("larger", "class");
  EXPECT_EQ(totals_in(reply), "ann=missing bo=0 cy=100");
  EXPECT_EQ(reply["/unmatched"], "[]");
}

TEST_F(Homework, PathsThatAreTooDeepAreListedOnceAndHoldTheirStudent) {
  std::string folders;
  for (int i = 0; i < 2000; ++i) folders += "d/";
  std::vector<RawEntry> entries;
  entries.reserve(300);
  for (int i = 0; i < 300; ++i) entries.push_back({fmt::format("{}{}.py", folders, i), larger});
  shell.write("class/ann.zip", raw_zip(entries));
  shell.write("class/bo.py", larger);
  const Reply reply = grade("larger", "class");
  EXPECT_EQ(totals_in(reply), "ann=held bo=100");
  EXPECT_THAT(reply["/unmatched/0/reason"], HasSubstr("it lies too deep"));
  EXPECT_EQ(reply["/unmatched/1"], "(absent)");
}

}  // namespace
}  // namespace grader::e2e
