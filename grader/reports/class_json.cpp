#include "reports/class_reports.hpp"
#include "reports/json.hpp"
#include "reports/json_parts.hpp"

namespace grader {
namespace {

std::string on_one_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// The members of an object, without its braces.
std::string members_of(const Json& object) {
  const std::string text = on_one_line(object);
  return text.substr(1, text.size() - 2);
}

Json aside_fields(const SetAside& one, Locale locale) {
  return {{"file", one.file}, {"reason", one.reason.in(locale)}, {"student", or_null(one.student)}};
}

Json mark_fields(const Mark& mark, const Assignment& assignment, Locale locale) {
  const bool knows_lateness = mark.lateness > Seconds(0);
  return {
      {"status", to_string(mark.standing)},
      {"points", number_of(mark.points)},
      {"files", array_of(mark.answer != nullptr ? mark.answer->files : std::vector<Answer::File>{},
                         [](const Answer::File& file) { return file.item->path; })},
      {"submitted", mark.submitted ? Json(to_iso(*mark.submitted, assignment.zone)) : Json()},
      {"late", mark.lateness.has_value()},
      {"late_seconds", knows_lateness ? Json(mark.lateness->count()) : Json()},
      {"penalty_percent", number_of(Points{mark.share_lost})},
      {"overridden", mark.overridden},
      {"comment", mark.comment},
      {"notes", messages(mark.notes, locale)}};
}

Json rubric_fields(const Grade& grade, const Assignment& assignment) {
  Json lines = Json::object();
  for (std::size_t i = 0; i < grade.rubric.size(); ++i) {
    const RubricMark& mark = grade.rubric[i];
    lines[assignment.rubric[i].name] = {
        {"earned", number_of(mark.earned)},
        {"points", number_of(mark.points)},
        {"penalty_percent", number_of(Points{grade.rubric_share_lost})},
        {"comment", mark.comment}};
  }
  return lines;
}

Json remark_fields(const MarkerRemark& remark) {
  return {{"file", remark.code ? Json(remark.code->file) : Json()},
          {"line", remark.code ? Json(remark.code->line) : Json()},
          {"rubric", or_null(remark.rubric_line)},
          {"deduction", number_of(remark.deduction)},
          {"comment", remark.comment}};
}

void write_student(const Grade& grade, const ClassReport& report, Locale locale, const Sink& put) {
  Json marks = Json::object();
  Strings results;
  for (std::size_t i = 0; i < grade.marks.size(); ++i) {
    const Task& task = report.assignment.tasks[i];
    const std::string& id = task.problem.id;
    const Mark& mark = grade.marks[i];
    marks[id] = mark_fields(mark, report.assignment, locale);
    if (!mark.summary) continue;
    const Result result = report.is_for_instructor()
                              ? report.result_of(*mark.summary)
                              : report.student_result_of(*mark.summary, task);
    results.push_back(on_one_line(id) + ":" + to_json(result, locale));
  }
  put("{" +
      members_of({{"id", grade.id},
                  {"name", grade.name},
                  {"team", or_null(grade.team)},
                  {"total", number_of(grade.total)},
                  {"status", to_string(grade.standing)},
                  {"overridden", grade.overridden},
                  {"comment", grade.comment},
                  {"feedback", grade.page},
                  {"marks", marks},
                  {"rubric", rubric_fields(grade, report.assignment)},
                  {"remarks", array_of(grade.remarks, remark_fields)},
                  {"notes", messages(grade.notes, locale)}}) +
      ",\n\"problems\":{" + join(results, ",") + "}}");
}

Json side_fields(const SimilarPair::Side& side) {
  return {{"id", side.student->id},
          {"name", side.student->name},
          {"files",
           array_of(side.answer->files, [](const Answer::File& file) { return file.item->path; })}};
}

Json group_fields(const SimilarGroup& group) {
  return {{"problem", or_null(group.problem)},
          {"score", std::round(group.score * 1000) / 1000},
          {"students", array_of(group.members, side_fields)}};
}

Json pair_fields(const SimilarPair& pair) {
  const auto lines = [](const Passage::Side& side, const Answer& answer) {
    return Json{{"file", answer.files.at(side.file).item->path},
                {"first_line", side.first_line},
                {"last_line", side.last_line}};
  };
  return {{"problem", or_null(pair.problem)},
          {"score", std::round(pair.score * 1000) / 1000},
          {"a", side_fields(pair.first)},
          {"b", side_fields(pair.second)},
          {"matches", array_of(pair.passages, [&](const Passage& passage) {
             return Json{{"a", lines(passage.first, *pair.first.answer)},
                         {"b", lines(passage.second, *pair.second.answer)}};
           })}};
}

}  // namespace

void write_json(const ClassReport& report, Locale locale, const Sink& put) {
  const Assignment& assignment = report.assignment;
  const auto task_fields = [](const Task& task) {
    return Json{{"id", task.problem.id}, {"points", number_of(task.points)}};
  };
  const auto line_fields = [](const RubricLine& line) {
    return Json{{"name", line.name}, {"points", number_of(line.points)}};
  };
  put("{" +
      members_of({{"schema", 1},
                  {"title", assignment.title.in(locale)},
                  {"max_total", number_of(assignment.points())},
                  {"problems", array_of(assignment.tasks, task_fields)},
                  {"rubric", array_of(assignment.rubric, line_fields)},
                  {"notes", messages(report.notes, locale)}}) +
      ",\n\"students\":[");
  for (const Grade& grade : report.grades) {
    put(&grade == report.grades.data() ? "\n" : ",\n");
    write_student(grade, report, locale, put);
  }
  for (const auto& [name, list] :
       {std::pair{"unmatched", &report.unmatched}, {"ignored", &report.ignored}}) {
    put(fmt::format("],\n\"{}\":[", name));
    for (const SetAside& one : *list)
      put((&one == list->data() ? "\n" : ",\n") + on_one_line(aside_fields(one, locale)));
  }
  put("]}\n");
}

std::string to_json(const SimilarReport& report, Locale locale) {
  return document({{"programs", report.programs},
                   {"common_programs", report.common_programs},
                   {"pairs_found", report.pairs_found},
                   {"groups", array_of(report.groups, group_fields)},
                   {"pairs", array_of(report.pairs, pair_fields)},
                   {"unmatched", array_of(report.unmatched, [&](const SetAside& one) {
                      return aside_fields(one, locale);
                    })}});
}

}  // namespace grader
