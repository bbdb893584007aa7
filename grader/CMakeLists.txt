# Each folder is one library, named by the last step of its path. It can include only from itself
# and from what it USES, directly or not, and those must stand above it.
grader_add_layer(support/base PRIVATE boost_process spdlog::spdlog
                                      PkgConfig::sodium PkgConfig::utf8proc)
target_link_libraries(grader_base PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
grader_add_layer(support/config UNIT support USES base PRIVATE yaml-cpp::yaml-cpp)
grader_add_layer(support/cache UNIT support USES base)
grader_add_layer(support/archive UNIT support USES base PRIVATE PkgConfig::archive)
grader_add_layer(support/sheet UNIT support USES archive PRIVATE cctz pugixml::pugixml)
grader_add_layer(support/loopback UNIT support USES base PRIVATE Boost::headers)

grader_add_layer(sandbox USES base PRIVATE PkgConfig::seccomp)
grader_add_layer(languages USES config cache sandbox PRIVATE grammars PkgConfig::tree_sitter)

grader_add_layer(problems/compare USES base)
grader_add_layer(problems/input/description UNIT input USES config PRIVATE PkgConfig::utf8proc)
target_link_libraries(unit_input PUBLIC grader_generators)
grader_add_layer(problems/input/parsing UNIT input USES description)
grader_add_layer(problems/input/validation UNIT input USES parsing)
grader_add_layer(problems/input/generation UNIT input USES validation)
grader_add_layer(problems/input/shrinking UNIT input USES generation)
grader_add_layer(problems/model UNIT problems USES languages compare shrinking)
grader_add_layer(problems/formats UNIT problems USES archive model PRIVATE pugixml::pugixml)
grader_add_layer(problems/import UNIT problems USES formats PRIVATE PkgConfig::md4c PkgConfig::xml)
grader_add_layer(problems/testset UNIT problems USES model)
grader_add_layer(problems/inference/constraints UNIT problems USES model)
grader_add_layer(problems/inference/probing UNIT problems USES testset)
grader_add_layer(problems/inference UNIT problems USES constraints probing)

grader_add_layer(judging/unit UNIT judging USES model)
grader_add_layer(judging/judge UNIT judging USES testset unit PRIVATE nlohmann_json::nlohmann_json)
grader_add_layer(judging/variants UNIT judging USES judge)
grader_add_layer(judging/explain UNIT judging USES inference variants)
grader_add_layer(judging/repair UNIT judging USES explain)

grader_add_layer(authoring UNIT judging USES variants)
grader_add_layer(authoring/export UNIT judging USES authoring formats)

grader_add_layer(course/handin UNIT course USES sheet model)
grader_add_layer(course/grading UNIT course USES authoring repair formats handin)
grader_add_layer(course/similarity UNIT course USES handin)

grader_add_layer(reports UNIT course USES grading similarity
                         PRIVATE mustache nlohmann_json::nlohmann_json pugixml::pugixml)
grader_add_layer(cli USES export import loopback reports
                     PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

# These mostly wait for other programs, so optimising them in full would only prolong a first build.
if(CMAKE_BUILD_TYPE STREQUAL Quick)
  set_property(TARGET unit_support unit_input APPEND PROPERTY COMPILE_OPTIONS -O1)
  set_property(TARGET grader_languages unit_problems unit_judging unit_course grader_cli
               APPEND PROPERTY COMPILE_OPTIONS -Og)
  set_source_files_properties(judging/repair/alignment.cpp PROPERTIES
                              SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
endif()

grader_embed_catalogue(korean ${CMAKE_CURRENT_SOURCE_DIR}/support/base/ko.po)
grader_embed(default_config ${PROJECT_SOURCE_DIR}/config.yaml)
grader_embed(bash_completion ${CMAKE_CURRENT_SOURCE_DIR}/cli/completion.bash)
grader_embed(probe_pattern ${CMAKE_CURRENT_SOURCE_DIR}/problems/inference/probing/pattern.hpp)
grader_embed(probe_recorder ${CMAKE_CURRENT_SOURCE_DIR}/problems/inference/probing/files/recorder.h)
grader_embed(probe_testlib ${CMAKE_CURRENT_SOURCE_DIR}/problems/inference/probing/files/testlib.h)
foreach(page frame.html class.html diagnosis.html feedback.html result.html similar.html style.css)
  string(MAKE_C_IDENTIFIER ${page} name)
  grader_embed(${name} ${CMAKE_CURRENT_SOURCE_DIR}/reports/pages/${page})
endforeach()

# Each folder of languages/ is a language. Its java/files/Driver.java is embedded::java_driver_java.
file(GLOB sources CONFIGURE_DEPENDS languages/*/*.cpp)
foreach(source ${sources})
  if(source MATCHES "/e2e_test\\.cpp$")
    list(APPEND language_samples ${source})
  elseif(NOT source MATCHES "_test\\.cpp$")
    target_sources(grader_languages PRIVATE ${source})
  elseif(GRADER_TESTS)
    target_sources(languages_test PRIVATE ${source})
  endif()
endforeach()
file(GLOB files CONFIGURE_DEPENDS languages/*/files/* judging/unit/files/*)
foreach(file ${files})
  string(REGEX REPLACE ".*/([^/]+)/files/" "\\1_" name ${file})
  string(MAKE_C_IDENTIFIER ${name} name)
  string(TOLOWER ${name} name)
  grader_embed(${name} ${file})
endforeach()

# Static, so that it is small and can run as doctor's probe where no library is visible.
# AddressSanitizer supports neither that nor a clone that shares its parent's memory.
file(GLOB helper_sources CONFIGURE_DEPENDS sandbox/helper/*.cpp)
add_executable(grader-sandbox ${helper_sources} sandbox/channel.cpp)
target_include_directories(grader-sandbox PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(grader-sandbox PRIVATE -static Threads::Threads)
if(GRADER_SANITIZE)  # the compiler puts this static library after the C++ one, which it needs
  target_link_libraries(grader-sandbox PRIVATE ubsan)
endif()
set_target_properties(grader-sandbox PROPERTIES
    NO_ASAN ON INSTALL_RPATH ""
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBEXECDIR}/grader)

# Of the copies of a template, the linker keeps the first. Those of `base` are optimised in full.
add_executable(grader cli/main.cpp $<TARGET_OBJECTS:grader_base>)
target_link_libraries(grader PRIVATE grader_cli)
add_dependencies(grader grader-sandbox)
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(RELATIVE_PATH libexec ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR})
file(RELATIVE_PATH bin ${CMAKE_INSTALL_FULL_LIBEXECDIR}/grader ${CMAKE_INSTALL_FULL_BINDIR})
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
file(RELATIVE_PATH source ${PROJECT_BINARY_DIR}/bin ${PROJECT_SOURCE_DIR})
set_source_files_properties(cli/installation.cpp PROPERTIES COMPILE_DEFINITIONS
    "GRADER_VERSION=\"${PROJECT_VERSION}\";GRADER_LIBEXEC=\"${libexec}/grader\";\
GRADER_BIN=\"${bin}\";GRADER_DATA=\"${data}/grader\";GRADER_CHECKOUT=\"${source}\"")

if(GRADER_SERVER)
  add_subdirectory(server)
endif()
get_property(layers GLOBAL PROPERTY GRADER_LAYERS)
file(WRITE ${PROJECT_BINARY_DIR}/layers.txt "${layers}")
if(GRADER_TESTS)
  add_test(NAME a_wrong_dependency_is_refused
           COMMAND ${CMAKE_COMMAND} -DALLOWED=reports -DROOT=${CMAKE_CURRENT_SOURCE_DIR}
                   -DLAYERS=${PROJECT_BINARY_DIR}/layers.txt -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayer.cmake)
  set_tests_properties(a_wrong_dependency_is_refused PROPERTIES
                       PASS_REGULAR_EXPRESSION "does[ \n]+not[ \n]+use[ \n]+support/base")
  add_subdirectory(e2e)
  if(language_samples)
    grader_add_test(e2e_languages_test SOURCES e2e/language_suite.cpp ${language_samples}
                                       LIBRARIES grader_harness)
    target_compile_options(e2e_languages_test PRIVATE -O0)
  endif()
endif()
