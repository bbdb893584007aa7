#include "cli/counterexample_file.hpp"
#include "cli/remote_status.hpp"
#include "cli/server_client.hpp"
#include "problems/model/submitted.hpp"
#include "support/archive/archive.hpp"
#include "support/base/deadline.hpp"
#include "support/base/display.hpp"
#include "support/base/record.hpp"

namespace grader {
namespace {

struct SubmitFlags {
  std::string problem;
  SourceFlags sources;
  std::string server;
  std::string assignment;
  std::string input;
  bool no_wait = false;
  bool no_explain = false;

  void declare(Parser& parser) {
    parser.option("PROBLEM", "", problem, tr("Without it: deadlines, scores and history"));
    sources.declare(parser);
    parser.option("--server", "URL", server,
                  tr("By default GRADER_SERVER. The token is in GRADER_TOKEN"));
    parser.option("--assignment", "NUMBER", assignment, tr("Where several have the problem"));
    parser.option("--input", "FILE", input, tr("Only run it there, on this input"));
    parser.flag("--no-wait", no_wait, tr("End once it is stored"));
    parser.flag("--no-explain", no_explain, tr("Do not wait for an explanation"));
    parser.require("--server URL [PROBLEM FILE…]",
                   [this] { return problem.empty() == sources.files.empty(); });
  }
};

/// Colours are all that a server may do to the terminal.
std::string printable_in_colour(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; (at = text.find("\x1b[")) != std::string_view::npos;) {
    const std::size_t end =
        std::min(text.find_first_not_of("0123456789;", at + 2), text.size() - 1);
    const std::string_view code = text.substr(at, end + 1 - at);
    safe +=
        printable(text.substr(0, at)) + (code.ends_with('m') ? std::string(code) : printable(code));
    text.remove_prefix(end + 1);
  }
  return safe + printable(text);
}

/// As much of it as decides which files to send.
Problem remote_problem(const std::string& name, const ServerClient& client) {
  std::string path = "/problems/";
  for (const unsigned char c : name) path += fmt::format("%{:02X}", c);
  const Json fields = client.get(path);
  Problem problem;
  problem.id = name;
  problem.submit = fields.value("submit", Strings{});
  if (problem.submit.empty()) return problem;
  for (const std::string& provided : fields.value("provided", Strings{}))
    problem.provided[provided];
  // This tells the language where only headers are handed in.
  for (const Json& language : fields.at("languages"))
    problem.provided["-" + language.at("extensions").at(0).get<std::string>()];
  return problem;
}

/// One that is not text goes in base64.
Json file_json(const std::string& name, const std::string& bytes) {
  return {{"filename", name},
          {"source", is_utf8(bytes) ? Json(bytes) : Json::parse(to_record(bytes))}};
}

Json files_to_send(const SubmitFlags& flags, const Invocation& invocation,
                   const ServerClient& client) {
  const Config config = invocation.config(std::nullopt);
  // The server may have languages that this machine has not heard of, so one file goes as it is.
  if (const fs::path path = flags.sources.files[0];
      flags.sources.files.size() == 1 && !is_folder(path)) {
    return Json::array(
        {file_json(path.filename(), archive_ending(path.string()) > 0
                                        ? read_file(path, mebibytes(16))
                                        : read_source(path, mebibytes(16), config))});
  }
  const Problem problem = remote_problem(flags.problem, client);
  const Submission submission = invocation.submission(flags.sources, config, problem);
  if (const auto objection = objection_to(submission, problem)) throw InputError(*objection);
  Json files = Json::array();
  for (const SourceFile& file : submission.files) files.push_back(file_json(file.name, file.text));
  for (const auto& [name, bytes] : submission.data) {
    if (!problem.submit.empty()) files.push_back(file_json(name, bytes));
  }
  return files;
}

Json request_of(const SubmitFlags& flags, const Invocation& invocation,
                const ServerClient& client) {
  return {{"problem", flags.problem},
          {"language", or_null(flags.sources.language)},
          {"assignment", or_null(flags.assignment)},
          {"files", files_to_send(flags, invocation, client)}};
}

/// Asks until `is_ready`, less and less often.
Json await(const Invocation& invocation, const ServerClient& client, const std::string& path,
           const std::function<bool(const Json&)>& is_ready) {
  for (std::chrono::milliseconds pause(100);;
       pause = std::min(pause * 11 / 10, std::chrono::milliseconds(2000))) {
    Json state = client.get_patiently(path);
    if (is_ready(state)) return state;
    sleep_until(Clock::now() + pause, invocation.stop);
  }
}

ExitStatus run_remotely(const SubmitFlags& flags, const Invocation& invocation,
                        const ServerClient& client) {
  Json request = request_of(flags, invocation, client);
  request["input"] =
      read_text_file(flags.input, mebibytes(1), invocation.encodings().for_set(std::nullopt));
  const std::string path = "/runs/" + client.post("/runs", request).at("id").dump();
  const Json result = await(invocation, client, path, [](const Json& run) {
                        return run.at("status") == "done";
                      }).at("result");
  RunView view;
  view.verdict = named<Verdict>(result.at("verdict").get<std::string>()).value_or(Verdict::je);
  view.message = verbatim(result.at("message"));
  view.usage.cpu = std::chrono::milliseconds(result.at("time_ms"));
  view.usage.peak = kibibytes(result.at("memory_kib"));
  view.compile_output = result.at("compile_output");
  view.printed = result.at("printed");
  view.errors = result.at("stderr");
  for (const Json& note : result.at("notes")) view.notes.push_back(verbatim(note));
  print(invocation.wants_json() ? document(result)
                                : printable(result.at("output").get<std::string>()));
  if (!invocation.wants_json())
    print_aside(to_text(view, style_for(STDERR_FILENO, invocation.locale)));
  return exit_status_of(view.verdict);
}

std::string waiting_text(const Json& state, TextStyle style, std::size_t columns) {
  std::vector<TestResult> tests;
  for (const Json& verdict : state.at("progress"))
    tests.emplace_back().verdict = named<Verdict>(verdict.get<std::string>()).value_or(Verdict::je);
  if (!tests.empty()) return progress_text(tests, style, columns);
  Message text = tr("  Compiling…");
  if (const Json& ahead = state.at("ahead"); ahead.is_number()) {
    const char* more = ahead == 1000 ? "+" : "";  // the API counts no further
    text = tr("  Queued, with {}{} ahead…", ahead.dump(), more);
  }
  if (!state.at("result").is_null()) {
    text = state.at("explaining") == true ? tr("  Looking for the cause…") : Message{};
    if (state.value("hinting", false)) text = tr("  Looking for hints…");
  }
  return Page(style).add(text, Tone::faint).text();
}

/// An earlier server sends no `hints`.
void print_part(const Json& state, const char* name) {
  print_text(printable_in_colour(state.at("text").value(name, "")));
}

void print_ending(const Invocation& invocation, const ServerClient& client, const Json& state) {
  print_part(state, "hints");
  Page page(style_for(STDOUT_FILENO, invocation.locale));
  const Json& result = state.at("result");
  if (result.contains("counterexample")) {
    if (const auto file = save_input(result.at("counterexample").at("input")))
      page.add("\n").line(tr("The input is in {}; --input runs it again.", file->string()));
  }
  page.add(assignment_line(client, state.at("assignment"), invocation.locale));
  print_text(page.line(client.url() + "/submissions/" + state.at("id").dump(), Tone::faint).text());
}

ExitStatus follow(const SubmitFlags& flags, const Invocation& invocation,
                  const ServerClient& client, const std::string& id) {
  const bool is_text = !invocation.wants_json();
  const bool colour = style_for(STDOUT_FILENO, invocation.locale).colour;
  const std::string path =
      "/submissions/" + id + (is_text ? (colour ? "?text=colour" : "?text=plain") : "");
  const StatusLine status;
  Strings printed;
  const auto print_once = [&](const Json& state, const char* part) {
    if (!is_text || is_one_of(part, printed)) return;
    printed.emplace_back(part);
    status.show("");
    print_part(state, part);
  };
  const Json last = await(invocation, client, path, [&](const Json& state) {
    const bool has_verdict = !state.at("result").is_null();
    const bool has_ended = has_verdict && (flags.no_explain || state.at("explaining") == false);
    if (has_verdict) print_once(state, "verdict");
    if (has_ended || state.value("hinting", false)) print_once(state, "details");
    status.show(waiting_text(state, style_for(STDERR_FILENO, invocation.locale), status.columns()));
    return has_ended;
  });
  status.show("");
  if (is_text) {
    print_ending(invocation, client, last);
  } else {
    // As `judge` reports it, and with the fields of the API's own reply.
    Json whole = last.at("result");
    whole.update(last);
    whole["language"] = last.at("result").at("language");
    print(document(whole));
  }
  return exit_status_of(
      named<Verdict>(last.at("verdict").get<std::string>()).value_or(Verdict::je));
}

ExitStatus submit_to(const ServerClient& client, const SubmitFlags& flags,
                     const Invocation& invocation) {
  if (flags.problem.empty()) {
    print_status(client, invocation);
    return ExitStatus::done;
  }
  if (!flags.input.empty()) return run_remotely(flags, invocation, client);
  const Json receipt = client.post("/submissions", request_of(flags, invocation, client));
  const std::string id = std::to_string(receipt.at("id").get<std::int64_t>());
  const std::string stored = tr("Submission {} is stored.\n", id).in(invocation.locale);
  if (flags.no_wait) {
    print(invocation.wants_json() ? document(receipt) : stored);
    return ExitStatus::done;
  }
  print_aside(stored);
  return follow(flags, invocation, client, id);
}

ExitStatus run_submit(const SubmitFlags& flags, const Invocation& invocation) {
  const ServerClient client(flags.server, invocation);
  try {
    return submit_to(client, flags, invocation);
  } catch (const Json::exception& error) {
    throw JudgeError(tr("cannot understand the reply of {}: {}", client.url(), error.what()));
  }
}

}  // namespace

Command submit_command() {
  return {"submit", tr("Send a solution to a server, or show your standing there"), run_submit};
}

}  // namespace grader
