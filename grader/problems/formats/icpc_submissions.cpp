// The example submissions, and what submissions.yaml asks of them.

#include "problems/formats/glob.hpp"
#include "problems/formats/icpc_folders.hpp"

namespace grader {
namespace {

const Strings& demand_keys() {
  static const Strings keys{"permitted", "required", "score", "message", "use_for_time_limit"};
  return keys;
}

Strings verdicts_in(const Node& node) {
  Strings codes;
  for (const Node& item : one_or_list(node)) {
    item.choice({"AC", "WA", "TLE", "RTE"});
    codes.push_back(item.text());
  }
  return codes;
}

/// Only the keys that `rule` gives are replaced.
void overlay(const Node& rule, Demand& demand) {
  if (const Node* codes = rule.find("permitted")) demand.permitted = verdicts_in(*codes);
  if (const Node* codes = rule.find("required")) demand.required = verdicts_in(*codes);
  if (const Node* message = rule.find("message")) demand.message = message->text();
  if (const Node* score = rule.find("score")) {
    const std::vector<Node> ends = one_or_list(*score);
    if (ends.empty() || ends.size() > 2)
      throw score->error(tr("expected a number, or two in a list"));
    demand.score = {ends.front().number(-1e15, 1e15), ends.back().number(-1e15, 1e15)};
  }
}

bool forbids_slowness(const Demand& demand) {
  return !demand.permitted.empty() && !is_one_of("TLE", demand.permitted);
}

/// Empty if it is left to the verdicts that the rule permits.
std::optional<bool> bounds_time(const Node& rule) {
  const Node* use = rule.find("use_for_time_limit");
  if (use == nullptr || is_one_of(use->text(), {"upper", "true"})) return std::nullopt;
  return use->choice({"false", "lower"}) == 1;
}

class SubmissionReader {
 public:
  explicit SubmissionReader(IcpcReading& reading) : reading_(reading), problem_(reading.problem) {
    if (const auto file = reading.package.file("submissions/submissions.yaml"))
      rules_ = Node::load(*file, reading.package.encoding());
    // JSON is YAML too.
    if (const auto file = reading.package.file("submissions.json"))
      entry_points_ = Node::load(*file, reading.package.encoding());
    for (const auto& [pattern, rule] : rules_.entries()) globs_.push_back(glob_of(pattern));
  }

  void read() {
    for (const fs::path& folder : reading_.package.entries("submissions")) {
      for (const fs::path& path :
           is_folder(folder) ? reading_.package.entries(folder) : std::vector{folder}) {
        const bool is_note =
            is_one_of(path.extension().string(), {".md", ".txt", ".yaml"}) || is_header(path);
        if (is_folder(path) || !is_note) add(path, path == folder ? "" : folder.filename());
      }
    }
    for (std::size_t i = 0; i < globs_.size(); ++i) {
      const auto is_meant = [&](const ExampleSubmission& example) {
        return globs_[i].covers(example.name);
      };
      const Node& pattern = rules_.entries()[i].key;
      if (std::none_of(problem_.submissions.begin(), problem_.submissions.end(), is_meant))
        problem_.skipped.push_back(
            skipped_part(pattern.place(), tr("'{}' matches no submission", pattern.text())));
    }
  }

 private:
  static Glob glob_of(const Node& pattern) {
    const std::string& text = pattern.text();
    return placed(pattern, [&] { return Glob(text); });
  }

  Tool program_at(const fs::path& path, const std::string& name) const {
    Tool program = reading_.package.program(path);
    program.constants = problem_.constants;
    if (is_file(path / "__main__.py")) program.entry = "__main__.py";
    if (is_python_2(reading_, program)) program.language = "python2";
    for (const char* end : {"", "/"}) {
      const Node* listed = entry_points_.find("submissions/" + name + end);
      if (listed != nullptr && listed->find("entry_point") != nullptr)
        program.entry = listed->at("entry_point").text();
    }
    return program;
  }

  Demand on_some_tests(const Node& pattern, const Node& rule) const {
    const Glob glob = glob_of(pattern);
    Demand demand;
    for (const Test& test : problem_.tests) demand.tests.push_back(glob.covers(test.name));
    if (std::find(demand.tests.begin(), demand.tests.end(), true) == demand.tests.end()) {
      throw pattern.error(tr("'{}' is no key, and matches no test{}", pattern.text(),
                             suggestion(pattern.text(), demand_keys())));
    }
    rule.allow_only(demand_keys());
    overlay(rule, demand);
    for (std::size_t i = 0; i < reading_.subtask_paths.size(); ++i) {
      if (glob.matches(reading_.subtask_paths[i])) demand.subtasks.push_back(i);
    }
    if (demand.score && demand.subtasks.empty())
      throw rule.at("score").error(unsupported(tr("a score for what is not a group")));
    demand.bounds_time = bounds_time(rule).value_or(forbids_slowness(demand));
    return demand;
  }

  /// `is_default` if the rule is for the bare folder, whose own demand it changes.
  void apply(const Node& rule, bool is_default, ExampleSubmission& example) const {
    Demand own;
    Demand& demand = is_default && !example.demands.empty() ? example.demands.front() : own;
    overlay(rule, demand);
    demand.bounds_time = bounds_time(rule).value_or(forbids_slowness(demand));
    const bool asks = !(own.permitted.empty() && own.required.empty() && own.message.empty() &&
                        !own.score && !own.bounds_time);
    if (asks) example.demands.push_back(own);
    for (const auto& [key, value] : rule.entries()) {
      const std::string& name = key.text();
      if (name == "entrypoint") example.program.entry = value.text();
      // Naming the usual ones would rule out the fallbacks that their extensions have.
      if (name == "language" &&
          !(is_one_of(value.text(), {"cpp", "python3"}) && is_usual_source(example.name)))
        example.program.language = value.text();
      if (is_one_of(name,
                    {"language", "entrypoint", "authors", "model_solution", "use_for_time_limit"}))
        continue;
      example.outcomes.clear();
      if (!is_one_of(name, demand_keys())) example.demands.push_back(on_some_tests(key, value));
    }
  }

  void add(const fs::path& path, const std::string& folder) {
    const std::string name = fs::path(folder) / path.filename();
    ExampleSubmission example{program_at(path, name), name};
    expect_by_folder(example, folder, reading_.version);
    for (Demand& demand : example.demands)
      demand.bounds_time =
          reading_.version == IcpcVersion::legacy ? folder == "accepted" : forbids_slowness(demand);
    bool is_timed = true;
    bool is_model = false;
    for (const bool defaults : {true, false}) {
      for (std::size_t i = 0; i < globs_.size(); ++i) {
        const auto& [pattern, rule] = rules_.entries()[i];
        if ((pattern.text() == folder) != defaults || !globs_[i].covers(name)) continue;
        apply(rule, defaults, example);
        is_timed &= bounds_time(rule).value_or(true);
        is_model |= rule.find("model_solution") != nullptr && truth_of(rule.at("model_solution"));
      }
    }
    for (Demand& demand : example.demands) demand.bounds_time &= is_timed;
    const Node* languages = reading_.sidecar.find("languages");
    if (languages != nullptr && languages->find(name) != nullptr)
      example.program.language = languages->at(name).text();
    relabel(example);
    if (example.label == "AC") consider_as_reference(example.program, is_model);
    problem_.submissions.push_back(std::move(example));
  }

  static void relabel(ExampleSubmission& example) {
    if (!example.outcomes.empty() || example.demands.empty()) return;
    const Demand& first = example.demands.front();
    const bool is_general =
        first.tests.empty() && !(first.required.empty() && first.permitted.empty());
    example.label =
        is_general ? join(first.required.empty() ? first.permitted : first.required, "|") : "rules";
  }

  /// It answers new inputs, so a quick one is best.
  void consider_as_reference(const Tool& program, bool is_model) {
    const std::vector<fs::path> files =
        program.files.empty() ? std::vector{program.source} : program.files;
    if (program.language == "python2" || std::none_of(files.begin(), files.end(), is_usual_source))
      return;
    const int rank =
        1 + (is_model ? 2 : 0) + (std::any_of(files.begin(), files.end(), is_cpp_source) ? 1 : 0);
    if (rank <= best_rank_) return;
    best_rank_ = rank;
    problem_.reference = program;
  }

  IcpcReading& reading_;
  Problem& problem_;
  Node rules_;
  Node entry_points_;
  std::vector<Glob> globs_;
  int best_rank_ = 0;
};

}  // namespace

void read_icpc_submissions(IcpcReading& reading) {
  SubmissionReader(reading).read();
}

}  // namespace grader
