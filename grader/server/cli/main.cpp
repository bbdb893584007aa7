// grader-server: `grader serve`, `worker`, `user`, `backup` and `migrate` hand over to it.

#include <cstring>

#include "cli/program.hpp"
#include "server/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace grader::server;
  grader::Strings words(argv, argv + argc);
  std::vector<char*> own;
  for (std::string& word : words) {
    // Anyone can read a command line in `ps`, and a URL may hold a password.
    const std::size_t scheme = word.find("://");
    if (scheme != std::string::npos && word.find_first_of("@?", scheme) != std::string::npos)
      std::memset(argv[own.size()] + scheme + 3, '*', word.size() - scheme - 3);
    own.push_back(word.data());
  }
  return grader::run_program(argc, own.data(),
                             {{"serve", serve_command},
                              {"worker", worker_command},
                              {"user", user_command},
                              {"backup", backup_command},
                              {"migrate", migrate_command}});
}
