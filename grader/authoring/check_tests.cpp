// Whether the tests are valid, reach every bound, and come out the same each time.

#include <thread>

#include "authoring/checks.hpp"
#include "problems/input/generation/generate.hpp"
#include "problems/input/validation/validate.hpp"
#include "support/base/hash.hpp"

namespace grader {

using Status = Check::Status;

std::optional<Message> InputAudit::inspect(const Test& test, const Blob& input,
                                           const std::stop_token& stop) {
  const Problem& problem = tests_.problem();
  const auto* stored = std::get_if<StoredInput>(&test.input);
  const Message where =
      problem.as_known(verbatim((stored == nullptr ? test.name : stored->path) + ": "));
  if (problem.description) {
    const std::string text = input.text();
    const input::Validation validation = input::validate(*problem.description, text);
    if (validation.violation) return where + validation.violation->message();
    const Subtask* subtask =
        problem.subtasks.empty() || test.sample ? nullptr : &problem.subtasks[test.subtask];
    if (subtask != nullptr && subtask->description) {
      if (const auto violation = input::validate(*subtask->description, text).violation) {
        return where + tr("{} (in the subtask {})", violation->message(), subtask->name);
      }
    }
    const std::lock_guard lock(mutex_);
    reached_.insert(validation.reached.begin(), validation.reached.end());
  }
  // A described input was shown to the validator as it was made.
  if (problem.validators.empty() || std::holds_alternative<DescribedInput>(test.input))
    return std::nullopt;
  const Cache& cache = tests_.workshop().cache();
  const std::string validators = tests_.validator_key(test.rules(), stop);
  const std::string key = Hasher().add("valid").add(validators).add(digest_of(input)).digest();
  if (cache.find(key)) return std::nullopt;
  if (const auto objection = tests_.objection(input, stop, &test.rules()))
    return where + *objection;
  cache.store(key, Blob::of(""));
  return std::nullopt;
}

Check InputAudit::validity(const TestSuite& suite) const {
  std::vector<Message> faults;
  std::size_t faulty = 0;
  for (const TestSuite::Entry& entry : suite.entries()) {
    if (!entry.fault) continue;
    ++faulty;
    if (std::find(faults.begin(), faults.end(), *entry.fault) == faults.end())
      faults.push_back(*entry.fault);
  }
  const Problem& problem = tests_.problem();
  const std::size_t count = suite.entries().size();
  const auto has_no_input = [](const TestSuite::Entry& entry) { return entry.size == 0; };
  if (faults.empty() && !problem.description && problem.validators.empty() &&
      !(problem.usual_rules && std::ranges::all_of(suite.entries(), has_no_input))) {
    return {
        "tests", Status::warning,
        tr("nothing says what a valid input is, so the {} went unchecked", counted(count, "test")) +
            (!problem.origin.is_imported ? tr("; add 'input'") : Message{})};
  }
  return check_from("tests", faults,
                    count == 1 ? tr("the one test is valid") : tr("all {} tests are valid", count),
                    tr("{0} of {1} tests are invalid or cannot be made", faulty, count));
}

Check InputAudit::bounds(const Work& work) const {
  const auto& description = tests_.problem().description;
  if (!description) return {};
  const std::vector<input::Bound> all = input::bounds_of(*description);
  Check check{"bounds", Status::passed, tr("all {} bounds are reached", all.size())};
  for (const input::Bound bound : all) {
    if (reached_.contains(bound)) continue;
    input::Style style{"", 1, 6};
    style.aim = bound;
    const std::string text = input::generate(*description, style, [&](const std::string& made) {
      return tests_.objection(Blob::of(made), work.stop);
    });
    const Message name = input::describe(*description, bound);
    if (input::validate(*description, text).reached.contains(bound)) {
      check.status = Status::failed;
      check.details.push_back(tr("no test has {}; add one, or put `- described` in 'tests'", name));
    } else {
      check.status = std::max(check.status, Status::warning);
      check.details.push_back(
          tr("no valid input was found with {}; tighten the bound, or add such a test", name));
    }
  }
  if (check.status == Status::passed) return check;
  check.summary = tr("{0} of {1} bounds are not reached", check.details.size(), all.size());
  return check;
}

ValidBank::ValidBank(TestSet& tests, const Work& work)
    : TestSuite(tests, work,
                std::bind_front(&InputAudit::inspect, std::make_shared<InputAudit>(tests))) {
  for (const Entry& entry : entries()) {
    if (entry.fault) throw InputError(*entry.fault);
  }
}

Check check_generators(TestSuite& suite, Clock::time_point made, const Work& work) {
  std::vector<const Test*> generated;
  for (const Test& test : suite.problem().tests) {
    if (std::holds_alternative<GeneratedInput>(test.input)) generated.push_back(&test);
  }
  if (generated.empty()) return {};
  std::vector<Message> faults(generated.size());
  work.for_each(generated.size(), [&](std::size_t i, const std::stop_token& stop) {
    const Test& test = *generated[i];
    const auto again =
        suite.remembered({"deterministic", suite.tests().input_key(test, stop)}, [&] {
          std::this_thread::sleep_until(made + std::chrono::milliseconds(1100));
          const bool same = digest_of(suite.tests().fresh_input(test, stop)) ==
                            digest_of(suite.tests().input_of(test, stop));
          return same ? std::optional<std::string>("") : std::nullopt;
        });
    if (again) return;
    faults[i] =
        tr("{}: {} printed something else the second time; seed it from its arguments alone",
           test.name, std::get<GeneratedInput>(test.input).generator.source.string());
  });
  return check_from("generators", faults, tr("the generators are deterministic"),
                    tr("a generator is not deterministic"));
}

}  // namespace grader
