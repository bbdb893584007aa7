#include "problems/inference/probing/narrow_search.hpp"

#include <set>

#include "problems/inference/probing/narrowings.hpp"

namespace grader::probing {
namespace {

/// The bytes of input that one search may look at.
constexpr std::int64_t search_budget = 30'000'000;
constexpr std::int64_t quick_input = 200'000;

/// Each step ends one of the validator's objections to the largest input.
class NarrowSearch {
 public:
  NarrowSearch(const Draft& draft, Trial& trial) : wide_(draft), narrow_(draft), trial_(trial) {}

  std::optional<Draft> run(const std::vector<Change>& changes) {
    if (!is_refused()) return std::nullopt;
    std::vector<Change> steps;
    while (!largest_.trace.accepted()) {
      find_witnesses();
      tried_ = {to_yaml(narrow_)};
      const auto found =
          std::ranges::find_if(changes, [&](const Change& each) { return step(each); });
      if (found == changes.end()) return std::nullopt;
      steps.push_back(*found);
    }
    drop_needless(std::move(steps));
    return result_;
  }

 private:
  /// A later step may end the failure of an earlier one as well.
  void drop_needless(std::vector<Change> steps) {
    for (std::size_t left_out = steps.size() - 1; left_out-- > 0;) {
      const std::optional<Draft> rest = Trial::changed(wide_, [&](Draft& draft) {
        for (std::size_t i = 0; i < steps.size(); ++i) {
          if (i != left_out) steps[i](draft);
        }
      });
      if (rest && adopt(*rest, 0))
        steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(left_out));
    }
  }

  std::optional<Sample> sample(const Described& description, const input::Style& style) {
    if (!description || bytes_left_ < 0) return std::nullopt;
    std::optional<Sample> made = trial_.sample(description, style, Trial::Search::brief);
    bytes_left_ -= made ? std::ssize(made->text) : quick_input;
    return made;
  }

  /// What a few more draws would mend is left to the generator, and a slow validator is left alone.
  bool is_refused() {
    const Described description = Trial::parse(wide_);
    for (std::uint64_t seed = 1; seed <= 3 && std::ssize(largest_.text) < quick_input; ++seed) {
      std::optional<Sample> made = sample(description, largest_style(seed));
      if (!made || made->trace.accepted() || made->trace.failures == std::vector{Failure{}})
        return false;
      largest_ = std::move(*made);
    }
    full_length_ = largest_.words();
    return true;
  }

  /// Also picks the styles whose inputs are small enough to try every change on.
  void find_witnesses() {
    const Described description = Trial::parse(narrow_);
    witnesses_.clear();
    styles_.clear();
    for (const std::int64_t scale : {10, 10, 30, 30, 30, 300, 300, 3000}) {
      const input::Style style{"medium", styles_.size() + 1, scale};
      const std::optional<Sample> made = sample(description, style);
      if (!made || std::ssize(made->text) > quick_input) break;
      styles_.push_back(style);
      for (const Failure& failure : made->trace.failures) {
        if (std::ranges::count(largest_.trace.failures, failure) > 0)
          witnesses_.try_emplace(failure, made->text);
      }
    }
    if (witnesses_.empty() && !largest_.trace.failures.empty())
      witnesses_.emplace(largest_.trace.failures.front(), largest_.text);
  }

  /// Whether it rules out the witness of a failure, and no quick input has that failure any more.
  bool is_promising(const Described& description) {
    std::set<Failure> ended;
    for (const auto& [failure, text] : witnesses_) {
      if (Trial::fits(*description, text)) {
        bytes_left_ -= std::ssize(text) / 10;
      } else {
        ended.insert(failure);
      }
    }
    for (auto style = styles_.begin(); style != styles_.end() && !ended.empty(); ++style) {
      const std::optional<Sample> made = sample(description, *style);
      if (!made || made->trace.ending != Trace::Ending::complete) return false;
      for (const Failure& failure : made->trace.failures) ended.erase(failure);
    }
    return !ended.empty();
  }

  /// Small inputs keep the wide ranges where they can, since the validator lets enough of them
  /// pass.
  std::optional<Draft> fitted_to_known(const Draft& narrow) const {
    for (const Wide least : {10, 30, 100, 1000, 10'000}) {
      std::optional<Draft> fitted = only_when_large(wide_, narrow, least);
      if (!fitted || trial_.accepts_known(*fitted)) return fitted;
    }
    return std::nullopt;
  }

  bool step(const Change& change) {
    trial_.check_time();
    const std::optional<Draft> narrow =
        bytes_left_ < 0 ? std::nullopt : Trial::changed(narrow_, change);
    const Described description = narrow ? Trial::parse(*narrow) : nullptr;
    return description && tried_.insert(to_yaml(*narrow)).second && keeps_sizes(wide_, *narrow) &&
           is_promising(description) && adopt(*narrow, std::ssize(largest_.trace.failures) - 1);
  }

  /// If its largest input is still large, and has no more than that many failures.
  bool adopt(const Draft& narrow, std::ptrdiff_t most_failures) {
    std::optional<Draft> fitted = fitted_to_known(narrow);
    std::optional<Sample> made =
        fitted ? sample(Trial::parse(*fitted), largest_style(1)) : std::nullopt;
    if (!made || made->trace.ending != Trace::Ending::complete ||
        std::ssize(made->trace.failures) > most_failures || made->words() * 2 < full_length_)
      return false;
    narrow_ = narrow;
    result_ = std::move(fitted);
    largest_ = std::move(*made);
    return true;
  }

  const Draft& wide_;
  Draft narrow_;
  std::optional<Draft> result_;  ///< `narrow_`, fitted to the known inputs
  Trial& trial_;
  Sample largest_;
  std::ptrdiff_t full_length_ = 0;            ///< in words
  std::map<Failure, std::string> witnesses_;  ///< a small input for failures of the largest
  std::vector<input::Style> styles_;
  std::set<std::string> tried_;
  std::int64_t bytes_left_ = search_budget;
};

}  // namespace

std::optional<Draft> narrowed_until_accepted(const Draft& draft, const std::vector<Change>& rules,
                                             Trial& trial) {
  std::vector<Change> changes = narrower_ranges(draft, false);
  changes.insert(changes.end(), rules.begin(), rules.end());
  std::ranges::move(narrower_ranges(draft, true), std::back_inserter(changes));
  std::optional<Draft> narrow = NarrowSearch(draft, trial).run(changes);
  if (narrow)
    narrow->guess(
        tr("The description was narrowed until the validator accepted an input of full size."));
  return narrow;
}

}  // namespace grader::probing
