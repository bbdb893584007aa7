#include "course/handin/student_sheet.hpp"

#include "support/base/names.hpp"

namespace grader {
namespace {

using Use = ColumnUse;

/// As heading_key gives them, with the best identifier first.
std::vector<std::pair<Use, Strings>> known_headings() {
  return {{Use::id, {"id", "identifier", "식별자", "identificador", "identifiant"}},
          {Use::number,
           {"studentid", "studentnumber", "studentno", "학번", "학생id", "idnumber", "id번호"}},
          {Use::login, {"username", "사용자명", "사용자이름"}},
          {Use::id, {"userid", "아이디"}},
          {Use::login, {"login", "loginid", "netid"}},
          {Use::number,
           {"sid", "sisuserid", "sis사용자id", "sisbenutzerid", "rollno", "rollnumber", "idno",
            "regno", "registrationnumber", "matricno", "matriculationnumber", "matrikelnummer",
            "matrikelnr", "idnummer", "númerodeid", "学籍番号", "学号"}},
          {Use::login, {"sisloginid", "sis로그인id", "anmeldename", "benutzername"}},
          {Use::github, {"githubusername", "github", "githubid"}},
          {Use::id, {"rosteridentifier"}},
          {Use::github, {"studentrepositoryname", "repository"}},
          {Use::email,
           {"email", "emailaddress", "이메일", "이메일주소", "mail", "studentemail", "emailadresse",
            "direccióndecorreo", "adressedecourriel", "メールアドレス"}},
          {Use::canvas, {"canvasid", "canvasuserid"}},
          {Use::family_name, {"lastname", "surname", "familyname", "성", "nachname", "姓"}},
          {Use::name,
           {"name", "fullname", "studentname", "student", "성명", "전체이름", "학생명", "학생",
            "vollständigername", "nombrecompleto", "nomcomplet", "氏名", "姓名", "フルネーム"}},
          {Use::given_name, {"firstname", "givenname", "이름", "vorname", "名"}},
          {Use::team, {"team", "teamname", "팀", "팀명", "팀이름"}},
          {Use::group,
           {"group", "groupname", "그룹", "모둠", "조", "gruppe", "grupo", "groupe", "グループ"}},
          {Use::time,
           {"submitted", "submittedat", "submissiontimestamp", "submissiontime", "submissiondate",
            "lastmodifiedsubmission", "zuletztgeändertabgabe", "최종수정제출", "마지막수정제출",
            "제출일시", "제출시각", "제출시간", "제출일"}}};
}

/// Moodle's `Participant 4471`: one of its words, or any word and a blank, and then a number.
bool names_participant(const std::string& cell) {
  const std::size_t start = cell.find_last_not_of("0123456789") + 1;
  const std::string word = cell.substr(0, start);
  return start > 0 && start < cell.size() &&
         (is_participant_word(word) ||
          (word.ends_with(' ') && word.size() > 6 && std::ranges::none_of(word, is_digit)));
}

std::optional<std::size_t> position_of(const StudentColumns& columns, Use use) {
  const auto found = std::ranges::find(columns, use, &StudentColumn::use);
  return found == columns.end() ? std::nullopt : std::optional(found->position);
}

/// An instructor's own list may be headed `Student,ID,Section` too.
bool is_canvas_export(const Sheet& sheet) {
  const std::optional<std::size_t> id = sheet.column({"id"});
  if (!id ||
      sheet.column({"sisloginid", "sis로그인id", "sisuserid", "sis사용자id", "sisbenutzerid"}))
    return id.has_value();
  const auto is_assignment = [](const Sheet::Cell& heading) {
    const std::string& text = heading.text;
    return text.size() > 3 && text.ends_with(')') && is_digit(text[text.size() - 2]);
  };
  return sheet.column({"student"}) && sheet.column({"section"}) &&
         (std::ranges::any_of(sheet.headings().cells, is_assignment) ||
          (!sheet.rows().empty() && sheet.rows().front()[id].empty()));
}

std::string name_in(const Sheet::Row& row, const StudentColumns& columns) {
  const std::string& given = row[position_of(columns, Use::given_name)];
  std::string family = row[position_of(columns, Use::family_name)];
  if (has_use(columns, Use::name)) {
    // A German list has the family name under `Name`, beside `Vorname`.
    const std::string& name = row[position_of(columns, Use::name)];
    if (!family.empty() || contains(name, given) || contains(name, " ")) return name;
    family = name;
  }
  // A Korean, Chinese or Japanese name is one word, with the family's first.
  const auto is_east_asian = [](const std::string& part) {
    return !part.empty() && static_cast<unsigned char>(part[0]) >= 0xe3;
  };
  if (is_east_asian(family) && is_east_asian(given)) return family + given;
  return std::string(trim(given + " " + family));
}

/// `812.0`, as a script's table leaves a column of numbers with a gap in it.
std::string without_fraction(const std::string& id) {
  const std::string whole = id.substr(0, id.find('.'));
  return is_digits(whole) && id == whole + ".0" ? whole : id;
}

Person person_in(const Sheet& sheet, const Sheet::Row& row, const StudentColumns& columns) {
  Person person{{name_in(row, columns)}};
  for (const StudentColumn& column : columns) {
    const std::string& cell = row[column.position];
    const std::optional<IdKind> kind = column.kind();
    if (!kind || is_one_of(lower_case(cell), {"", "-", "n/a"})) continue;
    if (contains(cell, "E+") && parse_decimal(cell)) {
      if (!person.ids.empty()) continue;
      throw sheet.error(
          row, tr("a spreadsheet has rounded the id to {}; format the column as text", cell));
    }
    const std::size_t start =
        kind == IdKind::participant ? cell.find_last_not_of("0123456789") + 1 : 0;
    if (start < cell.size()) person.ids.push_back({*kind, without_fraction(cell.substr(start))});
  }
  person.id = person.ids.empty() ? person.name : person.ids.front().value;
  person.is_in_group = !has_use(columns, Use::team);
  person.team =
      without_fraction(row[position_of(columns, person.is_in_group ? Use::group : Use::team)]);
  if (folded(person.team).empty() || is_one_of(lower_case(person.team), {"n/a", "none", "없음"}))
    person.team.clear();
  return person;
}

/// Such as Canvas's `Points Possible`, or a spreadsheet's last line.
bool is_no_student(const Person& person, const StudentColumns& columns) {
  if (is_one_of(folded(person.id), {"total", "합계"}) || person.id == "```") return true;
  return person.ids.empty() &&
         ((!columns.empty() && columns.front().use == Use::canvas) ||
          is_one_of(folded(person.name), {"", "pointspossible", "average", "평균"}));
}

}  // namespace

Message describe(ColumnUse use) {
  switch (use) {
    case Use::name:
      return tr("name");
    case Use::family_name:
      return tr("family name");
    case Use::given_name:
      return tr("given name");
    case Use::team:
      return tr("team");
    case Use::group:
      return tr("group");
    case Use::time:
      return tr("time of handing in");
    default:
      return describe(named<IdKind>(enum_name(use)).value());
  }
}

std::optional<IdKind> StudentColumn::kind() const {
  return named<IdKind>(enum_name(use));
}

bool is_participant_word(const std::string& name) {
  return is_one_of(folded(name), {"participant", "participante", "partecipante", "teilnehmer",
                                  "teilnehmerin", "deelnemer", "참가자", "참여자", "参加者"});
}

Sheet read_student_sheet(const fs::path& file, const Encoding& encoding) {
  Strings known;
  for (const auto& [use, headings] : known_headings()) {
    if (use < Use::team) known.insert(known.end(), headings.begin(), headings.end());
  }
  return {file, encoding, known, tr("'id' or 'name'")};
}

StudentColumns student_columns(const Sheet& sheet) {
  StudentColumns columns;
  for (const auto& [use, headings] : known_headings()) {
    for (const std::string& heading : headings) {
      const auto position = sheet.column({heading});
      if (position && (use <= Use::participant || !has_use(columns, use)))
        columns.push_back({*position, use});
    }
  }
  for (StudentColumn& column : columns) {
    const auto is_participant = [&](const Sheet::Row& row) {
      return names_participant(row[column.position]);
    };
    if (column.use == Use::id && std::ranges::any_of(sheet.rows(), is_participant)) {
      column.use = Use::participant;
    } else if (column.position == sheet.column({"id"}) && is_canvas_export(sheet)) {
      column.use = Use::canvas;
    } else if (column.use == Use::given_name && !has_use(columns, Use::family_name) &&
               !has_use(columns, Use::name)) {
      column.use = Use::name;
    }
  }
  // Blackboard knows a student by their user name.
  const auto username = sheet.column({"username", "사용자명", "사용자이름"});
  if (username && has_use(columns, Use::family_name) && !sheet.column({"id"})) {
    std::ranges::stable_partition(
        columns, [&](const StudentColumn& column) { return column.position == username; });
  }
  return columns;
}

bool has_use(const StudentColumns& columns, ColumnUse use) {
  return position_of(columns, use).has_value();
}

Message describe(const StudentColumns& columns, const Sheet& sheet) {
  Message text;
  for (const StudentColumn& column : columns) {
    text = text + verbatim(&column == columns.data() ? "" : ", ") +
           tr("'{}' as {}", sheet.headings()[column.position], describe(column.use));
  }
  return text;
}

std::vector<Person> people_in(const Sheet& sheet, const StudentColumns& columns,
                              const std::string& zone) {
  Strings times;
  for (const Sheet::Row& row : sheet.rows()) times.push_back(row[position_of(columns, Use::time)]);
  const DateOrder order = date_order_of(times);
  const std::optional<std::size_t> section = sheet.column({"section", "class", "분반", "반"});
  std::vector<Person> people;
  std::map<std::string, std::size_t> seen;
  for (std::size_t i = 0; i < sheet.rows().size(); ++i) {
    const Sheet::Row& row = sheet.rows()[i];
    Person person = person_in(sheet, row, columns);
    if (is_no_student(person, columns)) continue;
    const auto [earlier, is_new] = seen.emplace(person.id, i);
    if (!is_new) {
      const Sheet::Row& twin = sheet.rows()[earlier->second];
      throw sheet.error(row, tr("{} is also on line {}; give each student one row and an id",
                                person.id, twin.line));
    }
    try {
      if (!zone.empty() && !is_one_of(times[i], {"", "-"}))
        person.submitted = parse_moment(times[i], zone, order).moment;
    } catch (const InputError& error) {
      throw sheet.error(row, error.message());
    }
    person.section = row[section];
    person.row = i;
    people.push_back(std::move(person));
  }
  if (!people.empty()) return people;
  throw InputError(tr("{} lists no students", sheet.file().string()));
}

}  // namespace grader
