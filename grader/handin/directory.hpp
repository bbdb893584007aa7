#pragma once

#include "handin/intake.hpp"

namespace grader {

/// Finds students as an instructor names them: by id, by any key on the roster, or by name.
class Directory {
 public:
  Directory(const std::vector<Student>& students, const Roster& roster);

  /// Or why there is not just one.
  std::variant<std::size_t, Message> find(const std::string& text) const;

 private:
  using Index = std::map<std::string, std::set<std::size_t>>;

  const Roster& roster_;
  Index exact_;
  Index loose_;
  Index names_;
  Strings ids_;
};

}  // namespace grader
