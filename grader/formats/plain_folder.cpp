#include "formats/plain_folder.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace grader {

std::vector<Test> read_test_pairs(const fs::path& folder, bool answers_required) {
  std::vector<Test> tests;
  std::map<std::string, std::string> answers;
  const Strings files = list_names(folder);
  tests.reserve(files.size() / 2);
  for (const std::string& file : files) {
    const std::string extension = lower_case(fs::path(file).extension().string());
    const std::string name = fs::path(file).stem();
    if (extension == ".in") tests.push_back({name, false, StoredInput{folder / file}, {}});
    // Beside a .ans, a .out is likely the user's own output.
    if (extension == ".ans") answers[name] = file;
    if (extension == ".out") answers.emplace(name, file);
  }
  for (Test& test : tests) {
    if (auto answer = answers.extract(test.name)) test.answer = folder / answer.mapped();
    if (test.answer || !answers_required) continue;
    throw InputError(tr("{0} has no answer; add {1}.out or {1}.ans beside it",
                        "{0}의 정답 파일이 없습니다. 같은 폴더에 {1}.out 또는 {1}.ans를 두세요",
                        std::get<StoredInput>(test.input).path, test.name));
  }
  answers.erase("a");  // a.out is a compiler's output
  if (answers.empty()) return tests;
  const auto& [name, file] = *answers.begin();
  throw InputError(tr("{} has no input; add {}.in beside it, or remove it",
                      "{}의 입력 파일이 없습니다. 같은 폴더에 {}.in을 두거나 이 파일을 지우세요",
                      (folder / file).string(), name));
}

Problem read_plain_folder(const fs::path& folder) {
  Problem problem;
  problem.folder = resolve(folder);
  problem.id = problem.folder.filename();
  problem.title = verbatim(problem.id);
  problem.tests = read_test_pairs(folder, true);
  for (Test& test : problem.tests) test.sample = lower_case(test.name).starts_with("sample");
  const auto is_sample = [](const Test& test) { return test.sample; };
  if (!std::is_partitioned(problem.tests.begin(), problem.tests.end(), is_sample)) {
    std::stable_partition(problem.tests.begin(), problem.tests.end(), is_sample);
  }
  if (!problem.tests.empty()) return problem;
  throw InputError(
      tr("{} is not a problem: it holds neither problem.yaml nor pairs such as 1.in and 1.out",
         "{}은(는) 문제가 아닙니다. problem.yaml도, 1.in과 1.out 같은 쌍도 없습니다",
         folder.string()));
}

}  // namespace grader
