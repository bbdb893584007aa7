#include "server/web/editor_view.hpp"

#include <fnmatch.h>

#include "languages/family.hpp"
#include "languages/source_text.hpp"
#include "problems/model/handed_in.hpp"
#include "server/course/handout.hpp"
#include "server/course/intake.hpp"
#include "server/store/drafts.hpp"

namespace grader::server {
namespace {

bool has_wildcard(const std::string& wanted) {
  return contains_any(wanted, {"*", "?"});
}

/// A draft that was typed before the problem had `submit` is the text of its first file.
std::vector<SentFile> tabs_in(const std::string& draft, const std::vector<SentFile>& starting) {
  try {
    return from_record<std::vector<SentFile>>(draft);
  } catch (const RecordError&) {
    return {{starting.front().name, draft}};
  }
}

/// For a browser without scripts. Each file that the problem names has one.
std::vector<Fields> text_areas(std::vector<SentFile> tabs, const Problem& problem, Locale locale) {
  for (const std::string& name : problem.submit) {
    if (!has_wildcard(name) && std::ranges::count(tabs, name, &SentFile::name) == 0)
      tabs.push_back({name, ""});
  }
  std::vector<Fields> areas;
  for (const SentFile& tab : tabs) {
    if (is_plain_text(tab.bytes))
      areas.emplace_back(locale).set("name", tab.name).exact("text", tab.bytes);
  }
  return areas;
}

/// Those that are short texts. The rest are only in the download.
std::vector<Fields> read_only_tabs(const NamedFiles& files, const LoadedVersion& loaded,
                                   Locale locale) {
  constexpr std::size_t most_tabs = 20;
  std::vector<Fields> tabs;
  for (const auto& [name, path] : files) {
    if (tabs.size() == most_tabs) break;
    const Family& family = family_of(name, loaded.config);
    try {
      const std::string text =
          read_source(path, kibibytes(64), family.syntax, loaded.problem.encoding);
      tabs.emplace_back(locale).set("name", name).set("mode", family.editor_mode).set("text", text);
    } catch (const InputError&) {
      continue;
    }
  }
  return tabs;
}

/// What an earlier submission or a refused form held. It goes over the draft, where the editor can
/// undo that.
std::optional<Draft> given_text(RequestContext& context, bool has_tabs) {
  if (context.form.has("source")) {
    return Draft{context.form["language"],
                 has_tabs ? to_record(typed_tabs(context.form)) : context.form["source"]};
  }
  const std::optional<Id> copied = optional_number(context.query, "from");
  if (!copied) return std::nullopt;
  const SourceCode earlier = from_record<SourceCode>(context.read(
      [&](Sql& sql) { return packed_source_of(sql, context.submission(sql, *copied).id); }));
  return Draft{earlier.language,
               has_tabs ? to_record(files_of(earlier)) : earlier.files.front().text};
}

/// It carries the text that the editor starts with for that language.
Fields language_option(const Language& language, const LoadedVersion& loaded,
                       const std::string& starter, const Draft& draft, Locale locale) {
  const Limits limits = loaded.problem.limits(loaded.config);
  Fields fields(locale);
  fields.set("value", draft.language)
      .set("label", language.name)
      .set("mode", family_of(language).editor_mode)
      .set("extensions", join(language.extensions, " "))
      .set("filename", usual_filename(language, loaded.problem))
      .set("time", to_string(apply(language.time, limits.time)))
      .set("memory", to_string(apply(language.memory, limits.memory)))
      .set("edited", std::to_string(draft.edited_ms))
      .exact("starter", starter)
      .exact("draft", draft.source);
  return fields;
}

void describe_limits(const Language& language, const LoadedVersion& loaded, Fields& fields) {
  const Limits limits = loaded.problem.limits(loaded.config);
  fields.set("time_limit", to_string(apply(language.time, limits.time)))
      .set("memory_limit", to_string(apply(language.memory, limits.memory)));
}

/// Of `ids`, the given text's is selected, or else the first draft's.
void describe_languages(const Strings& ids, std::vector<Draft> drafts,
                        const std::optional<Draft>& given, const LoadedVersion& loaded,
                        Fields& fields) {
  std::erase_if(drafts, [&](const Draft& draft) { return !is_one_of(draft.language, ids); });
  const std::string usual = is_one_of("cpp20", ids) || ids.empty() ? "cpp20" : ids.front();
  std::string chosen = drafts.empty() ? usual : drafts.front().language;
  if (given && is_one_of(given->language, ids)) chosen = given->language;
  std::vector<Fields> languages;
  for (const std::string& id : ids) {
    const Language& language = loaded.config.language(id);
    const std::string starter = starter_for(loaded.problem, language);
    const auto saved = std::ranges::find(drafts, id, &Draft::language);
    const Draft draft = saved == drafts.end() ? Draft{id, starter} : *saved;
    languages.push_back(language_option(language, loaded, starter, draft, fields.locale()));
    languages.back().flag("selected", id == chosen);
    if (id != chosen) continue;
    describe_limits(language, loaded, fields.exact("source", given.value_or(draft).source));
  }
  fields.set("languages", languages).flag("has_draft", given || !drafts.empty());
}

/// The draft is kept under the problem's own language, whichever of its kin an assignment wants.
void describe_tabs(const Language& language, const std::vector<Draft>& drafts,
                   const std::optional<Draft>& given, const LoadedVersion& loaded, Fields& fields) {
  const Locale locale = fields.locale();
  const std::vector<SentFile> starting = starting_tabs(loaded);
  Draft draft = drafts.empty() ? Draft{"", to_record(starting)} : drafts.front();
  draft.language = fixed_language(loaded, {}).id;
  draft.source = to_record(tabs_in(draft.source, starting));
  const std::string text = given.value_or(draft).source;
  Fields option = language_option(language, loaded, to_record(starting), draft, locale);
  fields.set("languages", std::vector{option.flag("selected", true)})
      .set("language", language.name)
      .set("submit", to_record(loaded.problem.submit))
      .flag("has_patterns", std::ranges::any_of(loaded.problem.submit, has_wildcard))
      .set("text_areas", text_areas(tabs_in(text, starting), loaded.problem, locale))
      .exact("source", given ? text : "")
      .flag("has_draft", true);
  describe_limits(language, loaded, fields);
}

}  // namespace

void describe_editor(RequestContext& context, const PublishedProblem& published, const Task* task,
                     Fields& fields) {
  const LoadedVersion& loaded = *published.loaded;
  const bool has_tabs = !loaded.problem.submit.empty();
  const std::vector<Draft> drafts =
      context.read([&](Sql& sql) { return drafts_of(sql, context.user->id, published.record.id); });
  const std::optional<Draft> given = given_text(context, has_tabs);
  const Strings allowed = task != nullptr ? task->languages : Strings{};
  const Reveal level =
      feedback_for(*context.user, published.record.id, context.content(), context.request.arrived);
  const NamedFiles readable = readable_files(loaded.problem, level);
  fields.flag("has_tabs", has_tabs)
      .flag("is_given", given.has_value())
      .flag("has_download", !readable.empty() || !starter_files(loaded.problem).empty());
  if (!has_tabs) {
    Strings ids = context.site.course.languages_of(loaded);
    std::erase_if(ids, [&](const auto& id) { return !allowed.empty() && !is_one_of(id, allowed); });
    return describe_languages(ids, drafts, given, loaded, fields);
  }
  describe_tabs(fixed_language(loaded, allowed), drafts, given, loaded, fields);
  fields.set("read_only", read_only_tabs(readable, loaded, context.locale))
      .flag("cannot_run", loaded.problem.framework() != nullptr && !context.user->teaches() &&
                              !shows_unit_tests(loaded.problem, level));
}

std::vector<SentFile> starting_tabs(const LoadedVersion& loaded) {
  const Problem& problem = loaded.problem;
  NamedFiles starters = starter_files(problem);
  std::vector<SentFile> tabs;
  for (const std::string& wanted : problem.submit) {
    const std::size_t before = tabs.size();
    std::erase_if(starters, [&](const auto& starter) {
      const auto& [name, path] = starter;
      if (name != wanted && (is_one_of(name, problem.submit) ||
                             fnmatch(wanted.c_str(), name.c_str(), FNM_PATHNAME) != 0))
        return false;
      const SentFile file{name, read_file(path, mebibytes(4)), problem.encoding};
      tabs.push_back({name, text_for_editor(file, loaded.config)});
      return true;
    });
    if (tabs.size() > before || (has_wildcard(wanted) && before > 0)) continue;
    const bool is_function = problem.is_function() && before == 0;
    tabs.push_back({name_fitting(wanted, family_of(wanted, loaded.config), problem),
                    is_function ? starter_for(problem, fixed_language(loaded, {})) : ""});
  }
  return tabs;
}

std::vector<SentFile> typed_tabs(const Form& form) {
  const Strings names = form.all("filename");
  std::vector<SentFile> tabs;
  for (const std::string& text : form.all("source")) {
    tabs.push_back({tabs.size() < names.size() ? names[tabs.size()] : nameless_source,
                    replace_all(text, "\r\n", "\n")});
  }
  return tabs;
}

std::string text_for_editor(const SentFile& file, const Config& config) {
  try {
    return decode_source(file.bytes, family_of(file.name, config).syntax, file.encoding,
                         verbatim(file.name));
  } catch (const InputError&) {
    if (is_header(file.name) || config.language_of(file.name) != nullptr) throw;
    return file.bytes;
  }
}

}  // namespace grader::server
