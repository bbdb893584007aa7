// bench_compare KIND ANSWER OUTPUT: the grader's comparison alone. Exits as cmp does.

#include "problems/compare/compare.hpp"

#include <cstdio>

#include "support/base/error.hpp"
#include "support/base/files.hpp"

int main(int argc, char** argv) {
  using namespace grader;
  const auto kind = argc == 4 ? named<Comparison::Kind>(argv[1]) : std::nullopt;
  if (!kind) {
    std::fprintf(stderr, "usage: bench_compare %s ANSWER OUTPUT\n",
                 join(names_of<Comparison::Kind>(), "|").c_str());
    return 2;
  }
  try {
    const auto difference = compare(open_file(argv[2]), open_file(argv[3]), Comparison::of(*kind));
    if (difference) std::puts(difference->description.en.c_str());
    return difference ? 1 : 0;
  } catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.message().en.c_str());
    return 2;
  }
}
