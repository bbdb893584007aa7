#include "problems/formats/plain_folder.hpp"

#include "problems/formats/package.hpp"
#include "problems/formats/test_names.hpp"

namespace grader {
namespace {

using Role = TestFileName::Role;

/// Matches inputs with answers, which may lie in two folders.
class Pairing {
 public:
  void add(const fs::path& folder, const std::string& file, const TestFileName& name) {
    Pair& pair = pairs_[{name.test, name.style}];
    if (name.role == Role::input && !pair.input.empty()) {
      throw fault_at(folder / file,
                     tr("{} has the same name but for its spelling; rename one", pair.input));
    }
    if (name.role == Role::input) pair.input = folder / file;
    // Beside a .ans, a .out is likely the user's own output.
    if (name.role == Role::input || (!pair.answer.empty() && pair.role < name.role)) return;
    pair.answer = folder / file;
    pair.role = name.role;
  }

  /// A file that is named in no style has the role of its folder, if that has one.
  void add_folder(const fs::path& folder, std::optional<Role> role = std::nullopt) {
    for (const std::string& file : list_names(folder)) {
      std::optional<TestFileName> name = parse_test_file_name(file);
      if (!name && role) name = {*role, fs::path(file).stem(), file};
      if (name && role) name->style = 0;
      if (name && !is_folder(folder / file)) add(folder, file, *name);
    }
  }

  /// A test that is there even without an input or an answer.
  void add_certain(const std::string& name) {
    const auto pair = pairs_.lower_bound({name, 0});
    (pair != pairs_.end() && pair->first.first == name ? pair->second : pairs_[{name, 0}])
        .is_certain = true;
  }

  /// The inputs of whole pairs that `tests` has passed over.
  const Strings& dropped() const { return dropped_; }

  /// Returns why, for each file that has a number and so was surely meant for a test.
  std::vector<Message> drop_lonely_files() {
    std::vector<Message> faults;
    std::erase_if(pairs_, [&](const auto& entry) {
      const auto& [key, pair] = entry;
      const bool is_lonely = pair.input.empty() || pair.answer.empty();
      if (is_lonely && longest_digit_run(key.first) > 0 && !key.first.starts_with("counterexample"))
        faults.push_back(lonely(pair).message());
      return is_lonely;
    });
    return faults;
  }

  std::vector<Test> tests(bool answers_required) {
    if (const auto a = pairs_.find({"a", 0});
        a != pairs_.end() && a->second.input.empty() && !a->second.is_certain)
      pairs_.erase({"a", 0});  // a.out
    drop_scratch_files();
    std::vector<Test> tests;
    tests.reserve(pairs_.size());
    for (auto& [key, pair] : pairs_) {
      const bool has_input = !pair.input.empty();
      if (!pair.is_certain && (!has_input || (pair.answer.empty() && answers_required)))
        throw lonely(pair);
      const bool is_taken = key.first.empty() || (!tests.empty() && tests.back().name == key.first);
      tests.push_back({is_taken ? fs::path(pair.input).stem().string() : key.first,
                       false,
                       StoredInput{std::move(pair.input)},
                       {}});
      if (!has_input) tests.back().input = LiteralInput{};
      if (!pair.answer.empty()) tests.back().answer = std::move(pair.answer);
    }
    std::stable_sort(tests.begin(), tests.end(),
                     [](const Test& a, const Test& b) { return natural_less(a.name, b.name); });
    return tests;
  }

 private:
  struct Pair {
    std::string input;
    std::string answer;
    Role role = Role::out;
    bool is_certain = false;
  };

  /// Beside other tests, a bare input.txt and output.txt are what a program was last tried on.
  void drop_scratch_files() {
    const auto is_whole = [](const auto& entry) {
      return !entry.second.input.empty() && !entry.second.answer.empty();
    };
    const auto in_words = [](const auto& entry) { return entry.first.second == 1; };
    if (std::any_of(pairs_.begin(), pairs_.end(), [&](const auto& entry) {
          return !entry.first.first.empty() && is_whole(entry);
        })) {
      if (const auto bare = pairs_.find({"", 1}); bare != pairs_.end() && is_whole(*bare))
        dropped_.push_back(bare->second.input);
      std::erase_if(pairs_, [&](const auto& entry) {
        return in_words(entry) && (entry.first.first.empty() ||
                                   (!is_whole(entry) && longest_digit_run(entry.first.first) == 0));
      });
    }
  }

  static InputError lonely(const Pair& pair) {
    const fs::path file = pair.input.empty() ? pair.answer : pair.input;
    const auto name = parse_test_file_name(file.filename());
    const std::string partner = name ? name->partner : file.filename().string();
    if (pair.input.empty()) {
      return InputError(tr("{} has no input; add {}, or remove it", file.string(), partner));
    }
    return InputError(tr("{} has no answer; add {}", file.string(),
                         Message{partner, replace_all(partner, " or ", " 또는 ")}));
  }

  std::map<std::pair<std::string, int>, Pair> pairs_;
  Strings dropped_;
};

bool is_for_tests(const std::string& lower) {
  const std::string word = lower.substr(0, lower.find_first_of("-_ 0123456789"));
  return is_one_of(word, {"test", "tests", "testcase", "testcases", "testdata", "data", "secret",
                          "sample", "samples", "subtask", "group", "hidden", "private", "public"});
}

bool holds_inputs(const fs::path& folder) {
  if (access(folder.c_str(), R_OK) != 0) return false;
  const Strings names = list_names(folder);
  return std::any_of(names.begin(), names.end(), [](const std::string& file) {
    const auto name = parse_test_file_name(file);
    return name && name->role == Role::input && longest_digit_run(name->test) > 0;
  });
}

enum class FolderUse { tests, work };

void add_tests(const fs::path& folder, const std::string& prefix, FolderUse use, Problem& problem) {
  constexpr std::ptrdiff_t deepest = 3;
  Pairing pairing;
  pairing.add_folder(folder);
  Strings inner;
  for (const std::string& name : list_names(folder)) {
    if (!is_folder(folder / name)) continue;
    const std::string lower = lower_case(name);
    if (is_one_of(lower, {"input", "inputs"}) || (lower == "in" && is_folder(folder / "out"))) {
      pairing.add_folder(folder / name, Role::input);
    } else if (is_one_of(lower, {"output", "outputs", "answers"}) || lower == "out") {
      const bool has_partner = is_folder(folder / "in") || is_folder(folder / "input") ||
                               is_folder(folder / "inputs") || is_folder(folder / "Input");
      if (has_partner)
        pairing.add_folder(folder / name, lower == "answers" ? Role::ans : Role::out);
    } else if (is_for_tests(lower) && std::count(prefix.begin(), prefix.end(), '/') < deepest) {
      inner.push_back(name);
    } else if (use == FolderUse::tests && holds_inputs(folder / name)) {
      problem.skipped.push_back(skipped_part(
          folder / name,
          tr("it may be another problem's; to use it, name it like tests or subtask1")));
    }
  }
  if (use == FolderUse::work)
    std::ranges::move(pairing.drop_lonely_files(), std::back_inserter(problem.skipped));
  std::vector<Test> own = pairing.tests(true);
  for (const std::string& input : pairing.dropped()) {
    problem.skipped.push_back(skipped_part(
        input, tr("beside numbered tests it is taken for a scratch file; give it a number")));
  }
  for (Test& test : own) {
    test.sample =
        lower_case(test.name).starts_with("sample") || contains(lower_case(prefix), "sample");
    test.name.insert(0, prefix);
  }
  problem.tests.insert(problem.tests.end(), std::move_iterator(own.begin()),
                       std::move_iterator(own.end()));
  // Samples alone are what is handed out of a problem whose checker stays secret.
  if (use == FolderUse::tests && problem.tests.empty() && prefix.empty() &&
      inner == Strings{"samples"})
    return;
  for (const std::string& name : inner) add_tests(folder / name, prefix + name + "/", use, problem);
}

/// Files that say how the tests are meant to be judged, which a plain folder cannot.
void note_judging_files(const fs::path& folder, Problem& problem) {
  const Message only_compared =
      tr("a plain folder's outputs are only compared; move this away, or name it in "
         "a problem.yaml as checker: or interactor:");
  for (const fs::path& place : {folder, folder / "check", folder / "cor"}) {
    for (const std::string& name : is_folder(place) ? list_names(place) : Strings{}) {
      const std::string stem = name.substr(0, name.find('.'));
      if (is_one_of(stem, {"checker", "interactor", "correttore", "spj"}) &&
          is_file(place / name) && (stem == name || is_usual_source(name)))
        throw fault_at(place / name, only_compared);
      // It may just as well be the user's own script.
      if (looks_like_a_checker(name))
        problem.skipped.push_back(skipped_part(place / name, only_compared));
    }
  }
  if (!is_file(folder / "task.yaml")) return;
  problem.skipped.push_back(skipped_part(
      folder / "task.yaml", tr("give its limits with --time-limit and --memory-limit")));
}

Problem problem_of_pairs(const fs::path& folder, FolderUse use) {
  Problem problem;
  problem.format = Format::plain;
  problem.origin = {.is_package = false, .lacks_official_tests = true};
  problem.folder = resolve(folder);
  problem.id = problem.folder.filename();
  problem.title = verbatim(problem.id);
  add_tests(folder, "", use, problem);
  const auto is_sample = [](const Test& test) { return test.sample; };
  if (!std::is_partitioned(problem.tests.begin(), problem.tests.end(), is_sample)) {
    std::stable_partition(problem.tests.begin(), problem.tests.end(), is_sample);
  }
  if (!problem.tests.empty()) note_judging_files(folder, problem);
  return problem;
}

}  // namespace

std::vector<Test> read_test_pairs(const fs::path& folder, bool answers_required,
                                  const Strings& certain) {
  Pairing pairing;
  pairing.add_folder(folder);
  for (const std::string& name : certain) pairing.add_certain(name);
  return pairing.tests(answers_required);
}

bool is_plain_folder(const fs::path& folder) {
  if (!is_folder(folder) || access(folder.c_str(), R_OK) != 0) return false;
  try {
    Problem problem;
    add_tests(folder, "", FolderUse::tests, problem);
    return !problem.tests.empty();
  } catch (const InputError&) {
    return holds_inputs(folder);
  }
}

Problem read_working_folder(const fs::path& folder) {
  return problem_of_pairs(folder, FolderUse::work);
}

Problem read_plain_folder(const fs::path& folder) {
  if (Problem problem = problem_of_pairs(folder, FolderUse::tests); !problem.tests.empty())
    return problem;
  if (holds_inputs(folder / "samples")) {
    throw InputError(
        tr("{0} has only samples; to judge by them alone, name {0}/samples", folder.string()));
  }
  throw InputError(
      tr("{} is not a problem: it holds no problem.yaml, problem.xml, data/secret, or pairs such "
         "as 1.in and 1.out",
         folder.string()));
}

}  // namespace grader
