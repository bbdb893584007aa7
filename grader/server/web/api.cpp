#include "server/web/api.hpp"

namespace grader::server {

Response json_reply(Json fields, int status) {
  Json whole{{"schema", 1}};
  whole.get_ref<Json::object_t&>().reserve(fields.size() + 1);  // growing would copy each value
  for (const auto& field : fields.items()) whole[field.key()] = std::move(field.value());
  return {status, "application/json", json_text(whole) + '\n'};
}

JsonBody::JsonBody(const Request& request) : json_(parse_object(request.body)) {}

std::string JsonBody::text_in(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found != object.end() && found->is_string()) return *found;
  throw InputError(tr("'{}' must be given, as a string", key));
}

SentFile JsonBody::file_in(const Json& object) {
  const std::string name = text_in(object, object.contains("name") ? "name" : "filename");
  if (!object.contains("source") || !object["source"].is_object())
    return {name, text_in(object, "source")};
  try {
    return {name, from_record<std::string>(object["source"].dump())};
  } catch (const RecordError&) {
    throw InputError(tr("'source' must be a string, or an object with 'base64'"));
  }
}

std::optional<std::int64_t> JsonBody::whole_number(const char* key) const {
  if (!has(key)) return std::nullopt;
  if (json_[key].is_number_integer()) return json_[key].get<std::int64_t>();
  throw InputError(tr("'{}' must be a whole number", key));
}

std::string JsonBody::number_text(const char* key) const {
  if (!has(key)) return "";
  if (json_[key].is_number()) return fmt::format("{:.4f}", json_[key].get<double>());
  throw InputError(tr("'{}' must be a number", key));
}

bool JsonBody::truth(const char* key) const {
  if (has(key) && json_[key].is_boolean()) return json_[key].get<bool>();
  throw InputError(tr("'{}' must be true or false", key));
}

SubmitRequest JsonBody::submit_request() const {
  SubmitRequest sent{
      .problem = text("problem"), .files = {}, .language = optional_text("language")};
  if (const auto files = json_.find("files"); files != json_.end()) {
    if (!files->is_array() || json_.contains("source")) {
      throw InputError(tr("'files' must be a list, and takes the place of 'source'"));
    }
    for (const Json& file : *files) sent.files.push_back(file_in(file));
  } else {
    const std::string name = sent.language.empty() ? text("filename") : optional_text("filename");
    sent.files.push_back({name.empty() ? nameless_source : name, text("source")});
  }
  if (const auto id = json_.find("assignment"); id != json_.end() && !id->is_null()) {
    sent.assignment = number_in(id->is_string() ? id->get<std::string>() : id->dump());
    if (!sent.assignment) throw InputError(tr("'assignment' must be its number"));
  }
  return sent;
}

Json time_value(const std::optional<Moment>& moment) {
  return moment ? Json(to_iso(*moment, "")) : Json();
}

std::int64_t list_limit(const RequestContext& context, std::int64_t usual) {
  constexpr std::int64_t most = 1000;
  const std::int64_t limit = optional_number(context.query, "limit").value_or(usual);
  if (limit <= most) return limit;
  throw InputError(tr("'limit' is at most {}", most));
}

}  // namespace grader::server
