#include "problems/formats/reader.hpp"

#include "problems/formats/icpc.hpp"
#include "problems/formats/native.hpp"
#include "problems/formats/plain_folder.hpp"
#include "problems/formats/polygon.hpp"
#include "problems/formats/testcase_ac.hpp"
#include "problems/formats/unpack.hpp"
#include "support/base/display.hpp"

namespace grader {
namespace {

constexpr const char* misspelt_file_name = "problem.yml";

/// A contest's folder or archive, which holds packages and is none itself.
void refuse_several(const fs::path& folder) {
  Strings inner = list_names(folder);
  std::erase_if(inner, [&](const std::string& name) {
    return !is_package_archive(folder / name) && !is_package(folder / name);
  });
  if (inner.empty()) return;
  throw fault_at(folder, tr("it is not a problem, but holds some ({}); name one of them, or list "
                            "their folder under sources: in config.yaml",
                            shorten(join(inner, ", "), 60)));
}

Problem read_folder(const fs::path& folder, const fs::path& origin,
                    const std::optional<fs::path>& set, const fs::path& bundled,
                    const Encoding& encoding) {
  if (!is_file(folder / problem_file_name) && is_file(folder / misspelt_file_name)) {
    throw InputError(
        tr("{} must be named {}", (folder / misspelt_file_name).string(), problem_file_name));
  }
  if (is_icpc_package(folder)) return read_icpc_package({folder, origin, encoding});
  if (is_file(folder / problem_file_name))
    return read_native_problem(folder, set, bundled, encoding);
  if (is_file(folder / polygon_file_name)) return read_polygon_package({folder, origin, encoding});
  if (is_testcase_ac_folder(folder)) return read_testcase_ac_folder({folder, origin, encoding});
  try {
    return read_plain_folder(folder);
  } catch (const InputError&) {
    if (is_folder(folder) && !is_plain_folder(folder)) refuse_several(folder);
    throw;
  }
}

Problem named(Problem problem, const std::string& id, const Encoding& encoding) {
  problem.encoding = encoding;
  if (problem.title.empty() || problem.title == verbatim(problem.id)) problem.title = verbatim(id);
  problem.id = id;
  return problem;
}

}  // namespace

bool is_package(const fs::path& folder) {
  return is_file(folder / problem_file_name) || is_file(folder / misspelt_file_name) ||
         is_file(folder / polygon_file_name) || is_icpc_package(folder) ||
         is_testcase_ac_folder(folder);
}

Problem read_problem(const fs::path& path, const std::optional<fs::path>& set,
                     const fs::path& bundled, const Encoding& encoding) {
  if (!is_package_archive(path))
    return named(read_folder(path, path, set, bundled, encoding), package_id(resolve(path)),
                 encoding);
  const Unpacked unpacked = unpack_package(path, encoding);
  Problem place;
  place.folder = unpacked.folder;
  place.archive = unpacked.archive;
  try {
    Problem problem = read_folder(unpacked.folder, path, set, bundled, encoding);
    problem.archive = unpacked.archive;
    for (Message& part : problem.skipped) part = place.as_known(part);
    return named(std::move(problem), package_id(path), encoding);
  } catch (const InputError& error) {
    throw InputError(place.as_known(error.message()));
  }
}

}  // namespace grader
