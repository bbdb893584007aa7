#include "languages/trace.hpp"

#include <charconv>

#include "support/base/display.hpp"

namespace grader {
namespace {

/// A library's file of the same name has a folder before it.
std::optional<Place> place_in(std::string_view frame, const Submission& submission,
                              const std::string& separator) {
  for (const SourceFile& file : submission.files) {
    const std::string name = printable(file.name) + separator;
    const std::size_t at = frame.find(name);
    if (at == std::string_view::npos) continue;
    const bool own = at == 0 || contains("( \t\"", frame.substr(at - 1, 1)) ||
                     frame.substr(0, at).ends_with("file://");
    const int line = leading_number(frame.substr(at + name.size()));
    if (own && line >= 1 && line <= std::ssize(split_lines(file.text))) return Place{&file, line};
  }
  return std::nullopt;
}

}  // namespace

Lines from_last(Lines lines, const std::function<bool(std::string_view)>& starts) {
  const auto found = std::find_if(lines.rbegin(), lines.rend(), starts);
  return found == lines.rend() ? Lines{} : lines.last(found - lines.rbegin() + 1);
}

std::vector<Place> places_in(Lines frames, const Submission& submission,
                             const std::string& separator) {
  std::vector<Place> stack;
  for (const std::string_view frame : frames) {
    if (const auto place = place_in(frame, submission, separator)) stack.push_back(*place);
  }
  return stack;
}

std::string_view without_package(std::string_view heading) {
  return heading.substr(heading.substr(0, heading.find(':')).rfind('.') + 1);
}

int leading_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace grader
