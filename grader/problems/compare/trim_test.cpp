#include "problems/compare/trim.hpp"

#include <gmock/gmock.h>

namespace grader {
namespace {

std::string trimmed_text(const std::string& text) {
  return without_trailing_blanks(Blob::of(text)).text();
}

TEST(Trim, DropsOnlyBlanksThatEndALineOrTheText) {
  EXPECT_EQ(trimmed_text(""), "");
  EXPECT_EQ(trimmed_text(" \r\n\t\n"), "");
  EXPECT_EQ(trimmed_text("a \t\r\n \n b\tc \n\n "), "a\n\n b\tc");
  EXPECT_EQ(trimmed_text(" \n a\rb\f\n"), "\n a\rb\f");
}

TEST(Trim, ARunOfBlanksMayCrossPieces) {
  const std::string blanks(3 << 20, ' ');
  const std::string feeds(3 << 20, '\n');
  EXPECT_TRUE(trimmed_text("a" + blanks + "b" + blanks + feeds + "c" + feeds) ==
              "a" + blanks + "b" + feeds + "c");
}

}  // namespace
}  // namespace grader
