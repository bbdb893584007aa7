#pragma once

// Sends marks to the platforms' gradebooks. Marks are worked out from what is stored, so the outbox
// is too: it is compared with them again after any change, and after a restart. No kill can
// therefore come between a mark and its row.

#include <thread>

#include "server/course/course.hpp"
#include "server/lti/services.hpp"

namespace grader::server::lti {

/// What a platform should show for that row. A mark is held while a verdict or a line of the rubric
/// is missing, and while students may not see what the markers gave.
CellValue cell_for(const StudentRow& row, const CourseAssignment& assignment);

/// It works on a thread of its own. Each replica may have one.
class Outbox {
 public:
  Outbox(Course& course, Services& services)
      : course_(course),
        services_(services),
        thread_([this](const std::stop_token& stop) { work(stop); }) {}

 private:
  /// What a column was last compared with.
  struct Basis {
    std::shared_ptr<const ClassTable> table;
    std::int64_t revision = 0;
    std::chrono::sys_time<std::chrono::minutes> minute;  ///< for a deadline that passes

    bool operator==(const Basis&) const = default;
  };

  void work(const std::stop_token& stop);
  void collect();
  void fill(const LineItem& item, const ClassTable& table, const CourseAssignment& assignment,
            std::int64_t revision);

  /// Returns whether the platform can take more.
  bool deliver(const ScoreDelivery& delivery, const std::stop_token& stop);

  Course& course_;
  Services& services_;
  std::map<Id, Basis> compared_;
  std::jthread thread_;
};

}  // namespace grader::server::lti
