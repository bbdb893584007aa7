#include "cli/program.hpp"

int main(int argc, char** argv) {
  return grader::run_program(argc, argv, grader::all_commands());
}
