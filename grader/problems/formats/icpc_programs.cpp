// The validators, and the files that are included in submissions.

#include "languages/python/python_2.hpp"
#include "problems/compare/icpc.hpp"
#include "problems/formats/icpc_parts.hpp"

namespace grader {
namespace {

bool is_beside_the_point(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  return is_file(path) && !is_usual_source(path) &&
         (is_header(path) || name.starts_with("readme") || name.starts_with("license") ||
          is_one_of(path.extension().string(), {".md", ".txt", ".yaml", ".pyc", ".o"}));
}

std::vector<fs::path> programs_in(const Package& package, const fs::path& folder) {
  std::vector<fs::path> paths = package.entries(folder);
  std::erase_if(paths, is_beside_the_point);
  return paths;
}

Tool jury_program(const IcpcReading& reading, const fs::path& path) {
  Tool tool = reading.package.program(path);
  tool.constants = reading.problem.constants;
  tool.scripted = is_file(path / "build") || is_file(path / "run");
  if (is_file(path / "__main__.py")) tool.entry = "__main__.py";
  // Submissions prefer PyPy, which starts slowly.
  const auto source = std::find_if(tool.files.begin(), tool.files.end(), is_usual_source);
  if ((source == tool.files.end() ? path : *source).extension() == ".py") tool.language = "python";
  if (!tool.scripted && is_python_2(reading, tool)) tool.language = "python2";
  if (path.parent_path() == reading.package.root()) return tool;
  for (const fs::path& beside : reading.package.entries(path.parent_path())) {
    if (is_header(beside) && is_file(beside)) tool.headers.push_back(beside);
  }
  return tool;
}

void read_input_validators(IcpcReading& reading) {
  Problem& problem = reading.problem;
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    for (const fs::path& path : programs_in(reading.package, folder)) {
      problem.validators.push_back({jury_program(reading, path), Validator::Protocol::icpc});
    }
  }
}

std::vector<fs::path> output_validators(const Package& package) {
  const auto single = package.folder("output_validator");
  if (!single) return programs_in(package, "output_validators");
  const std::vector<fs::path> inside = programs_in(package, *single);
  if (inside.empty() && !package.entries(*single).empty()) {
    throw fault_at(*single, tr("it holds no program; remove it to use the default validator"));
  }
  return inside.empty() || (inside.size() == 1 && is_folder(inside[0])) ? inside
                                                                        : std::vector{*single};
}

void read_output_validators(IcpcReading& reading) {
  Problem& problem = reading.problem;
  const std::vector<fs::path> paths = output_validators(reading.package);
  const bool is_needed = reading.is("custom") || reading.is("interactive") ||
                         reading.is("multi-pass") || reading.is("score");
  if (is_needed && paths.empty()) {
    const Node* said = reading.settings.find("validation");
    throw(said != nullptr ? *said : reading.settings.at("type"))
        .error(
            tr("this needs an output validator, but there is none in {}/",
               reading.version == IcpcVersion::legacy ? "output_validators" : "output_validator"));
  }
  const bool is_used = is_needed || reading.version != IcpcVersion::legacy ||
                       reading.package.folder("output_validator");
  for (const fs::path& path : paths) {
    if (!is_used) {
      problem.skipped.push_back(
          skipped_part(path, tr("problem.yaml does not say validation: custom")));
    } else if (!problem.checker) {
      problem.checker = {jury_program(reading, path)};
    } else if (reading.is("interactive") || reading.is("multi-pass")) {
      throw fault_at(path,
                     unsupported(tr("a second validator of an interactive or multi-pass problem")));
    } else {
      problem.further_checkers.push_back({jury_program(reading, path)});
    }
  }
  if (reading.is("interactive") && problem.checker)
    problem.kind = InteractiveProblem{*std::exchange(problem.checker, std::nullopt)};
  if (problem.checker || problem.is_interactive()) return;
  const Node* flags = reading.settings.find("validator_flags");
  problem.comparison = placed(flags != nullptr ? *flags : reading.settings,
                              [&] { return icpc_comparison(reading.checker_flags, false); });
}

/// Where the default validator is in use.
void note_misplaced_validators(IcpcReading& reading) {
  const char* place =
      reading.version == IcpcVersion::legacy ? "output_validators" : "output_validator";
  const Message advice = tr("an output validator belongs in {}/", place);
  for (const std::string& name : list_names(reading.package.root())) {
    const fs::path path = reading.package.root() / name;
    const std::string loose = replace_all(replace_all(lower_case(name), "-", "_"), " ", "_");
    if (is_one_of(name, {"output_validator", "output_validators"})) continue;
    if (loose.starts_with("output_valid") || loose.starts_with("outputvalid"))
      throw fault_at(path, advice);
    if (looks_like_a_checker(path) || is_one_of(loose, {"checker", "checkers", "interactor"}))
      reading.problem.skipped.push_back(skipped_part(path, advice));
  }
}

void note_other_programs(IcpcReading& reading) {
  const Package& package = reading.package;
  if (const auto folder = package.folder("static_validator"))
    throw fault_at(*folder, unsupported(tr("a static validator")));
  for (const char* name : {"input_visualizer", "output_visualizer", "answer_validators"}) {
    if (const auto folder = package.folder(name))
      reading.problem.skipped.push_back(skipped_part(*folder, tr("such programs are not run")));
  }
}

}  // namespace

bool is_python_2(const IcpcReading& reading, const Tool& program) {
  if (reading.version != IcpcVersion::legacy) return false;
  std::vector<fs::path> files = program.files;
  files.insert(files.begin(), program.source);
  bool code_says_so = false;
  for (const fs::path& file : files) {
    if (file.extension() != ".py" || !is_file(file)) continue;
    const std::string text = open_file(file).read(0, 1 << 20);
    const std::string shebang = text.starts_with("#!") ? text.substr(0, text.find('\n')) : "";
    if (contains_any(shebang, {"python2", "pypy2"})) return true;
    if (contains_any(shebang, {"python3", "pypy3"})) return false;
    code_says_so |= python::needs_python_2(text);
  }
  return code_says_so;
}

void read_icpc_programs(IcpcReading& reading) {
  note_other_programs(reading);
  read_input_validators(reading);
  read_output_validators(reading);
  if (!reading.problem.checker && !reading.problem.is_interactive())
    note_misplaced_validators(reading);
  for (const fs::path& folder : reading.package.entries("include")) {
    if (is_folder(folder))
      reading.problem.included[folder.filename()] = reading.package.files_under(folder);
  }
}

}  // namespace grader
