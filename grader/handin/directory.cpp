#include "handin/directory.hpp"

#include "base/display.hpp"

namespace grader {

Directory::Directory(const std::vector<Student>& students, const Roster& roster) : roster_(roster) {
  for (std::size_t i = 0; const Student& student : students) {
    exact_[student.id].insert(i);
    loose_[loose_key(student.id)].insert(i);
    names_[folded(student.name)].insert(i++);
    ids_.push_back(student.id);
  }
}

std::variant<std::size_t, Message> Directory::find(const std::string& text) const {
  const auto in = [](const Index& index, const std::string& key) {
    return index.contains(key) ? index.at(key) : std::set<std::size_t>{};
  };
  for (const std::set<std::size_t>& found :
       {in(exact_, text), roster_.with_key(text), in(loose_, loose_key(text)),
        in(names_, folded(text))}) {
    if (found.size() == 1) return *found.begin();
    if (found.empty()) continue;
    return tr("'{}' could be {} or {}", "'{}'은(는) {}일 수도 {}일 수도 있습니다", text,
              ids_[*found.begin()], ids_[*found.rbegin()]);
  }
  return tr("there is no student '{}'{}", "'{}' 학생이 없습니다{}", text, suggestion(text, ids_));
}

}  // namespace grader
