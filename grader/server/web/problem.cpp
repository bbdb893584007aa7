// A problem's page, with its editor.

#include "languages/family.hpp"
#include "languages/source_text.hpp"
#include "server/web/api.hpp"
#include "server/web/assets.hpp"
#include "server/web/assignment_view.hpp"
#include "server/web/editor_view.hpp"
#include "server/web/statement_view.hpp"
#include "server/web/submission_view.hpp"
#include "server/web/submitting.hpp"
#include "support/base/display.hpp"

namespace grader::server {
namespace {

constexpr std::size_t longest_sample = 200'000;

void describe_samples(const LoadedVersion& loaded, Fields& fields) {
  std::vector<Fields> rows;
  for (const SampleView& sample : loaded.samples) {
    std::vector<Fields> files;
    for (const auto& [name, text] : sample.files)
      files.emplace_back(fields.locale())
          .set("name", name)
          .set("text", shorten(text, longest_sample));
    const std::size_t number = rows.size() + 1;
    rows.emplace_back(fields.locale())
        .set("number", number)
        .set("arguments", shell_words(sample.arguments))
        .set("files", files)
        .set("input", shorten(sample.input, longest_sample))
        .set("answer", shorten(sample.answer, longest_sample));
  }
  const auto is_plain = [](const Test& test) { return test.rules().is_plain(); };
  const auto is_blank = [](const SampleView& sample) { return trim(sample.input).empty(); };
  const bool differ = !rows.empty() && !std::ranges::all_of(loaded.problem.tests, is_plain);
  const bool is_of_unit_tests = loaded.problem.framework() != nullptr;
  fields.set("samples", rows)
      .flag("samples_differ", differ)
      .flag("unit_tests", is_of_unit_tests)
      .flag("lacks_input",
            is_of_unit_tests || (differ && std::ranges::all_of(loaded.samples, is_blank)));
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
  describe_samples(*published.loaded, fields);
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
      .set("submissions", submission_rows(context, context.read([&](Sql& sql) {
             return list_submissions(sql, own_submissions, 5);
           })));
  return page(context, "problem", problem.title, fields, "problems");
}

std::vector<SentFile> chosen_files(const RequestContext& context) {
  std::vector<SentFile> files;
  for (const Form::Field& field : context.form.fields()) {
    if (field.name == "file" && !field.filename.empty())
      files.push_back({field.filename, field.value, encoding_in(context)});
  }
  return files;
}

/// A text area that was left blank is a file that is not handed in.
std::vector<SentFile> typed_files(const Form& form) {
  std::vector<SentFile> files = typed_tabs(form);
  std::erase_if(files, [](const SentFile& file) {
    return trim(file.bytes).empty() && !file.name.ends_with("__init__.py");
  });
  if (files.empty()) throw InputError(tr("there is no code to judge"));
  return files;
}

/// For a browser without scripts. Files that were chosen take the editor's place.
Response submit_form(RequestContext& context) {
  const LoadedVersion& loaded = *context.problem(context.parameters[0]).loaded;
  SubmitRequest sent{.problem = context.parameters[0],
                     .files = chosen_files(context),
                     .assignment = optional_number(context.form, "assignment")};
  if (sent.files.empty()) sent.files = typed_files(context.form);
  if (loaded.problem.submit.empty()) {
    sent.files = {lone_source(sent.files.front(), loaded)};
    const std::string& name = sent.files.front().name;
    const std::string& chosen = context.form["language"];
    if (!chosen.empty() && (loaded.config.language_of(name) == nullptr ||
                            written_in(name, loaded.config.language(chosen))))
      sent.language = chosen;
  }
  return redirect(fmt::format("/submissions/{}", submit(context, sent)));
}

Json opened_source(const SentFile& sent, const LoadedVersion& loaded) {
  const SentFile file = lone_source(sent, loaded);
  Json fields{{"text", decode_source(file.bytes, family_of(file.name, loaded.config).syntax,
                                     file.encoding, verbatim(file.name))},
              {"is_unicode", !has_odd_bytes(Blob::of(file.bytes))}};
  if (file.name != sent.name) fields["filename"] = file.name;
  return fields;
}

Json opened_tabs(const std::vector<SentFile>& sent, const LoadedVersion& loaded) {
  std::vector<SentFile> files = wanted_files(sent, loaded);
  if (files.empty()) {
    throw InputError(tr("none of that is a file that this problem asks for: {}",
                        join(loaded.problem.submit, ", ")));
  }
  bool is_unicode = true;
  for (SentFile& file : files) {
    is_unicode = is_unicode && !has_odd_bytes(Blob::of(file.bytes));
    file.bytes = text_for_editor(file, loaded.config);
  }
  const auto is_archive = [&](const SentFile& file) { return is_to_unpack(file, loaded.problem); };
  return {{"files", Json::parse(to_record(files))},
          {"is_unicode", is_unicode},
          {"is_archive", std::ranges::any_of(sent, is_archive)}};
}

/// The text of the files that the editor is to open, or a question about their encoding.
Response decode_for_editor(RequestContext& context) {
  const LoadedVersion& loaded = *context.problem(context.parameters[0]).loaded;
  const std::vector<SentFile> sent = chosen_files(context);
  if (sent.empty()) throw InputError(tr("choose a file"));
  try {
    return json_reply(loaded.problem.submit.empty() ? opened_source(sent.front(), loaded)
                                                    : opened_tabs(sent, loaded));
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
           RequestPool::writing, BodyLimit::archive},
          {"POST", "/problems/{problem}/text", Access::member, decode_for_editor, nullptr,
           RequestPool::writing, BodyLimit::archive},
          {"GET", "/problems/{problem}/files/{path}", Access::member, serve_problem_file}};
}

}  // namespace grader::server
