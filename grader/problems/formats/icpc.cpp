#include "problems/formats/icpc.hpp"

#include "problems/formats/icpc_parts.hpp"
#include "problems/formats/native.hpp"

namespace grader {
namespace {

/// Samples never score in a package, so an export repeats them among the secret tests. Here each is
/// one test again, which scores as its copy would.
void merge_copies(IcpcReading& reading) {
  const Node* copies = reading.sidecar.find("copies");
  if (copies == nullptr) return;
  std::vector<Test>& tests = reading.problem.tests;
  const auto named = [&](const Node& name) {
    return std::find_if(tests.begin(), tests.end(),
                        [&](const Test& test) { return test.name == name.text(); });
  };
  for (const auto& [copy_name, sample_name] : copies->entries()) {
    const auto copy = named(copy_name);
    const auto sample = named(sample_name);
    if (copy == tests.end() || sample == tests.end() || copy->sample || !sample->sample) continue;
    sample->subtask = copy->subtask;
    sample->own_rules = copy->own_rules;
    tests.erase(copy);
  }
}

}  // namespace

bool is_icpc_package(const fs::path& folder) {
  const fs::path file = folder / problem_file_name;
  const bool has_settings = is_file(file) && access(file.c_str(), R_OK) == 0;
  const std::string text = has_settings ? "\n" + open_file(file).read(0, 1 << 16) : "";
  if (contains(text, "problem_format_version")) return true;
  if (contains_any(text, {"\nschema:", "\nreference:", "\ninput:"})) return false;
  if (is_folder(folder / "data/secret") || is_file(folder / "domjudge-problem.ini")) return true;
  return has_settings && !contains(text, "\ntitle:") &&
         (is_folder(folder / "data/sample") || is_folder(folder / "problem_statement"));
}

Problem read_icpc_package(const Package& package) {
  const auto file = package.file(problem_file_name);
  IcpcReading reading{package, file ? Node::load(*file, package.encoding())
                                    : Node::parse("", package.root() / problem_file_name)};
  reading.problem.format = Format::icpc;
  reading.problem.origin = {.attachments = "attachments"};
  reading.problem.folder = package.root();
  read_icpc_settings(reading);
  read_icpc_texts(reading);
  read_icpc_programs(reading);
  const IcpcData data = read_icpc_data(reading);
  (has_legacy_groups(reading, data) ? add_legacy_groups : add_icpc_groups)(reading, data);
  merge_copies(reading);
  read_icpc_submissions(reading);
  return std::move(reading.problem);
}

}  // namespace grader
