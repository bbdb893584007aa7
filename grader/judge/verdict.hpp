#pragma once

#include "base/blob.hpp"
#include "base/message.hpp"
#include "sandbox/outcome.hpp"

namespace grader {

enum class Verdict { ac, wa, tle, mle, ole, rte, ce, je, skipped };

/// `AC`, `WA`, … `SKIPPED`.
std::string to_string(Verdict verdict);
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
