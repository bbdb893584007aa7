#include "problems/formats/testcase_ac.hpp"

namespace grader {
namespace {

constexpr const char* metadata_name = "metadata.yaml";

/// As many as that site tries when it checks a problem.
constexpr int seeds_per_generator = 100;

enum class Purpose { other, reference, rejected, generator, single_generator, input };

Purpose purpose_of(const std::string& name) {
  const std::string_view stem = std::string_view(name).substr(0, name.find('.'));
  if (name.ends_with(".out") || name.ends_with(".ans") || name.ends_with(".sol") ||
      name.ends_with(".md") || contains(name, ".out."))
    return Purpose::other;
  if (name.ends_with(".txt") && name.starts_with("generator")) return Purpose::other;
  if (name.starts_with("correct")) return Purpose::reference;
  if (stem == "rejected" || stem.starts_with("rejected_")) return Purpose::rejected;
  if (name.starts_with("generator")) return Purpose::generator;
  if (name.starts_with("singlegen")) return Purpose::single_generator;
  return name.starts_with("testcase") || contains(name, ".in") ? Purpose::input : Purpose::other;
}

bool has_reference(const Strings& files) {
  return std::ranges::any_of(
      files, [](const std::string& name) { return purpose_of(name) == Purpose::reference; });
}

/// What the answer to a stored input or to a single generator may be called, the best first.
Strings answer_names(const std::string& name) {
  if (purpose_of(name) == Purpose::single_generator) return {name + ".out"};
  Strings names;
  for (const char* mark : {".ans", ".sol", ".out"}) {
    if (purpose_of(name) == Purpose::input && contains(name, ".in"))
      names.push_back(std::string(name).replace(name.find(".in"), 3, mark));
  }
  return names;
}

bool is_answered(const Strings& files, const std::string& name) {
  return std::ranges::any_of(answer_names(name),
                             [&](const std::string& answer) { return is_one_of(answer, files); });
}

/// The top-level scalars of metadata.yaml.
using Facts = std::map<std::string, std::string, std::less<>>;

/// A YAML parser would take most of the time of `list`. Empty unless every line is of the simplest
/// kind.
std::optional<Facts> simple_facts(std::string_view text) {
  Facts facts;
  bool nested = false;
  for (const std::string_view line : split_lines(text)) {
    if (line.empty() || (nested && line.starts_with("  "))) continue;
    nested = line == "authors:" || line == "codes:";
    if (nested) continue;
    const std::size_t colon = line.find(": ");
    if (colon == std::string_view::npos || is_space(line[0])) return std::nullopt;
    std::string_view value = line.substr(colon + 2);
    const bool quoted = value.size() > 1 && value.front() == '"' &&
                        value.find_first_of("\"\\", 1) == value.size() - 1 && value.back() == '"';
    if (quoted) value = value.substr(1, value.size() - 2);
    if (!quoted && value != "true" && value != "false" && longest_digit_run(value) != value.size())
      return std::nullopt;
    facts.emplace(line.substr(0, colon), value);
  }
  return facts;
}

Facts facts_of(const Node& root) {
  Facts facts;
  for (const auto& [key, value] : root.entries()) {
    if (value.kind() == Node::Kind::scalar) facts.emplace(key.text(), value.text());
  }
  return facts;
}

bool holds(const Facts& facts, std::string_view key) {
  const auto found = facts.find(key);
  return found != facts.end() && is_one_of(lower_case(found->second), {"true", "yes", "on"});
}

/// A limit of 0 stands for none.
std::optional<double> limit_in(const Facts& facts, const char* key, const fs::path& folder) {
  constexpr double most = 1e6;
  const auto found = facts.find(key);
  const auto number = found == facts.end() ? 0 : parse_number(found->second);
  if (!number || *number < 0 || *number > most) {
    throw fault_at(folder / metadata_name, tr("{} is not a number from 0 to {}", key, most));
  }
  return *number > 0 ? number : std::nullopt;
}

Problem problem_from(const Facts& facts, const fs::path& folder) {
  Problem problem;
  problem.format = Format::testcase_ac;
  problem.origin = {.added_tests = ".", .lacks_official_tests = true};
  problem.folder = folder;
  problem.comparison = {Comparison::Kind::testcase_ac};
  problem.conventions.checker_wants_trimmed = true;
  if (facts.contains("title")) problem.title = verbatim(facts.at("title"));
  if (facts.contains("externalLink")) problem.source = facts.at("externalLink");
  if (const auto millis = limit_in(facts, "timeLimitMs", folder))
    problem.time_limit = Duration(static_cast<std::int64_t>(*millis * 1000));
  if (const auto megabytes = limit_in(facts, "memoryLimitMb", folder))
    problem.memory_limit = kibibytes(static_cast<std::int64_t>(*megabytes * 1024));
  return problem;
}

class FolderReader {
 public:
  explicit FolderReader(const Package& package) : package_(package) {
    const auto file = package.file(metadata_name);
    metadata_ = file ? Node::load(*file, package.encoding()) : Node::parse("", metadata_name);
    problem_ = problem_from(facts_of(metadata_), package.root());
    problem_.encoding = package.encoding();
  }

  Problem read() {
    check_keys();
    for (const fs::path& file : package_.entries("")) {
      if (is_file(file)) by_purpose_[purpose_of(file.filename())].push_back(file);
    }
    add_solutions();
    add_judges();
    add_tests();
    if (const auto file = package_.reading("description.md", problem_.skipped))
      problem_.statements[Locale::ko] = *file;
    return std::move(problem_);
  }

 private:
  void check_keys() {
    for (const auto& [key, value] : metadata_.entries()) {
      const Strings weighty{"timeLimitMs", "memoryLimitMb", "isSpecialJudge", "outputOnly",
                            "codes"};
      if (is_one_of(key.text(), weighty) ||
          is_one_of(key.text(), {"title", "externalLink", "authors"}))
        continue;
      problem_.skipped.push_back(unknown_key(key, weighty));
    }
  }

  bool says(const char* key) const {
    return metadata_.find(key) != nullptr && truth_of(metadata_.at(key));
  }

  Tool program(const fs::path& file) const {
    const std::map<std::string, std::string> ours{{"c99", "c"}, {"rust2021", "rust"}};
    Tool tool = package_.program(file);
    if (is_cpp_source(file)) tool.language = "cpp23";
    tool.runs_briefly =
        purpose_of(file.filename()) == Purpose::generator || file.filename() == "validator.cpp";
    const Node* codes = metadata_.find("codes");
    if (const Node* code = codes == nullptr ? nullptr : codes->find(file.filename()))
      tool.language = ours.contains(code->text()) ? ours.at(code->text()) : code->text();
    return tool;
  }

  void add_solutions() {
    for (const fs::path& file : by_purpose_[Purpose::reference]) {
      problem_.submissions.push_back({program(file), file.filename(), {"AC"}, {}, "AC"});
      if (!problem_.reference && is_usual_source(file)) problem_.reference = program(file);
    }
    if (!has_testcase_ac_answers(list_names(package_.root()))) {
      throw fault_at(package_.root(), tr("there is no correct* solution to make the answers with"));
    }
    if (!problem_.reference && !problem_.submissions.empty())
      problem_.reference = problem_.submissions.front().program;
    for (const fs::path& file : by_purpose_[Purpose::rejected])
      problem_.submissions.push_back(
          {program(file), file.filename(), {"rejected"}, {}, "rejected"});
  }

  void add_judges() {
    if (const auto file = package_.file("validator.cpp"))
      problem_.validators.push_back({program(*file)});
    if (const auto file = package_.file("checker.cpp"))
      problem_.checker = {program(*file), Checker::Protocol::testlib};
    for (const fs::path& file : by_purpose_[Purpose::other]) {
      if (!problem_.checker && file.stem() == "checker" && is_usual_source(file))
        throw fault_at(file, unsupported(tr("a checker other than checker.cpp")));
      if (is_usual_source(file) &&
          !is_one_of(file.filename().string(), {"validator.cpp", "checker.cpp"})) {
        problem_.skipped.push_back(skipped_part(
            file, tr("the programs are correct*, rejected*, generator*, singlegen*, validator.cpp "
                     "and checker.cpp")));
      }
    }
    if (problem_.checker || !says("isSpecialJudge")) return;
    throw metadata_.at("isSpecialJudge")
        .error(tr(
            "isSpecialJudge is true, but there is no checker.cpp; without one, right answers would "
            "be rejected"));
  }

  std::optional<std::string> answer_to(const std::string& input) const {
    for (const std::string& name : answer_names(input)) {
      if (const auto file = package_.file(name)) return file->string();
    }
    return std::nullopt;
  }

  void add_tests() {
    std::vector<Test>& tests = problem_.tests;
    if (says("outputOnly")) tests.push_back({"empty", false, LiteralInput{}, {}});
    for (const fs::path& file : by_purpose_[Purpose::input]) {
      const std::string name = file.filename();
      tests.push_back({name.ends_with(".in") ? file.stem().string() : name,
                       name.starts_with("sample"), StoredInput{file}, answer_to(name)});
    }
    std::stable_sort(tests.begin(), tests.end(), [](const Test& a, const Test& b) {
      return a.sample != b.sample ? a.sample : natural_less(a.name, b.name);
    });
    // Random tests are mostly small, and single ones large, so a failure is found soonest this way.
    for (const fs::path& file : by_purpose_[Purpose::generator]) {
      const Tool generator = program(file);
      if (!problem_.reference) problem_.generators.push_back({generator, {"{seed}"}});
      for (int seed = 0; seed < seeds_per_generator; ++seed) {
        tests.push_back({fmt::format("{}/{}", file.filename().string(), seed),
                         false,
                         GeneratedInput{generator, {"{seed}"}, seed},
                         {}});
      }
    }
    for (const fs::path& file : by_purpose_[Purpose::single_generator]) {
      const std::string name = file.filename();
      tests.push_back({name, false, GeneratedInput{program(file), {}}, answer_to(name)});
    }
    if (!problem_.reference) {
      std::erase_if(tests, [](const Test& test) { return !test.answer; });
      problem_.skipped.push_back(
          tr("{} has no reference solution, so only its stored answers are used",
             package_.root().string()));
    }
    if (!tests.empty()) return;
    throw fault_at(package_.root(), tr("there is no generator*, singlegen* or fixed test"));
  }

  const Package& package_;
  Node metadata_;
  Problem problem_;
  std::map<Purpose, std::vector<fs::path>> by_purpose_;
};

}  // namespace

bool has_testcase_ac_answers(const Strings& files) {
  return has_reference(files) || std::ranges::any_of(files, std::bind_front(is_answered, files));
}

bool is_testcase_ac_folder(const fs::path& folder) {
  if (!is_folder(folder) || access(folder.c_str(), R_OK) != 0) return false;
  const Strings files = list_names(folder);
  const bool has_metadata = is_one_of(metadata_name, files);
  if (has_metadata && contains_any(open_file(folder / metadata_name).read(0, 1 << 16),
                                   {"timeLimitMs", "externalLink"}))
    return true;
  // Beside plain pairs, correct.cpp may be just someone's solution.
  const auto is_telling = [](const std::string& name) {
    return name == "validator.cpp" || name == "checker.cpp" || name.starts_with("testcase") ||
           purpose_of(name) == Purpose::generator || purpose_of(name) == Purpose::single_generator;
  };
  return has_reference(files) &&
         (has_metadata || std::any_of(files.begin(), files.end(), is_telling));
}

Problem read_testcase_ac_folder(const Package& package) {
  return FolderReader(package).read();
}

Outline outline_testcase_ac_folder(const fs::path& folder, const Strings& files,
                                   const Encoding& encoding) {
  Facts facts;
  if (is_one_of(metadata_name, files)) {
    const std::string text = read_text_file(folder / metadata_name, mebibytes(4), encoding);
    auto simple = simple_facts(text);
    facts = simple ? std::move(*simple) : facts_of(Node::parse(text, folder / metadata_name));
  }
  Outline outline{problem_from(facts, folder), holds(facts, "outputOnly") ? 1U : 0U};
  if (is_one_of("checker.cpp", files)) outline.problem.checker.emplace();
  const bool makes_answers = has_reference(files);
  for (const std::string& name : files) {
    if (!makes_answers && !is_answered(files, name)) continue;
    const Purpose purpose = purpose_of(name);
    if (purpose == Purpose::generator) outline.tests += seeds_per_generator;
    if (purpose == Purpose::single_generator || purpose == Purpose::input) ++outline.tests;
  }
  return outline;
}

}  // namespace grader
