#include "problems/formats/polygon.hpp"

#include "problems/formats/polygon_file.hpp"

namespace grader {
namespace {

using Xml = pugi::xml_node;

std::string attribute(Xml node, const char* name) {
  return node.attribute(name).value();
}

/// Any language stands in for English.
void read_texts(const PolygonFile& file, Problem& problem) {
  for (const Xml name : file.root().child("names").children("name")) {
    const std::string language = attribute(name, "language");
    if (language == "english" || problem.title.en.empty())
      problem.title.en = attribute(name, "value");
    if (language == "korean") problem.title.ko = attribute(name, "value");
  }
  if (problem.title.ko.empty()) problem.title.ko = problem.title.en;
  for (const auto& [kind, files] :
       {std::pair{"statements", &problem.statements}, {"tutorials", &problem.editorials}}) {
    std::map<Locale, int> ranks;
    for (const Xml text : file.root().child(kind).children()) {
      const auto path = file.package().reading(attribute(text, "path"), problem.skipped);
      const std::string language = attribute(text, "language");
      const Locale locale = language == "korean" ? Locale::ko : Locale::en;
      const int rank =
          1 + (language == "english" ? 2 : 0) + (path && path->extension() == ".tex" ? 1 : 0);
      if (!path || rank <= ranks[locale]) continue;
      ranks[locale] = rank;
      (*files)[locale] = *path;
    }
  }
}

std::string stream_file_name(const PolygonFile& file, Xml judging, const char* key) {
  const std::string name = attribute(judging, key);
  if (contains(name, "/") || name.starts_with('.')) {
    throw file.error(judging, tr("{} is '{}', which is not a plain file name", key, name));
  }
  return name == "stdin" || name == "stdout" ? "" : name;
}

void read_conventions(const PolygonFile& file, Problem& problem) {
  const Xml judging = file.root().child("judging");
  if (!is_one_of(attribute(judging, "run-count"), {"", "1"}))
    throw file.error(judging, unsupported(tr("a run-count other than 1")));
  problem.conventions.allowances = false;
  problem.comparison = {Comparison::Kind::tokens};  // as testlib's, where there is no checker
  if (auto* interactive = std::get_if<InteractiveProblem>(&problem.kind))
    interactive->answers_are_logs = problem.checker.has_value();
  // There, the files are the interactor's.
  if (problem.is_interactive()) return;
  problem.conventions.use_files(stream_file_name(file, judging, "input-file"),
                                stream_file_name(file, judging, "output-file"));
}

/// Resources that are compiled with every solution, as an olympiad's graders are.
void read_included(const PolygonFile& file, Problem& problem) {
  const std::map<std::string, std::string> codes{
      {"cpp", "cpp"}, {"c.", "c"}, {"java", "java"}, {"python", "python3"}};
  for (const Xml resource : file.root().child("files").child("resources").children("file")) {
    if (resource.child("assets").find_child_by_attribute("asset", "name", "solution").empty())
      continue;
    const fs::path path = file.file(resource, attribute(resource, "path"));
    for (const std::string& type : split_at(attribute(resource, "for-types"), ';')) {
      for (const auto& [start, code] : codes) {
        if (trim(type).starts_with(start) || type == "*")
          problem.included[code][path.filename()] = path;
      }
    }
  }
}

ExampleSubmission expecting(ExampleSubmission example, const std::string& tag) {
  const std::map<std::string, Strings> outcomes{
      {"main", {"AC"}},
      {"accepted", {"AC"}},
      {"rejected", {"rejected"}},
      {"failed", {"rejected"}},
      {"wrong-answer", {"WA"}},
      {"presentation-error", {"WA"}},
      {"time-limit-exceeded", {"TLE"}},
      {"memory-limit-exceeded", {"MLE"}},
      {"time-limit-exceeded-or-accepted", {"TLE", "AC"}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {"TLE", "MLE"}}};
  if (outcomes.contains(tag)) example.outcomes = outcomes.at(tag);
  example.label = join(example.outcomes, "|");
  return example;
}

void read_programs(const PolygonFile& file, Problem& problem) {
  const Xml assets = file.root().child("assets");
  for (const Xml asset : assets.children()) {
    const std::string name = asset.name();
    if (name == "checker") problem.checker = {file.jury_program(asset), Checker::Protocol::testlib};
    if (name == "interactor")
      problem.kind = InteractiveProblem{{file.jury_program(asset), Checker::Protocol::testlib}};
    if (name == "validator") problem.validators.push_back({file.jury_program(asset)});
    if (name == "checker" && !is_one_of(attribute(asset, "type"), {"", "testlib"})) {
      throw file.error(asset, unsupported(tr("a checker of type '{}'", attribute(asset, "type"))));
    }
    if (!is_one_of(name, {"", "checker", "interactor", "validator", "validators", "solutions"}))
      throw file.error(asset, unsupported(verbatim("<" + name + ">")));
  }
  for (const Xml validator : assets.child("validators").children("validator"))
    problem.validators.push_back({file.jury_program(validator)});
  for (const Xml solution : assets.child("solutions").children("solution")) {
    const Tool program = file.solution(solution);
    const std::string tag = attribute(solution, "tag");
    problem.submissions.push_back(
        expecting({program, program.source.lexically_relative(problem.folder)}, tag));
    if (tag == "main") problem.reference = program;
  }
}

void read_self_tests(const PolygonFile& file, Xml owner, Problem& problem) {
  const Xml testset = owner.child("testset");
  for (std::size_t number = 0; const Xml listed : testset.child("tests").children("test")) {
    ++number;
    const auto path_by = [&](const char* pattern) {
      return file.package().file(file.numbered(testset, pattern, number));
    };
    const std::string verdict = attribute(listed, "verdict");
    const auto input = path_by("input-path-pattern");
    if (!input || verdict == "crashed") continue;
    SelfTest trial{{input->lexically_relative(problem.folder), false, StoredInput{*input}, {}},
                   {},
                   verdict == "valid" || verdict == "ok"};
    if (std::string_view(owner.name()) == "checker") {
      const auto answer = path_by("answer-path-pattern");
      trial.output = path_by("output-path-pattern");
      if (!answer || !trial.output) continue;
      trial.test.answer = *answer;
    }
    TestRules rules;
    for (const char* key : {"testset", "group"}) {
      Strings& words = rules.validator_arguments[""];
      if (!attribute(listed, key).empty())
        words.insert(words.end(), {std::string("--") + key, attribute(listed, key)});
    }
    trial.test.own_rules = std::make_shared<const TestRules>(std::move(rules));
    problem.self_tests.push_back(std::move(trial));
  }
}

}  // namespace

Problem read_polygon_package(const Package& package) {
  const PolygonFile file(package);
  Problem problem;
  problem.format = Format::polygon;
  problem.origin = {};
  problem.folder = package.root();
  read_texts(file, problem);
  read_programs(file, problem);
  read_included(file, problem);
  read_conventions(file, problem);
  read_polygon_tests(file, problem);
  const Xml assets = file.root().child("assets");
  read_self_tests(file, assets.child("checker"), problem);
  read_self_tests(file, assets.child("validators").child("validator"), problem);
  const Xml stresses = file.root().child("stresses");
  if (stresses.child("stress-count").text().as_int() > 0) {
    problem.skipped.push_back(skipped_part(file.place(stresses), tr("stresses are not run")));
  }
  return problem;
}

}  // namespace grader
