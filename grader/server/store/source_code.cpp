#include "server/store/source_code.hpp"

#include <nlohmann/json.hpp>

namespace grader::server {

std::string pack_source(const SourceCode& source) {
  nlohmann::ordered_json files = nlohmann::ordered_json::array();
  for (const SourceFile& file : source.files)
    files.push_back({{"name", file.name}, {"text", file.text}, {"support", file.support}});
  return nlohmann::ordered_json{
      {"language", source.language}, {"guessed", source.language_guessed}, {"files", files}}
      .dump();
}

SourceCode unpack_source(const std::string& packed) {
  const auto json = nlohmann::json::parse(packed);
  SourceCode source{{}, json.at("language"), json.at("guessed")};
  for (const auto& file : json.at("files"))
    source.files.push_back({file.at("name"), file.at("text"), file.at("support")});
  return source;
}

}  // namespace grader::server
