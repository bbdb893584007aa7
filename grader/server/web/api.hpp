#pragma once

#include "server/course/outside_json.hpp"
#include "server/web/submitting.hpp"

namespace grader::server {

Response json_reply(Json fields, int status = 200);

/// The request's body, which must be a small object. Its accessors throw InputError, naming the
/// key.
class JsonBody {
 public:
  explicit JsonBody(const Request& request);

  std::string text(const char* key) const { return text_in(json_, key); }
  std::string optional_text(const char* key) const { return has(key) ? text(key) : ""; }

  bool has(const char* key) const { return json_.contains(key) && !json_[key].is_null(); }

  /// Empty if it is absent.
  std::optional<std::int64_t> whole_number(const char* key) const;

  /// As someone would type it. Empty if it is absent.
  std::string number_text(const char* key) const;
  bool truth(const char* key) const;

  /// `problem`; `filename` and `source`, or `files`; and perhaps `language` and `assignment`.
  SubmitRequest submit_request() const;

 private:
  static std::string text_in(const Json& object, const char* key);
  static SentFile file_in(const Json& object);

  Json json_;
};

Json time_value(const std::optional<Moment>& moment);

/// From `?limit=`.
std::int64_t list_limit(const RequestContext& context, std::int64_t usual);

}  // namespace grader::server
