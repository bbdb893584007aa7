#include "server/dispatch/routing.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "server/queue/subjects.hpp"

namespace grader::server {
namespace {

TEST(Routing, NoGroupIdlesWhileItCouldWorkAndNoJobIsPassedOver) {
  const std::vector<Toolchains> sets{{"a"}, {"b"}, {"a", "b"}, {"c"}};
  EXPECT_TRUE(rc::check([&] {
    WorkerGroups groups;
    std::int64_t room = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      if (const int seats = *rc::gen::inRange(0, 4)) groups.push_back({sets[i], seats});
    }
    for (const WorkerGroup& group : groups) room += group.seats + 1;
    std::vector<Job> waiting;
    for (const int kind : *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 4))) {
      Job job;
      job.id = std::ssize(waiting);
      job.priority = *rc::gen::inRange<std::size_t>(0, 3);
      job.turn = *rc::gen::inRange(0, 5);
      job.needs = needs_text(sets[kind]);
      waiting.push_back(job);
    }
    const std::vector<Job> chosen = next_in_line(waiting, groups);
    RC_ASSERT(std::ssize(chosen) <= room);
    for (const Job& left : waiting) {
      if (std::ranges::find(chosen, left.id, &Job::id) != chosen.end()) continue;
      for (const WorkerGroup& group : groups) {
        const auto ahead = std::count_if(chosen.begin(), chosen.end(), [&](const Job& job) {
          return job.goes_before(left) && meets(group.toolchains, *job.needs);
        });
        RC_ASSERT(!meets(group.toolchains, *left.needs) || ahead > group.seats);
      }
    }
  }));
}

TEST(BrokerNames, AWorkerMeetsNeedsOnlyWithEveryToolchain) {
  const std::string needs = needs_text({"python", "g++", plain_toolchain("my-cc.1")});
  EXPECT_EQ(queue_name(3, needs), "rejudge-g++-my_cc_1-python");
  EXPECT_TRUE(meets({"g++", "go", "my_cc_1", "python"}, needs));
  EXPECT_FALSE(meets({"g++", "python"}, needs));
  EXPECT_TRUE(meets({}, needs_text({})));
}

}  // namespace
}  // namespace grader::server
