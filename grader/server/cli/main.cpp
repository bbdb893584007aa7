// grader-server: `grader serve`, `worker`, `user`, `backup` and `migrate` hand over to it.

#include <cstring>

#include "cli/program.hpp"
#include "server/cli/commands.hpp"

namespace grader::server {
namespace {

/// The grader's other commands are still described, but have nothing to run here.
std::vector<Command> commands_of_server() {
  std::vector<Command> commands = all_commands();
  for (Command& command : commands) command.run = nullptr;
  for (const Command& own :
       {serve_command(run_serve), worker_command(run_worker), user_command(run_user),
        backup_command(run_backup), migrate_command(run_migrate)})
    *std::ranges::find(commands, own.name, &Command::name) = own;
  return commands;
}

}  // namespace
}  // namespace grader::server

int main(int argc, char** argv) {
  grader::Strings words(argv, argv + argc);
  std::vector<char*> own;
  for (std::string& word : words) {
    // Anyone can read a command line in `ps`, and a URL may hold a password.
    const std::size_t scheme = word.find("://");
    if (scheme != std::string::npos && word.find_first_of("@?", scheme) != std::string::npos)
      std::memset(argv[own.size()] + scheme + 3, '*', word.size() - scheme - 3);
    own.push_back(word.data());
  }
  return grader::run_program(argc, own.data(), grader::server::commands_of_server());
}
