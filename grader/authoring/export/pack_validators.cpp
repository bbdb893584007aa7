// The input validators and the output validator. A program that does not exit with 42 or 43 gets
// the scripts `build` and `run`, which translate.

#include "authoring/export/packing.hpp"
#include "languages/family.hpp"
#include "languages/lexer.hpp"
#include "problems/compare/icpc.hpp"
#include "problems/input/description/rules_json.hpp"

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

bool is_testlib(const Checker& checker) {
  return checker.protocol == Checker::Protocol::testlib;
}

bool fits_a_script(const Language& language) {
  return is_one_of(family_of(language).icpc_code, {"c", "cpp", "python3"});
}

/// Without the flags that are only about this machine and its sandbox.
std::string compiler_for(const Language& language) {
  std::string line = family_of(language).icpc_code == "c" ? "cc" : "c++";
  for (const std::string& word : language.compile) {
    if (word.starts_with("-std=") || word.starts_with("-D") || word.starts_with("-Wno-error") ||
        is_one_of(word, {"-fsigned-char", "-ffp-contract=off"}))
      line += " " + shell_word(replace_all(word, "{standard}", language.standard));
  }
  return line + " -O2 -idirafter .";
}

/// A checker and an interactor share a folder, and often a header.
void add_once(Packing& packing, const std::string& path, const std::string& text) {
  for (const ZipEntry& file : packing.package.files) {
    if (file.path != path) continue;
    if (file.content == text) return;
    throw packing.refusal(tr("two different files as {}", path));
  }
  packing.add(path, text);
}

/// Puts its files directly in `folder`, as DOMjudge needs, and names the main one after `role`.
PackedProgram pack_program(Packing& packing, const Tool& tool, const std::string& folder,
                           const std::string& role) {
  const Submission program = built_source(packing, tool);
  const Language& language = *program.language;
  if (!fits_a_script(language)) {
    throw packing.refusal(
        tr("{}, since its validators are in C, C++ or Python", tool.source.filename().string()));
  }
  Strings sources;
  for (const SourceFile& file : program.files) {
    // The format passes over a file with any other name.
    std::string name = file.support ? file.name : allowed_name(file.name);
    if (sources.empty()) name = role + language.extensions.front();
    add_once(packing, folder + name, file.text);
    if (sources.empty() || (!file.support && !is_header(name))) sources.push_back(shell_word(name));
  }
  if (family_of(language).icpc_code == "python3")
    return {"", "python3 \"$here\"/" + sources.front(), true};
  return {fmt::format("{} {} -o {}.bin -lm -pthread || exit\n", compiler_for(language),
                      join(sources, " "), role),
          fmt::format("\"$here/{}.bin\"", role)};
}

/// problemtools passes `run` over unless there is a `build`.
void pack_scripts(Packing& packing, const std::string& folder, const std::string& build,
                  const std::string& run) {
  packing.add(folder + "build", "#!/bin/sh\n" + build, true);
  packing.add(folder + "run", script_start + run, true);
}

void pack_described_validator(Packing& packing) {
  const Problem& problem = packing.problem;
  const std::string folder = fmt::format("input_validators/{}/", described_validator_name);
  for (const fs::path& file : list_folder(packing.templates / described_validator_name)) {
    if (file.extension() == ".py")
      packing.add(folder + file.filename().string(), open_file(file).text());
  }
  // The format asks for these two, and problemtools starts main.py.
  packing.add(folder + "__init__.py", "");
  packing.add(folder + "__main__.py", "import sys\n\nfrom main import main\n\nsys.exit(main())\n");
  std::map<std::string, const input::Description*> descriptions{{"", problem.description.get()}};
  for (const Subtask& subtask : problem.subtasks) {
    if (subtask.description) descriptions[subtask.name] = subtask.description.get();
  }
  packing.add(folder + "rules.json", input::rules_json(descriptions));
}

/// Lines that go on only if the testlib program just run has accepted. As in the OutputJudge,
/// Python's exit after an exception is a failure, unless the submission printed the words.
std::string unless_accepted(const PackedProgram& program) {
  const char* if_crashed = R"(grep -q 'Traceback (most' "$3/judgemessage.txt" &&
    ! grep -q 'Traceback (most' "$output" && exit 1
    )";
  return fmt::format(R"(status=$?
head -n 1 "$3/judgemessage.txt" | grep -q '^partially correct (' && exit 1
case $status in
  0) ;;
  1 | 2 | 4 | 8) {}exit 43 ;;
  *) exit 1 ;;
esac
)",
                     program.is_python ? if_crashed : "");
}

/// A testlib checker's points have no equal in a package, where an ICPC checker's score files,
/// which mean nothing to a problem of our own, would begin to count.
void refuse_points(Packing& packing, const Checker& checker) {
  const bool testlib = is_testlib(checker);
  if (!packing.problem.is_scored() || (testlib && !packing.problem.origin.is_imported)) return;
  const auto gives_points = [&](const Token& token) {
    if (token.kind != Token::Kind::string)
      return testlib && is_one_of(token.text, {"quitp", "quitpi", "_points"});
    return testlib ? token.text.substr(1).starts_with("points ")
                   : contains_any(token.text, {"score.txt", "score_multiplier.txt"});
  };
  const Submission program = with_needed_files(packing.tests.tools().source(checker.tool));
  for (const SourceFile& file : program.files) {
    if (fs::path(file.name).filename() == "testlib.h") continue;
    const std::vector<Token> tokens = tokenize(file.text, syntax_of(*program.language));
    if (std::any_of(tokens.begin(), tokens.end(), gives_points))
      throw packing.refusal(tr("the points that {} gives", file.name));
  }
}

constexpr const char* trimmer_name = "trim_blanks.py";

/// Lines that leave the output in a file and, if the checker wants both trimmed, the answer too.
std::string saving_output(const Conventions& conventions) {
  if (!conventions.checker_wants_trimmed) return "cat >\"$output\" || exit 1\n";
  return fmt::format(R"(answer=$3/answer.txt
trap 'rm -f "$output" "$answer"' EXIT
python3 "$here/{0}" "$output" && python3 "$here/{0}" "$answer" <"$2" || exit 1
set -- "$1" "$answer" "$3"
)",
                     trimmer_name);
}

/// The script `run` around a testlib interactor or checker.
std::string translating_run(const Problem& problem, const std::optional<PackedProgram>& interactor,
                            const std::optional<PackedProgram>& checker) {
  const auto call_testlib = [](const PackedProgram& program) {
    return program.command + " \"$1\" \"$output\" \"$2\" 2>\"$3/judgemessage.txt\"\n" +
           unless_accepted(program);
  };
  std::string run = "output=$3/output.txt\ntrap 'rm -f \"$output\"' EXIT\n";
  run += interactor ? "trap '' PIPE\n: >\"$output\"\n" + call_testlib(*interactor) +
                          "exec <\"$output\" >&2\n"
                    : saving_output(problem.conventions);
  if (!checker || !problem.checker) return run + "exit 42\n";
  return run + (is_testlib(*problem.checker) ? call_testlib(*checker) + "exit 42\n"
                                             : checker->command + " \"$@\"\n");
}

/// The format takes output_validator/ for the program, and problemtools looks for one inside it, so
/// both have scripts. DOMjudge puts all the files in one folder, where the later ones win.
void pack_scripted_judges(Packing& packing, const Checker& first) {
  const Problem& problem = packing.problem;
  const std::string folder = "output_validator/validator/";
  pack_scripts(packing, "output_validator/", "cd validator && exec sh ./build\n",
               "exec sh \"$here/validator/run\" \"$@\"\n");
  std::string build;
  const auto pack = [&](const Checker& judge, const char* role) {
    std::optional<PackedProgram> program = pack_program(packing, judge.tool, folder, role);
    build += program->build;
    return program;
  };
  const auto interactor =
      problem.is_interactive() ? pack(problem.interactor(), "interactor") : std::nullopt;
  const auto checker = problem.checker ? pack(*problem.checker, "checker") : std::nullopt;
  if (problem.conventions.checker_wants_trimmed)
    add_once(packing, folder + trimmer_name, open_file(packing.templates / trimmer_name).text());
  pack_scripts(packing, folder, build,
               is_testlib(first)
                   ? translating_run(problem, interactor, checker)
                   : "exec " + (interactor ? interactor : checker)->command + " \"$@\"\n");
}

void pack_comparison(Packing& packing) {
  const Comparison& comparison = packing.problem.comparison;
  Strings& flags = packing.default_validator_flags;
  const bool is_json = comparison.kind == Comparison::Kind::json;
  std::map<Comparison::Kind, std::string> validators{
      {Comparison::Kind::json, "same_value.py"},
      {Comparison::Kind::lines, "same_lines.py"},
      {Comparison::Kind::spacing, "same_spacing.py"},
      {Comparison::Kind::testcase_ac, "same_as_on_testcase_ac.py"}};
  const auto lost_returns = [&](const Test& test) {
    return test.answer && packing.tests.load(test, packing.work.stop).lost_returns;
  };
  if (comparison.kind == Comparison::Kind::exact &&
      std::ranges::any_of(packing.problem.tests, lost_returns))
    validators.emplace(comparison.kind, "same_bytes.py");
  if (const auto own = validators.find(comparison.kind); own != validators.end()) {
    packing.add("output_validator/" + own->second,
                open_file(packing.templates / own->second).text());
  } else if (comparison.kind == Comparison::Kind::icpc) {
    flags = icpc_words(comparison.flags);
  } else {
    flags = icpc_words({true, comparison.kind == Comparison::Kind::exact});
  }
  if (!is_json && comparison.kind != Comparison::Kind::floats) return;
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
    const Tool& tool = problem.validators[i].tool;
    if (!fits_a_script(*packing.tests.tools().source(tool).language)) {
      packing.warn(tr("{} is left out: a package's validators are in C, C++ or Python",
                      tool.source.filename().string()));
      continue;
    }
    const PackedProgram program = pack_program(packing, tool, folder, "validator");
    pack_scripts(packing, folder, program.build,
                 program.command + " \"$@\"\ncase $? in\n  0 | 42) exit 42 ;;\nesac\nexit 43\n");
  }
  if (problem.description || !problem.validators.empty()) return;
  packing.warn(
      tr("{} has no 'input' or validator, so the package has no input validator", problem.id));
}

void pack_output_validator(Packing& packing) {
  const Problem& problem = packing.problem;
  const std::optional<Checker> first =
      problem.is_interactive() ? problem.interactor() : problem.checker;
  if (problem.is_interactive()) refuse_points(packing, problem.interactor());
  if (problem.checker) refuse_points(packing, *problem.checker);
  if (!first) {
    pack_comparison(packing);
    return;
  }
  const Submission program = built_source(packing, first->tool);
  if (is_testlib(*first) || program.files.size() > 1) {
    pack_scripted_judges(packing, *first);
  } else {
    packing.add("output_validator/" + allowed_name(program.files[0].name), program.files[0].text);
  }
}

}  // namespace grader
