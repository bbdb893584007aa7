// What Judge0's API says of a submission.

#include <csignal>

#include "server/clients/judge0.hpp"
#include "server/course/credentials.hpp"
#include "support/base/display.hpp"
#include "support/base/encoding.hpp"

namespace grader::server::judge0 {
namespace {

enum class Status {
  in_queue = 1,
  processing,
  accepted,
  wrong_answer,
  time_limit,
  compile_error,
  sigsegv,
  sigxfsz,
  sigfpe,
  sigabrt,
  nonzero_exit,
  other_error,
  internal_error,
};

constexpr const char* usual_fields =
    "stdout time memory stderr token compile_output message status";
constexpr const char* all_fields = R"(
  source_code language_id stdin expected_output stdout status_id created_at finished_at time memory
  stderr token number_of_runs cpu_time_limit cpu_extra_time wall_time_limit memory_limit stack_limit
  max_processes_and_or_threads enable_per_process_and_thread_time_limit
  enable_per_process_and_thread_memory_limit max_file_size compile_output exit_code exit_signal
  message wall_time compiler_options command_line_arguments redirect_stderr_to_stdout callback_url
  additional_files enable_network status language)";

/// Without the blanks at the end of each line, and of the whole.
std::string stripped(std::string_view text) {
  const auto stripped_end = [](std::string_view part) {
    return part.substr(0, part.find_last_not_of(std::string_view(" \t\n\v\f\r\0", 7)) + 1);
  };
  std::string kept;
  for (const std::string_view line : split_lines(text))
    kept.append(stripped_end(line)).append("\n");
  return std::string(stripped_end(kept));
}

Status status_of(const ExecutionResult& result, const Json& attributes) {
  using enum Status;
  if (result.is_judge_error) return internal_error;
  if (!result.outcome) return compile_error;
  const Outcome outcome = *result.outcome;
  if (outcome == Outcome::cpu || outcome == Outcome::wall) return time_limit;
  if (outcome == Outcome::output || outcome == Outcome::disk) return sigxfsz;
  if (outcome == Outcome::finished) {
    const Json& expected = member_of(attributes, "expected_output");
    return expected.is_null() || stripped(from_base64(expected.get<std::string>()).value()) ==
                                     stripped(result.output)
               ? accepted
               : wrong_answer;
  }
  if (result.signal == SIGSEGV) return sigsegv;
  if (result.signal == SIGFPE) return sigfpe;
  if (result.signal == SIGABRT) return sigabrt;
  return result.signal == 0 && result.exit_code != 0 ? nonzero_exit : other_error;
}

Json seconds_text(Duration time) {
  return fmt::format("{:.3f}", std::chrono::duration<double>(time).count());
}

Json time_text(const std::optional<Moment>& moment) {
  return moment ? Json(to_iso(*moment, "").substr(0, 19) + ".000Z") : Json();
}

/// All but the texts that a program printed.
Json facts_of(const ExecutionRecord& record, const ExecutionResult& result) {
  Json facts = Json::parse(record.attributes);
  const Status waiting = record.is_running ? Status::processing : Status::in_queue;
  const int status = static_cast<int>(record.finished ? status_of(result, facts) : waiting);
  const Json id = facts.at("language_id");
  const std::string& name = language_with(id.dump())->name;
  facts.update({{"token", record.token},
                {"status_id", status},
                {"status", statuses().at(status - 1)},
                {"language", {{"id", id}, {"name", name.substr(0, name.find(" ("))}}},
                {"created_at", time_text(record.created)},
                {"finished_at", time_text(record.finished)}});
  if (!result.outcome) return facts;
  facts.update({{"time", seconds_text(result.cpu)},
                {"wall_time", seconds_text(result.wall)},
                {"memory", result.memory.kib()},
                {"exit_code", result.exit_code},
                {"exit_signal", result.signal == 0 ? Json() : Json(result.signal)}});
  return facts;
}

}  // namespace

Json statuses() {
  Json list = Json::array();
  for (const char* name :
       {"In Queue", "Processing", "Accepted", "Wrong Answer", "Time Limit Exceeded",
        "Compilation Error", "Runtime Error (SIGSEGV)", "Runtime Error (SIGXFSZ)",
        "Runtime Error (SIGFPE)", "Runtime Error (SIGABRT)", "Runtime Error (NZEC)",
        "Runtime Error (Other)", "Internal Error", "Exec Format Error"})
    list.push_back({{"id", list.size() + 1}, {"description", name}});
  return list;
}

Strings fields_in(const std::string& parameter) {
  const Strings all = split_words(all_fields);
  const Strings wanted =
      split_words(parameter.empty() ? usual_fields : replace_all(parameter, ",", " "));
  if (is_one_of("*", wanted)) return all;
  Strings unknown = wanted;
  std::erase_if(unknown, [&](const std::string& name) { return is_one_of(name, all); });
  if (!unknown.empty())
    throw InputError(verbatim("invalid fields: [" + shorten(join(unknown, ", "), 500) + "]"));
  return wanted;
}

Json submission_json(const ExecutionRecord& record, const Strings& fields, bool is_encoded) {
  const auto result =
      record.finished ? from_record<ExecutionResult>(record.result) : ExecutionResult{};
  const Json facts = facts_of(record, result);
  const std::map<std::string, const std::string*> printed{
      {"stdout", &result.output},
      {"stderr", &result.errors},
      {"compile_output", &result.compiler_output},
      {"message", &result.message}};
  const auto text = [&](const std::string& bytes) {
    if (!is_encoded && !is_utf8(bytes)) throw NotText();
    return Json(is_encoded ? to_base64(bytes) : bytes);
  };
  Json shown = Json::object();
  for (const std::string& name : fields) {
    if (shown.contains(name)) continue;
    Json& value = shown[name] = member_of(facts, name);
    if (printed.contains(name) && !printed.at(name)->empty()) value = text(*printed.at(name));
    if (is_one_of(name, {"source_code", "stdin", "expected_output"}) && !value.is_null())
      value = text(from_base64(value.get<std::string>()).value());
  }
  return shown;
}

}  // namespace grader::server::judge0
