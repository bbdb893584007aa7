#include "languages/cpp/libraries.hpp"

namespace grader::cpp {

void link_libraries(Recipe& recipe, const Cache& /*cache*/, const std::stop_token& /*stop*/) {
  for (const std::string& name : recipe.layout.libraries) {
    Strings patterns;
    for (const char* folder :
         {"/usr/local/lib", "/usr/local/lib64", "/usr/lib/*-linux-gnu", "/usr/lib64", "/usr/lib"})
      patterns.push_back(fmt::format("{}/lib{}.a", folder, name));
    const Strings found = paths_matching(patterns);
    if (found.empty()) {
      throw JudgeError(
          tr("the library lib{0}.a is not installed; on Debian or Ubuntu, its package "
             "may be lib{0}-dev",
             name));
    }
    recipe.linking.use(found.front(), recipe.toolchain);
    // A build with sanitizers is not static, and its runs would not see a shared library there.
    recipe.linking.flags.push_back(found.front().starts_with("/usr/local") ? found.front()
                                                                           : "-l" + name);
  }
}

}  // namespace grader::cpp
