#include "judging/unit/suite_run.hpp"

#include <charconv>

#include "languages/ending.hpp"
#include "support/base/display.hpp"
#include "support/base/hash.hpp"

namespace grader::unit {
namespace {

constexpr std::chrono::milliseconds least_start_time(100);
constexpr std::size_t most_cases = 10'000;
constexpr int most_unexpected_ends = 10;  // of a process whose tests are not known beforehand

/// A field that is missing is empty.
Strings fields_of(std::string_view line) {
  constexpr std::size_t most_fields = 6;
  Strings fields;
  for (std::size_t at = 0; at <= line.size() && fields.size() < most_fields;
       at += fields.back().size() + 1)
    fields.emplace_back(line.substr(at, line.find('\t', at) - at));
  fields.resize(most_fields);
  return fields;
}

std::string text_of(std::string_view field, std::size_t longest) {
  std::string text;
  for (std::size_t i = 0; i < field.size() && text.size() <= longest; ++i) {
    const bool is_escape = field[i] == '\\';
    if (is_escape) ++i;
    if (i < field.size())
      text += !is_escape || field[i] == '\\' ? field[i] : field[i] == 't' ? '\t' : '\n';
  }
  return shorten(printable(trim(text)), longest);
}

class SuiteRun {
 public:
  SuiteRun(const Suite& suite, const RunPlan& plan, const RunLimits& limits, Workshop& workshop)
      : suite_(suite), plan_(plan), limits_(limits), workshop_(workshop) {
    for (const TestCase& test : plan.expected != nullptr ? *plan.expected : std::vector<TestCase>{})
      secrets_[test.id] = random_name();
  }

  std::vector<CaseResult> run(const std::stop_token& stop) {
    for (int ends = 0; !is_over() && (plan_.expected != nullptr || ends < most_unexpected_ends);) {
      const std::size_t before = order_.size();
      RunResult run = start(false, stop);
      if (is_done_ && plan_.expected == nullptr) break;
      if (is_doubtful(run)) {
        forget_from(before);
        run = start(true, stop);
      }
      const bool is_slow =
          !open_.empty() && (run.outcome == Outcome::cpu || run.outcome == Outcome::wall);
      if (is_slow && time_of_others_ > extra_time_ + least_start_time) {
        allow_more_time(before);
      } else if (is_slow ||
                 order_.size() == before) {  // a crash is blamed only on a test that ran first
        if (is_done_) break;
        blame(run);
        ++ends;
      }
    }
    if (plan_.expected == nullptr) {
      if (!is_done_ && !results_.contains(""))
        add({{}, false, false, Outcome::failed, tr("too many tests crash or hang")});
      std::vector<CaseResult> found;
      for (const std::string& id : order_) found.push_back(results_.at(id));
      return found;
    }
    std::vector<CaseResult> found;
    for (const TestCase& test : *plan_.expected) {
      const CaseResult* own = result_for(test.id);
      if (own == nullptr && has_failure_ && plan_.stops_at_failure) continue;
      found.push_back(
          own != nullptr
              ? *own
              : CaseResult{{}, false, false, Outcome::finished, tr("the test never ran")});
      found.back().test = test;
      found.back().has_run = own != nullptr;
    }
    return found;
  }

 private:
  /// Its own, or else the failure of the innermost group around it.
  const CaseResult* result_for(const std::string& id) const {
    if (results_.contains(id)) return &results_.at(id);
    const auto group =
        std::find_if(groups_.rbegin(), groups_.rend(),
                     [&](const std::string& start) { return id.starts_with(start); });
    return group != groups_.rend() ? &results_.at(*group) : nullptr;
  }

  bool is_over() const {
    if (results_.contains("") || (has_failure_ && plan_.stops_at_failure)) return true;
    return plan_.expected != nullptr && std::ranges::all_of(secrets_, [&](const auto& test) {
             return result_for(test.first) != nullptr;
           });
  }

  bool is_doubtful(const RunResult& run) {
    const bool was_crowded =
        run.outcome == Outcome::cpu && run.had_company && !std::exchange(has_run_alone_, true);
    return was_crowded || seems_killed(run.outcome, run.usage);
  }

  void forget_from(std::size_t count) {
    for (; order_.size() > count; order_.pop_back()) {
      results_.erase(order_.back());
      groups_.erase(order_.back());
    }
    has_failure_ =
        std::ranges::any_of(results_, [](const auto& one) { return !one.second.passed; });
  }

  /// The tests that used up the time run again, since a later one may need what they set up.
  void allow_more_time(std::size_t before) {
    if (time_of_others_ > limits_.cpu * plan_.most_limits) {
      return add(
          {{},
           false,
           false,
           Outcome::cpu,
           tr("the tests together take more than {}", to_string(limits_.cpu * plan_.most_limits))});
    }
    extra_time_ = 2 * time_of_others_;
    forget_from(before);
  }

  /// The program can write reports too, so they count only for what is expected.
  bool is_known(const std::string& id) const {
    const auto next = secrets_.lower_bound(id);
    return plan_.expected == nullptr ? results_.size() < most_cases
                                     : next != secrets_.end() && next->first.starts_with(id);
  }

  void add(CaseResult result) {
    const std::string id = result.test.id;
    if (!is_known(id) || (results_.contains(id) && (result.passed || !results_.at(id).passed)))
      return;
    has_failure_ |= !result.passed;
    const bool is_group =
        plan_.expected != nullptr ? !secrets_.contains(id) : result.test.name.empty();
    if (is_group) groups_.insert(id);
    if (!results_.contains(id)) order_.push_back(id);
    results_[id] = std::move(result);  // of two tests with one id, both must pass
  }

  RunResult start(bool alone, const std::stop_token& stop) {
    std::string input;
    for (const auto& [id, secret] : secrets_) {
      if (!results_.contains(id)) input += secret + "\t" + id + "\n";
    }
    for (const std::string& id : order_) input += "-\t" + id + "\n";
    for (const std::string& id : plan_.left_out) input += "-\t" + id + "\n";
    const Program& program = *suite_.build.program;
    RunLimits limits = limits_;
    limits.cpu += extra_time_;
    limits.wall += extra_time_;
    RunRequest request = workshop_.request_for(program, suite_.arguments, Blob::of(input), limits);
    request.confinement.policy = Policy::writer;
    request.returns = Returns::descriptor;
    request.timing.alone = alone;
    RunResult run = workshop_.run(program, request, stop);
    open_.clear();
    last_trace_.clear();
    time_of_others_ = {};
    is_done_ = false;
    const std::string report = run.returned.text();
    for (const std::string_view line : split_lines(report)) take(fields_of(line), run.usage);
    return run;
  }

  /// A test of the program's own may have the id of an expected one.
  bool is_trusted(const TestCase& test, const std::string& word) const {
    if (plan_.expected == nullptr) return true;
    return secrets_.contains(test.id) && secrets_.at(test.id) == word &&
           std::ranges::find(*plan_.expected, test.id, &TestCase::id)->file == test.file;
  }

  void take(const Strings& fields, const Usage& usage) {
    const std::string& kind = fields[0];
    const std::string& id = fields[1];
    if (kind == "D") is_done_ = open_.empty();  // or else a test has made the framework give up
    if (kind == "T") last_trace_ = split_at(id, '|');
    if (!is_known(id) || id.empty()) return;
    if ((kind == "G" || kind == "B") && open_.size() < 100)
      open_.push_back({id, printable_line(text_of(fields[2], 200)), text_of(fields[3], 200),
                       text_of(fields[4], 200)});
    if (!is_one_of(kind, {"E", "P", "S", "F"})) return;
    const auto begun = std::ranges::find(open_, id, &TestCase::id);
    CaseResult result{begun != open_.end() ? *begun : TestCase{id, "", "", ""}};
    open_.erase(begun, open_.end());
    if (kind == "E" || (kind == "P" && !is_trusted(result.test, fields[3]))) return;
    result.passed = kind == "P";
    result.was_skipped = kind == "S";
    result.message = kind == "S" ? tr("the test was skipped")
                                 : verbatim(kind == "F" ? text_of(fields[4], 1500) : "");
    if (kind == "F" && fields[3] != "check")
      result.outcome = fields[3] == "memory" ? Outcome::memory : Outcome::failed;
    result.trace = split_at(text_of(fields[5], 10'000), '|');
    std::int64_t time = 0;
    std::from_chars(fields[2].data(), fields[2].data() + fields[2].size(), time);
    result.time = std::clamp(Duration(time), Duration{}, usage.cpu);
    time_of_others_ =
        std::min(time_of_others_ + std::clamp(Duration(time), Duration{}, usage.wall), usage.wall);
    result.memory = usage.peak;
    result.memory_approximate = usage.approximate;
    add(std::move(result));
  }

  /// On the test or group that was under way, or else on all that are left.
  void blame(const RunResult& run) {
    std::erase_if(open_, [&](const TestCase& test) { return results_.contains(test.id); });
    Ending ending = ending_of(run, *suite_.build.program, limits_);
    if (ending.outcome == Outcome::finished)
      ending = {Outcome::failed, tr("the program exited before the test was over")};
    const std::string_view errors = trim(run.errors);
    if (ending.outcome == Outcome::failed && !errors.empty())
      ending.description =
          ending.description +
          verbatim("\n" + printable(errors.substr(errors.size() -
                                                  std::min<std::size_t>(errors.size(), 600))));
    add({open_.empty() ? TestCase{} : open_.back(), false, false, ending.outcome,
         ending.description, last_trace_, run.usage.cpu, run.usage.peak, run.usage.approximate});
  }

  const Suite& suite_;
  const RunPlan& plan_;
  const RunLimits& limits_;
  Workshop& workshop_;
  std::map<std::string, std::string> secrets_;  ///< by the id of each test that is expected
  std::map<std::string, CaseResult> results_;   ///< by id; "" stands for the whole suite
  Strings order_;
  std::set<std::string> groups_;  ///< that failed
  bool has_failure_ = false;
  bool has_run_alone_ = false;
  Duration extra_time_{};

  // Of the last start:
  std::vector<TestCase> open_;
  Strings last_trace_;
  Duration time_of_others_{};  ///< than those that are open
  bool is_done_ = false;
};

}  // namespace

RunLimits limits_for(Framework framework, const Language& language, const Limits& limits,
                     const Workshop& workshop) {
  RunLimits own = workshop.limits_for(language, limits);
  own.cpu += std::max<Duration>(adapter_of(framework).start_time, least_start_time);
  own.wall = apply(workshop.config().wall, own.cpu);
  own.memory.count += adapter_of(framework).own_memory.count;
  return own;
}

std::vector<CaseResult> run_suite(const Suite& suite, const RunPlan& plan, const RunLimits& limits,
                                  Workshop& workshop, const std::stop_token& stop) {
  return SuiteRun(suite, plan, limits, workshop).run(stop);
}

}  // namespace grader::unit
