// Prints `rows cols` and a line of values per row. See docs/generators.md for the arguments.

#include "gen/lab.hpp"

#include <string>

#include "gen/arguments.hpp"
#include "gen/print.hpp"

namespace {

std::string make_test(const gen::Arguments& arguments, gen::Random& random) {
  const auto shape = arguments.choice("shape", gen::lab_shapes);
  const int rows = arguments.integer("rows", 3, 100);
  const int cols = arguments.integer("cols", 3, 100);
  const int viruses = arguments.integer("viruses", 1, gen::most_viruses(shape, rows, cols), 2);
  const gen::Grid lab = gen::make_lab(shape, rows, cols, viruses, random);
  return gen::format_line({rows, cols}) + gen::format_grid(lab, " ");
}

}  // namespace

int main(int argc, char** argv) {
  return gen::run_program(argc, argv, {"shape", "rows", "cols", "viruses"}, make_test);
}
