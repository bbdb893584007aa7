// The files of data/, and how each test is run and checked.

#include <set>

#include "problems/compare/icpc.hpp"
#include "problems/formats/icpc_parts.hpp"

namespace grader {
namespace {

Strings words_in(const Node& node) {
  return node.kind() == Node::Kind::scalar ? split_words(node.text()) : node.texts();
}

/// The format has other names passed over, such as an editor's backups.
bool is_well_named(const std::string& name) {
  const auto is_allowed = [](char c) {
    return is_digit(c) || (c | 0x20) - 'a' + 0U < 26 || contains("_.-", {&c, 1});
  };
  return name[0] != '-' && std::all_of(name.begin(), name.end(), is_allowed);
}

/// What a folder passes on to all that lies in it.
struct Heritage {
  Strings arguments;
  std::map<std::string, Strings> validator_arguments;
  Strings checker_flags;
  std::optional<Comparison> comparison;
};

class DataReader {
 public:
  explicit DataReader(IcpcReading& reading)
      : reading_(reading), package_(reading.package), problem_(reading.problem) {}

  IcpcData read() {
    const fs::path root = package_.root() / "data";
    IcpcData data{"", root, settings_of(root), true};
    const Heritage heritage = inherit({}, data.settings);
    for (const char* name : {"sample", "secret"}) {
      if (package_.folder(root / name))
        data.items.push_back(read_folder(root / name, heritage, Kind::judged));
    }
    require_secret_tests(data);
    for (const fs::path& entry : package_.entries(root)) {
      if (!is_one_of(entry.filename().string(), {"sample", "secret"})) read_other(entry, heritage);
    }
    for (const std::string& kind : not_shown_) {
      problem_.skipped.push_back(
          skipped_part(root / kind, tr("it is only for display, and is not shown")));
    }
    return data;
  }

 private:
  enum class Kind { judged, self_test };

  static bool has_tests(const IcpcData& data) {
    return !data.is_folder || std::any_of(data.items.begin(), data.items.end(), has_tests);
  }

  void require_secret_tests(const IcpcData& data) const {
    const auto recipes = package_.file("generators/generators.yaml");
    if (!data.items.empty() && data.items.back().name == "secret" && has_tests(data.items.back())) {
      if (recipes)
        problem_.skipped.push_back(skipped_part(*recipes, tr("the tests are those in data/")));
      return;
    }
    if (recipes) {
      throw fault_at(*recipes, tr("making tests from it is not supported, and data/secret has "
                                  "none; run `bt generate` first"));
    }
    if (!has_tests(data) || reading_.is("scoring")) {
      throw fault_at(data.path / "secret", tr("there are no tests such as 1.in and 1.ans"));
    }
    problem_.skipped.push_back(
        skipped_part(data.path / "secret", tr("it has no tests, so only the samples are judged")));
  }

  Node load(const fs::path& file) const {
    return Node::parse(
        with_constants(read_text_file(file, mebibytes(4), package_.encoding()), problem_.constants),
        file);
  }

  std::optional<Node> settings_of(const fs::path& folder) const {
    for (const char* name : {"testdata.yml", "test_group.yml"}) {
      if (const auto misspelt = package_.file(folder / name))
        throw fault_at(*misspelt, tr("its name must end in .yaml"));
    }
    // In an exported package it only repeats test_group.yaml, for other judges.
    const auto old =
        package_.file(icpc_sidecar_name) ? std::nullopt : package_.file(folder / "testdata.yaml");
    const auto file = package_.file(folder / "test_group.yaml");
    if (old && file) throw fault_at(*old, tr("test_group.yaml is beside it; keep one"));
    if (!old && !file) return std::nullopt;
    Node settings = load(file ? *file : *old);
    settings.allow_only({"on_reject",
                         "accept_score",
                         "reject_score",
                         "range",
                         "grading",
                         "grader_flags",
                         "max_score",
                         "score_aggregation",
                         "require_pass",
                         "scoring",
                         "args",
                         "input_validator_flags",
                         "input_validator_args",
                         "output_validator_flags",
                         "output_validator_args",
                         "input_visualizer_args",
                         "output_visualizer_args",
                         "full_feedback",
                         "static_validation_score",
                         "static_validator_args"});
    if (const Node* score = settings.find("static_validation_score"))
      throw score->error(unsupported(verbatim("static_validation_score")));
    const Node* grading = settings.find("grading");
    if (grading != nullptr && grading->choice({"default", "custom"}) == 1)
      throw grading->error(unsupported(tr("a custom grader (grading: custom)")));
    return settings;
  }

  std::map<std::string, Strings> validator_arguments_in(const Node& node) const {
    if (node.kind() != Node::Kind::map) return {{"", words_in(node)}};
    std::map<std::string, Strings> by_name;
    const auto add = [&](const Node& name, const Node* words) {
      Strings known;
      for (const Validator& validator : problem_.validators)
        known.insert(known.end(), {validator.tool.source.stem(), validator.tool.source.filename()});
      name.choice(known);
      by_name[name.text()] = words == nullptr ? Strings{} : words_in(*words);
    };
    if (node.find("name") != nullptr) {
      add(node.at("name"), node.find("flags"));
    } else {
      for (const auto& [name, words] : node.entries()) add(name, &words);
    }
    return by_name;
  }

  Heritage inherit(Heritage heritage, const std::optional<Node>& settings) {
    if (!settings) return heritage;
    if (const Node* shown = settings->find("full_feedback");
        shown != nullptr && truth_of(*shown) && !contains(shown->place(), "/data/sample/")) {
      problem_.skipped.push_back(skipped_part(shown->place() + ": full_feedback",
                                              tr("--reveal decides which tests are shown")));
    }
    if (const Node* words = settings->find("args")) heritage.arguments = words_in(*words);
    for (const std::string ending : {"_validator_flags", "_validator_args"}) {
      if (const Node* words = settings->find("input" + ending))
        heritage.validator_arguments = validator_arguments_in(*words);
      const Node* words = settings->find("output" + ending);
      if (words == nullptr) continue;
      if (words->kind() == Node::Kind::map && !problem_.further_checkers.empty()) {
        throw words->error(unsupported(tr("giving flags to one of several output validators")));
      }
      heritage.checker_flags =
          words_in(words->kind() == Node::Kind::map ? words->at("flags") : *words);
      if (problem_.checker || problem_.is_interactive()) continue;
      heritage.comparison = placed(*words, [&] {
        return icpc_comparison(all_flags(heritage), reading_.version == IcpcVersion::of_2025);
      });
    }
    return heritage;
  }

  Strings all_flags(const Heritage& heritage) const {
    Strings flags = reading_.checker_flags;
    flags.insert(flags.end(), heritage.checker_flags.begin(), heritage.checker_flags.end());
    return flags;
  }

  TestRules rules_from(const Heritage& heritage) const {
    TestRules rules{heritage.arguments,
                    {},
                    heritage.validator_arguments,
                    all_flags(heritage),
                    heritage.comparison};
    rules.validator_arguments.try_emplace("");
    for (auto& [name, words] : rules.validator_arguments)
      words.insert(words.end(), rules.arguments.begin(), rules.arguments.end());
    return rules;
  }

  IcpcData read_test(const fs::path& input, const std::set<std::string>& beside,
                     const Heritage& heritage, Kind kind) {
    const auto called = [&](const char* extension) {
      const fs::path path = fs::path(input).replace_extension(extension);
      return beside.contains(path.filename()) ? std::optional(path) : std::nullopt;
    };
    IcpcData item{fs::path(input).replace_extension().lexically_relative(package_.root() / "data"),
                  input};
    item.test = {item.name, item.name.starts_with("sample/"), StoredInput{input}, called(".ans")};
    if (!item.test.answer && !problem_.is_interactive() && kind == Kind::judged) {
      throw InputError(
          tr("{} has no answer; add {}.ans beside it", input.string(), input.stem().string()));
    }
    if (const auto file = called(".yaml")) {
      item.settings = load(*file);
      item.settings->allow_only({"args", "input_validator_args", "output_validator_args",
                                 "input_validator_flags", "output_validator_flags",
                                 "input_visualizer_args", "output_visualizer_args", "full_feedback",
                                 "hint", "description"});
      if (item.settings->find("hint") != nullptr) not_shown_.insert("*.yaml: hint");
    }
    item.rules = rules_from(inherit(heritage, item.settings));
    if (const auto files = called(".files")) item.rules.files = package_.files_under(*files);
    return item;
  }

  void check_companion(const fs::path& file, const std::set<std::string>& beside) {
    const std::string extension = file.extension();
    if (lower_case(extension) == ".in" || lower_case(file.string()).ends_with(".in.txt") ||
        (extension == ".yml" && beside.contains(file.stem().string() + ".in"))) {
      throw fault_at(file, tr("it would not be read; the endings are .in, .ans and .yaml"));
    }
    if (is_one_of(extension, {".hint", ".interaction", ".statement", ".download"}))
      not_shown_.insert("*" + extension);
    const bool has_input = beside.contains(file.stem().string() + ".in");
    const bool is_shown_only = beside.contains(file.stem().string() + ".in.statement") ||
                               beside.contains(file.stem().string() + ".interaction");
    if (extension != ".ans" || has_input || is_shown_only) return;
    throw InputError(tr("{} has no input; add {}.in beside it, or remove it", file.string(),
                        file.stem().string()));
  }

  IcpcData read_folder(const fs::path& folder, const Heritage& above, Kind kind) {
    IcpcData data{folder.lexically_relative(package_.root() / "data"), folder, settings_of(folder),
                  true};
    const Heritage heritage = inherit(above, data.settings);
    const std::vector<fs::path> entries = package_.entries(folder);
    std::set<std::string> names;
    for (const fs::path& entry : entries) names.insert(entry.filename());
    for (const fs::path& entry : entries) {
      const bool is_group = entry.extension() != ".files" && is_folder(entry);
      if (!is_well_named(entry.filename())) {
        if (is_group || entry.extension() == ".in")
          problem_.skipped.push_back(skipped_part(
              entry, tr("the format allows only A-Z, a-z, digits, _, . and - in names")));
      } else if (is_group) {
        data.items.push_back(read_folder(entry, heritage, kind));
      } else if (entry.extension() == ".in") {
        data.items.push_back(read_test(entry, names, heritage, kind));
      } else {
        check_companion(entry, names);
      }
    }
    std::stable_sort(data.items.begin(), data.items.end(),
                     [](const IcpcData& a, const IcpcData& b) { return a.name < b.name; });
    return data;
  }

  void add_self_tests(const IcpcData& data, bool of_outputs, bool must_pass) {
    for (const IcpcData& item : data.items) add_self_tests(item, of_outputs, must_pass);
    if (data.is_folder) return;
    SelfTest trial{data.test, {}, must_pass};
    trial.test.own_rules = std::make_shared<const TestRules>(data.rules);
    if (of_outputs) trial.output = package_.file(fs::path(data.path).replace_extension(".out"));
    if (of_outputs && (!trial.output || !trial.test.answer))
      throw fault_at(data.path, tr("it needs both .ans and .out beside it"));
    problem_.self_tests.push_back(std::move(trial));
  }

  void read_other(const fs::path& entry, const Heritage& heritage) {
    std::string name = entry.filename();
    if (name.ends_with('s')) name.pop_back();
    const bool of_outputs =
        name.ends_with("_output") && !problem_.is_interactive() && problem_.conventions.passes == 1;
    if (name == "invalid_input" ||
        (of_outputs && is_one_of(name, {"invalid_output", "valid_output"}))) {
      add_self_tests(read_folder(entry, heritage, Kind::self_test), of_outputs,
                     name == "valid_output");
    } else if (is_folder(entry) || entry.extension() == ".in") {
      problem_.skipped.push_back(
          skipped_part(entry, tr("only data/sample and data/secret are judged")));
    }
  }

  IcpcReading& reading_;
  const Package& package_;
  Problem& problem_;
  std::set<std::string> not_shown_;
};

}  // namespace

IcpcData read_icpc_data(IcpcReading& reading) {
  return DataReader(reading).read();
}

void add_icpc_test(Problem& problem, const IcpcData& item, std::size_t subtask, TestRules rules) {
  Test& test = problem.tests.emplace_back(item.test);
  test.subtask = subtask;
  test.own_rules = std::make_shared<const TestRules>(std::move(rules));
}

}  // namespace grader
