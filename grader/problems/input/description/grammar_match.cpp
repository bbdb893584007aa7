// Earley's method over the states of the rules, with Leo's shortcut for a rule that ends in a rule.
// It never backtracks or recurses, and is linear for patterns and for the usual grammars.

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "problems/input/description/grammar.hpp"
#include "support/base/display.hpp"
#include "support/base/error.hpp"

namespace grader::input {

class Grammar::Matcher {
 public:
  Matcher(const Grammar& grammar, std::size_t length)
      : grammar_(grammar),
        latest_(grammar.entries_.size(), -1),
        steps_left_(2'000'000 + (100 + std::ssize(grammar.symbols_)) * std::int64_t(length)) {
    add({grammar.entries_.front(), 0});
    expand();
  }

  /// False if no match goes on with this letter.
  bool take(std::int64_t letter) {
    items_.swap(before_);
    for (const Item item : before_) seen_.erase(key_of(item));
    items_.clear();
    first_new_call_ = static_cast<int>(callers_.size());
    for (const Item item : before_) {
      const State& state = grammar_.states_[item.state];
      if (state.symbol < 0) continue;
      const Letters& letters = grammar_.symbols_[state.symbol].letters;
      if (std::binary_search(letters.begin(), letters.end(), letter)) add({state.next, item.call});
    }
    expand();
    return !items_.empty();
  }

  bool is_complete() const { return seen_.contains(key_of({0, 0})); }

 private:
  /// A call is one rule, begun at one position.
  struct Item {
    int state;
    int call;
  };

  static std::int64_t key_of(Item item) { return std::int64_t{item.call} << 32 | item.state; }

  void add(Item item) {
    if (--steps_left_ < 0) {
      throw InputError(
          tr("the pattern '{}' can match a long string in too many ways; make its "
             "alternatives and repeats start differently",
             shorten(grammar_.pattern_, 60)));
    }
    if (seen_.insert(key_of(item)).second) items_.push_back(item);
  }

  void expand() {
    for (std::size_t next = 0; next < items_.size();) {
      const Item item = items_[next++];
      const State& state = grammar_.states_[item.state];
      if (item.state == 0) {
        if (item.call < first_new_call_) finish(item.call);
      } else if (state.symbol < 0) {
        add({state.next, item.call});
        add({state.other, item.call});
      } else if (state.symbol < std::ssize(latest_)) {
        begin(state.symbol, {state.next, item.call});
      }
    }
  }

  /// A rule that can be empty is also stepped over, since it may have finished here already.
  void begin(int rule, Item afterwards) {
    if (latest_[rule] < first_new_call_) {
      latest_[rule] = static_cast<int>(callers_.size());
      callers_.emplace_back();
      add({grammar_.entries_[rule], latest_[rule]});
    }
    callers_[latest_[rule]].push_back(afterwards);
    if (grammar_.symbols_[rule].lengths.least == 0) add(afterwards);
  }

  void finish(int call) {
    const auto only_ends = [&](int own) {
      return callers_[own].size() == 1 && callers_[own].front().state == 0;
    };
    int outermost = call;
    while (only_ends(outermost)) outermost = callers_[outermost].front().call;
    while (call != outermost) call = std::exchange(callers_[call].front().call, outermost);
    add({0, outermost});
    for (const Item item : callers_[outermost]) add(item);
  }

  const Grammar& grammar_;
  std::vector<Item> items_;
  std::vector<Item> before_;
  std::unordered_set<std::int64_t> seen_;
  std::vector<std::vector<Item>> callers_{1};  ///< what goes on when each call finishes
  std::vector<int> latest_;                    ///< the last call of each rule
  int first_new_call_ = 0;
  std::int64_t steps_left_;
};

std::optional<std::size_t> Grammar::mismatch(const Letters& text) const {
  Matcher matcher(*this, text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!matcher.take(text[at])) return at;
  }
  return matcher.is_complete() ? std::nullopt : std::optional(text.size());
}

}  // namespace grader::input
