#pragma once

#include "problems/input/description/description.hpp"

namespace grader::input {

/// What is known of a series before any input is read.
struct Series {
  struct Level {
    Expression most;    ///< items
    bool exact = true;  ///< it always has that many
  };

  std::string name;           ///< empty if no condition can refer to it
  std::vector<Level> levels;  ///< one for each subscript that it can take
  Expression low{};           ///< of its values
  Expression high{};
  Expression variety{};  ///< how many different values there can be
  int decimals = 0;
  bool text = false;  ///< its values are strings, and the last level is that of their letters

  std::size_t guards = 0;              ///< how many repeats and choices lie around it
  std::vector<SeriesIndex> sources{};  ///< whose values it collects over the rounds of a repeat
  bool optional = false;               ///< a round may lack it
  bool collected = false;

  /// How many subscripts lead to a value.
  std::size_t depth() const { return levels.size() - (text ? 1 : 0); }
};

Series number_series(const std::string& name, std::vector<Series::Level> levels,
                     const Variable& each);
Series letter_series(const std::string& name, std::vector<Series::Level> levels,
                     const Alphabet& alphabet);
Series text_series(const std::string& name, const Expression& length, std::size_t letters);
Series word_series(const Word& word);

/// The name of the edges of the latest graph, which an author cannot write.
constexpr const char* edges_name = "#edges";

/// The series of a description that is being read, and which of them are in scope.
class SeriesTable {
 public:
  SeriesIndex add(Series series);
  SeriesIndex size() const { return all_.size(); }
  Series& operator[](SeriesIndex index) { return all_[index]; }

  /// The latest of that name in scope.
  std::optional<SeriesIndex> find(const std::string& name) const;

  /// Those added during `read` leave the scope with it.
  void within(const std::function<void()>& read);

  /// Adds a list for each name that a repeat's rounds have read, in the series from `first` on.
  /// `count` is its number of rounds, after which its own variables come.
  std::vector<Repeat::Column> collect(SeriesIndex first, const Expression& count,
                                      const Scope& outer, std::size_t guards);

  /// Has the validator keep its values.
  void watch(SeriesIndex index);
  std::vector<bool> watched;
  bool has_list_rule = false;

 private:
  std::vector<Series> all_;
  std::vector<SeriesIndex> in_scope_;
};

}  // namespace grader::input
