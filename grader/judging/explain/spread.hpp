#pragma once

#include <string>
#include <vector>

namespace grader {

struct Syntax;

/// C or C++ in which each square bracket, and the opening of each member call, has a line to
/// itself. A stack gives only lines, and so those then tell which container was at fault.
struct SplitSource {
  struct Line {
    int original = 0;
    std::string subject{};  ///< what is subscripted, or whose member is called
    std::string member{};
  };

  std::string text;
  std::vector<Line> lines;

  /// With `breaks` false it is the source as it stands.
  SplitSource(std::string_view source, const Syntax& syntax, bool breaks);
};

}  // namespace grader
