// The harness of Catch2, in its versions 2 and 3, as suite.hpp describes it. Its first argument is
// `own` or `usual`, for the `main` to run.

#define CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include "grader_catch.hpp"
#include "native_harness.hpp"

namespace {

#if CATCH_VERSION_MAJOR >= 3
using ListenerBase = Catch::EventListenerBase;
using AssertionReply = void;
#else
using ListenerBase = Catch::TestEventListenerBase;
using AssertionReply = bool;
#endif

class GraderListener : public ListenerBase {
 public:
  using ListenerBase::ListenerBase;

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    id_ = test.name;
    failure_ = {};
    harness::begin(id_, "", test.lineInfo.file);
  }

  void sectionStarting(const Catch::SectionInfo& section) override {
    sections_.push_back(section.name);
  }

  void sectionEnded(const Catch::SectionStats& /*stats*/) override { sections_.pop_back(); }

  AssertionReply assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    is_dying_ = result.getResultType() == Catch::ResultWas::FatalErrorCondition;
    if (result.isOk()) return AssertionReply(true);
    std::ostringstream text;
    for (std::size_t i = 1; i < sections_.size(); ++i) text << sections_[i] << ": ";
    const bool is_exception = result.getResultType() == Catch::ResultWas::ThrewException;
    if (result.hasExpression() && result.getExpression()[0] != '{')
      text << result.getExpressionInMacro();
    if (result.hasExpandedExpression())
      text << "\nwith expansion: " << result.getExpandedExpression();
    if (result.getResultType() == Catch::ResultWas::DidntThrowException)
      text << "\nno exception was thrown";
    if (is_exception) text << "\nan unexpected exception: " << result.getMessage();
    for (const Catch::MessageInfo& info : stats.infoMessages) {
      if (!is_exception || info.type != Catch::ResultWas::ThrewException)
        text << '\n' << info.message;
    }
    failure_.note(text.str(), is_exception);
    return AssertionReply(true);
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    const Catch::Counts& counts = stats.totals.testCases;
    if (is_dying_) return;
    if (counts.failed + counts.passed + counts.failedButOk == 0) return harness::say({"S", id_});
    harness::end(id_, counts.failed > 0 ? &failure_ : nullptr);
  }

 private:
  std::string id_;
  std::vector<std::string> sections_;
  harness::Failure failure_;
  bool is_dying_ = false;
};

int usual_main(int count, char** arguments) {
  return Catch::Session().run(count, arguments);
}

}  // namespace

CATCH_REGISTER_LISTENER(GraderListener)

// NOLINTNEXTLINE(*-identifier*,misc-definitions-in-headers)
extern "C" int __wrap_main(int /*count*/, char** arguments) {
  // A test is left out by hiding it, since not every name can be written in a filter.
  for (const auto& test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
#if CATCH_VERSION_MAJOR >= 3
    const Catch::TestCaseInfo& info = test.getTestCaseInfo();
#else
    const Catch::TestCaseInfo& info = test;
#endif
    auto& properties = const_cast<Catch::TestCaseInfo&>(info).properties;
    using Properties = std::remove_reference<decltype(properties)>::type;
    if (harness::word_for(info.name) == "-") properties = Properties::IsHidden;
  }
  harness::run(std::string(arguments[1]) == "own", usual_main, {"--order", "decl"});
}
