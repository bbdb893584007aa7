#pragma once

// Dates and times as people, spreadsheets and learning systems write them.

#include <chrono>

#include "support/base/text.hpp"

namespace grader {

using Moment = std::chrono::sys_seconds;
using Seconds = std::chrono::seconds;

/// How to read `3/4/2027`.
enum class DateOrder { unknown, day_first, month_first };

/// What the dates of one column show of it.
DateOrder date_order_of(const Strings& dates);

/// Throws InputError unless it is a time zone such as `Asia/Seoul`, `UTC` or `+09:00`.
void check_zone(const std::string& zone);

struct WrittenMoment {
  Moment moment;
  bool has_time = false;  ///< otherwise it is the start of the day
  Moment due;             ///< as a deadline: a day alone, and 23:59, last to the end of that day
  std::string zone;       ///< that it was read in
};

/// In `zone`, unless the text names its own. Of a time that occurs twice, the first. Throws
/// InputError if it is no date, could be two, or needs a zone and `zone` is empty.
WrittenMoment parse_moment(std::string_view text, const std::string& zone,
                           DateOrder order = DateOrder::unknown);

/// `2027-03-04T23:59:59+09:00`; in UTC if `zone` is empty.
std::string to_iso(Moment moment, const std::string& zone);

/// A length of time. Its days are those of the calendar, of 23 to 25 hours.
struct Period {
  std::int64_t days = 0;
  Seconds rest{};

  /// With days of 24 hours.
  Seconds length() const { return std::chrono::days(days) + rest; }
  Period operator*(std::int64_t times) const { return {days * times, rest * times}; }
};

/// `2 days`, `1d 12h`, `90 min`, `2일`. Throws InputError.
Period parse_period(std::string_view text);

/// When that period from `start` ends, by the clocks of `zone`, or of UTC if that is empty.
Moment after(Moment start, const Period& period, const std::string& zone);

/// Its two largest units, such as `1 d 3 h`.
Message period_text(Seconds period);

}  // namespace grader
