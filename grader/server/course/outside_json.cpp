#include "server/course/outside_json.hpp"

#include "support/base/display.hpp"

namespace grader::server {

Json parse_object(std::string_view text, int most_parts) {
  constexpr int deepest = 8;
  constexpr int most_members = 2000;  // each is compared with those before it
  int parts = 0;
  std::array<int, deepest + 2> members{};
  const auto count = [&](int depth, Json::parse_event_t event, Json& /*value*/) {
    if (depth > deepest || ++parts > most_parts ||
        (event == Json::parse_event_t::key && ++members.at(depth) > most_members))
      throw InputError(tr("the JSON has too many parts"));
    if (event == Json::parse_event_t::object_start) members.at(depth + 1) = 0;
    return true;
  };
  Json json;
  try {
    json = Json::parse(text, count);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(tr("the body is not JSON: {}",
                        printable_line(shorten(what.substr(what.find(' ') + 1), 200))));
  }
  if (!json.is_object()) throw InputError(tr("the body must be a JSON object"));
  return json;
}

const Json& member_of(const Json& object, const std::string& key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

std::string text_at(const Json& object, const std::string& key) {
  const Json& value = member_of(object, key);
  if (value.is_number_integer()) return value.dump();
  return value.is_string() ? value.get<std::string>() : "";
}

Strings texts_at(const Json& object, const std::string& key) {
  Strings texts;
  for (const Json& item : member_of(object, key)) {
    if (item.is_string()) texts.push_back(item);
  }
  return texts;
}

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace grader::server
