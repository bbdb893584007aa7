#include "problems/formats/native_unit_tests.hpp"

#include "problems/formats/native_files.hpp"
#include "problems/formats/package.hpp"

namespace grader {
namespace {

/// Also under another name, or compiled.
void drop_copies(NamedFiles& files, const NamedFiles& originals) {
  std::erase_if(files, [&](const auto& file) {
    const std::string name = file.second.filename();
    const bool is_compiled = name.ends_with(".class") || name.ends_with(".o");
    return std::ranges::any_of(originals, [&](const auto& original) {
      return resolve(original.second) == resolve(file.second) ||
             (is_compiled && name.substr(0, name.find_first_of(".$")) == original.second.stem());
    });
  });
}

FrameworkSettings read_framework(const Node& node) {
  FrameworkSettings settings{node.at("framework").choice<Framework>()};
  if (const Node* rule = node.find("disabled"))
    settings.runs_disabled = rule->choice({"skip", "run"}) == 1;
  const Node* flags = node.find("flags");
  if (flags != nullptr && settings.framework == Framework::pytest)
    throw flags->error(
        tr("'flags' are for a compiler; give pytest its options in a provided pytest.ini"));
  if (flags != nullptr)
    settings.flags =
        flags->kind() == Node::Kind::scalar ? split_words(flags->text()) : flags->texts();
  return settings;
}

void read_instructor_tests(const Node& node, Problem& problem) {
  node.allow_only({"framework", "files", "hidden", "points", "flags", "disabled"});
  UnitTestProblem unit{read_framework(node)};
  const Node* hidden = node.find("hidden");
  for (const Node& item : hidden != nullptr ? one_or_list(*hidden) : std::vector<Node>{}) {
    const bool is_path = is_one_of(fs::path(item.text()).extension().string(),
                                   {".py", ".java", ".cpp", ".cc", ".cxx"});
    if (is_path || is_folder(problem.folder / item.text()) ||
        is_file(problem.folder / item.text())) {
      unit.hidden.merge(read_named_files(item, problem.folder));
    } else {
      unit.hidden_tests.push_back(item.text());
    }
  }
  if (node.find("files") != nullptr || unit.hidden.empty())
    unit.files = read_named_files(node.at("files"), problem.folder);
  std::erase_if(unit.files, [&](const auto& file) { return unit.hidden.contains(file.first); });
  if (unit.files.empty() && unit.hidden.empty())
    throw node.error(tr("list at least one file of tests"));
  for (const auto& [name, path] :
       unit.hidden_tests.empty() ? NamedFiles{} : std::exchange(unit.files, {})) {
    unit.mixed_files.push_back(name);
    unit.hidden[name] = path;
  }
  if (const Node* points = node.find("points")) {
    problem.best_score = 0;
    for (const auto& [pattern, worth] : points->entries()) {
      unit.points.push_back({pattern.text(), worth.number(0, 1'000'000)});
      problem.best_score += unit.points.back().points;
    }
  }
  problem.kind = std::move(unit);
}

/// A version is a folder with the files that differ, or a file in place of the one of its kind.
NamedFiles read_faulty_version(const Node& node, const fs::path& path, const NamedFiles& correct) {
  NamedFiles version;
  for (const fs::path& file : is_folder(path) ? files_in(path) : std::vector{path}) {
    const auto named = [&](const auto& part) {
      Strings names;
      for (const auto& [name, own] : correct) {
        if (part(fs::path(name)) == part(file)) names.push_back(name);
      }
      return names;
    };
    Strings names = named([](const fs::path& one) { return one.filename(); });
    if (names.empty()) names = named([](const fs::path& one) { return one.extension(); });
    if (names.size() != 1) {
      throw node.error(
          tr("cannot tell which correct file {} replaces; put it in a folder of its own, "
             "under that file's name",
             file.string()));
    }
    version[names.front()] = file;
  }
  return version;
}

void read_student_tests(const Node& node, Problem& problem) {
  node.allow_only({"framework", "correct", "faulty", "flags"});
  TestWritingProblem writing{read_framework(node),
                             read_named_files(node.at("correct"), problem.folder)};
  const Node& faulty = node.at("faulty");
  read_named_files(faulty, problem.folder);  // which sees that it lies inside
  const fs::path folder = problem.folder / faulty.text();
  for (const fs::path& path : is_folder(folder) ? list_folder(folder) : Folders{}) {
    if (path.filename() == "__pycache__" || path.extension() == ".md") continue;
    const bool is_bare = !is_folder(path) && !writing.faulty.contains(path.stem());
    writing.faulty[is_bare ? path.stem() : path.filename()] =
        read_faulty_version(faulty, path, writing.correct);
  }
  if (writing.faulty.empty())
    throw faulty.error(tr("name a folder that holds the faulty versions"));
  problem.kind = std::move(writing);
}

}  // namespace

void read_unit_tests(const Node& root, Problem& problem) {
  const std::string own = root.find("unit_tests") != nullptr ? "unit_tests" : "student_tests";
  const Node* node = root.find(own);
  if (node == nullptr) return;
  for (const char* key : {"student_tests", "function", "input", "tests", "subtasks", "checker",
                          "interactor", "compare", "validator", "brute_force", "file_io", "build",
                          "leaks", "start", "arguments", "files", "writes"}) {
    if (key != own && root.find(key) != nullptr)
      throw root.at(key).error(tr("'{}' and '{}' do not go together; remove one", key, own));
  }
  own == "unit_tests" ? read_instructor_tests(*node, problem) : read_student_tests(*node, problem);
  problem.conventions.policy = Policy::writer;
  const auto* unit = std::get_if<UnitTestProblem>(&problem.kind);
  if (root.find("reveal") == nullptr && (unit == nullptr || !unit->hidden.empty()))
    problem.reveal = Reveal::counterexample;
}

void complete_unit_tests(const Node& root, Problem& problem) {
  if (!problem.reference && std::holds_alternative<UnitTestProblem>(problem.kind))
    throw root.error(tr("name a 'reference' solution; the list of tests comes from a run on it"));
  if (auto* unit = std::get_if<UnitTestProblem>(&problem.kind)) {  // a folder may hold any of them
    drop_copies(problem.provided, unit->files);
    drop_copies(problem.provided, unit->hidden);
    drop_copies(unit->files, unit->hidden);
  } else if (const auto* writing = std::get_if<TestWritingProblem>(&problem.kind)) {
    for (const auto& [name, version] : writing->faulty) drop_copies(problem.provided, version);
  }
  if (!problem.submit.empty()) return;
  if (!problem.reference) root.at("submit");
  const fs::path& source = problem.reference->source;
  for (const fs::path& file : is_folder(source) ? files_in(source) : Folders{source})
    problem.submit.push_back(is_folder(source) ? file.lexically_relative(source) : file.filename());
}

}  // namespace grader
