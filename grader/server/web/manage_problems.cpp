// An instructor's page on publishing problems.

#include "server/web/view.hpp"

namespace grader::server {
namespace {

/// All that its form can change.
std::string access_of(const ProblemRecord& record) {
  return fmt::format("{} {}", record.is_open, record.feedback ? to_string(*record.feedback) : "");
}

Fields published_row(RequestContext& context, const PublishedProblem& published) {
  const bool is_unused = context.read(
      [&](Sql& sql) { return list_submissions(sql, {.problem = published.record.id}, 1).empty(); });
  const ProblemRecord& record = published.record;
  Fields fields(context.locale);
  fields.set("problem_id", record.id)
      .set("encoded", percent_encoded(record.id))
      .set("problem", published.loaded ? published.problem().title : verbatim(record.id))
      .set("version", short_version(record.version))
      .set("access", version_of(access_of(record)))
      .set("previous", short_version(record.previous.value_or("")))
      .set("fault", published.fault)
      .flag("open", record.is_open)
      .flag("unused", is_unused)
      .flag("released", context.content().is_released(published, context.request.arrived))
      .set("feedback_choices",
           feedback_choices(context, tr("Default"),
                            record.feedback ? to_string(*record.feedback) : ""));
  return fields;
}

/// What an upload would put in the place of what.
Message replacement_text(RequestContext& context, const Publication& publication) {
  const auto count =
      context.read([&](Sql& sql) { return count_submissions(sql, publication.problem); });
  Message title = verbatim(publication.problem);
  try {
    title = context.site.course.versions.read(publication.version).problem.title;
  } catch (const InputError&) {
    title = verbatim(publication.problem);  // `verify` will say what is wrong
  }
  return tr("Replace '{}' ({}, with {}) by the uploaded '{}'?",
            problem_title(context, publication.problem), publication.problem,
            counted(static_cast<std::size_t>(count), "submission"), title);
}

Response show_publishing(RequestContext& context) {
  std::vector<Fields> problems;
  for (const PublishedProblem& published : context.content().problems())
    problems.push_back(published_row(context, published));
  const std::optional<Id> since = optional_number(context.query, "since");
  std::vector<Fields> questions;
  std::vector<Fields> fresh;
  std::vector<Fields> publications;
  for (const Publication& publication : context.read(latest_publications)) {
    const bool is_question = publication.state == PublicationState::offered;
    const bool is_fresh =
        since ? publication.id >= since : publication.state == PublicationState::waiting;
    (is_question ? questions : (is_fresh ? fresh : publications))
        .emplace_back(context.locale)
        .set("number", static_cast<std::size_t>(publication.id))
        .set("problem_id", publication.problem)
        .set("encoded", percent_encoded(publication.problem))
        .set("version", short_version(publication.version))
        .exact("created", time_element(publication.created))
        .flag(enum_name(publication.state), true)
        .set("question", is_question ? replacement_text(context, publication) : Message{})
        .set("report", publication.report);
  }
  Fields fields(context.locale);
  fields.set("problems", problems)
      .set("questions", questions)
      .set("fresh", fresh)
      .set("publications", publications)
      .set("set", context.site.course.problem_set.folder.string())
      .set("upload_limit", to_string(context.site.options.limits.upload))
      .flag("unchanged", context.query["found"] == "0")
      .flag("only_shown", context.query["found"] == "hidden");
  return page(context, "publishing", tr("Problems"), fields, "publishing");
}

/// The page then starts with the publications that `run_import` made. That returns how many it
/// found.
Response after_import(RequestContext& context, const std::function<std::size_t()>& run_import) {
  const auto next = [&] {
    const std::vector<Publication> all = context.read(latest_publications);
    return all.empty() ? 1 : all.front().id + 1;
  };
  const auto open_count = [&] {
    return std::ranges::count(context.read(all_problems), true, &ProblemRecord::is_open);
  };
  const Id first = next();
  const auto open_before = open_count();
  const std::size_t found = run_import();
  const bool only_opened = found > 0 && next() == first && open_count() > open_before;
  return redirect(fmt::format("/manage/problems?found={}&since={}",
                              only_opened ? "hidden" : std::to_string(found), first));
}

Response reload_set(RequestContext& context) {
  return after_import(context,
                      [&] { return context.site.publisher.reload(context.form.has("open")); });
}

Response upload_package(RequestContext& context) {
  return after_import(context, [&] {
    std::size_t count = 0;
    with_upload(context, "package", [&](const fs::path& file) {
      count = context.site.publisher.upload(file, encoding_in(context), context.form.has("open"));
    });
    return count;
  });
}

Response answer_replacement(RequestContext& context) {
  const Strings numbers = context.form.all("publication");
  const bool agrees = context.form["action"] == "replace";
  std::optional<Id> first;
  context.write([&](Sql& sql) {
    for (Publication& publication : latest_publications(sql)) {
      if (publication.state != PublicationState::offered ||
          !is_one_of(std::to_string(publication.id), numbers))
        continue;
      publication.state = PublicationState::waiting;
      if (agrees && update_publication(sql, publication, PublicationState::offered))
        first = publication.id;
      withdraw_publication(sql, publication.id);
    }
  });
  context.site.course.events.class_changed();
  return redirect(first ? fmt::format("/manage/problems?since={}", *first) : "/manage/problems");
}

/// Brings back the version that was replaced or deleted, through `verify`.
Response restore_problem(RequestContext& context) {
  const std::string& problem = context.parameters[0];
  return after_import(context, [&] {
    context.write([&](Sql& sql) {
      std::optional<Publication> publication = latest_publication(sql, problem);
      if (!publication) throw not_found();
      for (const ProblemRecord& record : all_problems(sql)) {
        if (record.id != problem) continue;
        publication = Publication{.problem = problem,
                                  .version = record.previous.value_or(""),
                                  .origin = PublicationOrigin::upload,
                                  .state = PublicationState::deleted};
      }
      if (publication->state != PublicationState::deleted || publication->version.empty() ||
          short_version(publication->version) != context.form["restored"]) {
        throw HttpError(409, tr("that version cannot be restored any more"));
      }
      publication->state = PublicationState::waiting;
      add_publication(sql, *publication);
    });
    return 1;
  });
}

Response delete_problem(RequestContext& context) {
  const std::string& problem = context.parameters[0];
  if (context.content().find_problem(problem) == nullptr) throw not_found();
  context.write([&](Sql& sql) {
    for (const AssignmentRecord& assignment : all_assignments(sql)) {
      if (is_one_of(problem, assignment.problems))
        throw InputError(tr("an assignment sets it, so it stays"));
    }
    remove_problem(sql, problem);
  });
  context.site.course.events.course_changed();
  return redirect("/manage/problems");
}

Response change_access(RequestContext& context) {
  const PublishedProblem* published = context.content().find_problem(context.parameters[0]);
  if (published == nullptr) throw not_found();
  context.write([&](Sql& sql) {
    for (const ProblemRecord& record : all_problems(sql)) {
      if (record.id == published->record.id) context.require_version(access_of(record));
    }
    set_access(sql, published->record.id, context.form.has("open"),
               named<Reveal>(context.form["feedback"]));
  });
  context.site.course.events.course_changed();
  return redirect("/manage/problems");
}

}  // namespace

Routes publishing_routes() {
  return {
      {"GET", "/manage/problems", Access::instructor, show_publishing},
      {"POST", "/manage/problems/{problem}", Access::instructor, change_access, show_publishing},
      {"POST", "/manage/problems/{problem}/restore", Access::instructor, restore_problem,
       show_publishing},
      {"POST", "/manage/replace", Access::instructor, answer_replacement},
      {"POST", "/manage/problems/{problem}/delete", Access::instructor, delete_problem,
       show_publishing},
      {"POST", "/manage/reload", Access::instructor, reload_set, show_publishing,
       RequestPool::slow},
      {"POST", "/manage/upload", Access::instructor, upload_package, show_publishing,
       RequestPool::slow, BodyLimit::package}};
}

}  // namespace grader::server
