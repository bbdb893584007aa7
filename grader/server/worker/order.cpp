#include "server/worker/order.hpp"

#include "base/hash.hpp"
#include "report/json_parts.hpp"

namespace grader::server {

std::string pack_solution(const Solution& source) {
  const auto fields = [](const SourceFile& file) {
    return Json{{"name", file.name}, {"text", file.text}, {"support", file.support}};
  };
  return Json{{"language", source.language},
              {"guessed", source.language_guessed},
              {"files", array_of(source.files, fields)}}
      .dump();
}

Solution unpack_solution(const std::string& packed) {
  const Json json = Json::parse(packed);
  Solution source{{}, json.at("language"), json.at("guessed")};
  for (const Json& file : json.at("files"))
    source.files.push_back({file.at("name"), file.at("text"), file.at("support")});
  return source;
}

std::string Terms::rules() const {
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
