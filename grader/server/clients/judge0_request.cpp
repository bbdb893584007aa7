// What a client of Judge0's API may ask for.

#include "server/clients/judge0.hpp"
#include "server/course/credentials.hpp"
#include "support/archive/archive.hpp"
#include "support/base/display.hpp"

namespace grader::server::judge0 {
namespace {

struct NumberAttribute {
  std::string name;
  double usual;
  double least;
  double most;
};

std::vector<NumberAttribute> number_attributes(const ExecutionService& service) {
  const Limits& most = service.limits().most;
  const auto seconds = [](Duration time) { return std::chrono::duration<double>(time).count(); };
  const auto memory = static_cast<double>(most.memory.kib());
  std::vector<NumberAttribute> all{
      {"cpu_time_limit", 5, 0, seconds(most.time)},
      {"cpu_extra_time", 1, 0, 5},
      {"wall_time_limit", 10, 1, seconds(service.longest_wall())},
      {"memory_limit", 256000, 2048, memory},
      {"stack_limit", 64000, 0, memory},
      {"max_processes_and_or_threads", 60, 1, static_cast<double>(most.processes)},
      {"max_file_size", 1024, 0, static_cast<double>(most.output.kib())},
      {"number_of_runs", 1, 1, 1}};
  for (NumberAttribute& one : all) one.usual = std::min(one.usual, one.most);
  return all;
}

constexpr std::array unsupported_options{"enable_network",
                                         "enable_per_process_and_thread_time_limit",
                                         "enable_per_process_and_thread_memory_limit"};

/// Clients with strict types need a whole number to look like one.
Json plain_number(double value) {
  return value == std::floor(value) ? Json(std::llround(value)) : Json(value);
}

/// Checks one submission's attributes, and keeps them with their defaults filled in.
class SubmissionReader {
 public:
  SubmissionReader(const Json& given, bool is_encoded, const ExecutionService& service,
                   Json& faults)
      : given_(given), is_encoded_(is_encoded), service_(service), faults_(faults) {}

  std::optional<ExecutionOrder> read() {
    read_limits();
    for (const char* name : unsupported_options) {
      if (truth(name)) refuse(name, "is not supported");
    }
    execution_.joins_errors = truth("redirect_stderr_to_stdout");
    execution_.input = bytes("stdin", is_encoded_);
    bytes("expected_output", is_encoded_);
    execution_.compiler_flags = words("compiler_options");
    execution_.arguments = words("command_line_arguments");
    const std::string callback = line("callback_url");
    if (!callback.empty() && !service_.may_call_back(callback))
      refuse("callback_url", "its host is not among the server's callback_hosts");
    if (const KnownLanguage* language = read_language()) read_program(*language);
    if (!faults_.empty()) return std::nullopt;
    return ExecutionOrder{std::move(execution_), json_text(kept_), callback};
  }

 private:
  void refuse(const std::string& name, const std::string& why) { faults_[name].push_back(why); }

  double number(const NumberAttribute& attribute) {
    const auto& [name, usual, least, most] = attribute;
    const Json& value = member_of(given_, name);
    std::optional<double> read = parse_number(text_at(given_, name));
    if (value.is_number()) read = value.get<double>();
    if (value.is_null() || (value.is_string() && text_at(given_, name).empty())) read = usual;
    if (!read) refuse(name, "is not a number");
    if (read && *read < least)
      refuse(name, fmt::format("must be greater than or equal to {}", least));
    if (read && *read > most) refuse(name, fmt::format("must be less than or equal to {}", most));
    const double kept = std::clamp(read.value_or(usual), least, std::max(least, most));
    kept_[name] = plain_number(kept);
    return kept;
  }

  bool truth(const char* name) {
    const bool is_on =
        member_of(given_, name) == true || is_one_of(text_at(given_, name), {"true", "1"});
    kept_[name] = is_on;
    return is_on;
  }

  std::string line(const char* name) {
    const Json& value = member_of(given_, name);
    if (!value.is_primitive()) refuse(name, "must not be a list or an object");
    kept_[name] = value.is_primitive() ? value : Json();
    return value.is_string() || value.is_null() ? text_at(given_, name) : json_text(value);
  }

  /// It is kept in base64.
  std::string bytes(const char* name, bool is_encoded) {
    const std::string text = line(name);
    const std::optional<std::string> read = is_encoded ? from_base64(text) : text;
    if (!read) refuse(name, "is not valid base64");
    if (!kept_[name].is_null()) kept_[name] = to_base64(read.value_or(""));
    return read.value_or("");
  }

  Strings words(const char* name) {
    constexpr std::size_t longest = 512;
    const std::string text = line(name);
    if (count_characters(text) > longest) refuse(name, "is too long (maximum is 512 characters)");
    try {
      return client_words(text);
    } catch (const InputError& error) {
      refuse(name, error.message().en);
      return {};
    }
  }

  void read_limits() {
    std::map<std::string, double> values;
    for (const NumberAttribute& attribute : number_attributes(service_))
      values[attribute.name] = number(attribute);
    const auto time = [&](const char* name) {
      return Duration(std::llround(values.at(name) * 1e6));
    };
    const auto size = [&](const char* name) { return kibibytes(std::llround(values.at(name))); };
    // 0 stands for no limit.
    const Limits& most = service_.limits().most;
    const Bytes file_size = size("max_file_size") > Bytes{} ? size("max_file_size") : most.output;
    execution_.limits = {
        .cpu = time("cpu_time_limit") > Duration() ? time("cpu_time_limit") : most.time,
        .overtime = time("cpu_extra_time"),
        .wall = time("wall_time_limit"),
        .memory = size("memory_limit"),
        .stack = std::min(size("stack_limit"), size("memory_limit")),
        .output = file_size,
        .file_size = file_size + Bytes{512},
        .disk = most.disk,
        .tasks = static_cast<int>(values.at("max_processes_and_or_threads"))};
  }

  const KnownLanguage* read_language() {
    std::string id = line("language_id");
    if (id.ends_with(".0")) id.resize(id.size() - 2);  // some languages write every number so
    const KnownLanguage* language = language_with(id);
    if (language == nullptr || !service_.offers(language->own_id)) {
      refuse("language_id", id.empty() ? "can't be blank"
                                       : "language with id " + shorten(id, 40) + " doesn't exist");
      return nullptr;
    }
    kept_["language_id"] = std::stoi(id);
    execution_.language = language->own_id;
    execution_.is_compiled = language->is_compiled;
    if (language->own_id == "java") execution_.main_class = "Main";
    if (language->own_id == "kotlin") execution_.main_class = "MainKt";
    if (execution_.compiler_flags.empty()) return language;
    if (!language->is_compiled)
      refuse("compiler_options", "setting compiler options is only allowed for compiled languages");
    if (language->own_id == "go") refuse("compiler_options", "is not supported for Go");
    // Libraries must follow the source.
    for (const std::string& flag : std::exchange(execution_.compiler_flags, {}))
      (flag.starts_with("-l") ? execution_.linker_flags : execution_.compiler_flags)
          .push_back(flag);
    return language;
  }

  void unpack_files(const std::string& archive) {
    Quota quota{most_client_bytes, 2000};
    try {
      read_archive(Blob::of(archive), quota, {}, [&](const ArchiveEntry& entry) {
        const auto [file, is_new] =
            execution_.files.try_emplace(entry.path + (entry.is_folder ? "/" : ""));
        std::string& content = file->second;
        if (is_new && !entry.is_folder)
          entry.extract([&](std::string_view piece) { content += piece; });
      });
      check_client_files(execution_.files);
    } catch (const InputError& error) {
      refuse("additional_files", error.message().en);
    }
  }

  std::string script_named(const std::string& name) const {
    if (execution_.files.contains(name + ".sh")) return name + ".sh";
    return execution_.files.contains(name) ? name : "";
  }

  void read_program(const KnownLanguage& language) {
    const std::string source = bytes("source_code", is_encoded_);
    const std::string archive = bytes("additional_files", true);
    const bool is_project = language.source_file.empty();
    if (is_project != trim(source).empty() && !faults_.contains("source_code"))
      refuse("source_code", is_project ? "must be blank" : "can't be blank");
    if (std::ssize(source) > most_client_bytes.count) refuse("source_code", "is too long");
    if (!is_project) execution_.files[language.source_file] = source;
    if (!archive.empty()) unpack_files(archive);
    execution_.main = is_project ? script_named("run") : language.source_file;
    if (is_project) execution_.build_script = script_named("compile");
    if (execution_.main.empty() && !faults_.contains("additional_files"))
      refuse("additional_files", archive.empty() ? "can't be blank" : "has no script named run");
  }

  const Json& given_;
  bool is_encoded_;
  const ExecutionService& service_;
  Json& faults_;
  Json kept_;
  Execution execution_;
};

}  // namespace

const std::vector<KnownLanguage>& known_languages() {
  static const std::vector<KnownLanguage> all{
      {{46}, "Bash", "", "script.sh", false},
      {{50, 4, 48, 49, 103}, "C (GCC {})", "c", "main.c"},
      {{51}, "C# (.NET {})", "csharp", "Main.cs"},
      {{54, 10, 52, 53, 105}, "C++ (GCC {})", "cpp20", "main.cpp"},
      {{60, 95, 106, 107}, "Go ({})", "go", "main.go"},
      {{62, 91}, "Java (OpenJDK {})", "java", "Main.java"},
      {{63, 93, 97, 102}, "JavaScript (Node.js {})", "javascript", "script.js", false},
      {{71, 92, 100, 109, 113}, "Python ({})", "python", "script.py", false},
      {{73, 108}, "Rust ({})", "rust", "main.rs"},
      {{78, 111}, "Kotlin (on Java {})", "kotlin", "Main.kt"},
      {{89}, "Multi-file program", "", "", false}};
  return all;
}

const KnownLanguage* language_with(const std::string& id) {
  for (const KnownLanguage& language : known_languages()) {
    if (std::ranges::any_of(language.ids, [&](int one) { return std::to_string(one) == id; }))
      return &language;
  }
  return nullptr;
}

Json configuration(const ExecutionService& service) {
  Json fields{{"maintenance_mode", false},
              {"enable_wait_result", true},
              {"enable_compiler_options", true},
              {"allowed_languages_for_compile_options", Json::array()},
              {"enable_command_line_arguments", true},
              {"enable_submission_delete", true},
              {"enable_callbacks", !service.limits().callback_hosts.empty()},
              {"callbacks_max_tries", callback_tries},
              {"callbacks_timeout", callback_patience.count()},
              {"enable_additional_files", true},
              {"max_queue_size", service.limits().queued},
              {"redirect_stderr_to_stdout", false},
              {"max_extract_size", most_client_bytes.kib()},
              {"enable_batched_submissions", true},
              {"max_submission_batch_size", largest_batch},
              {"submission_cache_duration", 0},
              {"use_docs_as_homepage", false}};
  for (const auto& [name, usual, least, most] : number_attributes(service)) {
    fields[name] = plain_number(usual);
    fields["max_" + name] = plain_number(most);
  }
  for (const std::string name : unsupported_options) {
    fields[name] = false;
    fields["allow_" + name] = false;
  }
  return fields;
}

std::optional<ExecutionOrder> read_submission(const Json& given, bool is_encoded,
                                              const ExecutionService& service, Json& faults) {
  return SubmissionReader(given, is_encoded, service, faults).read();
}

}  // namespace grader::server::judge0
