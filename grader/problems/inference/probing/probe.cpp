#include "problems/inference/probing/probe.hpp"

#include <ctime>

#include "embedded/probe_pattern.hpp"
#include "embedded/probe_recorder.hpp"
#include "embedded/probe_testlib.hpp"
#include "problems/inference/probing/source_text.hpp"

namespace grader::probing {
namespace {

constexpr int most_runs = 4000;
constexpr std::chrono::seconds most_time{20};

Duration time_of_this_thread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::duration_cast<Duration>(std::chrono::seconds(time.tv_sec) +
                                              std::chrono::nanoseconds(time.tv_nsec));
}

/// Sites are found through frame pointers. After a failed check a validator may index past the end
/// of a string, and should still go on.
Strings flags_for(const Submission& validator) {
  Strings flags{"-O0", "-w", "-fno-omit-frame-pointer", "-D_GLIBCXX_NO_ASSERTIONS"};
  const auto needs_more = [](const SourceFile& file) {
    return contains_any(file.text, {"stream", "cerr", "cout", "function<", "function <"});
  };
  if (std::ranges::any_of(validator.files, needs_more)) flags.emplace_back("-DGRADER_SLOW_HEADERS");
  return flags;
}

}  // namespace

Probe::Probe(Submission validator, Workshop& workshop, std::stop_token stop)
    : workshop_(workshop),
      stop_(std::move(stop)),
      words_(words_in(validator.files.front().text)),
      start_(time_of_this_thread()) {
  std::erase_if(validator.files, [](const SourceFile& file) {
    return file.support && fs::path(file.name).filename() == "testlib.h";
  });
  const Strings flags = flags_for(validator);
  for (SourceFile& file : validator.files) file.text = with_watches(file.text);
  validator.files.push_back({"testlib.h", std::string(embedded::probe_testlib), true});
  validator.files.push_back({"grader_recorder.h", std::string(embedded::probe_recorder), true});
  validator.files.push_back({"grader_pattern.hpp", std::string(embedded::probe_pattern), true});
  Recipe recipe = workshop.plan(validator, std::nullopt, stop_);
  recipe.layout.flags.insert(recipe.layout.flags.end(), flags.begin(), flags.end());

  // Most validators are C++17, whose headers take half as long to compile as later ones.
  std::vector languages{&workshop.config().language("cpp17")};
  if (validator.language != languages.front()) languages.push_back(validator.language);
  std::vector<Recipe> recipes;
  for (const Language* language : languages)
    recipes.push_back(workshop.plan_as(*language, recipe, stop_));
  if (workshop.cache().has(recipes.back().key)) std::swap(recipes.front(), recipes.back());
  for (const Recipe& each : recipes) {
    Build build = workshop.build(each, stop_);
    // The compiler went past a limit, which says nothing about the validator.
    if (!build.program && !build.notes.empty()) throw JudgeError(build.notes.front());
    program_ = std::move(build.program);
    if (program_) return;
  }
  throw Stuck();
}

Trace Probe::invent(std::uint64_t seed, const Orders& orders, int most_reads) {
  std::string script = fmt::format("invent {} {}\n", seed, most_reads);
  for (const Order& order : orders)
    script += fmt::format("{} {} {}\n", static_cast<char>(order.kind), order.site, order.text);
  return run(script, std::chrono::seconds(1));
}

Trace Probe::invent_with(Orders orders, Site site, const std::string& text) {
  orders.push_back({Order::Kind::word, site, text});
  return invent(0, orders, reads_of_start);
}

Trace Probe::check(std::string_view input) {
  constexpr std::size_t large = 20'000;
  return run(std::string("read\n").append(input),
             std::chrono::seconds(input.size() > large ? 5 : 1));
}

void Probe::check_time() const {
  if (stop_.stop_requested()) throw Cancelled();
  if (spent_ + time_of_this_thread() - start_ > most_time) throw Stuck();
}

Trace Probe::run(const std::string& input, Duration time) {
  check_time();
  if (++runs_ > most_runs) throw Stuck();
  Limits allowed = workshop_.config().tool_limits;
  allowed.time = time;
  allowed.memory = mebibytes(512);
  allowed.output = mebibytes(4);
  RunLimits limits = workshop_.limits_for(*program_->recipe.language, allowed);
  limits.stack = mebibytes(64);
  const RunResult result = workshop_.run(*program_, {}, Blob::of(input), limits, stop_);
  // A validator that sleeps must use up the time as well.
  spent_ += result.outcome == Outcome::wall ? limits.wall : result.usage.cpu;
  Trace trace = parse_trace(result.output.text());
  const bool ended_well = result.outcome == Outcome::finished || result.usage.exit_code == 42;
  if (!ended_well && trace.failures.empty()) trace.failures.emplace_back();
  return trace;
}

}  // namespace grader::probing
