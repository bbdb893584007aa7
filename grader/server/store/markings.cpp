#include "server/store/markings.hpp"

#include "server/store/users.hpp"

namespace grader::server {
namespace {

/// 0 if there is none.
Id find_marking(Sql& sql, const WorkOwner& owner) {
  if (owner.team) return sql.number("SELECT id FROM markings WHERE team_id = $1", {owner.team->id});
  return sql.number("SELECT id FROM markings WHERE user_id = $1 AND assignment_id = $2",
                    {owner.student, owner.assignment});
}

Id marking_to_change(Sql& sql, const WorkOwner& owner) {
  for (const Id student : students_of(sql, owner)) touch_user(sql, student);
  if (const Id id = find_marking(sql, owner)) return id;
  return sql.number(fmt::format("INSERT INTO markings (assignment_id, {}) VALUES ($1, $2) "
                                "RETURNING id",
                                owner.team ? "team_id" : "user_id"),
                    {owner.assignment, owner.team ? owner.team->id : owner.student});
}

void touch_holders(Sql& sql, Id reusable) {
  const char* holders =
      "SELECT DISTINCT COALESCE(k.user_id, m.user_id, 0) FROM comments c "
      "JOIN markings k ON k.id = c.marking_id LEFT JOIN members m ON m.team_id = k.team_id "
      "WHERE c.reusable_id = $1";
  for (const Id student : sql.all<Id>(holders, {reusable})) touch_user(sql, student);
}

}  // namespace

void LineMark::read(Row& row) {
  std::optional<std::string> ids;
  row.read(rubric_line, hundredths, comment, ids, marker);
  if (!ids) return;
  seen.emplace();
  for (const std::string& id : split_words(*ids)) seen->insert(std::stoll(id));
}

LineMark Marking::line(const std::string& rubric_line) const {
  const auto found = std::ranges::find(lines, rubric_line, &LineMark::rubric_line);
  return found == lines.end() ? LineMark{rubric_line} : *found;
}

const ReviewRequest* Marking::open_request() const {
  const auto found = std::ranges::find_if(requests, &ReviewRequest::is_open);
  return found == requests.end() ? nullptr : &*found;
}

std::vector<Id> students_of(Sql& sql, const WorkOwner& owner) {
  return owner.team ? members_of(sql, owner.team->id) : std::vector<Id>{owner.student};
}

Marking marking_of(Sql& sql, const WorkOwner& owner) {
  const Id id = find_marking(sql, owner);
  if (id == 0) return {};
  Marking marking;
  marking.lines = sql.all<LineMark>(
      "SELECT rubric_line, hundredths, comment, seen, marker FROM line_marks WHERE marking_id = $1",
      {id});
  marking.comments = sql.all<MarkerComment>(
      "SELECT c.id, r.id, COALESCE(r.words, c.words), COALESCE(r.rubric_line, ''), "
      "COALESCE(r.deduction, 0), c.submission_id, c.filename, c.line, c.marker FROM comments c "
      "LEFT JOIN reusable_comments r ON r.id = c.reusable_id WHERE c.marking_id = $1 ORDER BY c.id",
      {id});
  marking.requests = sql.all<ReviewRequest>(
      "SELECT id, student, reason, answer, is_open, created_at FROM review_requests "
      "WHERE marking_id = $1 ORDER BY id",
      {id});
  return marking;
}

void set_line_mark(Sql& sql, const WorkOwner& owner, const LineMark& mark) {
  std::optional<std::string> ids;
  if (mark.seen) ids.emplace();
  for (const Id id : mark.seen.value_or(std::set<Id>{})) *ids += fmt::format("{} ", id);
  const Id marking = marking_to_change(sql, owner);
  sql.run("DELETE FROM line_marks WHERE marking_id = $1 AND rubric_line = $2",
          {marking, mark.rubric_line});
  if (!mark.hundredths && mark.comment.empty() && !mark.seen) return;
  sql.run("INSERT INTO line_marks VALUES ($1, $2, $3, $4, $5, $6)",
          {marking, mark.rubric_line, mark.hundredths, mark.comment, ids, mark.marker});
}

Id add_comment(Sql& sql, const WorkOwner& owner, const MarkerComment& comment) {
  const std::string words = comment.reusable ? "" : comment.text;
  for (const MarkerComment& other : marking_of(sql, owner).comments) {
    if (other.reusable == comment.reusable && (other.reusable || other.text == words) &&
        other.submission == comment.submission && other.filename == comment.filename &&
        other.line == comment.line)
      return other.id;
  }
  const Id marking = marking_to_change(sql, owner);
  return sql.number(
      "INSERT INTO comments (marking_id, reusable_id, words, submission_id, filename, line, "
      "marker) VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
      {marking, comment.reusable, words, comment.submission, comment.filename, comment.line,
       comment.marker});
}

void reword_comment(Sql& sql, const WorkOwner& owner, Id comment, const std::string& text) {
  const Id marking = marking_to_change(sql, owner);
  sql.run("UPDATE comments SET words = $3 WHERE id = $1 AND marking_id = $2",
          {comment, marking, text});
}

void remove_comment(Sql& sql, const WorkOwner& owner, Id comment) {
  const Id marking = marking_to_change(sql, owner);
  sql.run("DELETE FROM comments WHERE id = $1 AND marking_id = $2", {comment, marking});
}

void save_request(Sql& sql, const WorkOwner& owner, const ReviewRequest& request) {
  const Id marking = marking_to_change(sql, owner);
  if (request.id == 0) {
    sql.run(
        "INSERT INTO review_requests (marking_id, student, reason, answer, is_open, created_at) "
        "VALUES ($1, $2, $3, '', 1, $4)",
        {marking, request.student, request.reason, now()});
    return;
  }
  sql.run("UPDATE review_requests SET answer = $3, is_open = $4 WHERE id = $1 AND marking_id = $2",
          {request.id, marking, request.answer, request.is_open});
}

std::vector<ReusableComment> reusable_comments(Sql& sql, Id assignment) {
  return sql.all<ReusableComment>(
      "SELECT id, rubric_line, words, deduction, "
      "(SELECT COUNT(DISTINCT marking_id) FROM comments WHERE reusable_id = r.id) "
      "FROM reusable_comments r WHERE assignment_id = $1 ORDER BY id",
      {assignment});
}

Id save_reusable(Sql& sql, Id assignment, const ReusableComment& comment) {
  const Values values{assignment, comment.rubric_line, comment.text, comment.deduction, comment.id};
  if (comment.id != 0) {
    sql.run(
        "UPDATE reusable_comments SET rubric_line = $2, words = $3, deduction = $4 "
        "WHERE id = $5 AND assignment_id = $1",
        values);
    touch_holders(sql, comment.id);
    return comment.id;
  }
  const char* same =
      "SELECT id FROM reusable_comments WHERE assignment_id = $1 AND rubric_line = $2 "
      "AND words = $3 AND deduction = $4";
  if (const Id id = sql.number(same, values)) return id;
  return sql.number(
      "INSERT INTO reusable_comments (assignment_id, rubric_line, words, deduction) "
      "VALUES ($1, $2, $3, $4) RETURNING id",
      values);
}

void remove_reusable(Sql& sql, Id comment) {
  touch_holders(sql, comment);
  sql.run("DELETE FROM reusable_comments WHERE id = $1", {comment});
}

Strings used_rubric_lines(Sql& sql, Id assignment) {
  return sql.all<std::string>(
      "SELECT rubric_line FROM reusable_comments WHERE assignment_id = $1 UNION "
      "SELECT rubric_line FROM line_marks JOIN markings k ON k.id = marking_id "
      "WHERE k.assignment_id = $1",
      {assignment});
}

void rename_rubric_line(Sql& sql, Id assignment, const std::string& from, const std::string& to) {
  sql.run(
      "UPDATE reusable_comments SET rubric_line = $3 WHERE assignment_id = $1 AND rubric_line = $2",
      {assignment, from, to});
  sql.run(
      "UPDATE line_marks SET rubric_line = $3 WHERE rubric_line = $2 "
      "AND marking_id IN (SELECT id FROM markings WHERE assignment_id = $1)",
      {assignment, from, to});
}

}  // namespace grader::server
