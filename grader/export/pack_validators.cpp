// The input validators and the output validator. A program that does not exit with 42 or 43 gets
// the scripts `build` and `run`, which translate.

#include "compare/icpc.hpp"
#include "export/packing.hpp"
#include "input/rules_json.hpp"

namespace grader {
namespace {

constexpr const char* script_start = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

std::string shell_word(const std::string& word) {
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

struct PackedProgram {
  std::string build;  ///< a line for that script, if it needs one
  std::string command;
  bool is_python = false;
};

/// As the language that it does compile in.
Submission built_source(Packing& packing, const Tool& tool) {
  Toolbox& tools = packing.tests.tools();
  const std::stop_token& stop = packing.work.stop;
  Submission program = with_needed_files(tools.source(tool));
  program.language = tools.program(tools.recipe(tool, std::nullopt, stop), stop).recipe.language;
  return program;
}

/// Puts its files in `folder`/`name`.
PackedProgram pack_program(Packing& packing, const Tool& tool, const std::string& folder,
                           const std::string& name) {
  const Submission program = built_source(packing, tool);
  const Language& language = *program.language;
  Strings sources;
  for (const SourceFile& file : program.files) {
    // The format passes over a file with any other name.
    const std::string path = name + "/" + (file.support ? file.name : allowed_name(file.name));
    packing.add(folder + path, file.text);
    if (!file.support) sources.push_back(shell_word(path));
  }
  if (language.family == Family::python) return {"", "python3 \"$here\"/" + sources.front(), true};
  if (!is_c_or_cpp(language.family)) {
    throw packing.refusal(tr("{}, since its validators are in C, C++ or Python",
                             "C, C++, Python이 아닌 {}", tool.source.filename().string()));
  }
  const std::string compiler =
      language.family == Family::c ? "cc -std=gnu11" : "c++ -std=" + language.standard;
  return {fmt::format("{0} -O2 -idirafter {1} {2} -o {1}/program -lm || exit\n", compiler, name,
                      join(sources, " ")),
          fmt::format("\"$here/{}/program\"", name)};
}

void pack_scripts(Packing& packing, const std::string& folder, const std::string& build,
                  const std::string& run) {
  if (!build.empty()) packing.add(folder + "build", "#!/bin/sh\n" + build, true);
  packing.add(folder + "run", script_start + run, true);
}

void pack_described_validator(Packing& packing) {
  const Problem& problem = packing.problem;
  const std::string folder = fmt::format("input_validators/{}/", described_validator_name);
  for (const fs::path& file : list_folder(packing.templates / described_validator_name)) {
    if (file.extension() == ".py")
      packing.add(folder + file.filename().string(), open_file(file).text());
  }
  packing.add(folder + "__init__.py", "");  // the format asks for one
  std::map<std::string, const input::Description*> descriptions{{"", problem.description.get()}};
  for (const Subtask& subtask : problem.subtasks) {
    if (subtask.description) descriptions[subtask.name] = subtask.description.get();
  }
  packing.add(folder + "rules.json", input::rules_json(descriptions));
}

/// Lines that go on only if the testlib program just run has accepted.
std::string unless_accepted(const PackedProgram& program) {
  return fmt::format(
      "case $? in\n  0) ;;\n  1 | 2 | 4 | 8) {}exit 43 ;;\n  *) exit 1 ;;\nesac\n",
      program.is_python ? R"(grep -q '^Traceback (most' "$3/judgemessage.txt" && exit 1; )" : "");
}

void refuse_points(Packing& packing, const Checker& checker) {
  if (!packing.problem.is_scored() || packing.problem.format == Format::native) return;
  for (const SourceFile& file : packing.tests.tools().source(checker.tool).files) {
    if (!file.support && contains_any(file.text, {"quitp", "_points"}))
      throw packing.refusal(tr("the points that {} gives", "{}이(가) 주는 부분 점수", file.name));
  }
}

void pack_scripted_judges(Packing& packing) {
  const Problem& problem = packing.problem;
  const std::string folder = "output_validator/";
  std::string build;
  const auto pack = [&](const Checker& checker, const char* name) {
    refuse_points(packing, checker);
    PackedProgram program = pack_program(packing, checker.tool, folder, name);
    build += program.build;
    return program;
  };
  const auto call_testlib = [](const PackedProgram& program) {
    return program.command + " \"$1\" \"$output\" \"$2\" 2>\"$3/judgemessage.txt\"\n" +
           unless_accepted(program);
  };
  std::string run = "output=$3/output.txt\ntrap 'rm -f \"$output\"' EXIT\n";
  if (problem.interactor) {
    run += "trap '' PIPE\n: >\"$output\"\n" +
           call_testlib(pack(*problem.interactor, "interactor")) + "exec <\"$output\" >&2\n";
  } else {
    run += "cat >\"$output\" || exit 1\n";
  }
  if (!problem.checker) {
    run += "exit 42\n";
  } else if (problem.checker->protocol == Checker::Protocol::testlib) {
    run += call_testlib(pack(*problem.checker, "checker")) + "exit 42\n";
  } else {
    run += pack(*problem.checker, "checker").command + " \"$@\"\n";
  }
  pack_scripts(packing, folder, build, run);
}

void pack_comparison(Packing& packing) {
  const Comparison& comparison = packing.problem.comparison;
  Strings& flags = packing.default_validator_flags;
  if (comparison.kind == Comparison::Kind::lines) {
    packing.add("output_validator/same_lines.py",
                open_file(packing.templates / "same_lines.py").text());
  } else if (comparison.kind == Comparison::Kind::icpc) {
    flags = icpc_words(comparison.flags);
  } else {
    flags = icpc_words({true, comparison.kind == Comparison::Kind::exact});
  }
  if (comparison.kind != Comparison::Kind::floats) return;
  // The slack is that of within_tolerance.
  const double tolerance = comparison.tolerance + (comparison.tolerance > 0 ? 1e-15 : 0);
  flags.insert(flags.end(), {"float_tolerance", fmt::format("{:.15g}", tolerance)});
}

}  // namespace

void pack_input_validators(Packing& packing) {
  const Problem& problem = packing.problem;
  if (problem.description) pack_described_validator(packing);
  for (std::size_t i = 0; i < problem.validators.size(); ++i) {
    const std::string folder = fmt::format("input_validators/{}/", packed_validator_name(i));
    const PackedProgram program = pack_program(packing, problem.validators[i].tool, folder, "own");
    pack_scripts(packing, folder, program.build,
                 program.command + " \"$@\"\ncase $? in\n  0 | 42) exit 42 ;;\nesac\nexit 43\n");
  }
  if (problem.description || !problem.validators.empty()) return;
  packing.package.warnings.push_back(
      tr("{} has no 'input' or validator, so the package has no input validator",
         "{}에 'input'도 검증기도 없어서 패키지에 입력 검증기가 없습니다", problem.id));
}

void pack_output_validator(Packing& packing) {
  const Problem& problem = packing.problem;
  const std::optional<Checker>& first = problem.interactor ? problem.interactor : problem.checker;
  if (!first) {
    pack_comparison(packing);
  } else if (first->protocol == Checker::Protocol::testlib) {
    pack_scripted_judges(packing);
  } else {
    for (const SourceFile& file : built_source(packing, first->tool).files)
      packing.add("output_validator/" + (file.support ? file.name : allowed_name(file.name)),
                  file.text);
  }
}

}  // namespace grader
