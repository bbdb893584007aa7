#include "server/clients/jobe.hpp"

#include "languages/java/outline.hpp"
#include "server/course/sent_files.hpp"
#include "support/base/display.hpp"
#include "support/base/encoding.hpp"

namespace grader::server::jobe {
namespace {

struct JobeLanguage {
  const char* id;
  const char* own_id;
  const char* filename;
  const char* compileargs = "";
  const char* interpreterargs = "";
  double memorylimit = 400;
  double least_tasks = 1;  ///< that its runtime needs
};

constexpr std::array<JobeLanguage, 10> jobe_languages{{
    {"c", "c", "prog.c", "-Wall -Werror -std=c99 -x c"},
    {"cpp", "cpp20", "prog.cpp", "-Wall -Werror"},
    {"python3", "python", "prog.py", "", "", 1000},
    {"java", "java", "prog.java", "", "", 512, 256},
    {"nodejs", "javascript", "prog.js", "", "--use_strict", 400, 64},
    {"pypy3", "pypy", "prog.py", "", "", 1000},
    {"go", "go", "prog.go", "", "", 400, 64},
    {"rust", "rust", "prog.rs", "-A warnings"},
    {"kotlin", "kotlin", "Prog.kt", "-nowarn", "", 512, 256},
    {"csharp", "csharp", "prog.cs", "-warn:0", "", 512, 64},
}};

enum class JobeOutcome {
  compile_error = 11,
  runtime_error = 12,
  time_limit = 13,
  success = 15,
  memory_limit = 17,
  internal_error = 20,
  overload = 21,
};

InputError bad_run(const std::string& why) {
  return InputError(verbatim(printable_line(shorten(why, 300))));
}

const JobeLanguage& language_of_run(const Json& spec, const ExecutionService& service) {
  for (const std::string key : {"sourcecode", "language_id"}) {
    if (!member_of(spec, key).is_string())
      throw bad_run("run_spec is missing the required attribute '" + key + "'");
  }
  const std::string id = lower_case(text_at(spec, "language_id"));
  const auto* found = std::ranges::find(jobe_languages, id, &JobeLanguage::id);
  if (found != jobe_languages.end() && service.offers(found->own_id)) return *found;
  throw bad_run("Language '" + id + "' is not known");
}

/// As in Jobe, anything but a number gives the default.
double parameter(const Json& parameters, const char* key, double usual) {
  const Json& value = member_of(parameters, key);
  return value.is_number() ? value.get<double>()
                           : parse_number(text_at(parameters, key)).value_or(usual);
}

/// Jobe joins the list with spaces, and gives that to a shell.
Strings words_of(const Json& parameters, const char* key, const char* usual = "") {
  if (member_of(parameters, key).is_null()) return split_words(usual);
  Strings parts;
  for (const Json& part : parameters[key])
    parts.push_back(part.is_string() ? part.get<std::string>() : part.dump());
  return client_words(join(parts, " "));
}

/// 0 and -1 stand for no limit.
Bytes megabytes(double count, Bytes most) {
  const double bytes = count * 1'024'000;
  return count <= 0 || bytes > static_cast<double>(most.count)
             ? most
             : Bytes{std::max<std::int64_t>(std::llround(bytes), 4096)};
}

ExecutionLimits limits_of_run(const Json& parameters, const JobeLanguage& language,
                              const ExecutionService& service) {
  const Limits& most = service.limits().most;
  const double most_seconds = std::chrono::duration<double>(most.time).count();
  const double seconds = parameter(parameters, "cputime", std::min(5.0, most_seconds));
  if (seconds > most_seconds) {
    throw bad_run(fmt::format("cputime exceeds maximum allowed on this Jobe server ({:g} secs)",
                              most_seconds));
  }
  const std::string_view id = language.id;
  const double memory = id == "java" ? language.memorylimit
                                     : parameter(parameters, "memorylimit", language.memorylimit);
  ExecutionLimits limits;
  limits.cpu = seconds > 0 ? Duration(std::llround(std::max(seconds, 0.001) * 1e6)) : most.time;
  limits.wall = std::min(std::max<Duration>(2 * limits.cpu, Seconds(1)), service.longest_wall());
  limits.memory = std::max(megabytes(memory, most.memory), std::min(mebibytes(8), most.memory));
  // There `malloc` returns null. Other runtimes reserve far more than they use.
  if ((id == "c" || id == "cpp") && memory > 0) {
    limits.address_space = limits.memory;
    limits.stack = mebibytes(8);
  }
  limits.output = most.output;
  limits.disk = megabytes(parameter(parameters, "disklimit", 20), most.disk);
  const double tasks = std::max(parameter(parameters, "numprocs", 30), language.least_tasks);
  limits.tasks = static_cast<int>(std::min<double>(tasks, most.processes));
  return limits;
}

std::string filename_of_run(const Json& spec, const JobeLanguage& language) {
  std::string name = text_at(spec, "sourcefilename");
  if (name.starts_with('.') || name.starts_with('-') || contains_any(name, {"/", "\\"}))
    throw bad_run("The sourcefilename for the run_spec is illegal");
  const std::string_view id = language.id;
  if (id == "java" && is_one_of(name, {"", "prog.java"})) {
    const auto outline = java::outline_java(text_at(spec, "sourcecode"), "main");
    if (!outline.public_type.empty()) return outline.public_type + ".java";
  }
  // CodeRunner ends the name with the language's id, which these compilers would not take.
  return name.empty() || is_one_of(id, {"go", "kotlin", "csharp"}) ? language.filename : name;
}

void add_support_files(const Json& list, const FileSource& file_of, Files& files) {
  Bytes total;
  for (const Json& entry : list) {
    if (!entry.is_array() || entry.size() < 2 || !entry[0].is_string() || !entry[1].is_string() ||
        !is_file_id(entry[0]))
      throw bad_run("Invalid file specifier: " + json_text(entry));
    std::optional<std::string> content = file_of(entry[0]);
    if (!content)
      throw HttpError(404, verbatim("One or more of the specified files is missing/unavailable"));
    total.count += std::ssize(*content);
    check_source_size(total, most_client_bytes);
    files[entry[1]] = std::move(*content);
  }
}

/// Text that is not UTF-8 has its odd bytes spelled out.
std::string spelled_out(const std::string& bytes, Bytes longest) {
  const std::string kept = bytes.substr(0, static_cast<std::size_t>(longest.count));
  if (is_utf8(bytes) || is_utf8(kept)) return kept;
  std::string text;
  for (const char c : kept) {
    const bool is_plain = (c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t';
    text += is_plain ? std::string(1, c) : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  }
  return text;
}

/// For Jobe an exit status means nothing, and anything on standard error is a failure.
JobeOutcome outcome_of(const ExecutionResult& result) {
  using enum JobeOutcome;
  if (result.is_judge_error) return internal_error;
  if (!result.outcome) return compile_error;
  const Outcome outcome = *result.outcome;
  if (outcome == Outcome::cpu || outcome == Outcome::wall || outcome == Outcome::output)
    return time_limit;
  if (outcome == Outcome::memory && result.errors.empty()) return memory_limit;
  const bool has_exited =
      outcome == Outcome::finished || (outcome == Outcome::failed && result.signal == 0);
  return has_exited && result.errors.empty() ? success : runtime_error;
}

}  // namespace

Json languages(ExecutionService& service) {
  Json list = Json::array();
  for (const JobeLanguage& language : jobe_languages) {
    if (service.offers(language.own_id))
      list.push_back(Json::array({language.id, service.version_of(language.own_id)}));
  }
  return list;
}

bool is_file_id(const std::string& id) {
  return id.size() >= 8 && id.size() <= 200 &&
         std::ranges::all_of(id, [](char c) { return is_ascii_letter(c) || is_digit(c); });
}

Run read_run(const Json& body, const ExecutionService& service, const FileSource& file_of) {
  const Json& spec = member_of(body, "run_spec");
  if (!spec.is_object()) throw bad_run("No run_spec attribute found in post data");
  const JobeLanguage& language = language_of_run(spec, service);
  const Json& parameters = member_of(spec, "parameters");
  const std::string_view id = language.id;
  Execution execution{
      .language = language.own_id,
      .main = filename_of_run(spec, language),
      .compiler_flags = words_of(parameters, "compileargs", language.compileargs),
      .linker_flags = words_of(parameters, "linkargs"),
      .runtime_flags = words_of(parameters, "interpreterargs", language.interpreterargs),
      .arguments = words_of(parameters, "runargs"),
      .input = text_at(spec, "input"),
      .limits = limits_of_run(parameters, language, service),
      .is_compiled = id != "nodejs",
      .stops_at_warnings = true};
  if (id == "go" && !execution.compiler_flags.empty())
    throw bad_run("compileargs is not supported for go");
  if (is_one_of(id, {"python3", "pypy3", "nodejs"})) execution.compiler_flags.clear();
  if (!is_one_of(id, {"c", "cpp"})) execution.linker_flags.clear();
  if (id == "java" || id == "kotlin") {
    const std::string stem = execution.main.substr(0, execution.main.find('.'));
    execution.main_class = text_at(parameters, "main_class");
    if (execution.main_class.empty()) execution.main_class = id == "java" ? stem : stem + "Kt";
  }
  execution.files[execution.main] = text_at(spec, "sourcecode");
  add_support_files(member_of(spec, "file_list"), file_of, execution.files);
  check_client_files(execution.files);
  return {std::move(execution),
          megabytes(parameter(parameters, "streamsize", 2), service.limits().most.output)};
}

Json result_json(const std::optional<ExecutionResult>& result, Bytes longest_output) {
  const ExecutionResult none;
  const ExecutionResult& shown = result ? *result : none;
  const JobeOutcome outcome = result ? outcome_of(shown) : JobeOutcome::overload;
  // CodeRunner takes anything there for a runtime error, whatever the outcome.
  const bool is_limit = outcome == JobeOutcome::time_limit || outcome == JobeOutcome::memory_limit;
  const bool is_unexplained = shown.errors.empty() && outcome != JobeOutcome::success;
  return {
      {"run_id", nullptr},
      {"outcome", static_cast<int>(outcome)},
      {"cmpinfo", spelled_out(shown.compiler_output, mebibytes(1))},
      {"stdout", spelled_out(shown.output, longest_output)},
      {"stderr",
       is_limit ? "" : spelled_out(is_unexplained ? shown.message : shown.errors, longest_output)}};
}

}  // namespace grader::server::jobe
