#pragma once

#include "server/cli/judging.hpp"
#include "server/staff/crew.hpp"
#include "server/staff/front_office.hpp"

namespace grader::server {

/// Those who do one server's jobs: its own crew or, with a broker, any workers, its own among them.
class Staff {
 public:
  /// `seats` are this machine's. Throws InputError.
  Staff(const Invocation& invocation, Course& course, JudgingContext& context,
        const std::optional<BrokerAddress>& broker, int seats);

  /// Call it once the problems are being served.
  void start();

  Clerk& clerk() { return clerk_; }
  Workforce& workforce() { return crew_ ? static_cast<Workforce&>(*crew_) : *dispatcher_; }

  /// Null without a broker.
  FrontOffice* office() { return office_.get(); }

 private:
  const Invocation& invocation_;
  Clerk clerk_;
  Executor executor_;
  std::unique_ptr<Crew> crew_;
  std::unique_ptr<Dispatcher> dispatcher_;
  std::unique_ptr<FrontOffice> office_;
  std::unique_ptr<Worker> worker_;
  std::jthread working_;
};

}  // namespace grader::server
