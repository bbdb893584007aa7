#include "server/http/form.hpp"

#include <cstring>

#include "support/base/display.hpp"
#include "support/base/encoding.hpp"

namespace grader::server {
namespace {

constexpr std::size_t most_fields = 10'000;
constexpr std::size_t longest_part_head = 4096;

HttpError malformed_form() {
  return {400, tr("the form is malformed")};
}

/// Of a header such as `form-data; name="a"`. Browsers write a quotation mark as %22.
std::string parameter_of(std::string_view header, const std::string& name) {
  for (std::size_t at = 0; at < header.size(); ++at) {
    if (header[at] == '"') at = std::min(header.find('"', at + 1), header.size() - 1);
    if (header[at] != ';') continue;
    std::string_view rest =
        header.substr(std::min(header.find_first_not_of(" \t", at + 1), header.size()));
    if (lower_case(rest.substr(0, name.size() + 1)) != name + "=") continue;
    rest.remove_prefix(name.size() + 1);
    if (rest.starts_with('"')) return std::string(rest.substr(1, rest.find('"', 1) - 1));
    return std::string(rest.substr(0, rest.find_first_of("; \r")));
  }
  return "";
}

Form::Field field_in(std::string_view part) {
  const std::size_t gap = part.substr(0, longest_part_head).find("\r\n\r\n");
  if (gap == std::string_view::npos) throw malformed_form();
  const std::string_view head = part.substr(0, gap);
  const std::string path = parameter_of(head, "filename");
  return {parameter_of(head, "name"), std::string(part.substr(gap + 4)),
          printable_line(path.substr(path.find_last_of("/\\") + 1))};
}

/// memmem takes linear time whatever the text, which `find` does not.
std::size_t position_in(std::string_view text, const std::string& part) {
  const void* found = memmem(text.data(), text.size(), part.data(), part.size());
  if (found == nullptr) throw malformed_form();
  return static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

}  // namespace

Form Form::of_query(std::string_view query) {
  const auto decoded = [](std::string_view text) {
    return percent_decoded(replace_all(text, "+", " "));
  };
  Form form;
  while (!query.empty()) {
    const std::string_view pair = query.substr(0, query.find('&'));
    query.remove_prefix(std::min(pair.size() + 1, query.size()));
    const std::string_view name = pair.substr(0, pair.find('='));
    form.add({decoded(name), decoded(pair.substr(std::min(name.size() + 1, pair.size())))});
  }
  return form;
}

Form Form::of_body(const Request& request) {
  const std::string type = request.header("content-type");
  if (lower_case(type).starts_with("application/x-www-form-urlencoded"))
    return of_query(request.body);
  Form form;
  if (!lower_case(type).starts_with("multipart/form-data")) return form;
  const std::string boundary = "--" + parameter_of(type, "boundary");
  if (boundary.size() == 2) throw malformed_form();
  std::string_view rest = request.body;
  rest.remove_prefix(position_in(rest, boundary) + boundary.size());
  while (!rest.starts_with("--")) {
    const std::size_t end = position_in(rest, "\r\n" + boundary);
    form.add(field_in(rest.substr(0, end)));
    rest.remove_prefix(end + 2 + boundary.size());
  }
  return form;
}

void Form::add(Field field) {
  if (fields_.size() == most_fields) {
    throw HttpError(413, tr("the form has too many fields"));
  }
  if (field.filename.empty() && (!is_utf8(field.value) || contains(field.value, {"\0", 1}))) {
    throw HttpError(400, tr("'{}' is not text in UTF-8", printable_line(shorten(field.name, 40))));
  }
  fields_.push_back(std::move(field));
}

const Form::Field* Form::find(const std::string& name) const {
  const auto found = std::find_if(fields_.begin(), fields_.end(),
                                  [&](const Field& field) { return field.name == name; });
  return found == fields_.end() ? nullptr : &*found;
}

const std::string& Form::operator[](const std::string& name) const {
  static const std::string nothing;
  const Field* field = find(name);
  return field == nullptr || !field->filename.empty() ? nothing : field->value;
}

Strings Form::all(const std::string& name) const {
  Strings values;
  for (const Field& field : fields_) {
    if (field.name == name && field.filename.empty()) values.push_back(field.value);
  }
  return values;
}

const Form::Field* Form::file(const std::string& name) const {
  const Field* field = find(name);
  return field != nullptr && !field->filename.empty() ? field : nullptr;
}

}  // namespace grader::server
