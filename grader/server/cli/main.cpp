// grader-server: `grader serve`, `user` and `backup` hand over to it.

#include "cli/program.hpp"
#include "server/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace grader::server;
  return grader::run_program(
      argc, argv, {{"serve", serve_command}, {"user", user_command}, {"backup", backup_command}});
}
