#include "problems/inference/probing/numbers.hpp"

#include <set>

#include "problems/inference/probing/pattern.hpp"

namespace grader::probing {
namespace {

using Objections = std::set<Failure>;

/// Some copies of one number, which is counted in its last decimal place, or in millionths.
struct NumberText {
  static constexpr int most_places = 6;

  std::size_t count = 1;
  int decimals = 0;
  std::int64_t value = 0;

  int places() const { return std::min(decimals, most_places); }

  std::int64_t unit() const {
    std::int64_t units = 1;
    for (int place = 0; place < places(); ++place) units *= 10;
    return units;
  }

  std::string spelling(std::int64_t number) const {
    std::string digits = fmt::format("{:0{}}", std::abs(number), places() + 1);
    if (decimals > 0) digits.insert(digits.size() - places(), ".");
    return (number < 0 ? "-" : "") + digits.append(decimals - places(), '0');
  }

  std::string with(std::size_t column, const std::string& word) const {
    Strings words(count, spelling(value));
    words[column] = word;
    return join(words, " ");
  }
};

/// More decimal places come first.
std::vector<NumberText> usual_numbers(bool is_line) {
  constexpr std::size_t most_columns = 5;
  std::vector<NumberText> all;
  for (const int decimals : {9, 6, 5, 4, 3, 2, 1}) {
    for (const int halves : {1, 3, 101})
      all.push_back({1, decimals, NumberText{1, decimals}.unit() * halves / 2});
  }
  for (std::size_t count = 1; count <= (is_line ? most_columns : 1); ++count) {
    for (const int value : {1, 5, 50}) all.push_back({count, 0, value});
  }
  return all;
}

/// The last number from `near` towards `far` up to which all pass. It is seldom far away.
template <typename Test>
std::int64_t farthest(std::int64_t near, std::int64_t far, const Test& passes) {
  const std::int64_t sign = far < near ? -1 : 1;
  std::int64_t good = 0;
  for (std::int64_t bad = std::abs(far - near) + 1; bad - good > 1;) {
    const std::int64_t next = bad / 32 > good ? 16 * good + 1 : good + (bad - good) / 2;
    (passes(near + sign * next) ? good : bad) = next;
  }
  return near + sign * good;
}

class NumberFinder {
 public:
  NumberFinder(const Read& read, Probe& probe, const Orders& orders)
      : read_(read), probe_(probe), orders_(orders) {}

  Orders find() {
    if (!choose_best() || !refuses_other_texts()) return {};
    const std::int64_t top = best_.decimals == 0 ? 999'999'999'999'999'999 : giga * best_.unit();
    const std::int64_t scale = best_.decimals == 0 ? 1 : 1'000'000 / best_.unit();
    Orders found;
    for (std::size_t column = 0; column < best_.count; ++column) {
      const bool has_sign = objections_to(best_.with(column, best_.spelling(-1))).empty();
      const std::int64_t low = bound(column, has_sign ? -top : 0);
      found.push_back(
          {Order::Kind::number, read_.site + static_cast<Site>(column),
           fmt::format("{} {} {}", best_.decimals, low * scale, bound(column, top) * scale)});
    }
    return found;
  }

 private:
  static constexpr std::int64_t giga = 1'000'000'000;

  /// Those that the best text does not meet with too.
  Objections objections_to(const std::string& text) {
    if (!pattern_.matches(text)) return {Failure{read_.site}};
    Trace trace = probe_.invent_with(orders_, read_.site, text);
    if (trace.ending == Trace::Ending::broken) trace.failures.emplace_back();
    Objections found;
    for (const Failure& failure : trace.failures) {
      if (!usual_.contains(failure)) found.insert(failure);
    }
    return found;
  }

  /// A crash hides the failures that would have followed it.
  bool choose_best() {
    const auto rank = [](const Objections& all) { return std::pair(all.contains({}), all.size()); };
    std::optional<Objections> fewest;
    for (const NumberText& each : usual_numbers(read_.kind == Read::Kind::line)) {
      const std::string text = each.with(0, each.spelling(each.value));
      if (!pattern_.matches(text) || (fewest && fewest->empty())) continue;
      Objections own = objections_to(text);
      if (fewest && rank(own) >= rank(*fewest)) continue;
      fewest = std::move(own);
      best_ = each;
    }
    usual_ = fewest.value_or(Objections{});
    return fewest.has_value();
  }

  /// A lone string of digits is a number only if it may not start with a zero.
  bool refuses_other_texts() {
    const std::string good = best_.spelling(best_.value);
    Strings words{"a" + good.substr(1), good + ".5.5"};
    if (best_.decimals == 0) words.push_back(std::string(25, '1'));
    if (best_.count == 1 && best_.decimals == 0) words.push_back("0" + good);
    return std::ranges::none_of(
        words, [&](const std::string& word) { return objections_to(best_.with(0, word)).empty(); });
  }

  /// Where the last of the checks sets in. An earlier one may compare it with another value, and so
  /// may one that keeps an integer small. The validator's comparisons show those later.
  std::int64_t bound(std::size_t column, std::int64_t far) {
    const auto text = [&](std::int64_t value) { return best_.with(column, best_.spelling(value)); };
    far = farthest(best_.value, far, [&](std::int64_t n) { return pattern_.matches(text(n)); });
    const Objections all = objections_to(text(far));
    if (all.empty()) return far;
    const std::int64_t last = farthest(best_.value, far, [&](std::int64_t value) {
      return !std::ranges::includes(objections_to(text(value)), all, std::less{});
    });
    return best_.decimals == 0 && far > last && last <= best_.value ? far : last;
  }

  const Read& read_;
  Probe& probe_;
  const Orders& orders_;
  const grader_probe::Pattern pattern_ = grader_probe::Pattern::parse(read_.pattern);
  NumberText best_;
  Objections usual_;
};

}  // namespace

Orders numbers_in(const Read& read, Probe& probe, const Orders& orders) {
  return NumberFinder(read, probe, orders).find();
}

}  // namespace grader::probing
