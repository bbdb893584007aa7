#include "judging/repair/examples.hpp"

#include "judging/judge/reveal.hpp"
#include "judging/judge/schedule.hpp"
#include "judging/repair/alignment.hpp"
#include "support/base/hash.hpp"

namespace grader::repair {
namespace {

constexpr std::size_t largest_fresh = 3000;
constexpr std::size_t series_length = 601;  // a prime, so that a stride visits all of it

/// From 0 to 1.
double likeness(const Pieces& one, const Pieces& other) {
  std::size_t unmatched = 0;
  for (const Difference& part : differences(one, other))
    unmatched += part.end - part.begin + part.new_end - part.new_begin;
  return 1 - static_cast<double>(unmatched) / static_cast<double>(one.size() + other.size() + 1);
}

double nearness(std::string_view output, std::string_view answer, bool spacing_counts) {
  constexpr std::size_t most_pieces = 120;
  Pieces given = pieces_of(spacing_counts ? output : trim_end(output), most_pieces);
  Pieces wanted = pieces_of(spacing_counts ? answer : trim_end(answer), most_pieces);
  const double whole = likeness(given, wanted);
  for (Pieces* pieces : {&given, &wanted})
    std::erase_if(*pieces, [](std::string_view piece) { return is_space(piece.front()); });
  return 0.1 + 0.25 * whole + 0.45 * likeness(given, wanted);
}

}  // namespace

Examples::Examples(InputRunner& runner, const Program& program, const Result& result, int jobs,
                   const std::stop_token& stop)
    : runner_(runner),
      tests_(runner.tests()),
      program_(program),
      fresh_(tests_),
      jobs_(jobs),
      has_fresh_(fresh_.exist() && can_compare(tests_.problem(), {})) {
  constexpr std::size_t most_tests = 40;
  const Problem& problem = tests_.problem();
  const auto is_open = [&](const Test& test) { return is_revealed(test, problem.reveal); };
  const Counterexample* counterexample = result.counterexample();
  if (counterexample != nullptr && can_compare(problem, {}))
    shown_ = answered([&] { return Blob::of(counterexample->input); }, stop);
  const Test* failed = failed_test(problem, result);
  if (counterexample == nullptr && failed != nullptr && is_open(*failed))
    shown_ = tests_.load(*failed, stop);
  const auto add_data = [&](const TestData& data) {
    return add({data.input.text(), data.answer.text(), data.rules});
  };
  starts_with_shown_ = shown_ && add_data(*shown_);
  for (const Test& test : problem.tests) {
    if (is_open(test) && all_.size() < most_tests &&
        tests_.input_of(test, stop).size() <= std::int64_t{largest_input})
      add_data(tests_.load(test, stop));
  }
}

bool Examples::add(Example example) {
  const std::size_t room = largest_input / (tests_.problem().is_function() ? 4 : 1);
  if (example.input.size() > room || example.answer.size() > room ||
      inputs_.contains(example.input))
    return false;
  example.step_limit = usual_step_limit + 20 * std::ssize(example.input + example.answer);
  inputs_.insert(all_.emplace_back(std::move(example)).input);
  return true;
}

std::optional<TestData> Examples::answered(const std::function<std::optional<Blob>()>& make,
                                           const std::stop_token& stop) {
  try {
    const std::optional<Blob> input = make();
    if (!input) return std::nullopt;
    const auto answer = [&] { return runner_.data_for(*input, stop).answer; };
    if (input->size() > std::int64_t{largest_fresh}) return TestData{*input, answer()};
    const std::string key =
        Hasher().add("fresh answer").add(tests_.reference(stop).key).add(input->text()).digest();
    return TestData{*input, tests_.workshop().cache().find_or_make(key, answer)};
  } catch (const Error&) {
    return std::nullopt;  // the problem's own programs failed, which says nothing of a fix
  }
}

void Examples::draw(std::size_t count, const std::stop_token& stop) {
  constexpr std::size_t stride = 7;  // the series starts with many tiny ones
  const std::size_t first = drawn_;
  if (!has_fresh_ || count <= first) return;
  drawn_ = count;
  std::vector<std::optional<Example>> found(count - first);
  const auto keep = [&] {
    for (std::optional<Example>& example : found) {
      if (example) add(std::move(*example));
    }
  };
  try {
    run_in_order(found.size(), jobs_, stop, [&](std::size_t i, const std::stop_token& own) {
      const auto make = [&]() -> std::optional<Blob> {
        auto input = fresh_.at((first + i) * stride % series_length, own, largest_fresh);
        return input && !runner_.is_hidden(input->text(), own) ? input : std::nullopt;
      };
      if (const auto data = answered(make, own))
        found[i] = Example{data->input.text(), data->answer.text(), nullptr, true};
      return true;
    });
  } catch (const Cancelled&) {
    keep();
    throw;
  }
  keep();
}

std::optional<TestData> Examples::unseen(std::size_t index, const std::stop_token& stop) {
  const std::vector<Test>& tests = tests_.problem().tests;
  const auto make = [&] {
    std::optional<Blob> input;
    if (index % 2 == 1 && !runner_.rules().is_inferred)
      input = fresh_.like(tests[tests.size() - 1 - index / 2 % tests.size()], index, stop);
    return input ? input : fresh_.at(series_length + index, stop, runner_.rules().most_bytes);
  };
  return answered(make, stop);
}

double Examples::judge_output(const Example& example, const std::string& output,
                              const std::stop_token& stop) {
  const Comparison& comparison =
      tests_.problem().comparison_under(tests_.rules_or_usual(example.rules));
  try {
    if (is_accepted(tests_, program_.recipe, example.data(), output, stop)) return 1;
  } catch (const Error&) {
    return 0;  // the checker could not cope with it
  }
  return nearness(output, example.answer,
                  comparison.kind == Comparison::Kind::exact || comparison.flags.space_sensitive);
}

double Examples::score(const Example& example, const JobResult& run, const std::stop_token& stop) {
  // A right output before a crash or a hang is still a step forward.
  if (!run.has_finished()) {
    const bool is_begun = !run.output.empty() && run.output.starts_with(trim_end(example.answer));
    return is_begun ? 0.05 : 0;
  }
  if (run.output == example.answer) return 1;
  const std::pair key(&example, std::hash<std::string>{}(run.output));
  if (const std::lock_guard lock(mutex_); scores_.contains(key)) return scores_.at(key);
  const double score = judge_output(example, run.output, stop);
  const std::lock_guard lock(mutex_);
  return scores_[key] = score;
}

}  // namespace grader::repair
