// Saving the marking page. It is one form, so whichever button is pressed, all that was typed is
// saved.

#include "server/course/marker_input.hpp"
#include "server/web/field_changes.hpp"
#include "server/web/marking_access.hpp"

namespace grader::server {
namespace {

std::set<Id> ids_in(const std::string& text) {
  std::set<Id> ids;
  for (const std::string& word : split_words(text)) {
    if (const std::optional<Id> id = number_in(word)) ids.insert(*id);
  }
  return ids;
}

/// The number in `prefix` and a number, or 0.
Id id_after(std::string_view prefix, std::string_view text) {
  return text.starts_with(prefix) ? number_in(text.substr(prefix.size())).value_or(0) : 0;
}

/// One request's changes, within its transaction.
class MarkingSaver {
 public:
  MarkingSaver(RequestContext& context, Sql& sql, const CourseAssignment& assignment)
      : context_(context),
        form_(context.form),
        sql_(sql),
        assignment_(assignment),
        work_(sql, required_student(find_user(sql, context.id(1))), assignment, context.content()) {
  }

  /// Returns the id of the new comment, or 0.
  Id save() {
    require_same_team();
    require_same_rubric();
    for (const RubricLine& line : assignment_.rules->rubric) save_line(line);
    for (const Form::Field& field : form_.fields()) {
      if (const Id id = id_after("was-use:", field.name)) save_use(id);
      if (const Id id = id_after("words:", field.name)) save_wording(id);
    }
    for (const ReviewRequest& request : work_.marking.requests) save_answer(request);
    if (const Id id = id_after("remove:", form_["action"])) remove_comment(sql_, work_.owner, id);
    const Id added = save_new_comment();
    refuse_conflicts(context_, conflicts_);
    return added;
  }

  std::vector<Id> students() const { return students_of(sql_, work_.owner); }

 private:
  void require_same_team() const {
    const std::string team = std::to_string(work_.owner.team ? work_.owner.team->id : 0);
    if (!form_.has("team") || form_["team"] == team) return;
    throw HttpError(409, tr("this student has changed teams since you opened the page, so nothing "
                            "was saved. This is the work that counts for them now"));
  }

  void require_same_rubric() const {
    constexpr std::string_view prefix = "was-done:";
    for (const Form::Field& field : form_.fields()) {
      if (!field.name.starts_with(prefix)) continue;
      const std::string key = field.name.substr(prefix.size());
      if (find_rubric_line(*assignment_.rules, key) != nullptr) continue;
      Strings typed;
      for (const std::string& name : {"score:" + key, "comment:" + key}) {
        if (form_[name] != form_["was-" + name]) typed.push_back(form_[name]);
      }
      if (typed.empty() && !tick_in(context_, "done:" + key)) continue;
      throw HttpError(409, tr("the line '{}' has left the rubric or been renamed since you opened "
                              "the page, so nothing was saved. You typed '{}' for it",
                              key, join(typed, "; ")));
    }
  }

  void save_line(const RubricLine& line) {
    const std::string key = key_of(line);
    const LineMark stored = work_.marking.line(key);
    LineChange change{
        change_in(context_, "score:" + key,
                  stored.hundredths ? to_string(Points{*stored.hundredths}) : "", conflicts_),
        change_in(context_, "comment:" + key, stored.comment, conflicts_),
        tick_in(context_, "done:" + key)};
    // A line that was added after the page was made has not been looked at.
    if (form_["action"] == "finish" && form_.has("was-done:" + key)) change.is_marked = true;
    std::set<Id> seen = form_.has("seen") ? ids_in(form_["seen"]) : work_.counting;
    std::erase_if(seen, [&](Id id) { return !work_.has(id); });
    change_line(sql_, work_, line, change, seen, *context_.user);
  }

  void save_use(Id reusable) {
    const std::string field = fmt::format("use:{}", reusable);
    const std::optional<bool> has_it = tick_in(context_, field);
    if (has_it == true) add(reuse_of(reusable));
    if (has_it != false) return;
    for (const Id id : ids_in(form_["was-" + field])) remove_comment(sql_, work_.owner, id);
  }

  void save_wording(Id id) {
    const auto stored = std::ranges::find(work_.marking.comments, id, &MarkerComment::id);
    const bool exists = stored != work_.marking.comments.end();
    const auto typed =
        change_in(context_, fmt::format("words:{}", id), exists ? stored->text : "", conflicts_);
    if (!typed || !exists || stored->reusable) return;
    if (typed->empty()) return remove_comment(sql_, work_.owner, id);
    reword_comment(sql_, work_.owner, id, clean_comment(*typed));
  }

  void save_answer(ReviewRequest request) {
    const auto typed =
        change_in(context_, fmt::format("answer:{}", request.id), request.answer, conflicts_);
    const bool closes = id_after("close:", form_["action"]) == request.id;
    if (!typed && !closes) return;
    if (typed) request.answer = clean_comment(*typed);
    if (closes && request.answer.empty()) throw InputError(tr("write an answer for the student"));
    request.is_open = request.is_open && !closes;
    save_request(sql_, work_.owner, request);
  }

  Id save_new_comment() {
    Id added = 0;
    if (const std::optional<Id> reused = optional_number(form_, "reuse"))
      added = add(at_chosen_line(reuse_of(*reused)));
    if (trim(form_["text"]).empty() && trim(form_["deduct"]).empty()) return added;
    return add(at_chosen_line(
        comment_from(sql_, assignment_, form_["text"], form_["rubric"], form_["deduct"])));
  }

  MarkerComment reuse_of(Id reusable) const {
    MarkerComment comment;
    comment.reusable = reusable_numbered(sql_, assignment_.id(), reusable).id;
    return comment;
  }

  /// `file` is a submission's id, a slash and a file's name.
  MarkerComment at_chosen_line(MarkerComment comment) const {
    const std::string& place = form_["file"];
    if (place.empty() && trim(form_["line"]).empty()) return comment;
    comment.submission = number_in(place.substr(0, place.find('/')));
    if (!comment.submission) throw InputError(tr("choose the file that the line is in"));
    comment.filename = place.substr(place.find('/') + 1);
    comment.line = number_in(trim(form_["line"])).value_or(0);
    return comment;
  }

  Id add(MarkerComment comment) {
    comment.marker = context_.user->name;
    return place_comment(sql_, work_, comment);
  }

  RequestContext& context_;
  const Form& form_;
  Sql& sql_;
  const CourseAssignment& assignment_;
  const MarkedWork work_;
  Message conflicts_;
};

std::string path_after(RequestContext& context, const CourseAssignment& assignment, Id comment) {
  const std::string& action = context.form["action"];
  const Id student = context.id(1);
  if (!is_one_of(action, {"next", "previous", "unmarked", "finish"})) {
    // A script keeps the place by itself.
    const bool jumps = comment != 0 && context.form["scripted"].empty();
    return fmt::format("/marking/{}/students/{}?saved{}", assignment.id(), student,
                       jumps ? fmt::format("#comment-{}", comment) : "");
  }
  const MarkingOrder order(context, assignment);
  const MarkingEntry* entry = action == "next" ? order.after(student) : order.before(student);
  if (action == "unmarked" || action == "finish") entry = order.unmarked_after(student);
  return entry != nullptr ? entry->path(assignment) : fmt::format("/marking/{}", assignment.id());
}

Response save_marking(RequestContext& context) {
  const CourseAssignment& assignment = assignment_at(context);
  const auto [comment, students] = context.write([&](Sql& sql) {
    MarkingSaver saver(context, sql, assignment);
    const Id added = saver.save();
    return std::pair(added, saver.students());
  });
  announce_marks(context, assignment, students);
  return redirect(path_after(context, assignment, comment));
}

}  // namespace

Routes marking_page_routes() {
  return {{"GET", "/marking/{assignment}/students/{id}", Access::marker, show_marking, nullptr,
           RequestPool::marks},
          {"POST", "/marking/{assignment}/students/{id}", Access::marker, save_marking,
           show_marking, RequestPool::marks, BodyLimit::source}};
}

}  // namespace grader::server
