#include "languages/cpp/leak_finder.hpp"

#include "embedded/cpp_grader_leaks_c.hpp"
#include "support/base/display.hpp"

namespace grader::cpp {
namespace {

JudgeError cannot_check_leaks(const Message& cause) {
  return JudgeError(tr("the program cannot be checked for leaks: {}", cause));
}

std::string leak_finder_object(Workshop& workshop, const std::stop_token& stop) {
  const Language& language = workshop.config().language("c");
  Layout layout;
  layout.main = "grader_leaks.c";
  layout.add_source(layout.main, {layout.main, std::string(embedded::cpp_grader_leaks_c)});
  layout.flags = {"-c", "-fPIC", "-fno-builtin"};
  const Build build =
      workshop.build(workshop.plan_as(language, {&language, {}, layout, {}, {}}, stop), stop);
  if (!build.program) throw cannot_check_leaks(verbatim(shorten(build.output, 2000)));
  return extract(build.program->bundle.packed, "program").value().text();
}

}  // namespace

Program with_leak_finder(Recipe recipe, Language& language, Workshop& workshop,
                         const std::stop_token& stop) {
  language = *recipe.language;
  std::erase(language.compile, "-static");
  Layout& layout = recipe.layout;
  layout.files["grader_leaks.o"] = leak_finder_object(workshop, stop);
  // An optimiser drops allocations, and pointers that are still in use at a call to exit.
  layout.flags.insert(layout.flags.end(), {"-g1", "-w", "-Wl,--wrap=main,--wrap=exit", "-Xlinker",
                                           program_folder + std::string("/grader_leaks.o"), "-O0"});
  Build build = workshop.build(workshop.plan_as(language, recipe, stop), stop);
  if (!build.program && build.notes.empty()) {
    // C's `inline` functions otherwise link only with an optimiser.
    layout.flags.insert(layout.flags.end(), {"-fgnu89-inline", "-Wl,--allow-multiple-definition"});
    build = workshop.build(workshop.plan_as(language, recipe, stop), stop);
  }
  if (!build.program) throw cannot_check_leaks(verbatim(printable(shorten(build.output, 2000))));
  if (!contains(build.program->bundle.packed.text(), leak_mark))
    throw cannot_check_leaks(tr("its Makefile must link it with cc, gcc, c++ or g++"));
  return std::move(*build.program);
}

}  // namespace grader::cpp
