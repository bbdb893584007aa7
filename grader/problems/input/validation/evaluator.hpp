#pragma once

#include <unordered_set>

#include "problems/input/validation/datum.hpp"

namespace grader::input {

/// A datum, or one of its values.
struct Item {
  Datum* datum = nullptr;
  std::int64_t at = -1;
  Datum* list = nullptr;  ///< that holds the datum

  Quantity value() const;

  /// A change to a whole string may have taken one of its letters away.
  bool is_editable() const { return datum != nullptr && datum->editable && at < datum->size(); }

  /// In the order of the text.
  std::pair<std::size_t, std::int64_t> rank() const { return {datum->place.offset, at}; }
};

/// The values of a walk's terms at one position.
using Key = std::vector<Quantity>;

struct KeyHash {
  std::size_t operator()(const Key& key) const;
};
using Keys = std::unordered_set<Key, KeyHash>;

/// Carries out the steps of conditions.
class Evaluator {
 public:
  Evaluator(Scope known, Data& data) : scope(std::move(known)), items(scope.size()), data_(data) {}

  Scope scope;
  std::vector<Item> items;       ///< from which each variable has its value
  std::optional<Item> repeated;  ///< the first that `distinct` has seen twice
  bool backwards = false;        ///< loops run from the end, unless they carry a sum

  /// Calls `visit` at each position, while it returns true. False if it stopped the walk, which
  /// then stays at that position.
  bool each(const Walk& walk, const std::function<bool()>& visit);

  /// Gives the variable of a step that is no loop its value. False if there is none.
  bool load(const Step& step);

  Key key_of(const Walk& walk) const;

 private:
  bool each_from(const Walk& walk, std::size_t first, const std::function<bool()>& visit);
  Item find(const Step& step) const;
  bool has_route(const Step& step) const;
  std::optional<Interval> aggregate(const Step& step);
  Quantity count_distinct(const Step& step);

  Data& data_;
};

}  // namespace grader::input
