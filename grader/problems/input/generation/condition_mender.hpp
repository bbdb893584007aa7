#pragma once

#include "problems/input/generation/value_search.hpp"
#include "problems/input/validation/evaluator.hpp"
#include "problems/input/validation/reading.hpp"

namespace grader::input {

/// What the passes over one input share.
struct Effort {
  gen::Random random;
  std::int64_t steps_left;
  Scope outer;  ///< the bounds of the variables
  int pass = 0;
};

/// Changes items until the condition holds all along its walk, as far as it can. Returns the data
/// that it has changed.
std::vector<const Datum*> meet_condition(const Walk& condition, Reading& reading, Effort& effort);

/// Meets goals at the present position of a walk, by changing one item or one aggregate at a time.
class ConditionMender {
 public:
  ConditionMender(Reading& reading, Effort& effort)
      : reading_(reading),
        effort_(effort),
        random_(effort.random),
        evaluator_(reading.scope, reading.data) {}

  std::vector<const Datum*> changed;  ///< some may come twice

  void meet(const Walk& walk);

 private:
  bool make_true(const Walk& walk, const Expression& condition);
  bool reach(const Walk& walk, const Goal& goal);
  std::vector<const Step*> steps_in(const Walk& walk, const Expression& expression);
  bool change_item(const Walk& walk, const Step& step, const Goal& goal);
  void sort_items(const Walk& walk);

  /// Keeps the edit of an item if `works` afterwards.
  bool attempt(const Walk& walk, Item item, const std::function<void()>& edit,
               const std::function<bool()>& works);
  bool reload(const Walk& walk);
  void draw(Item item);
  static void copy(Item from, Item to);
  static std::int64_t& cell_of(Item item) {
    return item.datum->values[std::max<std::int64_t>(item.at, 0)];
  }

  /// Empty unless any value in it can take the item's place.
  static std::optional<Span> range_of(Item item);

  // In aggregate_mender.cpp.
  bool change_aggregate(const Step& step, const Goal& goal);
  void shift_sum(const Step& step, Quantity gap);
  Quantity room_of(const Walk& walk, bool rising);
  void shift_extreme(const Step& step, Quantity target, bool widens);
  void add_variety(const Step& step, std::int64_t missing);
  void drop_variety(const Step& step, std::int64_t kept);
  std::vector<Item> editable_items(const Walk& walk) const;

  Reading& reading_;
  Effort& effort_;
  gen::Random& random_;
  Evaluator evaluator_;
};

}  // namespace grader::input
