// Prints `rows cols` and a line of digits per row. See docs/generators.md for the arguments.

#include "gen/maze.hpp"

#include <array>
#include <string>

#include "gen/arguments.hpp"
#include "gen/print.hpp"

namespace {

constexpr std::array<gen::Named<bool>, 2> yes_or_no{{{"yes", true}, {"no", false}}};

std::string make_test(const gen::Arguments& arguments, gen::Random& random) {
  const auto shape = arguments.choice("shape", gen::maze_shapes);
  const int rows = arguments.integer("rows", 2, 5'000);
  const int cols = arguments.integer("cols", 2, 5'000);
  const gen::Grid maze = arguments.choice("transposed", yes_or_no, false)
                             ? gen::transposed(gen::make_maze(shape, cols, rows, random))
                             : gen::make_maze(shape, rows, cols, random);
  return gen::format_line({rows, cols}) + gen::format_grid(maze, "");
}

}  // namespace

int main(int argc, char** argv) {
  return gen::run_program(argc, argv, {"shape", "rows", "cols", "transposed"}, make_test);
}
