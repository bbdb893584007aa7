#include "course/handin/attempt_order.hpp"

namespace grader {

bool AttemptOrder::precedes(const AttemptOrder& other) const {
  if (stamp != other.stamp) return stamp < other.stamp;
  if (marked_late != other.marked_late) return other.marked_late;
  if (upload != other.upload && upload_name == other.upload_name) return upload < other.upload;
  // `maze_v2` says nothing of `maze_final`.
  const bool is_one_series =
      plain_path == other.plain_path || (numbers_folder && other.numbers_folder);
  return is_one_series && number < other.number && upload <= other.upload;
}

AttemptOrder order_of(const HandedFile& piece) {
  AttemptOrder order{piece.stamp, piece.upload};
  order.upload_name = piece.upload_name;
  order.marked_late = piece.marked_late;
  for (const std::string& hint : piece.hints) {
    const auto mark = attempt_mark(hint);
    order.plain_path += folded(hint.substr(0, mark ? mark->second : hint.size()));
    if (!mark) continue;
    order.number = std::max(order.number, mark->first);
    order.numbers_folder |= &hint != &piece.hints.back();
  }
  return order;
}

}  // namespace grader
