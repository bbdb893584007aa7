#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "server/course/news.hpp"
#include "server/course/router.hpp"

namespace grader::server {
namespace {

using testing::ElementsAre;

TEST(Router, NoPoolIdlesWhileItCouldWorkAndNoJobIsPassedOver) {
  const std::vector<Toolchains> sets{{"a"}, {"b"}, {"a", "b"}, {"c"}};
  EXPECT_TRUE(rc::check([&] {
    Pools pools;
    std::int64_t room = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      if (const int seats = *rc::gen::inRange(0, 4)) pools.push_back({sets[i], seats});
    }
    for (const Pool& pool : pools) room += pool.seats + 1;
    std::vector<Slot> waiting;
    for (const int kind : *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 4))) {
      waiting.push_back({*rc::gen::inRange<std::size_t>(0, 3), *rc::gen::inRange(0, 5),
                         std::ssize(waiting), needs_text(sets[kind])});
    }
    const std::vector<Slot> chosen = next_in_line(waiting, pools);
    RC_ASSERT(std::ssize(chosen) <= room);
    for (const Slot& left : waiting) {
      if (std::find(chosen.begin(), chosen.end(), left) != chosen.end()) continue;
      for (const Pool& pool : pools) {
        const auto ahead = std::count_if(chosen.begin(), chosen.end(), [&](const Slot& slot) {
          return slot < left && meets(pool.toolchains, *slot.needs);
        });
        RC_ASSERT(!meets(pool.toolchains, *left.needs) || ahead > pool.seats);
      }
    }
  }));
}

TEST(News, ReachesAnotherReplicaWithNoForeignText) {
  Strings told;
  News far({[&](const std::string& topic, const std::string& event, const std::string& data) {
              told.push_back(topic + " " + event + " " + data);
            },
            [&](const std::string& topic) { told.push_back("end " + topic); }});
  News near({[](auto&&...) {}, [](auto&&) {}});
  near.relay_by([&](const std::string& line) { far.hear(line); });
  near.of_tests(1, 2, {"AC", "SKIPPED"});
  EXPECT_THAT(far.progress_of(2), ElementsAre("AC", "SKIPPED"));
  near.of_submission(1, 2);
  near.of_sign_out(3);
  for (const char* line :
       {"", "run 1", "run x 1", "run 1 99999999999999999999", "other 1 2", "progress 1 5 \"]}"})
    far.hear(line);
  far.flush();
  EXPECT_THAT(told, ElementsAre(R"(user 1 progress {"id":2,"progress":["AC","SKIPPED"]})",
                                R"(user 1 submission {"id":2})", "end user 3", "class change {}"));
}

}  // namespace
}  // namespace grader::server
