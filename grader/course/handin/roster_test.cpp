#include "course/handin/roster.hpp"

#include <gmock/gmock.h>

#include "course/handin/directory.hpp"

namespace grader {
namespace {

Roster class_of_three() {
  const auto person = [](const char* name, const char* number, const char* canvas) {
    return Person{{name, {{IdKind::number, number}, {IdKind::canvas, canvas}}}, number};
  };
  return Roster({person("Mina Park", "812", "813"), person("Jun Kim", "813", "812"),
                 person("Jun Kim", "814", "900")});
}

TEST(Names, AreComparedWithoutOrderCaseOrAccents) {
  EXPECT_EQ(compare_names("Díaz, Zoë", "zoe diaz"), NameFit::same);
  EXPECT_EQ(compare_names("parkmina", "Mina Park"), NameFit::same);
  EXPECT_EQ(compare_names("M. Park", "Mina Park"), NameFit::near);
  EXPECT_EQ(compare_names("박민아", "Mina Park"), NameFit::unknown);
  EXPECT_EQ(compare_names("Jun Kim", "Mina Park"), NameFit::different);
}

TEST(Roster, MatchesAnIdOnlyWithItsOwnKind) {
  const Roster roster = class_of_three();
  EXPECT_EQ(roster.find({"", {{IdKind::number, "0812"}}}).position, 0);
  EXPECT_EQ(roster.find({"", {{IdKind::canvas, "812"}}}).position, 1);
  EXPECT_EQ(roster.find({"", {{IdKind::participant, "812"}}}).position, std::nullopt);
}

TEST(Roster, NamesTheCandidatesOfAConflictAndOfNamesakes) {
  const Roster roster = class_of_three();
  EXPECT_THAT(roster.find({"Jun Kim", {{IdKind::number, "812"}}}).candidates,
              testing::ElementsAre(0, 1, 2));
  EXPECT_THAT(roster.find({"Kim, Jun"}).candidates, testing::ElementsAre(1, 2));
  EXPECT_EQ(roster.find({"Park, Mina"}).position, 0);
}

TEST(Roster, GivesNoStudentToTwoRows) {
  const std::vector<Person> rows{{{"Mina Park"}}, {{"Mina Park", {{IdKind::number, "812"}}}}};
  const std::vector<Match> matches = class_of_three().find_each(rows);
  EXPECT_EQ(matches.at(0).position, std::nullopt);
  EXPECT_EQ(matches.at(1).position, 0);
}

TEST(Roster, AnInstructorCanNameTheKindOfAnId) {
  EXPECT_EQ(std::get<std::size_t>(find_named(class_of_three(), "canvas:813")), 0);
  EXPECT_THAT(std::get<Message>(find_named(class_of_three(), "813")).en,
              testing::HasSubstr("say which, as in number:813"));
}

}  // namespace
}  // namespace grader
