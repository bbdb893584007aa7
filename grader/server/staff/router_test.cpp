#include "server/staff/router.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace grader::server {
namespace {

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

}  // namespace
}  // namespace grader::server
