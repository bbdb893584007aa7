// The check for leaked memory.

#include "e2e/provided.hpp"

namespace grader::e2e {
namespace {

TEST_F(Provided, ALeakFailsAndNamesItsLine) {
  one_test("leaks: fail\n");
  const std::string start =
      "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nvoid* kept;\nint main(void) "
      "{\n  puts(\"42\");\n";
  const Reply lost =
      judge("a.c", start + "  char** two = malloc(16);\n  two[0] = strdup(\"abc\");\n}\n");
  EXPECT_EQ(lost.verdict(), "RTE") << lost;
  EXPECT_EQ(lost["/tests/0/message"],
            "memory leak: the program never frees 20 bytes in 2 blocks, first allocated at a.c:7");
  EXPECT_EQ(judge("a.c", start + "  strdup(\"abc\");\n  exit(0);\n}\n",
                  {"--reveal", "verdict"})["/tests/0/message"],
            "memory leak");
  const Reply clean =
      judge("a.c", start +
                       "  kept = (int*)malloc(40) - 1;\n  char* line = 0; size_t n; getline(&line, "
                       "&n, stdin);\n  fopen(\"/dev/null\", \"r\"); free(realloc(aligned_alloc(64, "
                       "64), 999));\n  exit(0);\n}\n");
  EXPECT_EQ(clean.verdict(), "AC") << clean;
  EXPECT_EQ(judge("a.py", "print(42)").verdict(), "AC");
}

TEST_F(Provided, TheCppLibraryIsNoLeak) {
  ONLY_IN_FULL_RUN();
  one_test("leaks: fail\n");
  const std::string start = R"(#include <iostream>
#include <thread>
thread_local std::string text(99, 'x');
struct alignas(128) Wide { char c; };
int main() {
  std::ios::sync_with_stdio(false);
  int n; std::cin >> n;
  std::thread([&] { n += text.size() - 78; }).join();
  try { throw std::runtime_error(text); } catch (...) { std::cout << n << std::endl; }
  Wide* wide = new Wide[2];
)";
  for (const std::string& mode : modes()) {
    const Reply clean = judge("a.cpp", start + "delete[] wide; }", {"--sandbox", mode});
    EXPECT_EQ(clean.verdict(), "AC") << clean;
    const Reply lost = judge("a.cpp", start + "}", {"--sandbox", mode});
    EXPECT_THAT(lost["/tests/0/message"],
                HasSubstr("256 bytes in 1 block, first allocated at a.cpp:10"))
        << lost;
  }
}

}  // namespace
}  // namespace grader::e2e
