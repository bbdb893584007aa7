#pragma once

#include "course/handin/sender.hpp"

namespace grader {

/// A later attempt is likely to compare greater.
struct AttemptOrder {
  std::string stamp;
  std::int64_t upload = 0;
  int number = 0;               ///< in its path
  bool numbers_folder = false;  ///< rather than the file
  std::string plain_path{};     ///< without that number
  std::string upload_name{};
  bool marked_late = false;

  /// Whether it surely came first. Canvas also numbers the files of one attempt in turn.
  bool precedes(const AttemptOrder& other) const;

  auto operator<=>(const AttemptOrder&) const = default;
};

AttemptOrder order_of(const HandedFile& piece);

}  // namespace grader
