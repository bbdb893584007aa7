add_library(grader_generators INTERFACE)
target_include_directories(grader_generators INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

# The grader compiles the programs itself when it makes tests, so only the test suite builds them.
if(GRADER_TESTS)
  grader_add_test(generators_test
    SOURCES tests/basics_test.cpp tests/graphs_test.cpp tests/grids_test.cpp
    LIBRARIES grader_generators)
  target_compile_definitions(generators_test PRIVATE
    GENERATOR_PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}/programs")

  foreach(program graph tree maze lab board)
    add_executable(generate_${program} ${program}.cpp)
    target_link_libraries(generate_${program} PRIVATE grader_generators)
    set_target_properties(generate_${program} PROPERTIES
      OUTPUT_NAME ${program}
      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/programs)
    add_dependencies(generators_test generate_${program})
  endforeach()
endif()
