#pragma once

#include "languages/workshop.hpp"
#include "problems/inference/probing/trace.hpp"

namespace grader::probing {

/// What the stand-in is to make up at one site, in place of small random values.
struct Order {
  enum class Kind : char {
    high = 'h',      ///< the highest value with seed 1, and else one in the upper part
    word = 'w',      ///< one of the texts of these orders
    alphabet = 'a',  ///< only these characters
    number = 'n',    ///< the text is a number: `DECIMALS LOW HIGH`; the next site is the next word
    closing = 'c',   ///< this line in every few rounds; `<` and `>` are the ends of a range
    endless = 'e',   ///< the input ends only after a closing line; this holds for every site
  };

  Kind kind;
  Site site;
  std::string text;
};

using Orders = std::vector<Order>;

constexpr int reads_of_start = 300;

/// Nothing more can be learnt: the validator is of a kind that no description fits, or it has used
/// up its runs or its time.
struct Stuck : std::exception {};

/// A testlib validator, built against the stand-in for testlib.h and run in the sandbox. A run
/// throws Stuck after too many others, or when they and the calling thread have used too much time.
class Probe {
 public:
  /// Throws Stuck if it does not compile.
  Probe(Submission validator, Workshop& workshop, std::stop_token stop);

  /// Answers its reads with values that the seed decides, and stops it after `most_reads`.
  Trace invent(std::uint64_t seed, const Orders& orders, int most_reads);

  /// The start of an input in which that site always reads that text.
  Trace invent_with(Orders orders, Site site, const std::string& text);

  /// Lets it read an input. The trace has only an ending and failures.
  Trace check(std::string_view input);

  /// Throws Stuck if the time is used up.
  void check_time() const;

  /// The words that its source mentions.
  const Strings& words() const { return words_; }

 private:
  Trace run(const std::string& input, Duration time);

  Workshop& workshop_;
  std::stop_token stop_;
  Strings words_;
  std::optional<Program> program_;
  int runs_ = 0;
  Duration start_;    ///< the processor time that this thread had used by then
  Duration spent_{};  ///< by the validator
};

}  // namespace grader::probing
