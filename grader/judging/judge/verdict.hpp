#pragma once

#include "sandbox/outcome.hpp"
#include "support/base/blob.hpp"
#include "support/base/message.hpp"
#include "support/base/record_names.hpp"

namespace grader {

enum class Verdict { ac, wa, tle, mle, ole, rte, ce, je, skipped };

inline NameTable<Verdict> name_table(Verdict) {
  using enum Verdict;
  return {{ac, "AC"},   {wa, "WA"}, {tle, "TLE"}, {mle, "MLE"},        {ole, "OLE"},
          {rte, "RTE"}, {ce, "CE"}, {je, "JE"},   {skipped, "SKIPPED"}};
}

Message name_of(Verdict verdict);

/// AC stands for a run that finished, whatever it printed.
Verdict verdict_of(Outcome outcome);

/// The start of some text, safe to print.
struct Excerpt {
  std::string text;
  bool complete = true;
};

Excerpt excerpt_of(const Blob& data, std::int64_t longest = 2000);

}  // namespace grader
