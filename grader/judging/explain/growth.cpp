#include "judging/explain/growth.hpp"

#include <cmath>

#include "judging/explain/growth_meter.hpp"

namespace grader {
namespace {

using std::chrono::milliseconds;

constexpr double mebibyte = 1 << 20;
constexpr double hour = 3600;
constexpr double year = 365 * 24 * hour;

std::vector<input::Style> styles_for(const input::Description& description, const Test& failed) {
  std::vector<input::Style> styles = input::plan_tests(description);
  std::erase_if(styles,
                [](const input::Style& style) { return style.scale != input::unlimited_scale; });
  std::stable_partition(styles.begin(), styles.end(), [](const input::Style& style) {
    return style.name.starts_with("largest");
  });
  if (const auto* described = std::get_if<DescribedInput>(&failed.input)) {
    styles.insert(styles.begin(), *described->style);
    if (styles.front().scale != input::unlimited_scale) styles.front().aim.reset();
  }
  if (styles.empty()) styles.push_back({"random"});
  for (input::Style& style : styles) {
    style = {style.name,    ~style.seed, input::unlimited_scale,
             style.pattern, style.shape, style.aim};
  }
  return styles;
}

std::string count_text(double count) {
  return input::to_string(static_cast<input::Quantity>(count) * input::one);
}

Message amount_text(double amount, bool of_memory) {
  if (of_memory) {
    amount = std::min(amount, 1e24);
    const bool vast = amount >= 2048 * mebibyte;
    return verbatim(count_text(roughly(amount / mebibyte / (vast ? 1024 : 1))) +
                    (vast ? " GiB" : " MiB"));
  }
  if (amount >= year) return tr("a year or more");
  if (amount >= 2 * hour) return tr("{} hours", count_text(roughly(amount / hour)));
  if (amount >= 10) return verbatim(count_text(roughly(amount)) + " s");
  return verbatim(to_string(Duration(std::llround(roughly(amount) * 1e6))));
}

class Survey {
 public:
  Survey(TestSet& tests, input::MainSize size, bool of_memory)
      : tests_(tests), size_(std::move(size)), of_memory_(of_memory) {
    if (!input::is_name(size_.name.en) && !size_.name.en.starts_with("len(")) {
      aside_ = tr(" Here n is {}.", size_.name);
      size_.name = verbatim("n");
    }
    if (!size_.alone) {
      aside_ = aside_ + tr(" The other sizes grew with {}.", size_.name);
    }
  }

  std::optional<Growth> of(const Program& program, const input::Style& style,
                           const std::stop_token& stop) const {
    GrowthMeter meter(tests_, program, size_, style, of_memory_, of_memory_ ? 2 * mebibyte : 0.002);
    const double limit = meter.amount_of({0, meter.limits().cpu, meter.limits().memory});
    const Growth::Point largest =
        meter.measure(size_.span.high, of_memory_ ? meter.limits().cpu : milliseconds(300), stop);
    if (largest.finished && meter.amount_of(largest) < limit / 2) return std::nullopt;
    const std::int64_t full_size = largest.size > 0 ? largest.size : size_.span.high;
    meter.climb(stop);
    Growth growth{of_memory_, size_.name, meter.points()};
    const std::optional<Power> fit = power_of(meter.costs());
    if (!fit) return as_measured(growth, meter, full_size);
    const Cost last = meter.costs().back();
    const auto full = static_cast<double>(full_size);
    const double forecast = meter.start() + last.amount * std::pow(full / last.size, fit->exponent);
    // Reading the input and warming up are linear too, and can hide what takes over later.
    const bool premature = fit->exponent == 1 && last.size < full / 8;
    if (premature || forecast < 0.8 * limit) return as_measured(growth, meter, full_size);
    growth.exponent = fit->exponent;
    const Message amount = amount_text(forecast, of_memory_);
    const bool bare = !of_memory_ && forecast >= year;
    growth.message =
        tr("{} grows {}, so {} = {} would take {}", resource(), pace(*fit), size_.name,
           count_text(full),
           bare ? amount : (fit->steeper ? tr("over {}", amount) : tr("about {}", amount)));
    return growth;
  }

  /// A clause to add to the program's own, or nothing.
  Message of_reference(Growth& growth, const input::Style& style,
                       const std::stop_token& stop) const {
    const Problem& problem = tests_.problem();
    if (!problem.reference) return {};
    Toolbox& tools = tests_.tools();
    const Program& reference = tools.program(tests_.reference(stop), stop);
    GrowthMeter meter(tests_, reference, size_, style, of_memory_,
                      of_memory_ ? mebibyte / 2 : 0.001);
    Growth::Point largest;
    for (const std::int64_t part : {8, 4, 2, 1}) {
      largest = meter.measure(size_.span.high / part, meter.limits().cpu, stop);
    }
    if (const auto fit = power_of(meter.costs()); fit && !fit->steeper) {
      growth.reference_exponent = fit->exponent;
      return tr("; the reference grows as {}", power_text(size_.name.en, fit->exponent));
    }
    if (!largest.finished || largest.size == 0) return {};
    return tr("; the reference takes {} there", amount_text(meter.amount_of(largest), of_memory_));
  }

  const Message& aside() const { return aside_; }

 private:
  Message resource() const { return of_memory_ ? tr("Memory") : tr("Time"); }

  Message pace(Power power) const {
    const std::string text = power_text(size_.name.en, power.exponent);
    return power.steeper ? tr("faster than {}", text) : tr("about as {}", text);
  }

  /// Where no power fits, two measurements may still show that it gives out far too soon.
  std::optional<Growth> as_measured(Growth growth, const GrowthMeter& meter,
                                    std::int64_t full) const {
    constexpr double steepest = 6;
    if (growth.points.size() < 2 || growth.points.back().finished) return std::nullopt;
    const Growth::Point& high = growth.points.back();
    const double reached =
        of_memory_ ? static_cast<double>(meter.limits().memory.count) : meter.amount_of(high);
    const auto is_far_below = [&](const Growth::Point& point) {
      const double ratio = static_cast<double>(high.size) / static_cast<double>(point.size);
      const double cost = std::max(meter.amount_of(point) - meter.start(), meter.start() / 4);
      return point.finished && cost * std::pow(ratio, steepest) < reached - meter.start();
    };
    auto low = std::find_if(growth.points.rbegin(), growth.points.rend(), is_far_below);
    const bool steep = low != growth.points.rend();
    if (!steep && high.size > full / 4) return std::nullopt;
    if (!steep) low = growth.points.rbegin() + 1;
    const auto count = [](std::int64_t size) { return count_text(static_cast<double>(size)); };
    growth.message =
        tr("{0} rose from {1} on an input with {2} = {3} to over {4} on one with {2} = {5}, and "
           "{2} can be {6}.",
           resource(), amount_text(meter.amount_of(*low), of_memory_), size_.name, count(low->size),
           amount_text(reached, of_memory_), count(high.size), count(full));
    return growth;
  }

  TestSet& tests_;
  input::MainSize size_;
  bool of_memory_;
  Message aside_;
};

}  // namespace

std::optional<Growth> measure_growth(TestSet& tests, const Program& program, const Test& failed,
                                     bool of_memory, Budget& budget, std::size_t most_styles) {
  const Problem& problem = tests.problem();
  const auto size = problem.description ? input::main_size_of(*problem.description) : std::nullopt;
  if (!size || problem.is_interactive()) return std::nullopt;
  const Survey survey(tests, *size, of_memory);
  for (const input::Style& style : styles_for(*problem.description, failed)) {
    if (most_styles-- == 0) break;
    std::optional<Growth> growth;
    budget.needed_step(1, [&](const auto& stop) { growth = survey.of(program, style, stop); });
    if (!growth) continue;
    Message& message = growth->message;
    if (growth->exponent) {
      budget.step(1, [&](const auto& stop) {
        message = message + survey.of_reference(*growth, style, stop);
      });
      message = message + verbatim(".");
    }
    message = message + survey.aside();
    return growth;
  }
  return std::nullopt;
}

}  // namespace grader
