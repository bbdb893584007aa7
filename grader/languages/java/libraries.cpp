#include "languages/java/libraries.hpp"

namespace grader::java {

void link_libraries(Recipe& recipe, const Cache& /*cache*/, const std::stop_token& /*stop*/) {
  Linking& linking = recipe.linking;
  Strings compiled_with;
  for (const auto& [name, content] : recipe.layout.data) {
    if (!name.ends_with(".jar")) continue;
    compiled_with.push_back(program_folder + ("/" + name));
    linking.class_path.push_back(name);  // a run finds the data in its working folder
  }
  for (const std::string& name : recipe.layout.libraries) {
    const Strings found = paths_matching(
        {"/usr/local/share/java/" + name + ".jar", "/usr/share/java/" + name + ".jar"});
    if (found.empty()) throw JudgeError(tr("{}.jar is not installed in /usr/share/java", name));
    linking.use(found.front(), recipe.toolchain);
    compiled_with.push_back(found.front());
    linking.class_path.push_back(found.front());
  }
  if (!compiled_with.empty()) linking.flags = {"-cp", join(compiled_with, ":")};
}

}  // namespace grader::java
