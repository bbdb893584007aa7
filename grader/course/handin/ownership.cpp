#include "course/handin/ownership.hpp"

namespace grader {
namespace {

Owners owners_in(const Match& match) {
  if (match.position) return {.students = {*match.position}, .has_id = match.by.has_value()};
  return {.candidates = match.candidates, .why_not = match.why_not};
}

/// Whether the name in a download confirms the number beside it. A learning system writes a name as
/// its own sheets do, so another script is no excuse. Only Canvas's number is always a person's.
bool is_named_by(const Sender& sender, const Person& person, IdKind kind) {
  return (kind == IdKind::canvas && (person.name.empty() || sender.name == sender.id)) ||
         is_participant_word(sender.name) ||
         compare_names(sender.name, person.name) >= NameFit::near;
}

std::string label_of(const Sender& sender) {
  return Identity{sender.name, {{IdKind::unstated, sender.id}}}.name_and_id();
}

/// `team a` is `Team A` typed in a hurry.
std::string team_key(const std::string& name) {
  return join(split_words(lower_case(name)), " ");
}

}  // namespace

Ownership::Ownership(const Roster& roster) : roster_(roster) {
  for (std::size_t i = 0; i < roster.people().size(); ++i) {
    const std::string& team = roster.people()[i].team;
    if (team.empty()) continue;
    const std::string name = team_key(team);
    teams_[name].insert(i);
    for (const char* form : {"{}", "team{}", "group{}", "{}팀", "{}조"})
      team_names_[fmt::format(fmt::runtime(form), folded(team))].insert(name);
  }
}

/// Nobody names a file after their number in one of Moodle's assignments.
Positions Ownership::with_id(const std::string& text) const {
  Positions exact;
  Positions loose;
  for (const auto& [position, id] : roster_.holders_of(text)) {
    if (id.kind != IdKind::participant) (id.value == text ? exact : loose).insert(position);
  }
  return exact.empty() ? loose : exact;
}

Positions Ownership::those_called(const std::string& folded_text) const {
  constexpr std::size_t shortest_number = 3;
  if (is_digits(folded_text) && folded_text.size() < shortest_number) return {};
  // Canvas's number counts only as a whole name, since `cs-101` is nobody's.
  Positions found = with_id(folded_text);
  std::erase_if(found, [&](std::size_t position) {
    return std::ranges::all_of(roster_.holders_of(folded_text), [&](const auto& holder) {
      return holder.first != position || holder.second.is_internal();
    });
  });
  found.merge(roster_.with_name(folded_text));
  return found;
}

std::vector<NameRun> Ownership::runs_in(const std::string& label) const {
  return known_runs(parts_of_name(label, false),
                    [&](const std::string& text) { return !those_called(text).empty(); });
}

/// Those whom every id and name in it fits.
Positions Ownership::named_in(const std::string& label) const {
  constexpr std::size_t telling_number = 5;
  if (Positions found = with_id(label); !found.empty()) return found;
  if (Positions found = roster_.with_name(label); !found.empty()) return found;
  std::optional<Positions> fitting;
  bool by_number = false;
  for (const NameRun& run : runs_in(label)) {
    fitting = common_to(those_called(run.folded), fitting.value_or(those_called(run.folded)));
    by_number |= longest_digit_run(run.folded) >= 3;
  }
  if (!fitting || fitting->empty()) return {};
  // A namesake from another class has a number that is on no row.
  const std::size_t digits = longest_digit_run(label);
  const bool has_such_number = std::ranges::any_of(
      roster_.people()[*fitting->begin()].ids,
      [&](const Identifier& id) { return is_digits(id.value) && id.value.size() == digits; });
  return !by_number && digits >= telling_number && has_such_number ? Positions{} : *fitting;
}

std::set<std::string> Ownership::teams_called(const std::string& label) const {
  if (teams_.contains(team_key(label))) return {team_key(label)};
  const auto found = team_names_.find(folded(label));
  return found == team_names_.end() ? std::set<std::string>{} : found->second;
}

std::set<std::string> Ownership::teams_in(const std::string& label) const {
  std::set<std::string> teams;
  const auto is_telling = [&](const std::string& text) {
    return text.size() > 2 && !is_digits(text) && team_names_.contains(text);
  };
  for (const NameRun& run : known_runs(parts_of_name(label, false), is_telling))
    teams.merge(teams_called(run.folded));
  return teams;
}

bool Ownership::knows(const std::string& text) const {
  return !with_id(text).empty() || !roster_.with_name(text).empty() || !teams_called(text).empty();
}

bool Ownership::fits_anyone(const std::string& label) const {
  return !runs_in(label).empty();
}

bool Ownership::names_team(const std::string& label) const {
  return std::ranges::any_of(teams_called(label), [&](const std::string& team) {
    return !roster_.people()[*teams_.at(team).begin()].is_in_group;
  });
}

Owners Ownership::of_team(const std::set<std::string>& teams, const std::string& label) const {
  Positions members;
  for (const std::string& team : teams)
    members.insert(teams_.at(team).begin(), teams_.at(team).end());
  if (teams.size() == 1) return {.students = members, .team = *teams.begin(), .has_id = true};
  return {
      .candidates = members,
      .why_not = tr("'{}' could be the team '{}' or '{}'", label, *teams.begin(), *teams.rbegin())};
}

Owners Ownership::of_label(const std::string& label) const {
  Positions found = named_in(label);
  const bool is_whole = !with_id(label).empty() || !roster_.with_name(label).empty();
  std::set<std::string> teams = teams_called(label);
  if (teams.empty() && found.empty() && runs_in(label).empty()) teams = teams_in(label);
  if (!teams.empty()) {
    Owners team = of_team(teams, label);
    if (!is_whole || common_to(found, team.students) == found) return team;
    found.merge(team.students);
    return {.candidates = found, .why_not = tr("'{}' could be a student or a team", label)};
  }
  if (found.size() == 1) {
    const auto is_id = [&](const NameRun& run) { return !with_id(run.folded).empty(); };
    return {.students = found,
            .has_id = !with_id(label).empty() || std::ranges::any_of(runs_in(label), is_id)};
  }
  Owners none = owners_in(roster_.no_match(label, found));
  for (const NameRun& run : runs_in(label)) none.candidates.merge(those_called(run.folded));
  return none;
}

/// Canvas gives a group's work the group's name and the id of one member.
Owners Ownership::of_canvas_group(const Sender& sender, std::size_t member) const {
  const std::set<std::string> named = teams_called(sender.name);
  const auto own =
      std::ranges::find_if(teams_, [&](const auto& team) { return team.second.contains(member); });
  if (own != teams_.end() && named.contains(own->first)) return of_team({own->first}, sender.name);
  if (named.empty()) {
    const bool has_team = own != teams_.end() && !roster_.people()[member].is_in_group;
    return {.students = {member}, .has_id = true, .lacks_team = !has_team};
  }
  Owners team = of_team(named, sender.name);
  team.candidates.merge(team.students);
  team.candidates.insert(member);
  return {.candidates = team.candidates,
          .why_not = tr("{} handed it in for '{}', but the roster does not have them in that team",
                        roster_.people()[member].label(), sender.name)};
}

/// The roster has the numbers of the system that the download came from.
Owners Ownership::of_numbered(const Sender& sender, IdKind kind) const {
  const Identifier id{kind, sender.id};
  Positions holders;
  for (const auto& [position, held] : roster_.holders_of(sender.id)) {
    if (held.kind == kind && held.key() == id.key()) holders.insert(position);
  }
  const std::set<std::string> teams = teams_called(sender.name);
  if (holders.size() == 1) {
    const Person& person = roster_.people()[*holders.begin()];
    const Positions named = roster_.with_name(sender.name);
    const bool is_own = named.contains(*holders.begin());
    // Moodle can give each member a copy of the team's work, as `Team A-Mina Park`.
    if (!person.team.empty() && folded(sender.name) == folded(person.team + person.name))
      return {.students = holders, .team = team_key(person.team), .has_id = true};
    if (is_own || (named.empty() && teams.empty() && is_named_by(sender, person, kind)))
      return {.students = holders, .has_id = true};
    if (kind == IdKind::canvas && named.empty()) return of_canvas_group(sender, *holders.begin());
  }
  // In the folder of a Moodle team, the number is the group's.
  if (!teams.empty()) return of_team(teams, sender.name);
  if (holders.size() != 1) return owners_in(roster_.no_match(label_of(sender), holders));
  const std::string holder = roster_.people()[*holders.begin()].label();
  holders.merge(roster_.with_name(sender.name));
  return {
      .candidates = holders,
      .why_not = tr("'{}' has the number of '{}', but not their name. The roster needs a column "
                    "'name', and for teams a column 'team'",
                    label_of(sender), holder)};
}

Owners Ownership::of(const Sender& sender, Lms lms) const {
  if (lms == Lms::none) return of_label(sender.name);
  if (lms == Lms::blackboard) {
    const std::string name = sender.name == sender.id ? "" : sender.name;
    const Match match = roster_.find({name, {{IdKind::login, sender.id}}});
    const bool is_open =
        !match.position && match.candidates.empty() && !roster_.has_kind(IdKind::login);
    return is_open || !teams_called(sender.name).empty() ? of_label(sender.name) : owners_in(match);
  }
  const IdKind kind = lms == Lms::canvas ? IdKind::canvas : IdKind::participant;
  if (roster_.has_kind(kind)) return of_numbered(sender, kind);
  // The system's own number may be someone else's id on the roster.
  Owners owners = of_label(sender.name);
  if (owners.students.size() != 1 || !owners.team.empty()) return owners;
  const NameFit fit = compare_names(sender.name, roster_.people()[*owners.students.begin()].name);
  if (fit == NameFit::same || (owners.has_id && fit != NameFit::different)) return owners;
  return owners_in(roster_.no_match(label_of(sender), owners.students));
}

}  // namespace grader
