#include "cli/flags.hpp"

#include "cli/installation.hpp"
#include "cli/parser.hpp"
#include "judging/judge/reveal.hpp"

namespace grader {
namespace {

void take_file_names(const std::string& name, Problem& problem) {
  if (contains(name, "/") || name.starts_with('.') || problem.is_interactive() ||
      problem.is_function()) {
    throw InputError(tr(
        "--file-io takes a name such as paint, for a problem that reads one input and writes one "
        "output"));
  }
  problem.conventions.use_files(name + ".in", name + ".out");
}

void check_reports(const Strings& reports, const Strings& formats) {
  for (const std::string& report : reports) {
    const std::size_t equals = report.find('=');
    if (equals == 0 || equals >= report.size() - 1) {
      throw InputError(tr("--report takes FORMAT=FILE, such as json=result.json"));
    }
    check_choice("--report", report.substr(0, equals), formats);
  }
}

}  // namespace

std::optional<fs::path> SettingsFlags::own_file() const {
  if (!config.empty()) return config;
  return is_file(user_config_path()) ? std::optional(user_config_path()) : std::nullopt;
}

void SharedFlags::check(const Strings& formats) const {
  check_choice("--format", output.format, formats);
  check_choice("--locale", output.locale, {"en", "ko"});
  check_choice("--sandbox", sandbox.mode, {"auto", "namespaces", "landlock", "uid", "none"});
  check_choice("--cgroups", sandbox.cgroups, {"auto", "off"});
}

void declare_common(Parser& parser) {
  OutputFlags& output = parser.shared.output;
  SettingsFlags& settings = parser.shared.settings;
  parser.option("--format", join(parser.formats, "|"), output.format, tr("How to report"));
  parser.option("--locale", "en|ko", output.locale, tr("Language of messages"));
  parser.option("--set", "DIR", settings.set, tr("Problem set to look in"));
  parser.option("--config", "FILE", settings.config,
                tr("Settings, in place of the user's own file"));
  parser.option("--encoding", "NAME", settings.encoding,
                tr("For text that is not UTF-8, such as windows-1252 or cp949"));
  parser.flag("-v,--verbose", output.verbose, tr("Log each step"));
}

void declare_sandbox(Parser& parser, SandboxUse use) {
  std::string modes = "auto|namespaces|landlock|uid";
  Message help = tr("How programs are confined");
  if (use == SandboxUse::optional) {
    modes += "|none";
    help = help + tr("; none protects nothing");
  }
  parser.option("--sandbox", modes, parser.shared.sandbox.mode, help);
  parser.option("--cgroups", "auto|off", parser.shared.sandbox.cgroups,
                tr("Whether to use cgroups where the machine offers them"));
}

void declare_jobs(Parser& parser) {
  parser.option("-j,--jobs", "N", parser.shared.jobs,
                tr("How many at once; by default one per core"));
}

void declare_problem(Parser& parser, std::string& problem) {
  parser.option("PROBLEM", "", problem,
                tr("An id, an alias such as 2178, a link, a folder, a zip or a statement"));
}

void SourceFlags::declare(Parser& parser) {
  parser.list("FILE", "", files, tr("Source files, or their folder"));
  parser.option("-l,--language", "ID", language,
                tr("Such as cpp17 or pypy; by default the extension decides"));
}

void LimitFlags::declare(Parser& parser) {
  parser.option("--time-limit", "TIME", time, tr("Such as 2s, before the language's allowance"));
  parser.option("--memory-limit", "SIZE", memory, tr("Such as 256MiB, likewise"));
  parser.flag("--strict", strict, tr("Refuse what most judges refuse, such as a Java package"));
}

void LimitFlags::apply_to(Problem& problem) const {
  if (!time.empty()) problem.time_limit = parse_flag("--time-limit", time, parse_duration);
  if (!memory.empty()) problem.memory_limit = parse_flag("--memory-limit", memory, parse_bytes);
}

void JudgingFlags::declare(Parser& parser) {
  parser.formats.insert(parser.formats.end(), {"junit", "github", "gradescope", "classroom50"});
  parser.option("--reveal", "verdict|samples|counterexample|everything", reveal,
                tr("How much a report may tell"));
  declare_jobs(parser);
  parser.option("--compare", "spacing|tokens|lines|exact|float|testcase.ac", compare,
                tr("How outputs are compared"));
  parser.option("--tolerance", "ERROR", tolerance, tr("For numbers, such as 1e-6"));
  parser.option("--file-io", "NAME", file_io, tr("Programs read NAME.in and write NAME.out"));
  parser.list("--report", "FORMAT=FILE", parser.shared.output.reports,
              tr("Also write a report to a file"));
  parser.add_check([this, &parser] {
    check_choice("--compare", compare, names_of<Comparison::Kind>());
    check_choice("--reveal", reveal, names_of<Reveal>());
    check_reports(parser.shared.output.reports, parser.formats);
  });
}

void JudgingFlags::apply_to(Problem& problem) const {
  if (!file_io.empty()) take_file_names(file_io, problem);
  if (!reveal.empty()) {
    problem.reveal = named<Reveal>(reveal).value();
  }
  if ((problem.checker || problem.is_interactive()) && !(compare + tolerance).empty()) {
    throw InputError(
        tr("{} is judged by its own program; leave out --compare and --tolerance", problem.id));
  }
  if (!compare.empty()) {
    problem.compare_by(Comparison::of(named<Comparison::Kind>(compare).value()));
  }
  if (tolerance.empty()) return;
  const auto error = parse_number(tolerance);
  if (!error || *error < 0 || *error > 1 || !is_one_of(compare, {"", "float"})) {
    throw InputError(
        tr("--tolerance takes a number from 0 to 1, and goes only with --compare float"));
  }
  problem.compare_by({Comparison::Kind::floats, *error});
}

}  // namespace grader
