#pragma once

#include "server/staff/dispatcher.hpp"
#include "server/worker/office.hpp"

namespace grader::server {

/// Answers workers from the database alone, so any replica can answer any of them.
class FrontOffice : public Office {
 public:
  /// `settings` is what a worker's must equal. A job is a judge error after `tries` losses.
  FrontOffice(Course& course, Clerk& clerk, Dispatcher& dispatcher, std::string settings, int tries)
      : course_(course),
        clerk_(clerk),
        dispatcher_(dispatcher),
        settings_(std::move(settings)),
        tries_(tries) {}

  Orientation check_in(const CheckIn& request) override { return check_in_as(request, {}); }
  Orientation check_in_as(const CheckIn& request, std::optional<Id> user);
  Answer start(const Bid& bid) override;
  Answer pulse(const Pulse& pulse) override;
  Answer finish(const Report& report) override { return take_report(report, false); }
  Answer release(const Ticket& ticket) override;

  bool has_broker() const { return dispatcher_.has_broker(); }

 private:
  std::optional<Engagement> find(Id job);
  bool is_loss(const Engagement& earlier) const;
  Ruling rule_on(Sql& sql, const Bid& bid, const std::string& least, bool& is_hopeless);
  bool has_another_worker(const Engagement& engagement);

  /// Unless it `is_final`, a first judge error goes to another worker.
  Answer take_report(const Report& report, bool is_final);
  void forgive(const Engagement& engagement, const Ticket& ticket);

  Course& course_;
  Clerk& clerk_;
  Dispatcher& dispatcher_;
  const std::string settings_;
  const int tries_;
};

}  // namespace grader::server
