#include "server/web/view.hpp"

#include "reports/template_text.hpp"
#include "server/course/credentials.hpp"
#include "server/web/assets.hpp"
#include "support/base/names.hpp"

namespace grader::server {
namespace {

std::string template_text(const std::string& name) {
  const std::string_view source = embedded_file("pages/" + name + ".html");
  if (source.empty()) throw std::logic_error("there is no template " + name);
  std::string text = unwrapped(source);
  for (std::size_t at = 0; (at = text.find("{{>")) != std::string::npos;) {
    const std::size_t end = text.find("}}", at);
    text.replace(at, end + 2 - at, trim(template_text(text.substr(at + 3, end - at - 3))));
  }
  return text;
}

/// With a capital, unless it starts with something like a file's name.
std::string as_sentence(std::string text) {
  const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (end > 0 && end < text.size() && text[end] == ' ')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

/// Rendering changes a template's state, so each thread has its own.
kainjow::mustache::mustache& template_for(const std::string& name, Locale locale) {
  thread_local std::map<std::pair<std::string, Locale>, kainjow::mustache::mustache> parsed;
  if (const auto found = parsed.find({name, locale}); found != parsed.end()) return found->second;
  const std::string own = template_text(name);
  const std::string whole =
      name.ends_with("_row") ? own : replace_all(template_text("frame"), "{{body}}", own);
  return parsed.try_emplace({name, locale}, translated(whole, locale)).first->second;
}

}  // namespace

Response page(RequestContext& context, const std::string& name, const Message& title,
              Fields& fields, const char* section) {
  const bool is_member = context.user && !context.user->is_program();
  const Request& request = context.request;
  const std::string here = request.path + (request.query.empty() ? "" : "?" + request.query);
  fields.set("page_title", title)
      .set("assets", assets_path())
      .set("script_messages", context.locale == Locale::ko ? korean_for_scripts() : "")
      .set("csrf", name == "error" && !is_member ? "" : context.csrf_token())
      .set("once", new_token())
      .set("now", std::to_string(now_in_milliseconds()))
      .set("error", as_sentence(context.error.in(context.locale)))
      .set("usual_encoding", context.site.options.encoding.name)
      .flag("posted", request.method == "POST")
      .set("me", is_member ? context.user->name : "")
      .set("my_id", is_member ? std::to_string(context.user->id) : "")
      .set("here", percent_encoded(request.method == "POST" ? "/" : here))
      .flag("teaches", is_member && context.user->teaches())
      .flag("marks", is_member && context.user->marks())
      .flag(("in_" + std::string(section)).c_str(), true)
      .flag("in_manage",
            request.path.starts_with("/manage") && is_member && context.user->teaches());
  return {200, "text/html; charset=utf-8", fields.fill(template_for(name, context.locale))};
}

std::string row_html(const RowHtmlCache::Key& key, Fields fields) {
  return fields.fill(template_for(key.template_name, key.locale));
}

Response error_page(RequestContext& context, int status) {
  Fields fields(context.locale);
  fields.set("status", static_cast<std::size_t>(status));
  return page(context, "error", status == 404 ? tr("Not found") : tr("That did not work"), fields);
}

std::string time_element(const std::optional<Moment>& moment) {
  if (!moment) return "";
  const std::string iso = to_iso(*moment, "");
  return fmt::format(R"(<time datetime="{}">{} {} UTC</time>)", iso, iso.substr(0, 10),
                     iso.substr(11, 5));
}

std::vector<Fields> choices(const RequestContext& context,
                            const std::vector<std::pair<std::string, Message>>& options,
                            const std::string& chosen) {
  std::vector<Fields> items;
  for (const auto& [value, label] : options)
    items.emplace_back(context.locale)
        .set("value", value)
        .set("label", label)
        .flag("selected", value == chosen);
  return items;
}

std::vector<Fields> feedback_choices(const RequestContext& context, const Message& usual,
                                     const std::string& chosen) {
  return choices(context,
                 {{"", usual},
                  {"verdict", tr("Only the verdict")},
                  {"samples", tr("Failing samples")},
                  {"counterexample", tr("A counterexample")},
                  {"everything", tr("Even hidden tests")}},
                 chosen);
}

std::vector<Fields> problem_choices(RequestContext& context, const std::string& chosen) {
  std::vector<std::pair<std::string, Message>> options{{"", tr("Any problem")}};
  for (const PublishedProblem* published :
       context.content().problems_for(*context.user, context.request.arrived)) {
    const std::string& id = published->record.id;
    options.emplace_back(
        id, published->problem().title + verbatim(context.user->teaches() ? " · " + id : ""));
  }
  return choices(context, options, chosen);
}

std::vector<Fields> assignment_choices(RequestContext& context, const std::string& chosen) {
  std::vector<std::pair<std::string, Message>> options{{"", tr("Any assignment")}};
  for (const CourseAssignment* one : context.content().timetable(&*context.user))
    options.emplace_back(std::to_string(one->id()), one->rules->title);
  return choices(context, options, chosen);
}

std::vector<Fields> verdict_choices(const RequestContext& context, const std::string& chosen) {
  std::vector<std::pair<std::string, Message>> options{{"", tr("Any verdict")}};
  for (const std::string& name : submission_verdicts())
    options.emplace_back(name, name_of(*named<Verdict>(name)));
  return choices(context, options, chosen);
}

ListPage::ListPage(const RequestContext& context, std::size_t size) : total(size) {
  const auto wanted = static_cast<std::size_t>(optional_number(context.query, "page").value_or(1));
  begin = std::min(wanted - 1, size == 0 ? 0 : (size - 1) / length) * length;
  end = std::min(begin + length, size);
}

void ListPage::describe(const RequestContext& context, Fields& fields) const {
  const auto link = [&](std::size_t number) {
    const std::string& sought = context.query["q"];
    return fmt::format("?page={}{}", number, sought.empty() ? "" : "&q=" + percent_encoded(sought));
  };
  fields.set("q", context.query["q"])
      .set("previous_page", begin > 0 ? link(begin / length) : "")
      .set("next_page", end < total ? link(begin / length + 2) : "")
      .set("range", total > length ? fmt::format("{}–{} / {}", begin + 1, end, total) : "");
}

bool is_sought(const RequestContext& context, const User& user) {
  if (context.query["q"].empty()) return true;
  const std::string sought = folded(context.query["q"]);
  return contains(folded(user.login), sought) || contains(folded(user.name), sought);
}

std::string cell_html(const RequestContext& context, const GradebookCell& cell, Points full) {
  const bool is_english = context.locale == Locale::en;
  const bool is_full = cell.points >= full && (cell.by_hand || cell.verdict == Verdict::ac);
  const char* tone = is_full ? "good" : (cell.points > Points{} ? "caution" : "bad");
  std::string html = R"(<span class="faint">–</span>)";
  if (cell.points) {
    html = cell.submission == 0
               ? fmt::format(R"(<span class="points {}">{}</span>)", tone, to_string(*cell.points))
               : fmt::format(R"(<a class="points {}" href="/submissions/{}">{}</a>)", tone,
                             cell.submission, to_string(*cell.points));
  }
  const auto tag = [&](const char* kind, const Message& words) {
    html += fmt::format(R"( <span class="{}">{}</span>)", kind, is_english ? words.en : words.ko);
  };
  if (cell.by_hand) tag("tag", tr("by hand"));
  if (cell.points > full) tag("tag bad", tr("above full marks"));
  if (cell.is_late) tag("tag caution", tr("late"));
  if (cell.waiting > 0) tag("tag", tr("judging"));
  if (cell.judge_errors > 0 && cell.is_open) tag("tag caution", tr("judge error"));
  return html;
}

Message problem_title(RequestContext& context, const std::string& problem) {
  const PublishedProblem* published = context.content().find_problem(problem);
  const bool is_known = published != nullptr && published->loaded &&
                        (context.user->teaches() ||
                         context.content().is_released(*published, context.request.arrived));
  return is_known ? published->problem().title : verbatim(problem);
}

std::string letter_for(std::size_t position) {
  constexpr std::size_t letters = 26;
  return (position < letters ? "" : letter_for(position / letters - 1)) +
         static_cast<char>('A' + position % letters);
}

Encoding encoding_in(const RequestContext& context) {
  const std::string& name = context.form["encoding"];
  return {name.empty() ? context.site.options.encoding.name : Encoding::named(name).name, true};
}

void with_upload(RequestContext& context, const std::string& field,
                 const std::function<void(const fs::path&)>& read) {
  const Form::Field* upload = context.form.file(field);
  if (upload == nullptr) throw InputError(tr("choose a file"));
  const TemporaryFolder scratch(context.site.course.data.temporary());
  const bool is_usable = upload->filename.size() <= 200 && !upload->filename.starts_with('.');
  const fs::path file = scratch.path() / (is_usable ? upload->filename : "upload");
  try {
    write_file(file, upload->value);
    read(file);
  } catch (const InputError& error) {
    throw InputError(without_folder(error.message(), scratch.path()));
  }
}

}  // namespace grader::server
