#pragma once

// Small packages of the problem "double a number". Python spares the tests a compiler.

#include "e2e/harness.hpp"

namespace grader::e2e {

using Tree = std::map<std::string, std::string>;

constexpr const char* doubles = "print(2 * int(input()))\n";
constexpr const char* doubles_small_numbers = "print(2 * int(input()) % 100)\n";

/// Keeps to testlib's protocol, without its header.
constexpr const char* testlib_style_checker = R"(import sys
given, wanted = (open(name).read().split() for name in sys.argv[2:4])
if not given: sys.exit(2)
if given == ["fail"]: sys.exit(3)
if given == ["crash"]: 1 / 0
sys.exit(0 if given == wanted else "wrong answer expected " + wanted[0])
)";

inline void lay(const Shell& shell, const std::string& folder, const Tree& files) {
  for (const auto& [name, text] : files) shell.write(fs::path(folder) / name, text);
}

inline void lay_tests(const Shell& shell, const std::string& folder,
                      const std::map<std::string, int>& inputs) {
  for (const auto& [name, number] : inputs) {
    lay(shell, folder,
        {{name + ".in", fmt::format("{}\n", number)},
         {name + ".ans", fmt::format("{}\n", 2 * number)}});
  }
}

/// The verdict and the score.
inline std::string outcome(const Shell& shell, const std::string& problem,
                           const std::string& source) {
  const Reply reply = shell.judge(problem, "main.py", source);
  return reply.verdict() == "(absent)" ? reply.out + reply.err
                                       : reply.verdict() + " " + reply["/score"];
}

/// A standard package: test 1 is stored, and 2 to 4 are generated. `assets` are besides solutions.
inline void lay_polygon(const Shell& shell, const std::string& folder, const std::string& assets) {
  lay(shell, folder,
      {{"problem.xml",
        R"(<problem><names><name language="english" value="Double"/></names>
<judging input-file="" output-file=""><testset name="tests">
<time-limit>2000</time-limit><memory-limit>268435456</memory-limit><test-count>4</test-count>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests>
<test method="manual" sample="true" group="small" points="10"/>
<test method="generated" cmd="gen 7" group="small" points="20"/>
<test method="generated" cmd="many 9 500" from-file="3" group="large"/>
<test method="generated" cmd="many 9 500" from-file="4" group="large" points="70"/></tests>
<groups><group name="small" points-policy="each-test"/>
<group name="large" points-policy="complete-group"><dependencies><dependency group="small"/>
</dependencies></group></groups></testset></judging><files><executables>
<executable><source path="files/gen.py" type="python.3"/></executable>
<executable><source path="files/many.py" type="python.3"/></executable></executables></files>
<assets>)" + assets +
            R"(<checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
<validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
<solutions><solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
<solution tag="wrong-answer"><source path="solutions/small.py" type="python.3"/></solution>
<solution tag="time-limit-exceeded-or-accepted"><source path="solutions/either.py" type="python.3"/>
</solution></solutions></assets></problem>)"},
       {"tests/01", "3\r\n"},
       {"files/gen.py", "import sys\nprint(sys.argv[1])\n"},
       {"files/many.py",
        "import sys\nfor n, x in zip('34', sys.argv[1:]): open(n, 'w').write(x + '\\n')\n"},
       {"files/val.py",
        "import sys\ntext = sys.stdin.buffer.read()\n"
        "sys.exit(3 if b'\\r' in text or int(text) > (9 if 'small' in sys.argv else 999) else "
        "0)\n"},
       {"files/check.py", testlib_style_checker},
       {"solutions/main.py", doubles},
       {"solutions/either.py", doubles},
       {"solutions/small.py", doubles_small_numbers}});
}

constexpr const char* polygon_interactor =
    R"(<interactor><source path="files/talk.py" type="python.3"/></interactor>)";

constexpr const char* testlib_style_interactor = R"(import sys
print(open(sys.argv[1]).read().strip(), flush=True)
open(sys.argv[2], "w").write(sys.stdin.readline() or sys.exit(2))
)";

}  // namespace grader::e2e
