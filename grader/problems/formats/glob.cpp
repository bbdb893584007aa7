#include "problems/formats/glob.hpp"

#include <fnmatch.h>

#include "support/base/error.hpp"

namespace grader {
namespace {

constexpr std::size_t longest_pattern = 2000;
constexpr std::size_t most_steps = 2000;

InputError bad_pattern() {
  return InputError(tr("a pattern may use * and a few {{a,b}}, but not ** or ["));
}

}  // namespace

Glob::Glob(const std::string& pattern) {
  if (pattern.size() > longest_pattern || contains_any(pattern, {"**", "["})) throw bad_pattern();
  expand(replace_all(replace_all(pattern, "\\", "\\\\"), "?", "\\?"));
}

void Glob::expand(const std::string& pattern) {
  const std::size_t close = pattern.find('}');
  const std::size_t open = pattern.rfind('{', close);
  if (++steps_ > most_steps || (close == std::string::npos) != (open == std::string::npos))
    throw bad_pattern();
  if (close == std::string::npos) {
    alternatives_.push_back(pattern.substr(0, pattern.find_last_not_of('/') + 1));
    return;
  }
  for (std::size_t start = open + 1; start <= close;) {
    const std::size_t end = std::min(pattern.find(',', start), close);
    expand(pattern.substr(0, open) + pattern.substr(start, end - start) +
           pattern.substr(close + 1));
    start = end + 1;
  }
}

bool Glob::matches(const std::string& path) const {
  return std::any_of(alternatives_.begin(), alternatives_.end(), [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME) == 0;
  });
}

bool Glob::covers(std::string path) const {
  while (!matches(path)) {
    if (!contains(path, "/")) return false;
    path.erase(path.rfind('/'));
  }
  return true;
}

}  // namespace grader
