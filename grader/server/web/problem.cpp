// A problem's page, with its editor.

#include "languages/family.hpp"
#include "languages/source_text.hpp"
#include "server/store/drafts.hpp"
#include "server/web/api.hpp"
#include "server/web/assets.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/statement_view.hpp"
#include "server/web/submission_view.hpp"
#include "server/web/submitting.hpp"
#include "support/base/display.hpp"

namespace grader::server {
namespace {

constexpr std::size_t longest_sample = 200'000;

/// Each carries the text that the editor starts with for it. The first draft's is selected.
void describe_editor(RequestContext& context, const PublishedProblem& published, const Task* task,
                     Fields& fields) {
  const LoadedVersion& loaded = *published.loaded;
  std::vector<Draft> drafts =
      context.read([&](Sql& sql) { return drafts_of(sql, context.user->id, published.record.id); });
  std::optional<Draft> given;  // it goes over the draft, where the editor can undo that
  if (const auto copied = optional_number(context.query, "from")) {
    const SourceCode earlier = from_record<SourceCode>(context.read(
        [&](Sql& sql) { return packed_source_of(sql, context.submission(sql, *copied).id); }));
    given = {earlier.language, earlier.files.front().text};
  }
  if (context.form.has("source")) given = {context.form["language"], context.form["source"]};
  Strings ids = context.site.course.languages_of(loaded);
  std::erase_if(ids, [&](const std::string& id) {
    return task != nullptr && !task->languages.empty() && !is_one_of(id, task->languages);
  });
  std::erase_if(drafts, [&](const Draft& draft) { return !is_one_of(draft.language, ids); });
  const std::string usual = is_one_of("cpp20", ids) || ids.empty() ? "cpp20" : ids.front();
  std::string chosen = drafts.empty() ? usual : drafts.front().language;
  if (given && is_one_of(given->language, ids)) chosen = given->language;
  const Limits limits = loaded.problem.limits(loaded.config);
  std::vector<Fields> languages;
  for (const std::string& id : ids) {
    const Language& language = loaded.config.language(id);
    const std::string starter = starter_for(loaded.problem, language);
    const auto draft = std::find_if(drafts.begin(), drafts.end(),
                                    [&](const Draft& one) { return one.language == id; });
    const std::string& text = draft == drafts.end() ? starter : draft->source;
    languages.emplace_back(context.locale)
        .set("value", id)
        .set("label", language.name)
        .set("mode", family_of(language).editor_mode)
        .flag("selected", id == chosen)
        .set("extensions", join(language.extensions, " "))
        .set("filename", usual_filename(language, loaded.problem))
        .set("time", to_string(apply(language.time, limits.time)))
        .set("memory", to_string(apply(language.memory, limits.memory)))
        .set("edited", std::to_string(draft == drafts.end() ? 0 : draft->edited_ms))
        .exact("starter", starter)
        .exact("draft", text);
    if (id != chosen) continue;
    fields.exact("source", given ? given->source : text)
        .set("time_limit", to_string(apply(language.time, limits.time)))
        .set("memory_limit", to_string(apply(language.memory, limits.memory)));
  }
  fields.set("languages", languages)
      .flag("has_draft", given || !drafts.empty())
      .flag("is_given", given.has_value());
}

std::vector<Fields> sample_rows(const RequestContext& context, const LoadedVersion& loaded) {
  std::vector<Fields> rows;
  for (const SampleView& sample : loaded.samples) {
    const std::size_t number = rows.size() + 1;
    rows.emplace_back(context.locale)
        .set("number", number)
        .set("input", shorten(sample.input, longest_sample))
        .set("answer", shorten(sample.answer, longest_sample));
  }
  return rows;
}

Response show_problem(RequestContext& context) {
  const PublishedProblem& published = context.problem(context.parameters[0]);
  const Problem& problem = published.problem();
  const CourseAssignment* assignment =
      context.content().destination(published.record.id, *context.user, context.request.arrived,
                                    optional_number(context.query, "assignment"));
  const Task* task = assignment != nullptr ? assignment->task(published.record.id) : nullptr;
  const StatementView statement = statement_view(published, context.locale);
  std::vector<Fields> attachments;
  for (const std::string& file : statement.attachments)
    attachments.emplace_back(context.locale)
        .set("link", path_of(published, file))
        .set("label", fs::path(file).filename().string());
  Fields fields(context.locale);
  describe_editor(context, published, task, fields);
  if (assignment != nullptr) {
    Fields own = assignment_fields(context, *assignment);
    fields.set("assignment",
               std::optional(own.set("rules", rules_in_words(*assignment->rules, task))));
  }
  const SubmissionFilter own_submissions{.problem = published.record.id,
                                         .member = context.user->id};
  fields.set("problem_id", published.record.id)
      .set("path", path_of(published))
      .set("credit", problem.source)
      .flag("interactive", problem.is_interactive())
      .flag("function", problem.is_function())
      .flag("hidden", !context.content().is_released(published, context.request.arrived))
      .exact("statement", statement.html)
      .flag("uses_maths", contains(statement.html, "<x-equation"))
      .flag("uses_editor", true)
      .set("attachments", attachments)
      .set("samples", sample_rows(context, *published.loaded))
      .set("submissions", submission_rows(context, context.read([&](Sql& sql) {
             return list_submissions(sql, own_submissions, 5);
           })));
  return page(context, "problem", problem.title, fields, "problems");
}

/// For a browser without scripts. A file that was chosen takes the editor's place.
Response submit_form(RequestContext& context) {
  SubmitRequest sent{.problem = context.parameters[0],
                     .files = {{"main", context.form["source"]}},
                     .language = context.form["language"],
                     .assignment = optional_number(context.form, "assignment")};
  if (const Form::Field* file = context.form.file("file")) {
    sent.files = {{file->filename, file->value, encoding_in(context)}};
    const Config& config = context.problem(sent.problem).loaded->config;
    if (!sent.language.empty() && config.language_of(file->filename) != nullptr &&
        !written_in(file->filename, config.language(sent.language)))
      sent.language.clear();
  }
  return redirect(fmt::format("/submissions/{}", submit(context, sent)));
}

/// The text of a file that the editor is to open, or a question about its encoding.
Response decode_for_editor(RequestContext& context) {
  const Config& config = context.problem(context.parameters[0]).loaded->config;
  const Form::Field* file = context.form.file("file");
  if (file == nullptr) throw InputError(tr("choose a file"));
  try {
    return json_reply({{"text", decode_source(file->value, family_of(file->filename, config).syntax,
                                              encoding_in(context), verbatim(file->filename))},
                       {"is_unicode", !has_odd_bytes(Blob::of(file->value))}});
  } catch (const EncodingError& error) {
    return json_reply({{"question", error.message().in(context.locale)}});
  }
}

Response serve_problem_file(RequestContext& context) {
  const PublishedProblem& published = context.problem(context.parameters[0]);
  const std::string& name = context.parameters[1];
  for (const Locale locale : {Locale::en, Locale::ko}) {
    const NamedFiles files = statement_view(published, locale).files;
    if (!files.contains(name)) continue;
    const std::string type = media_type_of(name);
    std::string bytes = read_file(files.at(name), mebibytes(64));
    if (type == "application/pdf") return {200, type, std::move(bytes)};
    if (!type.starts_with("image/"))
      return download(fs::path(name).filename(), "application/octet-stream", std::move(bytes));
    // Opened by itself, an SVG could run a script.
    return Response{200, type, std::move(bytes)}.with(
        "Content-Security-Policy",
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox");
  }
  throw not_found();
}

}  // namespace

Routes problem_routes() {
  return {{"GET", "/problems/{problem}", Access::member, show_problem},
          {"POST", "/problems/{problem}", Access::member, submit_form, show_problem,
           RequestPool::writing, BodyLimit::source},
          {"POST", "/problems/{problem}/text", Access::member, decode_for_editor, nullptr,
           RequestPool::writing, BodyLimit::source},
          {"GET", "/problems/{problem}/files/{path}", Access::member, serve_problem_file}};
}

}  // namespace grader::server
