#include "support/base/catalogue.hpp"

#include <gtest/gtest.h>

#include <regex>
#include <set>

#include "support/base/message.hpp"

namespace grader {
namespace {

/// The positions of the arguments that a pattern shows.
std::set<int> arguments_of(std::string_view pattern) {
  static const std::regex field(R"(\{\{|\}\}|\{(\d*)[^{}]*\})");
  std::set<int> positions;
  int next = 0;
  for (std::cregex_iterator one(pattern.begin(), pattern.end(), field), end; one != end; ++one) {
    if ((*one)[1].matched) positions.insert(one->length(1) == 0 ? next++ : std::stoi(one->str(1)));
  }
  return positions;
}

TEST(Catalogue, TranslatesAPatternAndItsArguments) {
  const Message message = tr("{} is skipped: {}", "a.py", tr("it is empty"));
  EXPECT_EQ(message.en, "a.py is skipped: it is empty");
  EXPECT_EQ(message.ko, "a.py을(를) 건너뜁니다: 비어 있습니다");
}

TEST(Catalogue, NoTranslationAsksForMoreArgumentsThanItsEnglish) {
  ASSERT_GT(korean_catalogue().size(), 1000);
  for (const auto& [english, korean] : korean_catalogue()) {
    const std::set<int> given = arguments_of(english);
    for (const int position : arguments_of(korean))
      EXPECT_TRUE(!given.empty() && position <= *given.rbegin()) << english;
  }
}

}  // namespace
}  // namespace grader
