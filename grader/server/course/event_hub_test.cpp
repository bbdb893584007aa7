#include "server/course/event_hub.hpp"

#include <gmock/gmock.h>

namespace grader::server {
namespace {

using testing::ElementsAre;

TEST(EventHub, ReachesAnotherReplicaWithNoForeignText) {
  Strings told;
  EventHub far({[&](const std::string& topic, const std::string& event, const std::string& data) {
                  told.push_back(topic + " " + event + " " + data);
                },
                [&](const std::string& topic) { told.push_back("end " + topic); }});
  EventHub near({[](auto&&...) {}, [](auto&&) {}});
  near.set_relay([&](const std::string& line) { far.receive(line); });
  near.tests_judged(1, 2, {"AC", "SKIPPED"});
  EXPECT_THAT(far.progress_of(2), ElementsAre("AC", "SKIPPED"));
  near.submission_changed(1, 2);
  near.signed_out(3);
  for (const char* line :
       {"", "run 1", "run x 1", "run 1 99999999999999999999", "other 1 2", "progress 1 5 \"]}"})
    far.receive(line);
  far.flush();
  EXPECT_THAT(told, ElementsAre(R"(user 1 progress {"id":2,"progress":["AC","SKIPPED"]})",
                                R"(user 1 submission {"id":2})", "end user 3", "class change {}"));
}

}  // namespace
}  // namespace grader::server
