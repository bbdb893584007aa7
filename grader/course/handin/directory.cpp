#include "course/handin/directory.hpp"

#include "support/base/display.hpp"

namespace grader {

std::variant<std::size_t, Message> find_named(const Roster& students, const std::string& text) {
  const std::size_t colon = text.find(':');
  const auto stated =
      colon == std::string::npos ? std::nullopt : named<IdKind>(text.substr(0, colon));
  const std::string value(stated ? trim(text.substr(colon + 1)) : text);
  std::map<std::size_t, IdKind> exact;
  std::map<std::size_t, IdKind> loose;
  for (const auto& [position, id] : students.holders_of(value)) {
    if (!stated || id.kind == stated)
      (id.value == value ? exact : loose).emplace(position, id.kind);
  }
  const auto& found = exact.empty() ? loose : exact;
  const auto label = [&](std::size_t position) { return students.people()[position].label(); };
  if (found.size() == 1) return found.begin()->first;
  if (!found.empty()) {
    const auto [first, first_kind] = *found.begin();
    const auto [second, second_kind] = *found.rbegin();
    const IdKind sayable = std::min(first_kind, second_kind);
    return tr("'{}' could be the {} of {} or the {} of {}", text, describe(first_kind),
              label(first), describe(second_kind), label(second)) +
           (first_kind == second_kind ? Message{}
                                      : tr("; say which, as in {}:{}", to_string(sayable), value));
  }
  const Positions named = students.with_name(text);
  if (named.size() == 1) return *named.begin();
  if (!named.empty()) {
    return tr("'{}' could be {} or {}", text, students.people()[*named.begin()].id,
              students.people()[*named.rbegin()].id);
  }
  Strings ids;
  for (const Person& person : students.people()) ids.push_back(person.id);
  return tr("there is no student '{}'{}", text, suggestion(text, ids));
}

}  // namespace grader
