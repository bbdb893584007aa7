#include "cli/program.hpp"
#include "cli/server_commands.hpp"

namespace grader {

// Each is defined in its own file.
Command judge_command();
Command stress_command();
Command run_command();
Command import_command();
Command listen_command();
Command list_command();
Command show_command();
Command describe_command();
Command doctor_command();
Command init_command();
Command new_command();
Command generate_command();
Command validate_command();
Command verify_command();
Command strengthen_command();
Command grade_command();
Command similar_command();
Command export_command();
Command submit_command();
Command cache_command();
Command completion_command();

std::vector<Command> all_commands() {
  return {judge_command(),    stress_command(),    run_command(),        import_command(),
          listen_command(),   list_command(),      show_command(),       describe_command(),
          doctor_command(),   init_command(),      new_command(),        generate_command(),
          validate_command(), verify_command(),    strengthen_command(), grade_command(),
          similar_command(),  export_command(),    submit_command(),     serve_command(),
          worker_command(),   user_command(),      backup_command(),     migrate_command(),
          cache_command(),    completion_command()};
}

}  // namespace grader
