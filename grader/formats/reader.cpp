#include "formats/reader.hpp"

#include "formats/icpc.hpp"
#include "formats/native.hpp"
#include "formats/plain_folder.hpp"
#include "formats/polygon.hpp"
#include "formats/testcase_ac.hpp"
#include "formats/unpack.hpp"

namespace grader {
namespace {

constexpr const char* misspelt_file_name = "problem.yml";

Problem read_folder(const fs::path& folder, const fs::path& origin,
                    const std::optional<fs::path>& set, const fs::path& bundled) {
  if (!is_file(folder / problem_file_name) && is_file(folder / misspelt_file_name)) {
    throw InputError(tr("{} must be named {}", "{}의 이름은 {}이어야 합니다",
                        (folder / misspelt_file_name).string(), problem_file_name));
  }
  if (is_icpc_package(folder)) return read_icpc_package({folder, origin});
  if (is_file(folder / problem_file_name)) return read_native_problem(folder, set, bundled);
  if (is_file(folder / polygon_file_name)) return read_polygon_package({folder, origin});
  if (is_testcase_ac_folder(folder)) return read_testcase_ac_folder({folder, origin});
  return read_plain_folder(folder);
}

Problem named(Problem problem, const std::string& id) {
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
                     const fs::path& bundled) {
  if (!is_package_archive(path))
    return named(read_folder(path, path, set, bundled), package_id(resolve(path)));
  const Unpacked unpacked = unpack_package(path);
  Problem place;
  place.folder = unpacked.folder;
  place.archive = unpacked.archive;
  try {
    Problem problem = read_folder(unpacked.folder, path, set, bundled);
    problem.archive = unpacked.archive;
    for (Message& part : problem.skipped) part = place.as_known(part);
    return named(std::move(problem), package_id(path));
  } catch (const InputError& error) {
    throw InputError(place.as_known(error.message()));
  }
}

}  // namespace grader
