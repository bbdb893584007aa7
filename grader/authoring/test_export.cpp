#include "authoring/test_export.hpp"

#include "authoring/checks.hpp"
#include "problems/testset/test_file.hpp"
#include "problems/testset/written.hpp"
#include "support/base/hash.hpp"

namespace grader {
namespace {

Strings file_stems(const Problem& problem) {
  const std::size_t width = std::to_string(problem.tests.size()).size();
  Strings stems;
  std::size_t secrets = 0;
  for (const Test& test : problem.tests) {
    const std::string name = replace_all(test.name.substr(test.name.find('/') + 1), "/", "-");
    stems.push_back(test.sample ? "sample-" + name
                                : fmt::format("secret-{:0{}}-{}", ++secrets, width, name));
  }
  return stems;
}

}  // namespace

Written write_tests(const Problem& problem, Workshop& workshop, const fs::path& folder, bool force,
                    const Work& work) {
  if (problem.framework() != nullptr)
    throw InputError(tr("{} is judged by unit tests, and has no input", problem.id));
  TestSet tests(problem, workshop);
  const ValidBank made(tests, work);
  const Strings stems = file_stems(problem);
  const auto for_each_file =
      [&](const std::function<void(const std::string&, const Blob&)>& visit) {
        for (std::size_t i = 0; i < stems.size(); ++i) {
          TestData data = tests.load(problem.tests[i], work.stop);
          visit(stems[i] + ".in", data.input);
          const TestRules& rules = problem.tests[i].rules();
          if (!rules.arguments.empty())
            visit(stems[i] + ".args", Blob::of(shell_words(rules.arguments) + "\n"));
          for (const auto& [name, file] : rules.files)
            visit(stems[i] + ".files/" + name, open_file(file));
          if (!rules.written.empty()) {
            const ProgramOutput answer = ProgramOutput::of(data.answer.text());
            data.answer = Blob::of(answer.printed);
            for (const auto& [name, text] : answer.files)
              visit(stems[i] + ".writes/" + name, Blob::of(text));
          }
          visit(stems[i] + ".ans",
                problem.tests[i].answer
                    ? clean_test_data(data.answer, stems[i], problem.encoding, &workshop.log())
                    : data.answer);
        }
      };
  Written written{folder, {}, {}, {}};
  std::set<std::string> names;
  for_each_file([&](const std::string& name, const Blob& content) {
    const bool present = is_file(folder / name);
    const bool same = present && digest_of(open_file(folder / name)) == digest_of(content);
    if (present && !same && !force) {
      throw InputError(tr("{} exists and differs; choose another folder, or pass --force",
                          (folder / name).string()));
    }
    (same ? written.kept : written.created).push_back(name);
    names.insert(name);
  });
  make_folders(folder);
  const std::set<std::string> due(written.created.begin(), written.created.end());
  for_each_file([&](const std::string& name, const Blob& content) {
    if (!due.contains(name)) return;
    make_folders((folder / name).parent_path());
    write_file(folder / name, content.text());
  });
  if (std::ranges::any_of(problem.tests, [](const Test& test) { return !test.rules().is_plain(); }))
    written.next =
        tr("These tests have arguments or files, which count only in the tests/ of a problem that "
           "has a problem.yaml.");
  for (const std::string& name : list_names(folder)) {
    if (names.contains(name) || !name.ends_with(".in")) continue;
    written.next =
        tr("The folder also holds inputs that are not among these tests, such as {}.", name);
  }
  return written;
}

}  // namespace grader
