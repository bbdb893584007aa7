// Spells a match from left to right. Each choice is one after which the rest can still take the
// letters that are left.

#include <algorithm>

#include "problems/input/description/grammar.hpp"

namespace grader::input {
namespace {

class Speller {
 public:
  Speller(const std::vector<Grammar::Symbol>& symbols, const Letters& picks, int greed,
          gen::Random& random)
      : symbols_(symbols), picks_(picks), greed_(greed), random_(random) {}

  std::optional<Letters> spell(std::size_t steps) {
    for (; !tasks_.empty(); --steps) {
      if (steps == 0) return std::nullopt;
      const Task task = tasks_.back();
      tasks_.pop_back();
      const Symbol& symbol = symbols_[task.symbol];
      if (symbol.kind == Symbol::Kind::letter) {
        add_letter(symbol.letters);
      } else if (symbol.kind == Symbol::Kind::choice) {
        tasks_.push_back({choose(symbol, task.after), task.after});
      } else if (symbol.kind == Symbol::Kind::repeat) {
        repeat(symbol, task);
      } else {
        add_parts(symbol, task.after);
      }
    }
    return std::move(text_);
  }

 private:
  using Symbol = Grammar::Symbol;

  struct Task {
    std::size_t symbol = 0;
    Lengths after{};        ///< of all the tasks that follow it
    std::int64_t done = 0;  ///< times, of a repeat
    std::int64_t wanted = 0;
  };

  std::int64_t left() const { return std::ssize(picks_) - std::ssize(text_); }

  void add_letter(const Letters& letters) {
    const std::int64_t pick = left() > 0 ? picks_[text_.size()] : 0;
    const std::int64_t letter = letters[pick * std::ssize(letters) / Grammar::pick_range];
    const bool blank_end = letter == ' ' && (text_.empty() || left() <= 1);
    text_.push_back(blank_end ? letters.back() : letter);
  }

  void add_parts(const Symbol& symbol, Lengths after) {
    for (std::size_t i = symbol.parts.size(); i > 0; --i) {
      tasks_.push_back({symbol.parts[i - 1], after});
      after = symbols_[symbol.parts[i - 1]].lengths + after;
    }
  }

  std::size_t choose(const Symbol& choice, const Lengths& after) {
    std::vector<std::size_t> fitting;
    for (const std::size_t part : choice.parts) {
      if ((symbols_[part].lengths + after).allows(left())) fitting.push_back(part);
    }
    // With no letter to spare, alternatives that use rules might go round in circles.
    const bool tight = left() <= choice.lengths.least + after.least;
    if (tight && choice.lengths.least == 0) return choice.shortest;
    if (fitting.empty()) return tight ? choice.shortest : random_.pick(choice.parts);
    if (greed_ == 100) {
      const auto is_short = [&](std::size_t part) {
        return symbols_[part].lengths.most < Lengths::endless;
      };
      if (!std::ranges::all_of(fitting, is_short)) std::erase_if(fitting, is_short);
    }
    return random_.pick(fitting);
  }

  std::int64_t times_wanted(const Symbol& symbol) {
    if (greed_ == 0 || greed_ == 100) return greed_ == 0 ? symbol.fewest : symbol.most;
    if (symbol.most < Lengths::endless) return random_.between(symbol.fewest, symbol.most);
    std::int64_t times = symbol.fewest;
    while (random_.chance(greed_)) ++times;
    return times;
  }

  void repeat(const Symbol& symbol, Task task) {
    if (task.done == symbol.most) return;
    if (task.done == 0) task.wanted = times_wanted(symbol);
    const Lengths& once = symbols_[symbol.parts.front()].lengths;
    const std::int64_t next = task.done + 1;
    const Lengths after =
        once.repeated(std::max<std::int64_t>(symbol.fewest - next, 0),
                      symbol.most == Lengths::endless ? symbol.most : symbol.most - next) +
        task.after;
    const bool has_room = left() > task.after.least && (once + after).allows(left());
    const bool goes_on = task.done < task.wanted || !task.after.allows(left());
    if (task.done >= symbol.fewest && !(has_room && goes_on)) return;
    task.done = next;
    tasks_.push_back(task);
    tasks_.push_back({symbol.parts.front(), after});
  }

  const std::vector<Symbol>& symbols_;
  const Letters& picks_;
  int greed_;
  gen::Random& random_;
  std::vector<Task> tasks_{1};
  Letters text_;
};

}  // namespace

std::optional<Letters> Grammar::spell(const Letters& picks, int greed, gen::Random& random) const {
  return Speller(symbols_, picks, greed, random)
      .spell(100 * (picks.size() + 10) + 4 * states_.size());
}

}  // namespace grader::input
