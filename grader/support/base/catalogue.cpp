#include "support/base/catalogue.hpp"

#include "support/base/message.hpp"

namespace grader {

const std::unordered_map<std::string_view, const char*>& korean_catalogue() {
  static constexpr std::pair<std::string_view, const char*> entries[]{
  // NOLINT(*-c-arrays)
#include "embedded/korean.inc"
  };
  static const std::unordered_map<std::string_view, const char*> all(std::begin(entries),
                                                                     std::end(entries));
  return all;
}

const char* detail::in_korean(const char* pattern) {
  const auto found = korean_catalogue().find(pattern);
  return found == korean_catalogue().end() ? pattern : found->second;
}

}  // namespace grader
