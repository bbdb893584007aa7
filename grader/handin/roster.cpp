#include "handin/roster.hpp"

#include "handin/roster_rows.hpp"

namespace grader {
namespace {

using Positions = std::set<std::size_t>;

constexpr std::size_t shortest_number = 3;

/// Punctuation counts: `j.kim` and `jkim` are two accounts.
std::string account(std::string_view id) {
  return std::string(without_leading_zeros(lower_case(id)));
}

/// `Mina Park` and `Park, Mina` are one name.
Strings turns_of(const std::string& name) {
  constexpr std::size_t most_turns = 8;
  std::vector<NamePart> parts = parts_of_name(name, false);
  Strings turns;
  while (turns.size() < std::min(parts.size(), most_turns)) {
    std::string& turn = turns.emplace_back();
    for (const NamePart& part : parts) turn += part.folded;
    std::rotate(parts.begin(), parts.begin() + 1, parts.end());
  }
  return turns;
}

Positions found_in(const std::map<std::string, Positions>& index, const std::string& key) {
  const auto found = index.find(key);
  return found == index.end() ? Positions{} : found->second;
}

Positions common_to(Positions some, const Positions& others) {
  std::erase_if(some, [&](std::size_t position) { return !others.contains(position); });
  return some;
}

}  // namespace

std::string loose_key(std::string_view key) {
  return std::string(without_leading_zeros(folded(key)));
}

void Roster::index(std::size_t position, const Person& person) {
  for (const std::string& key : person.keys) {
    exact_keys_[key].insert(position);
    if (!loose_key(key).empty()) loose_keys_[loose_key(key)].insert(position);
  }
  for (const std::string& turn : turns_of(person.name)) names_[turn].insert(position);
  for (const auto& [lms, id] : person.lms_ids) lms_ids_[lms][account(id)].insert(position);
}

std::optional<std::size_t> Roster::earlier_self(const Person& person, std::size_t earlier) const {
  Positions by_key;
  for (const std::string& key : person.keys) by_key.merge(with_key(key));
  Positions by_name = with_name(person.name);
  for (Positions* found : {&by_key, &by_name})
    found->erase(found->lower_bound(earlier), found->end());
  const Positions both = common_to(by_key, by_name);
  const Positions& best = !both.empty() ? both : (by_key.empty() ? by_name : by_key);
  return best.size() == 1 ? std::optional(*best.begin()) : std::nullopt;
}

void Roster::add(const Sheet& sheet, bool is_gradebook, const std::string& zone) {
  const std::size_t earlier = people_.size();
  std::vector<Person> people = people_in(sheet, zone);
  std::vector<std::optional<std::size_t>> selves;
  std::map<std::optional<std::size_t>, int> claims;
  for (const Person& person : people) ++claims[selves.emplace_back(earlier_self(person, earlier))];
  for (std::size_t i = 0; i < people.size(); ++i) {
    Person& person = people[i];
    if (!is_gradebook) person.gradebook_row.reset();
    const bool is_known =
        selves[i] && (claims[selves[i]] == 1 || with_key(person.id).contains(*selves[i]));
    index(is_known ? *selves[i] : people_.size(), person);
    if (!is_known) {
      people_.push_back(std::move(person));
      continue;
    }
    Person& self = people_[*selves[i]];
    self.keys.insert(self.keys.end(), person.keys.begin(), person.keys.end());
    if (person.submitted) self.submitted = person.submitted;
  }
}

Positions Roster::with_key(const std::string& key) const {
  Positions found = found_in(exact_keys_, key);
  if (found.empty()) found = found_in(loose_keys_, loose_key(key));
  // One student's id may be another's number in some other column.
  Positions by_id = found;
  std::erase_if(by_id, [&](std::size_t position) { return people_[position].id != key; });
  return by_id.empty() ? found : by_id;
}

Positions Roster::with_name(const std::string& name) const {
  Positions found;
  for (const std::string& turn : turns_of(name)) found.merge(found_in(names_, turn));
  return found;
}

bool Roster::knows(const std::string& text) const {
  return !empty() && (!with_key(text).empty() || !with_name(text).empty());
}

Positions Roster::those_called(const std::string& folded_text) const {
  if (is_digits(folded_text) && folded_text.size() < shortest_number) return {};
  Positions found = found_in(loose_keys_, std::string(without_leading_zeros(folded_text)));
  found.merge(found_in(names_, folded_text));
  return found;
}

std::vector<NameRun> Roster::runs_in(const std::string& label) const {
  return known_runs(parts_of_name(label, false),
                    [&](const std::string& text) { return !those_called(text).empty(); });
}

Positions Roster::candidates(const Sender& sender) const {
  Positions found;
  for (const NameRun& run : runs_in(sender.name)) found.merge(those_called(run.folded));
  return found;
}

/// Those whom every id and name in it fits.
Positions Roster::in_label(const std::string& label) const {
  constexpr std::size_t telling_number = 5;
  if (Positions found = with_key(label); !found.empty()) return found;
  if (Positions found = with_name(label); !found.empty()) return found;
  std::optional<Positions> fitting;
  bool by_number = false;
  for (const NameRun& run : runs_in(label)) {
    fitting = common_to(those_called(run.folded), fitting.value_or(those_called(run.folded)));
    by_number |= longest_digit_run(run.folded) >= shortest_number;
  }
  if (!fitting || fitting->empty()) return {};
  // A namesake from another class has a number that is on no row.
  const std::size_t digits = longest_digit_run(label);
  const Strings& keys = people_[*fitting->begin()].keys;
  const bool has_such_number = std::any_of(keys.begin(), keys.end(), [&](const std::string& key) {
    return is_digits(key) && key.size() == digits;
  });
  return !by_number && digits >= telling_number && has_such_number ? Positions{} : *fitting;
}

std::variant<std::size_t, Message> Roster::match(const Sender& sender, Lms lms) const {
  Positions found;
  if (lms_ids_.contains(lms)) {
    found = found_in(lms_ids_.at(lms), account(sender.id));
  } else if (lms == Lms::none) {
    found = in_label(sender.id);
  } else {
    // A system's own number may be someone else's id on the roster. Moodle's is for one assignment.
    const Positions by_id = with_key(sender.id);
    const Positions by_name = in_label(sender.name);
    found = common_to(by_id, by_name);
    if (found.empty()) found = lms == Lms::blackboard && !by_id.empty() ? by_id : by_name;
    if (found.empty() && lms == Lms::canvas) found = by_id;
  }
  if (found.size() == 1) return *found.begin();
  const std::string who =
      sender.name == sender.id ? sender.id : fmt::format("{} ({})", sender.name, sender.id);
  if (found.empty()) {
    return tr("'{}' fits nobody on the roster", "'{}'에 맞는 학생이 명단에 없습니다", who);
  }
  return tr("'{}' could be {} or {} on the roster",
            "'{}'은(는) 명단의 {}일 수도 {}일 수도 있습니다", who, people_[*found.begin()].id,
            people_[*found.rbegin()].id);
}

}  // namespace grader
