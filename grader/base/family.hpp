#pragma once

namespace grader {

/// A language's kind of syntax. It decides how sources are read and named, and which function
/// driver they get.
enum class Family { c, cpp, java, python, javascript, other };

constexpr bool is_c_or_cpp(Family family) {
  return family == Family::c || family == Family::cpp;
}

}  // namespace grader
