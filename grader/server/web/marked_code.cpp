#include "server/web/marked_code.hpp"

#include "languages/family.hpp"
#include "server/course/redaction.hpp"
#include "server/course/sent_files.hpp"
#include "server/web/field_changes.hpp"
#include "server/web/submission_view.hpp"
#include "support/base/display.hpp"

namespace grader::server {
namespace {

Fields comment_fields(const RequestContext& context, const MarkerComment& comment,
                      const Assignment& rules) {
  const RubricLine* line = find_rubric_line(rules, comment.rubric_line);
  Fields fields(context.locale);
  fields.set("comment_id", std::to_string(comment.id))
      .set("words", comment.text)
      .set("comes_off", line != nullptr ? line->name : "")
      .set("deduction", line != nullptr ? deduction_text(comment.deduction) : "")
      .flag("is_reused", comment.reusable.has_value())
      .set("by", context.user->marks() ? comment.marker : "");
  describe_field(context, fmt::format("words:{}", comment.id), comment.text, "wording", fields);
  return fields;
}

/// Runs of lines, each with the comments on its last. There are too many lines for a template.
std::vector<Fields> stretches_of(const RequestContext& context, const SentFile& file, Id submission,
                                 const Marking& marking, const Assignment& rules) {
  std::map<std::int64_t, std::vector<Fields>> comments;
  for (const MarkerComment& comment : marking.comments) {
    if (comment.submission == submission && comment.filename == file.name)
      comments[comment.line].push_back(comment_fields(context, comment, rules));
  }
  const std::vector<std::string_view> lines =
      split_lines(is_plain_text(file.bytes) ? std::string_view(file.bytes) : "");
  std::vector<Fields> stretches;
  std::string html;
  for (std::int64_t number = 1; const std::string_view line : lines) {
    html += fmt::format(R"(<code data-line="{}">{}</code>)", number,
                        kainjow::mustache::html_escape(printable(line)));
    if (comments.contains(number) || number == std::ssize(lines)) {
      stretches.emplace_back(context.locale)
          .exact("code", std::exchange(html, ""))
          .set("notes", std::move(comments[number]));
    }
    ++number;
  }
  return stretches;
}

std::vector<Fields> marked_files(RequestContext& context, Sql& sql, Id submission, const Task* task,
                                 const Marking& marking, const Assignment& rules) {
  const auto code = from_record<SourceCode>(packed_source_of(sql, submission));
  std::vector<Fields> files;
  for (const SentFile& file : files_of(code)) {
    const std::string place = fmt::format("{}/{}", submission, file.name);
    files.emplace_back(context.locale)
        .set("filename", file.name)
        .flag("is_binary", !is_plain_text(file.bytes))
        .exact("place", place)
        .flag("is_chosen", context.form["file"] == place)
        .set("mode", task != nullptr ? family_of(file.name, task->config).editor_mode : "")
        .set("stretches", stretches_of(context, file, submission, marking, rules));
  }
  return files;
}

/// Those that count come first, in the order of their problems.
std::vector<SubmissionRecord> shown_submissions(Sql& sql, const StudentWork& work, std::set<Id> ids,
                                                const Assignment& rules) {
  const std::set<Id> counting = ids;
  for (const MarkerComment& comment : work.marking.comments) {
    if (comment.submission && work.has(*comment.submission)) ids.insert(*comment.submission);
  }
  std::vector<SubmissionRecord> shown;
  for (const Id id : ids) shown.push_back(find_submission(sql, id).value());
  const Strings problems = problems_of(rules);
  std::ranges::sort(shown, {}, [&](const SubmissionRecord& one) {
    return std::tuple(!counting.contains(one.id),
                      std::ranges::find(problems, one.problem) - problems.begin(), -one.id);
  });
  return shown;
}

bool was_seen(Id submission, const Marking& marking) {
  return std::ranges::all_of(marking.lines, [&](const LineMark& mark) {
    return !mark.seen || mark.seen->contains(submission);
  });
}

}  // namespace

std::string deduction_text(std::int64_t hundredths) {
  return hundredths == 0 ? "" : "−" + to_string(Points{hundredths});
}

void describe_marked_code(RequestContext& context, Sql& sql, const StudentWork& work,
                          const std::set<Id>& counting, const Assignment& rules, Fields& fields) {
  std::vector<Fields> pieces;
  for (const SubmissionRecord& submission : shown_submissions(sql, work, counting, rules)) {
    const auto task = std::ranges::find(rules.tasks, submission.problem,
                                        [](const Task& one) { return one.problem.id; });
    const std::optional<Result> result =
        context.user->marks() ? result_for(sql, submission, *context.user, context.content())
                              : std::nullopt;
    const bool counts = counting.contains(submission.id);
    pieces.emplace_back(submission_fields(context, submission))
        .flag("counts", counts)
        .flag("is_unseen", counts && !was_seen(submission.id, work.marking))
        .set("sender", work.owner.team ? submission.name : "")
        .exact("details", result ? result_html(*result, context.locale) : "")
        .set("files",
             marked_files(context, sql, submission.id, task == rules.tasks.end() ? nullptr : &*task,
                          work.marking, rules));
  }
  std::vector<Fields> general;
  for (const MarkerComment& comment : work.marking.comments) {
    const bool is_loose = comment.submission ? !work.has(*comment.submission) : !comment.reusable;
    if (is_loose) general.push_back(comment_fields(context, comment, rules));
  }
  fields.set("pieces", std::move(pieces))
      .set("general", std::move(general))
      .flag("uses_editor", true)
      .flag("uses_marking", true);
}

}  // namespace grader::server
