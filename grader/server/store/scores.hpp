#pragma once

// The outbox of marks for learning platforms. It has one row for each cell of their gradebooks,
// which holds only the latest mark.

#include <map>

#include "server/store/sql.hpp"

namespace grader::server {

/// What one cell should hold.
struct CellValue {
  std::optional<std::int64_t> hundredths;  ///< empty for nothing
  std::int64_t maximum = 0;
  bool is_held = false;  ///< then the rest means nothing, and the cell is left as it is

  bool operator==(const CellValue&) const = default;
};

struct Score {
  Id line_item = 0;
  std::string subject;
  CellValue value;
  Moment marked;
  bool is_sent = false;
  int tries = 0;
  Moment sent_by;     ///< no try so far, of any mark, can have reached the cell after this
  std::string fault;  ///< of the last try

  void read(Row& row) {
    row.read(line_item, subject, value.hundredths, value.maximum, value.is_held, marked, is_sent,
             tries, sent_by, fault);
  }
};

/// By subject.
std::map<std::string, Score> scores_in(Sql& sql, Id line_item);

/// A new mark is due at once, and dated later than the one before it.
void set_score(Sql& sql, Id line_item, const std::string& subject, const CellValue& value);

/// Those that meet `condition`, in which `$2` is `id`. No hold keeps them back.
void empty_scores(Sql& sql, const std::string& condition, Id id);

/// A score, and where it is to go.
struct ScoreDelivery {
  Score score;
  Id provider = 0;
  std::string url;

  void read(Row& row) { row.read(score, provider, url); }
};

/// At platforms that are not paused.
std::vector<ScoreDelivery> due_deliveries(Sql& sql, std::int64_t most);

/// Keeps other replicas from that cell until then. False if it is no longer due as it was read.
bool begin_delivery(Sql& sql, const ScoreDelivery& delivery, Moment until);

struct DeliveryOutcome {
  std::string fault;  ///< empty if it has arrived
  Moment sent_by;
  Moment marked;  ///< for the next try
  Moment next_try;
};

/// A newer mark stays due.
void end_delivery(Sql& sql, const Score& score, const DeliveryOutcome& outcome);

void pause_provider(Sql& sql, Id provider, Moment until);

/// That have been tried in vain.
std::int64_t count_failed_scores(Sql& sql, Id course);

/// Makes the course's scores that have not arrived due now, as new marks.
void send_scores_again(Sql& sql, Id course);

}  // namespace grader::server
