#include "reports/json.hpp"

#include "reports/drawing.hpp"
#include "reports/json_parts.hpp"
#include "support/base/record.hpp"

namespace grader {
namespace {

Json summary(const ProblemView& view, Locale locale) {
  const Problem& problem = view.problem;
  return {{"id", problem.id},
          {"title", problem.title.in(locale)},
          {"aliases", problem.aliases},
          {"kind", problem.kind_name()},
          {"format", to_string(problem.format)},
          {"time_limit_ms", problem.awaits_time_limit() ? Json() : Json(millis(view.limits.time))},
          {"memory_limit_kib", view.limits.memory.kib()},
          {"tests", view.tests},
          {"source", problem.source},
          {"folder", (problem.archive ? *problem.archive : problem.folder).string()}};
}

Json cache_fields(const CacheView& cache, Locale locale) {
  return {{"folder", cache.folder},
          {"entries", cache.contents.entries},
          {"size_kib", cache.contents.size.kib()},
          {"capacity_kib", cache.capacity.kib()},
          {"message", cache.problem.in(locale)}};
}

Json mode_fields(const ModeCheck& check, Locale locale) {
  Json protections = Json::object();
  for (const ProtectionCheck& protection : check.protections)
    protections[protection.name] = protection.holds;
  return {{"mode", to_string(check.mode)},
          {"works", check.works()},
          {"message", check.failure.in(locale)},
          {"landlock_abi", check.details.landlock_abi},
          {"unused_user_id", check.details.changed_user},
          {"checks_opens", check.details.checks_opens},
          {"protections", protections},
          {"not_protected", messages(check.gaps, locale)}};
}

Json language_fields(const LanguageCheck& check, Locale locale) {
  return {{"id", check.id},
          {"name", check.name},
          {"status", to_string(check.status)},
          {"program", check.program},
          {"version", check.version},
          {"message", check.problem.in(locale)}};
}

Json counterexample_fields(const Counterexample& found, Locale locale) {
  Json fields{{"input", found.input},
              {"expected", found.expected.text},
              {"actual", found.actual.text},
              {"verdict", to_string(found.verdict)},
              {"message", found.message.in(locale)},
              {"stderr", found.errors},
              {"truncated", !(found.expected.complete && found.actual.complete)}};
  if (!found.pictures.empty()) {
    fields["picture"] = join(to_lines(found.pictures, locale), "\n") + "\n";
    fields["svg"] = to_svg(found.pictures, locale);
  }
  if (!found.rerun.empty()) fields["rerun"] = found.rerun;
  if (found.inferred) fields["inferred"] = true;
  return fields;
}

Json warning_fields(const Warning& warning, Locale locale) {
  Json fields = Json::object();
  if (!warning.file.empty()) fields["file"] = warning.file;
  if (warning.line > 0) fields["line"] = warning.line;
  fields["message"] = warning.message.in(locale);
  if (warning.example) fields["example"] = counterexample_fields(*warning.example, locale);
  return fields;
}

Json growth_fields(const Growth& growth, Locale locale) {
  const auto number = [](std::optional<int> value) { return value ? Json(*value) : Json(); };
  return {{"resource", growth.of_memory ? "memory" : "time"},
          {"variable", growth.variable.in(locale)},
          {"exponent", number(growth.exponent)},
          {"reference_exponent", number(growth.reference_exponent)},
          {"message", growth.message.in(locale)},
          {"points", array_of(growth.points, [](const Growth::Point& point) {
             return Json{{"size", point.size},
                         {"time_ms", millis(point.time)},
                         {"memory_kib", point.memory.kib()},
                         {"finished", point.finished}};
           })}};
}

Json explanation_fields(const Explanation& explanation, Locale locale) {
  Json fields;
  if (const auto& found = explanation.counterexample) {
    fields["counterexample"] = counterexample_fields(*found, locale);
  }
  if (const auto& crash = explanation.crash) {
    fields["crash"] = {{"kind", crash->kind},
                       {"file", crash->file},
                       {"line", crash->line},
                       {"message", crash->message.in(locale)},
                       {"source", crash->source}};
  }
  if (explanation.growth) fields["growth"] = growth_fields(*explanation.growth, locale);
  fields["explanation"] = {{"inputs_tried", explanation.inputs_tried},
                           {"time_ms", millis(explanation.time)},
                           {"budget_ms", millis(explanation.budget)},
                           {"complete", explanation.complete}};
  return fields;
}

Json fix_fields(const Fix& fix) {
  const auto edit_fields = [](const LineChange& edit) {
    return Json{
        {"file", edit.file}, {"line", edit.line}, {"before", edit.before}, {"after", edit.after}};
  };
  return Json{{"edits", array_of(fix.edits, edit_fields)},
              {"diff", fix.diff},
              {"summary", fix.summary},
              {"tests", fix.tests},
              {"inputs", fix.inputs}};
}

Json diagnosis_fields(const Diagnosis& diagnosis, Locale locale) {
  Json fields;
  for (const Suspect& suspect : diagnosis.suspects) {
    fields["suspects"].push_back(Json{{"file", suspect.file},
                                      {"line", suspect.line},
                                      {"source", suspect.source},
                                      {"reason", suspect.reason.in(locale)}});
  }
  for (const ValueHistory& history : diagnosis.values)
    fields["values"].push_back(Json{{"name", history.name}, {"history", history.values}});
  if (diagnosis.fix) fields["fix"] = fix_fields(*diagnosis.fix);
  fields["hints"]["time_ms"] = millis(diagnosis.time);
  if (diagnosis.why_no_fix) fields["hints"]["why_no_fix"] = diagnosis.why_no_fix->in(locale);
  return fields;
}

}  // namespace

std::string to_json(const Result& result, Locale locale) {
  const auto test_fields = [&](const TestResult& test) {
    Json row{{"name", test.name},
             {"verdict", to_string(test.verdict)},
             {"time_ms", millis(test.time)},
             {"memory_kib", test.memory.kib()},
             {"message", test.message.in(locale)},
             {"runs", test.runs}};
    if (test.worth) {
      row["score"] = score_value(rounded_score(test.points.value_or(0)));
      row["max_score"] = score_value(rounded_score(*test.worth));
      row["visibility"] = test.is_hidden ? "hidden" : "visible";
    }
    if (test.line > 0) row.update({{"file", test.file}, {"line", test.line}});
    return row;
  };
  Json fields{{"problem", result.problem},
              {"language", result.language},
              {"verdict", to_string(result.verdict)},
              {"score", result.score() ? score_value(*result.score()) : Json()},
              {"max_score", score_value(result.max_score())},
              {"time_ms", millis(result.time())},
              {"memory_kib", result.memory().kib()},
              {"memory_approximate", result.memory_approximate()},
              {"time_limit_ms", millis(result.time_limit)},
              {"memory_limit_kib", result.memory_limit.kib()},
              {"sandbox", or_null(result.sandbox)},
              {"cgroups", or_null(result.cgroups)},
              {"compile_output", result.compile_output},
              {"notes", messages(result.all_notes(), locale)},
              {"tests", Json::array()}};
  if (!result.subtasks.empty()) {
    fields["subtasks"] = array_of(result.subtasks, [](const SubtaskResult& subtask) {
      return Json{{"name", subtask.name},
                  {"verdict", to_string(subtask.verdict)},
                  {"score", subtask.verdict == Verdict::je ? Json() : score_value(subtask.score)},
                  {"max_score", score_value(subtask.points)}};
    });
  }
  if (const auto& coverage = result.coverage) {
    fields["coverage"] = {{"tests", coverage->tests},
                          {"samples_only", coverage->samples_only},
                          {"full_size", coverage->full_size ? Json(*coverage->full_size) : Json()}};
  }
  for (const Warning& warning : result.warnings)
    fields["warnings"].push_back(warning_fields(warning, locale));
  if (const auto& failure = result.failure) {
    fields["failure"] = {{"test", result.tests.at(result.failed_test.value()).name},
                         {"input", failure->input.text},
                         {"expected", failure->expected.text},
                         {"actual", failure->actual.text},
                         {"stderr", failure->errors},
                         {"truncated", !(failure->input.complete && failure->expected.complete &&
                                         failure->actual.complete)}};
  }
  if (result.explanation) fields.update(explanation_fields(*result.explanation, locale));
  if (result.diagnosis) fields.update(diagnosis_fields(*result.diagnosis, locale));
  // The tests go in one at a time, a line each: a tree of thousands would take many times the text.
  const std::string frame = document(fields);
  const std::string opening = "\n  \"tests\": [";
  const std::size_t inside = frame.find(opening) + opening.size();
  std::string text = frame.substr(0, inside);
  for (const TestResult& test : result.tests) {
    text += &test == result.tests.data() ? "\n    " : ",\n    ";
    text += test_fields(test).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  text += "\n  " + frame.substr(inside);
  return text;
}

std::string to_json(const RunView& run, Locale locale) {
  return document({{"language", run.language},
                   {"verdict", to_string(run.verdict)},
                   {"message", run.message.in(locale)},
                   {"exit_code", run.usage.exit_code},
                   {"signal", run.usage.signal},
                   {"time_ms", millis(run.usage.cpu)},
                   {"memory_kib", run.usage.peak.kib()},
                   {"memory_approximate", run.usage.approximate},
                   {"sandbox", or_null(run.sandbox)},
                   {"cgroups", or_null(run.cgroups)},
                   {"compile_output", run.compile_output},
                   {"notes", messages(run.notes, locale)},
                   {"output", run.output},
                   {"printed", run.printed},
                   {"stderr", run.errors},
                   {"correct", run.is_right ? Json(*run.is_right) : Json()}});
}

std::string to_json(const ProblemView& problem, Locale locale) {
  Json fields = summary(problem, locale);
  fields["statement"] = problem.statement;
  fields["samples"] = array_of(problem.samples, [](const SampleView& sample) {
    Json own{{"name", sample.name}, {"input", sample.input}, {"answer", sample.answer}};
    if (!sample.arguments.empty()) own["arguments"] = sample.arguments;
    if (!sample.files.empty()) own["files"] = sample.files;
    return own;
  });
  if (!problem.problem.submit.empty()) fields["submit"] = problem.problem.submit;
  for (const auto& [name, file] : problem.problem.provided) fields["provided"].push_back(name);
  if (problem.problem.is_function()) fields["declarations"] = problem.declarations;
  return document(fields);
}

std::string to_json(const std::vector<ProblemView>& problems, Locale locale) {
  return document({{"problems", array_of(problems, [&](const ProblemView& view) {
                      return summary(view, locale);
                    })}});
}

std::string to_json(const DescriptionView& view, Locale locale) {
  Json fields{
      {"problem", view.problem}, {"yaml", view.yaml}, {"inferred", view.inferred.has_value()}};
  if (view.inferred) {
    fields.update({{"basis", to_string(view.inferred->basis)},
                   {"stated_bounds", view.inferred->has_stated_bounds},
                   {"doubts", messages(view.inferred->doubts, locale)}});
  }
  if (!view.saved.empty()) fields["saved"] = view.saved;
  return document(fields);
}

std::string to_json(const CacheView& cache, Locale locale) {
  return document(cache_fields(cache, locale));
}

std::string to_json(const DoctorView& doctor, Locale locale) {
  return document(
      {{"healthy", doctor.healthy},
       {"sandbox", or_null(doctor.chosen_mode)},
       {"cgroups", or_null(doctor.cgroups)},
       {"modes",
        array_of(doctor.modes, [&](const auto& mode) { return mode_fields(mode, locale); })},
       {"languages",
        array_of(doctor.languages, [&](const auto& one) { return language_fields(one, locale); })},
       {"cache", cache_fields(doctor.cache, locale)},
       {"advice", messages(doctor.advice, locale)}});
}

std::string json_field(const std::string& name, const std::string& text) {
  return document({{name, text}});
}

}  // namespace grader
