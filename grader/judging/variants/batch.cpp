#include "judging/variants/batch.hpp"

#include <charconv>

#include "judging/judge/output_judge.hpp"
#include "languages/family.hpp"
#include "languages/results.hpp"

namespace grader::repair {
namespace {

using Ending = JobResult::Ending;

constexpr std::string_view mark = "\x1e\x1f";

std::int64_t leading_number(std::string_view text) {
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string plan_of(std::span<const Job> jobs, const Recipe& recipe) {
  std::map<const std::string*, std::size_t> numbers;
  std::string inputs;
  std::string lines;
  for (const Job& job : jobs) {
    const auto [entry, is_new] = numbers.emplace(job.input, numbers.size());
    if (is_new) {
      const std::string input =
          recipe.signature ? encode_arguments(*job.input, *recipe.signature,
                                              family_of(*recipe.language), recipe.layout.calls)
                           : *job.input;
      inputs += fmt::format("{}\n{}", input.size(), input);
    }
    lines += fmt::format("{} {} {} {}\n", job.variant, entry->second, job.step_limit,
                         static_cast<int>(job.tracing));
  }
  return fmt::format("{} {} {}\n{}{}", recipe.signature ? 3 : 1, numbers.size(), jobs.size(),
                     inputs, lines);
}

/// Adds a result for each further job that began, and returns whether the last of them ended. The
/// program can write marks too, so nothing in them is trusted, nor is their number.
bool read_results(std::string_view stream, std::span<const Job> jobs,
                  std::vector<JobResult>& results) {
  constexpr std::size_t longest_output = 4 * largest_input;
  constexpr std::size_t longest_value = 400;
  bool has_ended = true;
  for (std::size_t at = 0; at < stream.size();) {
    const std::size_t start = std::min(stream.find(mark, at), stream.size());
    const std::size_t end = std::min(stream.find('\n', start), stream.size());
    if (!has_ended && results.back().output.size() < longest_output)
      results.back().output += stream.substr(at, std::min(start - at, longest_output));
    at = end + 1;
    if (end <= start + mark.size()) continue;
    const char letter = stream[start + mark.size()];
    const std::string_view text =
        stream.substr(start + mark.size() + 1, end - start - mark.size() - 1);
    if (letter == 'B' && results.size() == jobs.size()) break;
    if (letter == 'B') results.emplace_back();
    has_ended = has_ended && letter != 'B';
    if (has_ended) continue;
    JobResult& result = results.back();
    const std::int64_t number = leading_number(text);
    if (letter == 'S') result.steps = std::clamp<std::int64_t>(number, 0, INT32_MAX);
    const bool has_room =
        jobs[results.size() - 1].tracing != Tracing::none && result.events.size() < 2 * most_events;
    if (has_room && (letter == 'H' || letter == 'V')) {
      result.events.push_back({static_cast<std::size_t>(number), result.output.size(), {}});
      if (letter == 'V')
        result.events.back().value = text.substr(text.find(' ') + 1, longest_value);
    }
    if (letter == 'E' && number != 1)
      result.ending = number == 0 ? Ending::finished : Ending::unfinished;
    has_ended = letter == 'E';
  }
  return has_ended;
}

std::set<int> lines_named(const std::string& errors, const std::string& file) {
  std::set<int> lines;
  const std::string start = fs::path(file).filename().string() + ":";
  for (std::size_t at = 0; (at = errors.find(start, at)) != std::string::npos;) {
    at += start.size();
    lines.insert(static_cast<int>(leading_number(std::string_view(errors).substr(at, 8))));
  }
  return lines;
}

RunResult compile_quickly(const Subject& subject, const Recipe& recipe,
                          const std::stop_token& stop) {
  Workshop& workshop = subject.tests().workshop();
  RunRequest request = workshop.compiler().request_for(recipe);
  request.command = recipe.expand(subject.language().quick_compile, request.limits.memory);
  return workshop.sandbox().run(request, stop);
}

RunRequest harness_request(TestSet& tests, const Program& program, Duration time) {
  const Workshop& workshop = tests.workshop();
  RunLimits limits = tests.submission_limits(*program.recipe.language);
  limits.cpu = time;
  limits.wall = apply(workshop.config().wall, limits.cpu);
  limits.output = mebibytes(32);
  Program plain = program;
  plain.recipe.signature.reset();
  RunRequest request = workshop.request_for(plain, {}, Blob::of(""), limits);
  if (program.recipe.signature) request.returns = Returns::descriptor;
  request.environment.emplace_back("LD_BIND_NOW=1");  // once, and not again in each job's process
  return request;
}

}  // namespace

bool has_harness(const Problem& problem, const Language& language) {
  const auto is_plain = [](const Test& test) { return test.rules().is_plain(); };
  return family_of(language).repairing != nullptr && !problem.is_interactive() &&
         problem.conventions.passes == 1 && problem.conventions.input_file.empty() &&
         problem.conventions.output_file.empty() && std::ranges::all_of(problem.tests, is_plain);
}

std::optional<Subject> Subject::of(TestSet& tests, const Submission& submission,
                                   const std::stop_token& stop) {
  const Problem& problem = tests.problem();
  if (!has_harness(problem, *submission.language)) return std::nullopt;
  const Layout layout = lay_out(submission, problem.signature());
  auto main = std::ranges::find(submission.files, layout.with_original_names(layout.main),
                                &SourceFile::name);
  if (main != submission.files.end() && main->provided)
    main = submission.files.begin() + static_cast<std::ptrdiff_t>(submission.first_own_file());
  if (main == submission.files.end() || main->provided) return std::nullopt;
  Subject subject(tests, submission, main - submission.files.begin());
  const Strings& quick = subject.language().quick_compile;
  if (!quick.empty() && is_file(quick.front()) && !problem.is_function() && !submission.make) {
    const Recipe recipe = tests.workshop().plan(submission, std::nullopt, stop);
    subject.is_quick_ = compile_quickly(subject, recipe, stop).outcome == Outcome::finished;
  }
  return subject;
}

const Repairing& Subject::language() const {
  return *family_of(*submission_.language).repairing;
}

Submission Subject::with_text(std::string text) const {
  Submission changed = submission_;
  changed.files[file_].text = std::move(text);
  return changed;
}

HarnessBuild build_in_harness(const Subject& subject, const std::string& source,
                              const Strings& variants, const std::stop_token& stop) {
  Workshop& workshop = subject.tests().workshop();
  const Submission changed = subject.with_text(source);
  Recipe recipe = workshop.plan(changed, subject.tests().problem().signature(), stop);
  if (recipe.layout.defect) return {};
  recipe.layout.main = subject.file().name;
  for (const auto& [name, original] : recipe.layout.original_names) {
    if (original == subject.file().name) recipe.layout.main = name;
  }
  subject.language().add_harness(recipe.layout, variants);
  recipe = workshop.plan_as(*changed.language, std::move(recipe), stop);
  Bundle bundle = pack(recipe.layout.files);
  // It is used once, so it is kept out of the cache.
  if (!subject.language().is_indented) {
    const RunResult result = subject.is_quick() ? compile_quickly(subject, recipe, stop)
                                                : workshop.compiler().compile_draft(recipe, stop);
    if (result.outcome != Outcome::finished) {
      workshop.log().trace("some variants do not compile: " + result.errors.substr(0, 600));
      return {std::nullopt, lines_named(result.errors, recipe.layout.main)};
    }
    if (result.returned.size() > 0) bundle = {recipe.key, result.returned};
  }
  return {Program{std::move(recipe), std::move(bundle)}};
}

std::optional<Program> in_harness(Recipe recipe, Workshop& workshop, const std::stop_token& stop) {
  const Language& language = *recipe.language;
  const Repairing& repairing = *family_of(language).repairing;
  repairing.add_harness(recipe.layout, {});
  recipe = workshop.plan_as(language, std::move(recipe), stop);
  if (repairing.is_typed) return workshop.build(std::move(recipe), stop).program;
  Bundle sources = pack(recipe.layout.files);
  return Program{std::move(recipe), std::move(sources)};
}

std::vector<JobResult> run_jobs_once(TestSet& tests, const Program& program,
                                     std::span<const Job> jobs, Duration time,
                                     const std::stop_token& stop) {
  RunRequest request = harness_request(tests, program, time);
  request.input = Blob::of(plan_of(jobs, program.recipe));
  std::vector<JobResult> results;
  if (!read_results(tests.workshop().sandbox().run(request, stop).returned.text(), jobs, results))
    results.pop_back();
  return results;
}

std::vector<JobResult> run_jobs(TestSet& tests, const Program& program, std::span<const Job> jobs,
                                const std::stop_token& stop) {
  RunRequest request = harness_request(tests, program, std::chrono::seconds(2));
  std::vector<JobResult> results;
  while (results.size() < jobs.size()) {
    const std::size_t done = results.size();
    request.input = Blob::of(plan_of(jobs.subspan(done), program.recipe));
    const RunResult run = tests.workshop().sandbox().run(request, stop);
    const bool has_ended = read_results(run.returned.text(), jobs, results);
    if (results.size() == done) throw JudgeError(verbatim(run.errors));
    const bool used_up = run.outcome == Outcome::cpu || run.outcome == Outcome::wall ||
                         run.outcome == Outcome::output;
    if (has_ended) continue;
    if (used_up) results.back().ending = Ending::unfinished;
    if (run.outcome == Outcome::finished) {
      results.back().ending = Ending::finished;
    } else if (results.size() > done + 1) {
      results.pop_back();  // the others may have used up its time or its memory
    }
  }
  return results;
}

bool is_accepted(TestSet& tests, const Recipe& recipe, const TestData& data,
                 const std::string& output, const std::stop_token& stop) {
  const Blob given = function_result(Blob::of(output), data.answer, recipe);
  const CheckerResult ruling = OutputJudge(tests).check(data, given, stop);
  return !ruling.rejection || ruling.is_undecided;
}

}  // namespace grader::repair
