// Prints a puzzle's board and table as a line of JSON each. See docs/generators.md for the
// arguments.

#include "gen/board.hpp"

#include <string>

#include "gen/arguments.hpp"
#include "gen/print.hpp"

namespace {

std::string make_test(const gen::Arguments& arguments, gen::Random& random) {
  const auto shape = arguments.choice("shape", gen::board_shapes);
  const int size = arguments.integer("size", 3, 200);
  gen::BoardOptions options;
  options.max_cells = arguments.integer("max_cells", 1, 6, options.max_cells);
  options.min_cells = arguments.integer("min_cells", 1, options.max_cells, options.min_cells);
  options.turns = arguments.integer("turns", 0, 3, options.turns);
  options.split = arguments.integer("split", 0, gen::stranger_splits - 1, options.split);
  const gen::Puzzle puzzle = gen::make_puzzle(shape, size, random, options);
  return gen::format_json(puzzle.board) + gen::format_json(puzzle.table);
}

}  // namespace

int main(int argc, char** argv) {
  return gen::run_program(argc, argv, {"shape", "size", "min_cells", "max_cells", "turns", "split"},
                          make_test);
}
