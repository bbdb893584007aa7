add_compile_options(-O0)  # these only wait for the grader

add_library(grader_harness STATIC container.cpp harness.cpp raw_zip.cpp setting.cpp)
target_link_libraries(grader_harness PUBLIC grader_base GTest::gmock nlohmann_json::nlohmann_json
                                     PRIVATE Boost::headers PkgConfig::seccomp)
target_compile_definitions(grader_harness PUBLIC
    GRADER_BUILD_DIR="${PROJECT_BINARY_DIR}" GRADER_CMAKE="${CMAKE_COMMAND}"
    GRADER_CPACK="${CMAKE_CPACK_COMMAND}" PRIVATE GRADER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(grader_harness grader)

foreach(name authoring bundled class command explain fault finding formats function guard hints kinds
             load package probing provided shortcut source tutorial unit verdict watch)
  grader_add_test(e2e_${name}_test SOURCES ${name}_test.cpp LIBRARIES grader_harness)
endforeach()
target_sources(e2e_authoring_test PRIVATE verify_test.cpp)
target_sources(e2e_class_test PRIVATE attempts_test.cpp ci_test.cpp class_hints_test.cpp encoding_test.cpp
                                      folders_test.cpp identity_test.cpp lms_test.cpp release_test.cpp)
target_sources(e2e_class_test PRIVATE coursework_test.cpp rubric_test.cpp)
target_link_libraries(e2e_class_test PRIVATE grader_judge)
target_sources(e2e_explain_test PRIVATE crash_test.cpp mistake_test.cpp note_test.cpp)
grader_add_test(e2e_inference_test SOURCES inference_test.cpp LIBRARIES grader_harness)
target_sources(e2e_formats_test PRIVATE export_test.cpp)
target_sources(e2e_function_test PRIVATE site_function_test.cpp)
target_sources(e2e_guard_test PRIVATE limit_test.cpp)
target_sources(e2e_provided_test PRIVATE leak_test.cpp make_test.cpp)
grader_add_test(e2e_toolchain_test LIBRARIES grader_harness
                SOURCES toolchain_test.cpp interruption_test.cpp packages_script_test.cpp)
if(GRADER_SERVER)
  find_program(NODE node REQUIRED)
  file(GLOB scripts CONFIGURE_DEPENDS server/*.test.cjs)
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME e2e_server_${name} COMMAND ${NODE} ${script})
    set_tests_properties(e2e_server_${name} PROPERTIES
        ENVIRONMENT "GRADER_BUILD_DIR=${PROJECT_BINARY_DIR}" TIMEOUT 1200)
  endforeach()
  set_tests_properties(e2e_server_browser PROPERTIES COST 1000)
endif()
set_tests_properties(e2e_bundled_test PROPERTIES COST 1000)  # the longest starts first
