#include "cli/program.hpp"

int main(int argc, char** argv) {
  using namespace grader;
  return run_program(argc, argv,
                     {{"judge", judge_command},
                      {"stress", judge_command},
                      {"run", run_command},
                      {"list", list_command},
                      {"show", show_command},
                      {"submit", submit_command},
                      {"doctor", doctor_command},
                      {"cache", cache_command},
                      {"init", init_command},
                      {"new", new_command},
                      {"generate", generate_command},
                      {"validate", validate_command},
                      {"verify", verify_command},
                      {"strengthen", strengthen_command},
                      {"grade", grade_command},
                      {"similar", similar_command},
                      {"export", export_command},
                      {"completion", completion_command}});
}
