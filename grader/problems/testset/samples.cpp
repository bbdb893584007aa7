#include "problems/testset/samples.hpp"
#include "support/base/display.hpp"

namespace grader {

std::vector<SampleView> samples_of(const Problem& problem, Workshop& workshop,
                                   const std::stop_token& stop) {
  constexpr std::int64_t longest = mebibytes(4).count;
  std::vector<SampleView> samples;
  TestSet tests(problem, workshop);
  for (const Test& test : problem.tests) {
    if (!test.sample || problem.is_interactive()) continue;
    const TestData data = tests.load(test, stop);
    samples.push_back({test.name, data.input.read(0, longest),
                       replace_all(data.answer.read(0, longest), "\r\n", "\n"),
                       test.rules().arguments});
    for (const auto& [name, file] : test.rules().files)
      samples.back().files[name] =
          printable(replace_all(open_file(file).read(0, longest), "\r\n", "\n"));
  }
  return samples;
}

}  // namespace grader
