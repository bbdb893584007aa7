#include "server/web/assignment_form.hpp"

#include "problems/formats/package.hpp"
#include "server/web/rubric_form.hpp"
#include "support/config/yaml_text.hpp"

namespace grader::server {
namespace {

enum class Spelling { text, time, share, list, pairs };

struct FormKey {
  std::string group;
  std::string key;
  Spelling spelling = Spelling::text;

  std::string name() const { return group.empty() ? key : group + "_" + key; }
};

const std::vector<FormKey>& form_keys() {
  static const std::vector<FormKey> keys{{"", "title"},
                                         {"", "timezone"},
                                         {"", "opens", Spelling::time},
                                         {"", "deadline", Spelling::time},
                                         {"", "attempt"},
                                         {"", "max_attempts"},
                                         {"", "partial"},
                                         {"", "whitespace", Spelling::share},
                                         {"", "teams"},
                                         {"", "feedback"},
                                         {"", "hints"},
                                         {"", "missing"},
                                         {"", "scoreboard"},
                                         {"", "freeze"},
                                         {"", "languages", Spelling::list},
                                         {"", "extensions", Spelling::pairs},
                                         {"late", "penalty", Spelling::share},
                                         {"late", "per"},
                                         {"late", "most", Spelling::share},
                                         {"late", "grace"},
                                         {"late", "until"},
                                         {"forbidden", "headers", Spelling::list},
                                         {"forbidden", "calls", Spelling::list}};
  return keys;
}

std::string pairs_as_yaml(const std::string& text) {
  std::string yaml;
  for (const std::string_view line : split_lines(text)) {
    if (trim(line).empty()) continue;
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) {
      throw InputError(
          tr("write '{}' as a login, a colon, and then more time or a deadline", trim(line)));
    }
    yaml += fmt::format("\n  {}: {}", yaml_text(std::string(trim(line.substr(0, colon)))),
                        yaml_text(std::string(trim(line.substr(colon + 1)))));
  }
  return yaml;
}

std::string value_as_yaml(const std::string& text, Spelling spelling) {
  if (spelling == Spelling::pairs) return pairs_as_yaml(text);
  if (spelling == Spelling::list) return " " + yaml_list(split_words(replace_all(text, ",", " ")));
  return " " + yaml_text(spelling == Spelling::share && !text.ends_with('%') ? text + "%" : text);
}

/// Empty if it has seconds that the form would lose.
std::optional<std::string> as_local_time(Moment moment, const std::string& zone, bool is_deadline) {
  const std::string iso = to_iso(moment, zone);
  const bool ends_the_day = is_deadline && iso.substr(11, 5) == "23:59";
  if (zone.empty() || iso.substr(17, 2) != (ends_the_day ? "59" : "00")) return std::nullopt;
  return iso.substr(0, 16);
}

std::optional<std::string> value_as_text(const Node& node, const FormKey& key,
                                         const Assignment& rules) {
  Strings parts;
  if (key.spelling == Spelling::time) {
    const bool is_deadline = key.key == "deadline";
    return as_local_time(is_deadline ? *rules.deadline : *rules.opens, rules.zone, is_deadline);
  }
  if (key.spelling == Spelling::pairs) {
    for (const auto& [who, time] : node.entries()) {
      if (contains(who.text(), ":")) return std::nullopt;
      parts.push_back(who.text() + ": " + time.text());
    }
    return join(parts, "\n");
  }
  for (const Node& item : one_or_list(node)) parts.push_back(item.text());
  return key.spelling == Spelling::share ? replace_all(parts.front(), "%", "") : join(parts, ", ");
}

const Node* node_for(const Node& root, const FormKey& key) {
  const Node* group = key.group.empty() ? &root : root.find(key.group);
  if (group == nullptr) return nullptr;
  if (group->kind() == Node::Kind::scalar) return key.key == "penalty" ? group : nullptr;
  return group->find(key.key);
}

}  // namespace

Strings assignment_field_names() {
  Strings names;
  for (const FormKey& key : form_keys()) names.push_back(key.name());
  return names;
}

std::string definition_from(const Form& form, Moment now) {
  std::string yaml = "schema: 1\n";
  std::string group;
  for (const FormKey& key : form_keys()) {
    std::string text(trim(form[key.name()]));
    if (text.empty() && key.key == "opens" && form["scoreboard"] == "icpc")
      text = to_iso(std::chrono::floor<std::chrono::minutes>(now), "");
    // A new form has that penalty, even when nothing can be late.
    if (text.empty() || (key.key == "penalty" && text == "100" && trim(form["deadline"]).empty()))
      continue;
    if (std::exchange(group, key.group) != key.group) yaml += group + ":\n";
    yaml += (group.empty() ? "" : "  ") + key.key + ":" + value_as_yaml(text, key.spelling) + "\n";
  }
  if (form.all("problem").empty()) throw InputError(tr("choose at least one problem"));
  yaml += "problems:\n";
  for (const std::string& problem : form.all("problem")) {
    const std::string points(trim(form["points:" + problem]));
    yaml += points.empty() ? "  - " + yaml_text(problem) + "\n"
                           : fmt::format("  - {{problem: {}, points: {}}}\n", yaml_text(problem),
                                         yaml_text(points));
  }
  return yaml + rubric_as_yaml(form);
}

std::string field_on_line(const std::string& definition, int line) {
  std::string field;
  std::string group;
  for (const std::string_view text : split_lines(definition)) {
    if (line-- == 0) break;
    const std::string key(trim(text.substr(0, text.find(':'))));
    if (!text.starts_with(' ')) group = key;
    field = is_one_of(group + "_" + key, assignment_field_names()) ? group + "_" + key : group;
  }
  return field;
}

std::optional<Form> form_from(const Assignment& rules) {
  const Node& root = *rules.source;
  Form form;
  form.add({"timezone", rules.zone});
  for (const FormKey& key : form_keys()) {
    const Node* node = node_for(root, key);
    const auto text =
        node != nullptr ? value_as_text(*node, key, rules) : std::optional<std::string>("");
    if (!text) return std::nullopt;
    form.add({key.name(), *text});
  }
  for (std::size_t i = 0; const Node& item : one_or_list(root.at("problems"))) {
    const std::string& id = rules.tasks[i++].problem.id;
    form.add({"problem", id});
    if (item.kind() != Node::Kind::map) continue;
    const Node* points = item.find("points");
    if (item.entries().size() > (points != nullptr ? 2U : 1U)) return std::nullopt;
    if (points != nullptr) form.add({"points:" + id, points->text()});
  }
  return add_rubric_to(form, rules) ? std::optional(form) : std::nullopt;
}

}  // namespace grader::server
