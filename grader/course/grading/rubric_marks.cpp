#include "course/grading/rubric_marks.hpp"

namespace grader {
namespace {

using OverrideRows = std::vector<const Override*>;

/// Of that line of the rubric or, with none, the other comments on code.
OverrideRows rows_about(const Case& student, std::optional<std::size_t> line) {
  OverrideRows rows = student.overrides;
  std::erase_if(rows,
                [&](const Override* row) { return row->rubric != line || (!line && !row->code); });
  return rows;
}

std::optional<Points> score_among(const OverrideRows& rows) {
  std::optional<Points> score;
  for (const Override* row : rows) {
    if (row->score && std::exchange(score, row->score))
      throw row->error(tr("an earlier row gives this score too; keep one"));
  }
  return score;
}

/// A member with a score of their own takes nothing from another who has one. Empty if the student
/// has none, and those of the teammates differ.
std::optional<OverrideRows> rows_for(const Case& student, std::size_t line) {
  OverrideRows rows = rows_about(student, line);
  const bool has_own = score_among(rows).has_value();
  std::optional<std::int64_t> agreed;
  for (const Case* member : student.team) {
    const OverrideRows more = member == &student ? OverrideRows{} : rows_about(*member, line);
    const std::optional<Points> score = score_among(more);
    const std::optional<Points> known = score_among(rows);
    std::int64_t left = score.value_or(Points{}).hundredths;
    for (const Override* row : more) left -= row->deduction.value_or(Points{}).hundredths;
    if (score && !has_own && std::exchange(agreed, left).value_or(left) != left)
      return std::nullopt;
    if (score && known) continue;
    const OverrideRows earlier = rows;
    for (const Override* row : more) {
      const auto repeats = [&](const Override* other) {
        return !row->score && std::tie(row->code, row->comment, row->deduction) ==
                                  std::tie(other->code, other->comment, other->deduction);
      };
      if (std::ranges::none_of(earlier, repeats)) rows.push_back(row);
    }
  }
  return rows;
}

void mark_line(const OverrideRows& rows, const RubricLine& line, RubricMark& mark, Grade& grade) {
  mark.earned = score_among(rows);
  for (const Override* row : rows) {
    if (row->deduction) {
      const std::int64_t left = mark.earned.value_or(line.points).hundredths;
      mark.earned = Points{std::max<std::int64_t>(left - row->deduction->hundredths, 0)};
    }
    if (row->code || row->deduction) {
      grade.remarks.push_back({row->code, row->comment, line.name, row->deduction});
    } else if (!row->comment.empty()) {
      mark.comment += (mark.comment.empty() ? "" : "\n") + row->comment;
    }
  }
}

/// By its name in the program, or by the end of its path.
std::set<const Item*> files_called(const std::string& name, const Grade& grade) {
  std::set<const Item*> found;
  for (const Mark& mark : grade.marks) {
    if (mark.answer == nullptr) continue;
    for (const auto* files : {&mark.answer->files, &mark.answer->data}) {
      for (const Answer::File& file : *files) {
        if (file.name == name || ("/" + file.item->path).ends_with("/" + name))
          found.insert(file.item);
      }
    }
  }
  return found;
}

}  // namespace

void mark_rubric(const Case& student, const Assignment& assignment, Grade& grade) {
  for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
    RubricMark& mark = grade.rubric.emplace_back();
    if (const std::optional<OverrideRows> rows = rows_for(student, i)) {
      mark_line(*rows, assignment.rubric[i], mark, grade);
    } else {
      grade.notes.push_back(
          tr("Teammates have different scores for {}, so this student needs a row of their own.",
             assignment.rubric[i].name));
    }
  }
  for (const Case* member : student.team) {
    for (const Override* row : rows_about(*member, std::nullopt))
      grade.remarks.push_back({row->code, row->comment});
  }
}

void quote_lines(Grade& grade, const Download& download, std::vector<Message>& notes) {
  for (MarkerRemark& remark : grade.remarks) {
    if (!remark.code) continue;
    const std::set<const Item*> files = files_called(remark.code->file, grade);
    try {
      const std::string text = files.size() == 1 ? download.text_of(**files.begin()) : "";
      const std::vector<std::string_view> lines = split_lines(text);
      if (remark.code->line <= lines.size()) {
        remark.source = trim(lines[remark.code->line - 1]);
        continue;
      }
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): what is no text has no lines
    }
    notes.push_back(
        tr("A comment for {} is on {}, which is not one line of their graded files. It still "
           "counts.",
           grade.id, to_string(*remark.code)));
  }
}

}  // namespace grader
