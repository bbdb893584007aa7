#include "embedded/unit_googletest_harness_hpp.hpp"
#include "embedded/unit_native_harness_hpp.hpp"
#include "judging/unit/native.hpp"

namespace grader::unit {
namespace {

Strings googletest_libraries(const SuiteSources& sources) {
  const bool has_mocks = mentions(sources, "gmock/");
  if (installed_header("gtest/gtest.h").empty()) throw not_installed("GoogleTest", "libgtest-dev");
  if (has_mocks && installed_header("gmock/gmock.h").empty())
    throw not_installed("GoogleMock", "libgmock-dev");
  return has_mocks ? Strings{"gmock", "gtest"} : Strings{"gtest"};
}

Suite build_for_googletest(const SuiteSources& sources, Workshop& workshop,
                           const std::stop_token& stop) {
  const std::string version = "// " + identity_of(installed_header("gtest/gtest.h")) + "\n";
  return build_native(sources,
                      {"#include \"googletest_harness.hpp\"\n",
                       harness_files("googletest_harness.hpp",
                                     version + std::string(embedded::unit_googletest_harness_hpp)),
                       {}},
                      workshop, stop);
}

}  // namespace

const Adapter& googletest_adapter() {
  static const Adapter made{googletest_libraries,
                            build_for_googletest,
                            {std::string(embedded::unit_native_harness_hpp),
                             std::string(embedded::unit_googletest_harness_hpp)}};
  return made;
}

}  // namespace grader::unit
