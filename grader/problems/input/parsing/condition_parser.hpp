#pragma once

#include "problems/input/description/expression_parser.hpp"
#include "problems/input/parsing/declarations.hpp"

namespace grader::input {

/// Reads a condition. Each position, item and aggregate in it becomes a derived variable, whose
/// bounds tell the generator which sizes can work, and a step that gives it its value.
class ConditionParser : private ExpressionParser {
 public:
  /// The arguments must outlive it.
  ConditionParser(const Node& node, const std::string& text, Declarations& declared);

  /// Throws InputError, naming file and line.
  Walk parse();

  /// Whether it needs more than the numbers that have names.
  bool on_lists() const { return on_lists_; }

  /// The number of positions of a walk, which may be too wide a range but is never too narrow.
  Expression positions_of(const Walk& walk);

 private:
  /// A walk that is being read.
  struct Frame {
    Walk walk{};
    std::vector<Step> last{};        ///< aggregates that depend on its position
    std::set<VariableIndex> used{};  ///< the positions that it mentions
    int brackets = 0;                ///< that are open

    /// Whether one of its steps gives that variable its value.
    bool gives(VariableIndex slot) const;
  };

  std::optional<Expression> special(const std::string& word) override;
  std::optional<Expression> call_on_lists(const std::string& word);
  Expression number_named(const std::string& word);
  Expression position(const std::string& word);
  Step subscripted(Step::Kind kind, SeriesIndex series, std::string& shown);
  void add_subscript(Step& step, Expression subscript);
  Expression item(SeriesIndex series);
  Expression length();
  Expression route();
  Expression running_sum();
  Expression aggregate(const std::string& function);
  Walk argument(const std::string& function, bool& moves);
  void keep_loops(Frame& inner, VariableIndex own);
  Expression bounds_of(const Step& step, const std::string& shown);
  Expression variety_of(const Walk& walk);
  Expression add_step(Step step, Expression variable);
  bool has_comma() const;

  const Node& node_;
  Declarations& declared_;
  std::vector<Frame> frames_{1};
  std::map<std::string, Expression> positions_;
  bool on_lists_ = false;
};

}  // namespace grader::input
