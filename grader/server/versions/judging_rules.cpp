#include "server/versions/judging_rules.hpp"

#include "support/base/hash.hpp"

namespace grader::server {

std::string JudgingRules::digest() const {
  constexpr std::size_t length = 12;
  const bool is_plain = languages.empty() && forbidden.headers.empty() && forbidden.calls.empty();
  return (runs_all ? "+" : "") + (is_plain ? ""
                                           : Hasher()
                                                 .add(languages)
                                                 .add(forbidden.headers)
                                                 .add(forbidden.calls)
                                                 .digest()
                                                 .substr(0, length));
}

}  // namespace grader::server
