#include "course/handin/roster.hpp"

#include "support/base/names.hpp"

namespace grader {
namespace {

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

/// What it says of two students that their identifiers are equal.
enum class Bond {
  none,
  remote,  ///< a plain `id` may be a learning system's own number
  loose,   ///< a school may use the student number as the login, for one
  like,
};

Bond bond_between(const Identifier& one, const Identifier& other) {
  if (one.key() != other.key()) return Bond::none;
  if (one.kind == other.kind) return one.kind == IdKind::mailbox ? Bond::none : Bond::like;
  const bool is_unstated = one.kind == IdKind::unstated || other.kind == IdKind::unstated;
  if (one.is_internal() || other.is_internal()) return is_unstated ? Bond::remote : Bond::none;
  return is_unstated || (one.kind != IdKind::github && other.kind != IdKind::github) ? Bond::loose
                                                                                     : Bond::none;
}

bool differ(const Identity& one, const Identity& other, std::initializer_list<IdKind> kinds) {
  return std::ranges::any_of(kinds, [&](IdKind kind) { return one.differs_in(kind, other); });
}

/// Whether each has what looks like a student number of the same school.
bool have_rival_numbers(const Identity& one, const Identity& other) {
  const auto is_number = [](const Identifier& id) {
    return !id.is_internal() && id.value.size() >= 3 && is_digits(id.value);
  };
  return std::ranges::any_of(one.ids, [&](const Identifier& own) {
    return is_number(own) && std::ranges::any_of(other.ids, [&](const Identifier& id) {
             return is_number(id) && id.value.size() == own.value.size();
           });
  });
}

}  // namespace

std::string loose_key(std::string_view key) {
  return std::string(without_leading_zeros(folded(key)));
}

Positions common_to(Positions some, const Positions& others) {
  std::erase_if(some, [&](std::size_t position) { return !others.contains(position); });
  return some;
}

Roster::Roster(std::vector<Person> people) : people_(std::move(people)) {
  for (std::size_t i = 0; i < people_.size(); ++i) index(i, people_[i]);
}

void Roster::index(std::size_t position, const Identity& identity) {
  for (const Identifier& id : identity.all_ids()) {
    kinds_.insert(id.kind);
    if (!loose_key(id.value).empty()) holders_[loose_key(id.value)].emplace_back(position, id);
  }
  for (const std::string& turn : turns_of(unaccented(identity.name))) names_[turn].insert(position);
}

void Roster::merge(std::vector<Person> people) {
  const std::vector<Match> matches = find_each(people);
  for (std::size_t i = 0; i < people.size(); ++i) {
    Person& person = people[i];
    const Match& match = matches[i];
    for (const std::size_t candidate : match.candidates) {
      people_[candidate].doubt =
          tr("The roster and the gradebook do not agree: {}. Correct the roster.", match.why_not);
    }
    if (!match.candidates.empty()) continue;
    index(match.position.value_or(people_.size()), person);
    if (!match.position) {
      person.row.reset();
      people_.push_back(std::move(person));
      continue;
    }
    Person& self = people_[*match.position];
    self.ids.insert(self.ids.end(), person.ids.begin(), person.ids.end());
    if (self.name.empty()) self.name = person.name;
    if (person.submitted) self.submitted = person.submitted;
    if (person.team.empty() || (person.is_in_group && !self.team.empty())) continue;
    self.team = person.team;
    self.is_in_group = person.is_in_group;
    self.section = person.section;
  }
}

const Roster::Holders& Roster::holders_of(std::string_view value) const {
  static const Holders none;
  const auto found = holders_.find(loose_key(value));
  return found == holders_.end() ? none : found->second;
}

Positions Roster::with_name(const std::string& name) const {
  Positions found;
  for (const std::string& turn : turns_of(unaccented(name))) {
    if (const auto some = names_.find(turn); some != names_.end())
      found.insert(some->second.begin(), some->second.end());
  }
  if (found.size() < 2 || folded(unaccented(name)) == folded(name)) return found;
  // Accents that were typed tell Hùng from Hưng.
  Positions exact = found;
  std::erase_if(exact, [&](std::size_t position) {
    return !is_one_of(folded(name), turns_of(people_[position].name));
  });
  return exact.empty() ? found : exact;
}

Match Roster::no_match(const std::string& who, Positions candidates) const {
  const Message why = candidates.size() < 2
                          ? tr("'{}' fits nobody on the roster", who)
                          : tr("'{}' could be {} or {} on the roster", who,
                               people_[*candidates.begin()].id, people_[*candidates.rbegin()].id);
  return {.candidates = std::move(candidates), .why_not = why};
}

Match Roster::conflict(const Identity& sought, Positions candidates) const {
  const std::string holder = people_[*candidates.begin()].label();
  candidates.merge(with_name(sought.name));
  return {.candidates = std::move(candidates),
          .why_not = tr("'{}' shares an id with '{}', but has another name or number",
                        sought.name_and_id(), holder)};
}

Match Roster::confirm(const Identity& sought, const std::vector<Positions>& by_each_id,
                      IdKind by) const {
  Positions any;
  Positions all = by_each_id.front();
  for (const Positions& some : by_each_id) {
    any.insert(some.begin(), some.end());
    all = common_to(all, some);
  }
  if (all.size() > 1) all = common_to(all, with_name(sought.name));
  if (all.size() != 1) return no_match(sought.name_and_id(), any);
  const Person& person = people_[*all.begin()];
  const NameFit fit = compare_names(sought.name, person.name);
  const Positions named = with_name(sought.name);
  const bool is_anothers = !named.empty() && !named.contains(*all.begin());
  // A second identifier outweighs a nickname, but not another student's name.
  const bool is_confirmed = fit == NameFit::same ||
                            (!is_anothers && (fit != NameFit::different || by_each_id.size() > 1));
  if (is_confirmed && !differ(sought, person, {IdKind::number, IdKind::canvas}))
    return {*all.begin(), by};
  return conflict(sought, all);
}

Match Roster::find(const Identity& sought) const {
  std::vector<Positions> alike;
  std::optional<IdKind> by;
  std::map<std::size_t, IdKind> loose;
  Positions remote;
  for (const Identifier& id : sought.all_ids()) {
    Positions found;
    Positions exact;
    for (const auto& [position, held] : holders_of(id.value)) {
      const Bond bond = bond_between(id, held);
      if (bond == Bond::like) (held == id ? exact : found).insert(position);
      if (differ(sought, people_[position], {IdKind::number, IdKind::canvas, IdKind::login}))
        continue;
      if (bond == Bond::loose) loose.emplace(position, id.kind);
      if (bond == Bond::remote) remote.insert(position);
    }
    if (exact.empty() && found.empty()) continue;
    alike.push_back(exact.empty() ? found : exact);
    by = by.value_or(id.kind);
  }
  if (by) return confirm(sought, alike, *by);

  Positions sharing = remote;
  for (const auto& [position, kind] : loose) sharing.insert(position);
  Positions confirmed = sharing;
  std::erase_if(confirmed, [&](std::size_t position) {
    return compare_names(sought.name, people_[position].name) < NameFit::near;
  });
  const Positions named = with_name(sought.name);
  if (confirmed.size() > 1) return no_match(sought.name_and_id(), confirmed);
  if (confirmed.size() == 1 && (named.empty() || named.contains(*confirmed.begin()))) {
    const std::size_t position = *confirmed.begin();
    if (loose.contains(position)) return {position, loose.at(position)};
    if (named.size() <= 1) return {position, IdKind::unstated};
  }
  if (loose.empty()) return find_by_name(sought);
  const auto [position, kind] = *loose.begin();
  if (sharing.size() == 1 && named.empty() &&
      compare_names(sought.name, people_[position].name) == NameFit::unknown)
    return {position, kind};
  return sharing.size() == 1 ? conflict(sought, sharing) : no_match(sought.name_and_id(), sharing);
}

Match Roster::find_by_name(const Identity& sought) const {
  Positions named = with_name(sought.name);
  std::erase_if(named, [&](std::size_t position) {
    return differ(sought, people_[position], {IdKind::number, IdKind::canvas});
  });
  if (named.size() != 1) return no_match(sought.name_and_id(), named);
  const Person& person = people_[*named.begin()];
  if (!differ(sought, person, {IdKind::login, IdKind::email, IdKind::github}) &&
      !have_rival_numbers(sought, person))
    return {*named.begin()};
  return {.candidates = named,
          .why_not = tr("'{}' has the name of '{}', but another id", sought.name_and_id(),
                        person.label())};
}

std::vector<Match> Roster::find_each(const std::vector<Person>& rows) const {
  std::vector<Match> matches;
  std::map<std::size_t, int> by_id;
  std::map<std::size_t, int> by_name;
  for (const Person& row : rows) {
    const Match& match = matches.emplace_back(find(row));
    if (match.position) ++(match.by ? by_id : by_name)[*match.position];
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Match& match = matches[i];
    // A namesake of one who is surely on another row is someone else.
    const auto is_taken = [&](std::size_t position) { return by_id[position] == 1; };
    if (!match.by && match.position && is_taken(*match.position)) {
      match = no_match(rows[i].name_and_id(), {});
    } else if (match.position &&
               by_id[*match.position] + (match.by ? 0 : by_name[*match.position]) > 1) {
      match = {.candidates = {*match.position},
               .why_not = tr("more than one row fits '{}'", people_[*match.position].label())};
    }
  }
  return matches;
}

}  // namespace grader
