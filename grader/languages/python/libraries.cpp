#include "languages/python/libraries.hpp"

#include "support/base/hash.hpp"
#include "support/base/process.hpp"

namespace grader::python {
namespace {

constexpr const char* locator = R"(
import importlib.util, site, sys
own = [top + "/lib/python%d.%d/site-packages" % sys.version_info[:2] for top in sys.argv[2:]]
sys.path = own + sys.path + [site.getusersitepackages()]
found = importlib.util.find_spec(sys.argv[1])
print((found.submodule_search_locations or [found.origin])[0], end="")
)";

/// Its folder, or its one file.
fs::path find_package(const std::string& name, const Toolchain& python, const Cache& cache,
                      const std::stop_token& stop) {
  Strings command{python.program, "-Ic", locator, name, environment("VIRTUAL_ENV")};
  std::erase(command, "");  // Boost.Process cannot pass an empty argument
  const std::string key = Hasher().add(python.identity).add(command).digest();
  if (const auto known = cache.find(key); known && fs::exists(known->text())) return known->text();
  const std::optional<std::string> found = capture_output(command, stop);
  if (!found) {
    throw JudgeError(
        tr("{0} has no package {1}; on Debian or Ubuntu, install it with: sudo apt "
           "install python3-{1}",
           python.program.string(), name));
  }
  cache.store(key, Blob::of(*found));
  return *found;
}

}  // namespace

void link_libraries(Recipe& recipe, const Cache& cache, const std::stop_token& stop) {
  Strings folders;
  for (const std::string& name : recipe.layout.libraries) {
    const fs::path package = find_package(name, recipe.toolchain, cache, stop);
    if (!package.is_absolute()) continue;  // it is built in
    recipe.linking.use(package, recipe.toolchain);
    folders.push_back(package.parent_path());
  }
  if (folders.empty()) return;
  // Debian's numpy finds BLAS through these links. BLAS would start a thread for each processor,
  // and those spin at the program's expense.
  recipe.toolchain.visible.emplace_back("/etc/alternatives");
  recipe.linking.environment = {"PYTHONPATH=" + join(folders, ":"), "OPENBLAS_NUM_THREADS=1",
                                "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1"};
}

}  // namespace grader::python
