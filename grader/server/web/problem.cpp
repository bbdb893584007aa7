// A problem's page, with its editor.

#include "base/display.hpp"
#include "lexer/source_text.hpp"
#include "server/store/scratchpad.hpp"
#include "server/web/api.hpp"
#include "server/web/assets.hpp"
#include "server/web/entry_view.hpp"
#include "server/web/schedule_view.hpp"
#include "server/web/statement_view.hpp"
#include "server/web/submitting.hpp"

namespace grader::server {
namespace {

constexpr std::size_t longest_sample = 200'000;

/// Each carries the text that the editor starts with for it. The first draft's is selected.
void describe_editor(Call& call, const Offer& offer, const Task* task, Fields& fields) {
  const Edition& edition = *offer.edition;
  std::vector<Draft> drafts =
      call.read([&](Sql& sql) { return drafts_of(sql, call.user->id, offer.record.id); });
  std::optional<Draft> given;  // it goes over the draft, where the editor can undo that
  if (const auto copied = optional_number(call.query, "from")) {
    const Solution earlier = unpack_solution(
        call.read([&](Sql& sql) { return program_of(sql, call.entry(sql, *copied).id); }));
    given = {earlier.language, earlier.files.front().text};
  }
  if (call.form.has("source")) given = {call.form["language"], call.form["source"]};
  Strings ids = call.site.course.languages_of(edition);
  std::erase_if(ids, [&](const std::string& id) {
    return task != nullptr && !task->languages.empty() && !is_one_of(id, task->languages);
  });
  std::erase_if(drafts, [&](const Draft& draft) { return !is_one_of(draft.language, ids); });
  const std::string usual = is_one_of("cpp20", ids) || ids.empty() ? "cpp20" : ids.front();
  std::string chosen = drafts.empty() ? usual : drafts.front().language;
  if (given && is_one_of(given->language, ids)) chosen = given->language;
  const Limits limits = edition.problem.limits(edition.config);
  std::vector<Fields> languages;
  for (const std::string& id : ids) {
    const Language& language = edition.config.language(id);
    const std::string starter = starter_for(edition.problem, language);
    const auto draft = std::find_if(drafts.begin(), drafts.end(),
                                    [&](const Draft& one) { return one.language == id; });
    const std::string& text = draft == drafts.end() ? starter : draft->source;
    languages.emplace_back(call.locale)
        .set("value", id)
        .set("label", language.name)
        .flag("selected", id == chosen)
        .set("extensions", join(language.extensions, " "))
        .set("filename", usual_filename(language, edition.problem))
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

std::vector<Fields> sample_rows(const Call& call, const Edition& edition) {
  std::vector<Fields> rows;
  for (const SampleView& sample : edition.samples) {
    const std::size_t number = rows.size() + 1;
    rows.emplace_back(call.locale)
        .set("number", number)
        .set("input", shorten(sample.input, longest_sample))
        .set("answer", shorten(sample.answer, longest_sample));
  }
  return rows;
}

Response show_problem(Call& call) {
  const Offer& offer = call.offer(call.parameters[0]);
  const Problem& problem = offer.problem();
  const Scheduled* scheduled = call.syllabus().destination(
      offer.record.id, *call.user, call.request.arrived, optional_number(call.query, "assignment"));
  const Task* task = scheduled != nullptr ? scheduled->task(offer.record.id) : nullptr;
  const StatementView statement = statement_view(offer, call.locale);
  std::vector<Fields> attachments;
  for (const std::string& file : statement.attachments)
    attachments.emplace_back(call.locale)
        .set("link", path_of(offer, file))
        .set("label", fs::path(file).filename().string());
  Fields fields(call.locale);
  describe_editor(call, offer, task, fields);
  if (scheduled != nullptr) {
    Fields own = schedule_fields(call, *scheduled);
    fields.set("assignment",
               std::optional(own.set("rules", rules_in_words(*scheduled->rules, task))));
  }
  const Selection own_tries{.user = call.user->id, .problem = offer.record.id};
  fields.set("problem_id", offer.record.id)
      .set("path", path_of(offer))
      .set("credit", problem.source)
      .flag("interactive", problem.interactor.has_value())
      .flag("function", problem.signature.has_value())
      .flag("hidden", !call.syllabus().is_released(offer, call.request.arrived))
      .exact("statement", statement.html)
      .flag("uses_maths", contains(statement.html, "<x-equation"))
      .flag("uses_editor", true)
      .set("attachments", attachments)
      .set("samples", sample_rows(call, *offer.edition))
      .set("entries", entry_rows(call, call.read([&](Sql& sql) {
             return list_submissions(sql, own_tries, 5);
           })));
  return page(call, "problem", problem.title, fields, "problems");
}

/// For a browser without scripts. A file that was chosen takes the editor's place.
Response submit_form(Call& call) {
  Sending sending{call.parameters[0],
                  {{"main", call.form["source"]}},
                  call.form["language"],
                  optional_number(call.form, "assignment")};
  if (const Form::Field* file = call.form.file("file")) {
    sending.files = {{file->filename, file->value, encoding_in(call)}};
    const Config& config = call.offer(sending.problem).edition->config;
    if (!sending.language.empty() && config.language_of(file->filename) != nullptr &&
        !written_in(file->filename, config.language(sending.language)))
      sending.language.clear();
  }
  return redirect(fmt::format("/submissions/{}", submit(call, sending)));
}

/// The text of a file that the editor is to open, or a question about its encoding.
Response decode_for_editor(Call& call) {
  const Config& config = call.offer(call.parameters[0]).edition->config;
  const Form::Field* file = call.form.file("file");
  if (file == nullptr) throw InputError(tr("choose a file", "파일을 고르세요"));
  try {
    return json_reply({{"text", decode_source(file->value, family_of(file->filename, config),
                                              encoding_in(call), verbatim(file->filename))},
                       {"is_unicode", !has_odd_bytes(Blob::of(file->value))}});
  } catch (const EncodingError& error) {
    return json_reply({{"question", error.message().in(call.locale)}});
  }
}

Response serve_problem_file(Call& call) {
  const Offer& offer = call.offer(call.parameters[0]);
  const std::string& name = call.parameters[1];
  for (const Locale locale : {Locale::en, Locale::ko}) {
    const NamedFiles files = statement_view(offer, locale).files;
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
          {"POST", "/problems/{problem}", Access::member, submit_form, show_problem, Lane::writing,
           Load::source},
          {"POST", "/problems/{problem}/text", Access::member, decode_for_editor, nullptr,
           Lane::writing, Load::source},
          {"GET", "/problems/{problem}/files/{path}", Access::member, serve_problem_file}};
}

}  // namespace grader::server
