#include "server/web/rubric_form.hpp"

#include "server/course/rubric.hpp"
#include "support/base/names.hpp"
#include "support/config/yaml_text.hpp"

namespace grader::server {
namespace {

struct TypedLine {
  std::string name;
  std::string points;
  std::string description;
  std::string was;
};

/// Without the blank ones.
std::vector<TypedLine> typed_lines(const Form& form) {
  std::vector<TypedLine> lines(form.all("rubric_name").size());
  const auto take = [&](const char* field, std::string TypedLine::* member) {
    const Strings values = form.all(field);
    for (std::size_t i = 0; i < std::min(values.size(), lines.size()); ++i)
      lines[i].*member = trim(values[i]);
  };
  take("rubric_name", &TypedLine::name);
  take("rubric_points", &TypedLine::points);
  take("rubric_description", &TypedLine::description);
  take("rubric_was", &TypedLine::was);
  std::erase_if(lines, [](const TypedLine& line) {
    return line.name.empty() && line.points.empty() && line.description.empty();
  });
  return lines;
}

}  // namespace

std::string rubric_as_yaml(const Form& form) {
  std::string yaml;
  for (const auto& [name, points, description, was] : typed_lines(form)) {
    if (name.empty() || points.empty()) {
      throw InputError(
          tr("a line of the rubric needs a name and its points. To remove the line, "
             "empty all its fields"));
    }
    yaml += fmt::format("  - {{name: {}, points: {}{}}}\n", yaml_text(name), yaml_text(points),
                        description.empty() ? "" : ", description: " + yaml_text(description));
  }
  return yaml.empty() ? "" : "rubric:\n" + yaml;
}

bool add_rubric_to(Form& form, const Assignment& rules) {
  for (const RubricLine& line : rules.rubric) {
    if (contains(line.name, "\n") || contains(trim(line.description), "\n")) return false;
    form.add({"rubric_name", line.name});
    form.add({"rubric_points", to_string(line.points)});
    form.add({"rubric_description", line.description});
    form.add({"rubric_was", line.name});
  }
  return true;
}

std::vector<Fields> rubric_form_rows(const RequestContext& context, const Form& form) {
  constexpr std::size_t blank_lines = 3;
  std::vector<TypedLine> lines = typed_lines(form);
  lines.resize(lines.size() + blank_lines);
  std::vector<Fields> rows;
  for (const TypedLine& line : lines) {
    const std::size_t number = rows.size() + 1;
    rows.emplace_back(context.locale)
        .set("number", number)
        .set("line_name", line.name)
        .set("points", line.points)
        .set("description", line.description)
        .set("was", line.was);
  }
  return rows;
}

void keep_renamed_lines(Sql& sql, Id assignment, const Form& form, const Assignment& rules) {
  const std::vector<TypedLine> lines = typed_lines(form);
  const Strings used = used_rubric_lines(sql, assignment);
  for (const TypedLine& line : lines) {
    const RubricLine* renamed = find_rubric_line(rules, composed(line.name));
    if (renamed == nullptr || key_of(*renamed) == folded(line.was)) continue;
    const std::string key = key_of(*renamed);
    if (!is_one_of(key, used)) {
      if (!line.was.empty() && is_one_of(folded(line.was), used))
        rename_rubric_line(sql, assignment, folded(line.was), key);
    } else if (std::ranges::any_of(lines,
                                   [&](const auto& one) { return folded(one.was) == key; })) {
      throw InputError(
          tr("'{}' was the name of another line, so it is unclear which marks belong to it. Rename "
             "one line at a time. To change the order of the lines, edit the assignment as YAML",
             line.name));
    }
  }
}

}  // namespace grader::server
