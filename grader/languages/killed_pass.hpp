#pragma once

#include "sandbox/sandbox.hpp"

namespace grader {

/// Whether a compiler, or a pass that it started, was ended by a signal from outside. Of a pass
/// there is only the compiler's word, and a source can make a compiler print anything.
enum class Killing {
  none,
  claimed,  ///< the output says so, but also holds an error of the usual kind
  certain,
};

Killing killing_of(const RunResult& compilation);

}  // namespace grader
