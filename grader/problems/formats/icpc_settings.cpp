// problem.yaml, and DOMjudge's own files beside it.

#include "problems/formats/icpc_parts.hpp"
#include "problems/formats/native_signature.hpp"
#include "problems/formats/own_limits.hpp"

namespace grader {
namespace {

Duration seconds_in(const Node& node) {
  return std::chrono::round<Duration>(std::chrono::duration<double>(node.number(0.001, 3600)));
}

Bytes size_in(const Node& node, Bytes unit) {
  return {static_cast<std::int64_t>(node.number(0.001, 1 << 20) * static_cast<double>(unit.count))};
}

void check_keys(IcpcReading& reading) {
  const Strings weighty{"problem_format_version",
                        "type",
                        "validation",
                        "validator_flags",
                        "grading",
                        "scoring",
                        "limits",
                        "languages",
                        "allow_file_writing",
                        "constants"};
  const Strings others{"name",         "uuid",     "version",      "author",
                       "credits",      "source",   "source_url",   "license",
                       "rights_owner", "keywords", "embargo_until"};
  for (const auto& [key, value] : reading.settings.entries()) {
    if (is_one_of(key.text(), weighty) || is_one_of(key.text(), others)) continue;
    if (key.text().starts_with("time") || key.text().starts_with("memory")) {
      throw key.error(tr("limits are written as: limits: {{time_limit: 2, memory: 256}}"));
    }
    reading.problem.skipped.push_back(unknown_key(key, weighty));
  }
}

IcpcVersion version_in(const Node& settings) {
  const Node* node = settings.find("problem_format_version");
  return node == nullptr ? IcpcVersion::legacy : node->choice<IcpcVersion>();
}

void add_kinds(const Node* node, const Strings& known, IcpcReading& reading) {
  for (const Node& item : node == nullptr ? std::vector<Node>{} : one_or_list(*node)) {
    for (const std::string& word : split_words(replace_all(item.text(), ",", " "))) {
      if (word == "submit-answer") throw item.error(unsupported(verbatim("type submit-answer")));
      if (!is_one_of(word, known)) {
        throw item.error(tr("unknown value '{}'{}", word, suggestion(word, known)));
      }
      reading.kinds.push_back(word);
    }
  }
}

void read_kinds(IcpcReading& reading) {
  const Node& settings = reading.settings;
  add_kinds(settings.find("type"), {"pass-fail", "scoring", "interactive", "multi-pass"}, reading);
  add_kinds(settings.find("validation"),
            {"default", "custom", "interactive", "score", "multi-pass"}, reading);
  if (reading.is("pass-fail") && reading.is("scoring")) {
    throw settings.at("type").error(tr("a problem is pass-fail or scoring, not both"));
  }
  if (const Node* flags = settings.find("validator_flags"))
    reading.checker_flags = split_words(flags->text());
  for (const char* key : {"grading", "scoring"}) {
    const Node* grading = settings.find(key);
    if (grading == nullptr) continue;
    grading->allow_only({"objective", "show_test_data_groups"});
    if (const Node* aim = grading->find("objective"))
      reading.minimises = aim->choice({"max", "min"}) == 1;
  }
}

void read_time_rule(const Node& limits, IcpcReading& reading) {
  const bool is_legacy = reading.version == IcpcVersion::legacy;
  TimeRule rule{is_legacy ? 5.0 : 2.0, std::chrono::seconds(1)};
  const Node* margin = limits.find("time_safety_margin");
  if (const Node* factor = limits.find("time_multiplier")) rule.factor = factor->number(0.001, 1e6);
  if (const Node* factors = limits.find("time_multipliers")) {
    factors->allow_only({"ac_to_time_limit", "time_limit_to_tle"});
    if (const Node* factor = factors->find("ac_to_time_limit"))
      rule.factor = factor->number(0.001, 1e6);
    margin = factors->find("time_limit_to_tle");
  }
  const double usual_margin = is_legacy ? 2 : 1.5;
  reading.problem.time_margins = {is_legacy ? 1 : rule.factor,
                                  margin == nullptr ? usual_margin : margin->number(0, 1e6)};
  if (const Node* step = limits.find("time_resolution")) rule.step = seconds_in(*step);
  reading.problem.time_rule = rule;
}

void read_limits(const Node& limits, IcpcReading& reading) {
  limits.allow_only({"time_limit", "time_multiplier", "time_multipliers", "time_safety_margin",
                     "time_resolution", "memory", "output", "code", "compilation_time",
                     "compilation_memory", "validation_time", "validation_memory",
                     "validation_output", "validation_passes"});
  const auto time = [&](const char* key) {
    return limits.find(key) == nullptr ? std::nullopt : std::optional(seconds_in(limits.at(key)));
  };
  const auto size = [&](const char* key, Bytes unit = mebibytes(1)) {
    return limits.find(key) == nullptr ? std::nullopt
                                       : std::optional(size_in(limits.at(key), unit));
  };
  Problem& problem = reading.problem;
  problem.time_limit = time("time_limit");
  problem.memory_limit = size("memory").value_or(mebibytes(2048));
  problem.output_limit = size("output").value_or(mebibytes(8));
  Conventions& conventions = problem.conventions;
  conventions.source_limit = size("code", kibibytes(1));
  conventions.compiler.time = time("compilation_time");
  conventions.compiler.memory = size("compilation_memory");
  conventions.checker.time = time("validation_time").value_or(std::chrono::seconds(60));
  conventions.checker.memory = size("validation_memory");
  conventions.checker.output = size("validation_output");
  const Node* passes = limits.find("validation_passes");
  if (reading.is("multi-pass"))
    conventions.passes = passes == nullptr ? 2 : passes->integer(2, 10'000);
  read_time_rule(limits, reading);
}

std::map<std::string, std::string> read_ini(const fs::path& file, const Encoding& encoding) {
  std::map<std::string, std::string> values;
  const std::string text = read_text_file(file, mebibytes(1), encoding);
  for (int number = 0; const std::string_view whole : split_lines(text)) {
    ++number;
    const std::string_view line = trim(whole);
    if (line.empty() || line[0] == ';' || line[0] == '#' || line[0] == '[') continue;
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) {
      throw fault_at(fmt::format("{}:{}", file.string(), number), tr("expected key = value"));
    }
    std::string_view value = trim(line.substr(equals + 1));
    const bool quoted = value.starts_with('"') || value.starts_with('\'');
    value = quoted ? value.substr(1, value.find(value[0], 1) - 1)
                   : trim(value.substr(0, value.find(';')));
    values[std::string(trim(line.substr(0, equals)))] = value;
  }
  return values;
}

void take_time_limit(const fs::path& file, std::string_view text, Problem& problem) {
  const auto seconds = parse_number(trim(text));
  if (!seconds || *seconds < 0.001 || *seconds > 3600) {
    throw fault_at(file, tr("the time limit is not a number of seconds from 0.001 to 3600"));
  }
  const auto limit = std::chrono::round<Duration>(std::chrono::duration<double>(*seconds));
  if (problem.time_limit.value_or(limit) != limit) {
    throw fault_at(file, tr("its time limit is {}, but that of problem.yaml is {}",
                            to_string(limit), to_string(*problem.time_limit)));
  }
  problem.time_limit = limit;
}

void read_domjudge_files(IcpcReading& reading) {
  Problem& problem = reading.problem;
  const auto limit = reading.package.file(".timelimit");
  if (limit)
    take_time_limit(*limit, read_text_file(*limit, kibibytes(4), reading.package.encoding()),
                    problem);
  const auto ini = reading.package.file("domjudge-problem.ini");
  problem.conventions.output_limit_comes_last = limit || ini;
  if (!ini) return;
  problem.time_rule->fallback = std::chrono::seconds(10);
  const bool has_own_programs = reading.is("custom") || reading.package.folder("output_validator");
  for (const auto& [key, value] : read_ini(*ini, reading.package.encoding())) {
    if (key == "name") {
      problem.title = verbatim(value);
    } else if (key == "timelimit") {
      if (!limit) take_time_limit(*ini, value, problem);
    } else if (key == "special_run" || key == "special_compare") {
      if (has_own_programs || is_one_of(value, {"", "run", "compare"})) continue;
      throw fault_at(*ini, unsupported(tr("{}, which names the program '{}' on a DOMjudge server,",
                                          key, value)));
    } else if (!is_one_of(key, {"allow_submit", "allow_judge", "points", "color", "externalid",
                                "short-name", "probid"})) {
      problem.skipped.push_back(skipped_part(ini->string() + ": " + key, tr("unknown key")));
    }
  }
}

void read_conventions(IcpcReading& reading) {
  Conventions& conventions = reading.problem.conventions;
  const auto file = reading.package.file(icpc_sidecar_name);
  const bool is_our_own = file.has_value();
  if (is_our_own) {
    reading.sidecar = Node::load(*file, reading.package.encoding());
    reading.sidecar.check_schema();
    reading.sidecar.allow_only(
        {"schema", "allowances", "languages", "function", "limits", "reveal", "copies"});
    if (const Node* function = reading.sidecar.find("function"))
      reading.problem.kind = FunctionProblem{read_signature(*function)};
    if (const Node* limits = reading.sidecar.find("limits"))
      read_own_limits(*limits, reading.problem);
    if (const Node* level = reading.sidecar.find("reveal"))
      reading.problem.reveal = level->choice<Reveal>();
    read_allowances(reading.sidecar.at("allowances"), reading.problem);
  }
  conventions.prefers_pypy = conventions.keeps_data_files = !is_our_own;
  if (!is_our_own) {
    conventions.allowances = false;
    conventions.policy = Policy::reader;
    // `int a[N] = {1}` is stored whole in the program, and those judges have room for it.
    conventions.compiler.disk = mebibytes(2048);
  }
  const Node* writing = reading.settings.find("allow_file_writing");
  if (writing != nullptr && truth_of(*writing)) conventions.policy = Policy::writer;
  const Node* languages = reading.settings.find("languages");
  if (languages == nullptr) return;
  conventions.languages =
      languages->kind() == Node::Kind::list ? languages->texts() : split_words(languages->text());
  if (conventions.languages == Strings{"all"}) conventions.languages.clear();
}

std::shared_ptr<const Constants> constants_in(const Node& node) {
  Constants constants;
  for (const auto& [name, value] : node.entries()) {
    const bool has_variants = value.kind() == Node::Kind::map;
    constants[name.text()] = constants[name.text() + ".value"] =
        (has_variants ? value.at("value") : value).text();
    if (!has_variants) continue;
    for (const auto& [variant, text] : value.entries())
      constants[name.text() + "." + variant.text()] = text.text();
  }
  return std::make_shared<const Constants>(std::move(constants));
}

}  // namespace

void read_icpc_settings(IcpcReading& reading) {
  reading.version = version_in(reading.settings);
  check_keys(reading);
  read_kinds(reading);
  const Node* limits = reading.settings.find("limits");
  read_limits(limits != nullptr ? *limits : Node{}, reading);
  read_domjudge_files(reading);
  read_conventions(reading);
  if (const Node* constants = reading.settings.find("constants"))
    reading.problem.constants = constants_in(*constants);
}

}  // namespace grader
