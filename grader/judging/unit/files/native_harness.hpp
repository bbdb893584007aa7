// What the harnesses of Catch2 and GoogleTest share. See suite.hpp. The linker sends `main` and
// each `throw` here first.

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>
#include <unwind.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// The linker chooses these names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __real_main(int, char**, char**);
extern "C" [[noreturn]] void __real___cxa_throw(void*, void*, void (*)(void*));
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace {
namespace harness {

char* plan_text;
char trace[1000];                             // of the last throw, or of a crash
pid_t own_pid;                                // a death test's child says nothing
std::chrono::steady_clock::time_point start;  // NOLINT(bugprone-throwing-static-initialization)

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* /*unused*/) {
  int is_exact = 0;
  const unsigned long address = _Unwind_GetIPInfo(context, &is_exact);
  const std::size_t used = std::strlen(trace);
  if (used + 20 > sizeof trace) return _URC_END_OF_STACK;
  std::snprintf(trace + used, 20, "0x%lx|", address - (is_exact != 0 ? 0 : 1));
  return _URC_NO_REASON;
}

void take_trace() {
  trace[0] = '\0';
  _Unwind_Backtrace(add_frame, nullptr);
}

void on_crash(int number) {
  if (getpid() == own_pid) {
    take_trace();
    dprintf(3, "T\t%s\n", trace);
  }
  raise(number);  // the handler is now the usual one again
}

/// It runs before any constructor of the program.
void take_plan(int /*count*/, char** /*arguments*/, char** /*environment*/) {
  const off_t size = lseek(0, 0, SEEK_END);
  plan_text = static_cast<char*>(std::calloc(size + 1, 1));
  if (pread(0, plan_text, size, 0) != size) _exit(1);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), 0);
  own_pid = getpid();
  static char spare[1 << 16];
  const stack_t stack{spare, 0, sizeof spare};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = on_crash;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
    sigaction(number, &action, nullptr);
}

[[gnu::section(".preinit_array"), gnu::used]] auto* const first_step = take_plan;

std::string escaped(const std::string& text) {
  std::string field;
  for (const char c : text)
    field += c == '\\' ? "\\\\" : c == '\t' ? "\\t" : c == '\n' ? "\\n" : std::string(1, c);
  return field;
}

void say(const std::vector<std::string>& fields) {
  std::string line;
  for (const std::string& field : fields) line += (line.empty() ? "" : "\t") + escaped(field);
  if (getpid() == own_pid) dprintf(3, "%s\n", line.c_str());
}

/// What the plan says of a test.
std::string word_for(const std::string& id) {
  static const auto plan = [] {
    std::map<std::string, std::string> words;
    std::istringstream lines(plan_text);
    for (std::string word, name; std::getline(lines, word, '\t') && std::getline(lines, name);)
      words[name] = word;
    return words;
  }();
  const auto found = plan.find(escaped(id));
  return found == plan.end() ? "" : found->second;
}

struct Failure {
  std::string message;
  std::string kind = "check";
  std::string trace;

  void note(const std::string& text, bool is_exception) {
    if (!message.empty()) return;
    message = text;
    if (!is_exception) return;
    kind = text.find("std::bad_alloc") == std::string::npos ? "error" : "memory";
    trace = harness::trace;
  }
};

void begin(const std::string& id, const std::string& scope, const std::string& file) {
  say({"B", id, id, scope, file.substr(file.rfind('/') + 1)});
  start = std::chrono::steady_clock::now();
}

/// `failure` is null if it passed.
void end(const std::string& id, const Failure* failure) {
  const auto time = std::chrono::steady_clock::now() - start;
  const std::string microseconds = std::to_string(time / std::chrono::microseconds(1));
  if (failure == nullptr) return say({"P", id, microseconds, word_for(id)});
  say({"F", id, microseconds, failure->kind, failure->message, failure->trace});
}

/// Runs the tests' own `main` if they have one, and otherwise `usual`. `words` are its arguments.
[[noreturn]] void run(bool has_own, int (*usual)(int, char**), std::vector<std::string> words) {
  words.insert(words.begin(), "/proc/self/exe");  // which a death test may start again
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(&word[0]);
  arguments.push_back(nullptr);
  setenv("TMPDIR", ".", 1);
  const int count = static_cast<int>(words.size());
  has_own ? __real_main(count, arguments.data(), environ) : usual(count, arguments.data());
  say({"D"});
  _exit(0);
}

}  // namespace harness
}  // namespace

// NOLINTNEXTLINE(*-identifier*,misc-definitions-in-headers)
extern "C" [[noreturn]] void __wrap___cxa_throw(void* object, void* type, void (*destroy)(void*)) {
  harness::take_trace();
  __real___cxa_throw(object, type, destroy);
}
