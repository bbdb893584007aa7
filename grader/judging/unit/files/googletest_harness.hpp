// The harness of GoogleTest, as suite.hpp describes it. Its arguments are `own` or `usual`, for
// the `main` to run, and `all` or `enabled`.

#include <gtest/gtest.h>

#include "native_harness.hpp"

namespace {

std::string id_of(const testing::TestInfo& test) {
  return std::string(test.test_suite_name()) + "." + test.name();
}

std::string id_of(const testing::TestSuite& suite) {
  return std::string(suite.name()) + ".";
}

class GraderListener : public testing::EmptyTestEventListener {
  void OnTestSuiteStart(const testing::TestSuite& suite) override {
    failure_ = {};
    harness::say({"G", id_of(suite)});
  }

  void OnTestStart(const testing::TestInfo& test) override {
    set_up_ = failure_;
    harness::begin(id_of(test), test.test_suite_name(), test.file());
  }

  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (part.failed()) failure_.note(part.summary(), part.file_name() == nullptr);
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (failure_.message.empty() && test.result()->Skipped())
      return harness::say({"S", id_of(test)});
    const bool has_failed = test.result()->Failed() || !failure_.message.empty();
    harness::end(id_of(test), has_failed ? &failure_ : nullptr);
    failure_ = set_up_;
  }

  void OnTestSuiteEnd(const testing::TestSuite& suite) override {
    harness::say({"E", id_of(suite)});
  }

  harness::Failure failure_;
  harness::Failure set_up_;  ///< of the suite, which fails each of its tests
};

int usual_main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}

}  // namespace

// NOLINTNEXTLINE(*-identifier*,misc-definitions-in-headers)
extern "C" int __wrap_main(int count, char** arguments) {
  const bool has_own = std::string(arguments[1]) == "own";
  if (count > 3) {  // it is a death test, started anew
    harness::own_pid = 0;
    harness::run(has_own, usual_main, {arguments + 1, arguments + count});
  }
  testing::UnitTest& all = *testing::UnitTest::GetInstance();
  all.listeners().Append(new GraderListener);
  // Tests with parameters are not known yet, so the names come from the plan.
  std::string filter = "-GoogleTestVerification.*:";  // which objects to a test that was cut out
  std::istringstream lines(harness::plan_text);
  for (std::string line; std::getline(lines, line);) {
    if (line[0] == '-') filter += line.substr(2) + (line.back() == '.' ? "*:" : ":");
  }
  testing::GTEST_FLAG(filter) = filter;
  testing::GTEST_FLAG(also_run_disabled_tests) = std::string(arguments[2]) == "all";
  harness::run(has_own, usual_main, {arguments[1], arguments[2]});
}
