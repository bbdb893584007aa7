// An instructor's page on publishing problems.

#include "server/web/view.hpp"

namespace grader::server {
namespace {

/// All that its form can change.
std::string access_of(const ProblemRecord& record) {
  return fmt::format("{} {}", record.is_open,
                     record.feedback ? name_in_store(*record.feedback) : "");
}

Fields offer_row(Call& call, const Offer& offer) {
  const bool is_unused = call.read(
      [&](Sql& sql) { return list_submissions(sql, {.problem = offer.record.id}, 1).empty(); });
  const ProblemRecord& record = offer.record;
  Fields fields(call.locale);
  fields.set("problem_id", record.id)
      .set("encoded", percent_encoded(record.id))
      .set("problem", offer.edition ? offer.problem().title : verbatim(record.id))
      .set("version", Edition::short_name(record.version))
      .set("access", version_of(access_of(record)))
      .set("previous", Edition::short_name(record.previous.value_or("")))
      .set("fault", offer.fault)
      .flag("open", record.is_open)
      .flag("unused", is_unused)
      .flag("released", call.syllabus().is_released(offer, call.request.arrived))
      .set("feedback_choices",
           feedback_choices(call, tr("Default", "기본값"),
                            record.feedback ? name_in_store(*record.feedback) : ""));
  return fields;
}

/// What an upload would put in the place of what.
Message replacement_text(Call& call, const Publication& entry) {
  const auto count = call.read([&](Sql& sql) { return count_submissions(sql, entry.problem); });
  Message title = verbatim(entry.problem);
  try {
    title = call.site.course.library.read(entry.version).problem.title;
  } catch (const InputError&) {
    title = verbatim(entry.problem);  // `verify` will say what is wrong
  }
  return tr("Replace '{}' ({}, with {}) by the uploaded '{}'?",
            "'{}'({}, 제출 {}개)을(를) 올린 '{}'(으)로 바꿀까요?",
            problem_title(call, entry.problem), entry.problem,
            counted(static_cast<std::size_t>(count), "submission"), title);
}

Response show_publishing(Call& call) {
  std::vector<Fields> offers;
  for (const Offer& offer : call.syllabus().offers()) offers.push_back(offer_row(call, offer));
  const std::optional<Id> since = optional_number(call.query, "since");
  std::vector<Fields> questions;
  std::vector<Fields> fresh;
  std::vector<Fields> publications;
  for (const Publication& entry : call.read(latest_publications)) {
    const bool is_question = entry.state == Clearance::offered;
    const bool is_fresh = since ? entry.id >= since : entry.state == Clearance::waiting;
    (is_question ? questions : (is_fresh ? fresh : publications))
        .emplace_back(call.locale)
        .set("number", static_cast<std::size_t>(entry.id))
        .set("problem_id", entry.problem)
        .set("encoded", percent_encoded(entry.problem))
        .set("version", Edition::short_name(entry.version))
        .exact("created", time_element(entry.created))
        .flag(name_in_store(entry.state).c_str(), true)
        .set("question", is_question ? replacement_text(call, entry) : Message{})
        .set("report", entry.report);
  }
  Fields fields(call.locale);
  fields.set("offers", offers)
      .set("questions", questions)
      .set("fresh", fresh)
      .set("publications", publications)
      .set("set", call.site.course.setting.set.string())
      .set("upload_limit", to_string(call.site.options.limits.upload))
      .flag("unchanged", call.query["found"] == "0")
      .flag("only_shown", call.query["found"] == "hidden");
  return page(call, "publishing", tr("Problems", "문제"), fields, "publishing");
}

/// The page then starts with the publications that `take_in` made. That returns how many it found.
Response after_taking_in(Call& call, const std::function<std::size_t()>& take_in) {
  const auto next = [&] {
    const std::vector<Publication> all = call.read(latest_publications);
    return all.empty() ? 1 : all.front().id + 1;
  };
  const auto open_count = [&] {
    return std::ranges::count(call.read(all_problems), true, &ProblemRecord::is_open);
  };
  const Id first = next();
  const auto open_before = open_count();
  const std::size_t found = take_in();
  const bool only_opened = found > 0 && next() == first && open_count() > open_before;
  return redirect(fmt::format("/manage/problems?found={}&since={}",
                              only_opened ? "hidden" : std::to_string(found), first));
}

Response reload_set(Call& call) {
  return after_taking_in(call, [&] { return call.site.publisher.reload(call.form.has("open")); });
}

Response upload_package(Call& call) {
  return after_taking_in(call, [&] {
    std::size_t count = 0;
    with_upload(call, "package", [&](const fs::path& file) {
      count = call.site.publisher.upload(file, encoding_in(call), call.form.has("open"));
    });
    return count;
  });
}

Response answer_replacement(Call& call) {
  const Strings numbers = call.form.all("publication");
  const bool agrees = call.form["action"] == "replace";
  std::optional<Id> first;
  call.write([&](Sql& sql) {
    for (Publication& entry : latest_publications(sql)) {
      if (entry.state != Clearance::offered || !is_one_of(std::to_string(entry.id), numbers))
        continue;
      entry.state = Clearance::waiting;
      if (agrees && update_publication(sql, entry, Clearance::offered)) first = entry.id;
      withdraw_publication(sql, entry.id);
    }
  });
  call.site.course.news.of_class();
  return redirect(first ? fmt::format("/manage/problems?since={}", *first) : "/manage/problems");
}

/// Brings back the version that was replaced or deleted, through `verify`.
Response restore_problem(Call& call) {
  const std::string& problem = call.parameters[0];
  return after_taking_in(call, [&] {
    call.write([&](Sql& sql) {
      std::optional<Publication> entry = latest_publication(sql, problem);
      if (!entry) throw not_found();
      for (const ProblemRecord& record : all_problems(sql)) {
        if (record.id != problem) continue;
        entry = Publication{.problem = problem,
                            .version = record.previous.value_or(""),
                            .origin = Origin::upload,
                            .state = Clearance::deleted};
      }
      if (entry->state != Clearance::deleted || entry->version.empty() ||
          Edition::short_name(entry->version) != call.form["restored"]) {
        throw Refusal(409, tr("that version cannot be restored any more",
                              "그 버전은 더 이상 되돌릴 수 없습니다"));
      }
      entry->state = Clearance::waiting;
      add_publication(sql, *entry);
    });
    return 1;
  });
}

Response delete_problem(Call& call) {
  const std::string& problem = call.parameters[0];
  if (call.syllabus().offer(problem) == nullptr) throw not_found();
  call.write([&](Sql& sql) {
    for (const AssignmentRecord& assignment : all_assignments(sql)) {
      if (is_one_of(problem, assignment.problems))
        throw InputError(
            tr("an assignment sets it, so it stays", "과제에 들어 있는 문제는 삭제할 수 없습니다"));
    }
    remove_problem(sql, problem);
  });
  call.site.course.news.of_course();
  return redirect("/manage/problems");
}

Response change_access(Call& call) {
  const Offer* offer = call.syllabus().offer(call.parameters[0]);
  if (offer == nullptr) throw not_found();
  call.write([&](Sql& sql) {
    for (const ProblemRecord& record : all_problems(sql)) {
      if (record.id == offer->record.id) call.require_version(access_of(record));
    }
    set_access(sql, offer->record.id, call.form.has("open"), named<Reveal>(call.form["feedback"]));
  });
  call.site.course.news.of_course();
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
      {"POST", "/manage/reload", Access::instructor, reload_set, show_publishing, Lane::slow},
      {"POST", "/manage/upload", Access::instructor, upload_package, show_publishing, Lane::slow,
       Load::package}};
}

}  // namespace grader::server
