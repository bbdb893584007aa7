#include "server/course/marker_input.hpp"

#include "course/grading/overrides.hpp"
#include "server/course/credentials.hpp"
#include "server/course/sent_files.hpp"
#include "support/base/display.hpp"
#include "support/sheet/sheet.hpp"

namespace grader::server {
namespace {

constexpr std::size_t longest_comment = 4000;

std::string required_comment(const std::string& typed) {
  std::string text = clean_comment(typed);
  if (text.empty()) throw InputError(tr("write the comment"));
  return text;
}

void require_line(Sql& sql, const StudentWork& work, const MarkerComment& comment) {
  if (!work.has(*comment.submission)) {
    throw InputError(tr("submission {} is not part of this work", *comment.submission));
  }
  const auto files = files_of(from_record<SourceCode>(packed_source_of(sql, *comment.submission)));
  const auto file = std::ranges::find(files, comment.filename, &SentFile::name);
  if (file == files.end() || !is_plain_text(file->bytes)) {
    throw InputError(tr("submission {0} has no file '{1}'", *comment.submission,
                        printable_line(shorten(comment.filename, 100))));
  }
  const std::int64_t lines = std::ssize(split_lines(file->bytes));
  if (comment.line >= 1 && comment.line <= lines) return;
  throw InputError(tr("{0} has lines 1 to {1}", file->name, lines));
}

}  // namespace

std::string clean_comment(std::string_view typed) {
  std::string text = printable(replace_all(trim(typed), "\r\n", "\n"));
  if (count_characters(text) <= longest_comment) return text;
  throw InputError(tr("that is too long: write at most {} characters", longest_comment));
}

const RubricLine& rubric_line_called(const Assignment& rules, const std::string& name) {
  if (const RubricLine* line = find_rubric_line(rules, name)) return *line;
  Strings names;
  for (const RubricLine& line : rules.rubric) names.push_back(line.name);
  throw InputError(tr("'{}' is not a line of the rubric{}", printable_line(shorten(name, 100)),
                      names.empty() ? Message{} : suggestion(name, names)));
}

void change_line(Sql& sql, const MarkedWork& work, const RubricLine& line, const LineChange& change,
                 const std::set<Id>& seen, const User& marker) {
  const LineMark before = work.marking.line(key_of(line));
  LineMark mark = before;
  if (change.comment) mark.comment = clean_comment(*change.comment);
  if (change.score) {
    const std::optional<Points> score = score_in(trim(*change.score));
    mark.hundredths = score ? std::optional(score->hundredths) : std::nullopt;
  }
  // Another marker may have confirmed later work, but a new score is for what this one saw.
  const bool stands = state_of_line(line, work.marking, work.counting) == MarkingState::marked;
  if (stands ? mark.hundredths != before.hundredths : change.is_marked == true) mark.seen = seen;
  if (change.is_marked == false) mark.seen.reset();
  if ((change.score || change.is_marked == true) && mark.hundredths > line.points.hundredths) {
    throw InputError(tr("{0} is more than the {1} points of '{2}'",
                        to_string(Points{*mark.hundredths}), to_string(line.points), line.name));
  }
  if (mark == before) return;
  mark.marker = marker.name;
  set_line_mark(sql, work.owner, mark);
}

ReusableComment reusable_from(const Assignment& rules, const std::string& rubric_line,
                              const std::string& text, const std::string& deduction) {
  const std::string number = replace_all(trim(deduction), "−", "-");
  const std::optional<double> points = number.empty() ? 0 : parse_decimal(number);
  if (!points || number.starts_with('+') || !(std::abs(*points) <= most_points)) {
    throw InputError(tr("the deduction '{}' is not a number of points to take off, such as 2.5",
                        printable_line(shorten(deduction, 40))));
  }
  return {0, key_of(rubric_line_called(rules, rubric_line)), required_comment(text),
          Points::of(std::abs(*points)).hundredths};
}

ReusableComment reusable_numbered(Sql& sql, Id assignment, Id id) {
  for (ReusableComment& comment : reusable_comments(sql, assignment)) {
    if (comment.id == id) return std::move(comment);
  }
  throw InputError(tr("that reusable comment has been deleted"));
}

Id place_comment(Sql& sql, const StudentWork& work, const MarkerComment& comment) {
  if (comment.submission) require_line(sql, work, comment);
  return add_comment(sql, work.owner, comment);
}

MarkerComment comment_from(Sql& sql, const CourseAssignment& assignment, const std::string& text,
                           const std::string& rubric_line, const std::string& deduction) {
  MarkerComment comment;
  comment.text = required_comment(text);
  if (!rubric_line.empty()) {
    comment.reusable = save_reusable(
        sql, assignment.id(), reusable_from(*assignment.rules, rubric_line, text, deduction));
  } else if (!trim(deduction).empty()) {
    throw InputError(tr("choose the line of the rubric that the deduction comes off"));
  }
  return comment;
}

}  // namespace grader::server
