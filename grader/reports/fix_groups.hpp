#pragma once

#include <map>

#include "judging/judge/diagnosis.hpp"
#include "reports/html.hpp"

namespace grader {

/// Students whose programs the same change mends.
class FixGroups {
 public:
  /// `student` holds the fields of a link.
  void add(const Fix& fix, Fields student) { groups_[fix.summary].push_back(std::move(student)); }

  /// The largest first. Each has `change`, `count` and `members`.
  std::vector<Fields> rows(Locale locale) const;

 private:
  std::map<std::string, std::vector<Fields>> groups_;
};

}  // namespace grader
