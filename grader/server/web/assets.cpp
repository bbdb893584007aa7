#include "server/web/assets.hpp"

#include "server/web/routes.hpp"
#include "support/base/hash.hpp"
#include "support/base/record.hpp"

/// Made by grader_embed_files. A null name ends it.
extern "C" const struct EmbeddedFile {
  const char* name;
  const char* begin;
  const char* end;
} grader_embedded_files[];

namespace grader::server {
namespace {

const std::map<std::string_view, std::string_view>& embedded_files() {
  static const auto files = [] {
    std::map<std::string_view, std::string_view> all;
    for (const EmbeddedFile* file = grader_embedded_files; file->name != nullptr; ++file)
      all[file->name] = {file->begin, file->end};
    return all;
  }();
  return files;
}

Response serve_asset(RequestContext& context) {
  const std::string_view content = embedded_file("assets/" + context.parameters[1]);
  if (content.empty()) throw not_found();
  Response response{200, media_type_of(context.parameters[1]), std::string(content)};
  if (assets_path().ends_with("/" + context.parameters[0]))
    response.with("Cache-Control", "public, max-age=31536000, immutable");
  return response;
}

Response serve_openapi(RequestContext& /*context*/) {
  return {200, "application/json", std::string(embedded_file("openapi.json"))};
}

}  // namespace

std::string_view embedded_file(std::string_view name) {
  const auto found = embedded_files().find(name);
  return found == embedded_files().end() ? "" : found->second;
}

const std::string& assets_path() {
  static const std::string path = [] {
    Hasher hasher;
    for (const auto& [name, content] : embedded_files()) hasher.add(name).add(content);
    return "/assets/" + hasher.digest().substr(0, 10);
  }();
  return path;
}

const std::string& korean_for_scripts() {
  static const std::string all = [] {
    std::map<std::string, std::string> used;
    for (const auto& [name, script] : embedded_files()) {
      for (std::size_t at = 0; (at = script.find("tr(\"", at)) != std::string_view::npos;) {
        at += 4;
        const std::string english(script.substr(at, script.find('"', at) - at));
        if (const char* korean = detail::in_korean(english.c_str()); korean != english)
          used[english] = korean;
      }
    }
    return to_record(used);
  }();
  return all;
}

std::string media_type_of(const std::string& filename) {
  static const std::map<std::string, std::string> types{{".css", "text/css; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".woff2", "font/woff2"},
                                                        {".svg", "image/svg+xml"},
                                                        {".png", "image/png"},
                                                        {".jpg", "image/jpeg"},
                                                        {".jpeg", "image/jpeg"},
                                                        {".gif", "image/gif"},
                                                        {".webp", "image/webp"},
                                                        {".pdf", "application/pdf"}};
  const auto found = types.find(lower_case(fs::path(filename).extension().string()));
  return found == types.end() ? "" : found->second;
}

Routes asset_routes() {
  return {{"GET", "/assets/{version}/{path}", Access::anyone, serve_asset},
          {"GET", "/api/v1/openapi.json", Access::anyone, serve_openapi}};
}

}  // namespace grader::server
