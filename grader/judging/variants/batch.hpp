#pragma once

// Many runs of a program in one sandboxed run of its language's harness. See
// languages/repairing.hpp. That is quick, and nearly the same as a real run, so it guides a search
// and decides no verdict.

#include <set>
#include <span>

#include "judging/variants/edit.hpp"
#include "problems/testset/test_set.hpp"

namespace grader::repair {

/// The most bytes of an input, which the harness passes through a pipe.
constexpr std::size_t largest_input = 60'000;

/// Whether the language, and the way in which the problem runs programs, allow one.
bool has_harness(const Problem& problem, const Language& language);

/// A program, and the one of its files that is traced and changed: that from which it starts,
/// or the student's first if that one is provided.
class Subject {
 public:
  /// Empty if there is no harness for it.
  static std::optional<Subject> of(TestSet& tests, const Submission& submission,
                                   const std::stop_token& stop);

  TestSet& tests() const { return *tests_; }
  const SourceFile& file() const { return submission_.files[file_]; }
  const Repairing& language() const;
  Submission with_text(std::string text) const;

  /// Whether its variants are built by the language's `quick_compile`.
  bool is_quick() const { return is_quick_; }

 private:
  Subject(TestSet& tests, Submission submission, std::size_t file)
      : tests_(&tests), submission_(std::move(submission)), file_(file) {}

  TestSet* tests_;
  Submission submission_;
  std::size_t file_;
  bool is_quick_ = false;
};

struct HarnessBuild {
  std::optional<Program> program;
  std::set<int> faulty_lines{};  ///< if there is none
};

/// `variants` are for a language that is indented, and begin with `source`.
HarnessBuild build_in_harness(const Subject& subject, const std::string& source,
                              const Strings& variants, const std::stop_token& stop);

/// A program that is known to compile, as it stands.
std::optional<Program> in_harness(Recipe recipe, Workshop& workshop, const std::stop_token& stop);

/// After that many, a harness tells of each statement only once, and of no value.
constexpr std::size_t most_events = 5000;

enum class Tracing { none, coverage, everything };

struct Job {
  std::size_t variant = 0;
  const std::string* input = nullptr;
  std::int64_t step_limit = 0;
  Tracing tracing = Tracing::none;
};

struct Event {
  std::size_t number = 0;            ///< of the statement, or of the value's place
  std::size_t printed = 0;           ///< bytes of output before it
  std::optional<std::string> value;  ///< empty if a statement was reached
};

struct JobResult {
  enum class Ending { finished, crashed, unfinished };

  Ending ending = Ending::crashed;
  std::string output;
  std::int64_t steps = 0;
  std::vector<Event> events;

  bool has_finished() const { return ending == Ending::finished; }
};

/// One result for each job. Throws JudgeError if the harness does not start.
std::vector<JobResult> run_jobs(TestSet& tests, const Program& program, std::span<const Job> jobs,
                                const std::stop_token& stop);

/// The results of the first jobs: those that end in one run of the harness, within `time`.
std::vector<JobResult> run_jobs_once(TestSet& tests, const Program& program,
                                     std::span<const Job> jobs, Duration time,
                                     const std::stop_token& stop);

/// Whether the problem lets that output of a job pass. Throws JudgeError if its checker fails.
bool is_accepted(TestSet& tests, const Recipe& recipe, const TestData& data,
                 const std::string& output, const std::stop_token& stop);

}  // namespace grader::repair
