#include "cli/saved_description.hpp"

#include <fcntl.h>

#include "problems/formats/native.hpp"
#include "problems/model/inferred_input.hpp"
#include "support/config/yaml_text.hpp"

namespace grader {
namespace {

constexpr Bytes longest_yaml = mebibytes(4);

fs::path description_beside(const fs::path& path) {
  if (is_folder(path)) return path / "input.yaml";
  return path.parent_path() / (path.stem().string() + "-input.yaml");
}

/// The first is where a new one goes.
std::vector<fs::path> places_for_description(const Problem& problem, const fs::path& source) {
  std::vector<fs::path> places;
  if (!source.empty()) places.push_back(description_beside(source));
  if (problem.archive) places.push_back(description_beside(*problem.archive));
  if (problem.format == Format::plain) places.push_back(description_beside(problem.folder));
  return places;
}

/// Null if it is not YAML.
std::string input_key_of(const std::string& yaml) {
  try {
    return as_yaml(Node::parse(yaml, "").at("input"));
  } catch (const InputError&) {
    return "null";
  }
}

void append_description(const std::string& yaml, const fs::path& file) {
  const std::string old = read_file(file, longest_yaml);
  const std::string more = (old.empty() || old.ends_with('\n') ? "" : "\n") + yaml;
  if (input_key_of(old + more) != input_key_of(yaml)) {
    throw InputError({file}, tr("the description cannot simply be added at its end"),
                     tr("; leave out --save, and paste it in"));
  }
  const Fd end(open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (end && write_all(end.get(), more)) return;
  throw InputError(tr("cannot write {}: {}", file.string(), reason()));
}

}  // namespace

std::optional<fs::path> take_saved_description(Problem& problem, const fs::path& source) {
  if (problem.description) return std::nullopt;
  for (const fs::path& file : places_for_description(problem, source)) {
    if (!is_file(file)) continue;
    const Node root = Node::load(file, problem.encoding);
    root.check_schema();
    root.allow_only({"schema", "problem", "input"});
    // One main.py may serve for one problem after another.
    if (const Node* id = root.find("problem"); id != nullptr && id->text() != problem.id) continue;
    problem.description = parse_input(root.at("input"), problem.signature());
    return file;
  }
  return std::nullopt;
}

fs::path save_description(const std::string& yaml, const Problem& problem, const fs::path& source) {
  if (problem.format == Format::native && !problem.archive) {
    append_description(yaml, problem.folder / problem_file_name);
    return problem.folder / problem_file_name;
  }
  const std::vector<fs::path> places = places_for_description(problem, source);
  if (places.empty()) {
    throw InputError(
        tr("{} has no problem.yaml to add it to; name your source too, as in: grader describe {} "
           "main.py --save",
           problem.id, problem.id));
  }
  // A plain folder's id is only its name, which may change.
  const std::string owner =
      problem.format == Format::plain ? "" : "problem: " + yaml_text(problem.id) + "\n";
  create_file(places.front(), owner + yaml);
  return places.front();
}

std::string description_in(const fs::path& file, const Encoding& encoding) {
  const Node root = Node::load(file, encoding);
  const std::string whole = read_file(file, longest_yaml);
  std::string own;
  for (const std::string_view line : split_lines(whole)) {
    const bool goes_on = !own.empty() && (line.empty() || contains(" \r-", line.substr(0, 1)));
    if (!own.empty() && !goes_on && !line.starts_with('#')) break;
    if (goes_on || line.starts_with("input:")) own.append(trim_end(line)).append("\n");
  }
  // The author's own lines read best, if they stand by themselves.
  if (is_utf8(own) && input_key_of(own) == as_yaml(root.at("input")))
    return std::string(trim_end(own)) + "\n";
  own = "input:\n";
  for (const Node& element : root.at("input").items()) own += "  - " + as_yaml(element) + "\n";
  return own;
}

}  // namespace grader
