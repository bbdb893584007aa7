# The grader compiles the references itself when it makes tests, so only the test suite builds them.
if(GRADER_TESTS)
  # Each entry point is renamed after its file, so that one test can call them all in its process.
  set(solutions "")
  foreach(problem traversal maze tree-diameter laboratory puzzle)
    foreach(solution ${problem} ${problem}-brute)
      string(MAKE_C_IDENTIFIER "solve_${solution}" entry_point)
      set_source_files_properties(${solution}.cpp PROPERTIES
        COMPILE_DEFINITIONS "main=${entry_point};solution=${entry_point}")
      list(APPEND solutions ${solution}.cpp)
    endforeach()
  endforeach()

  grader_add_test(reference_test
    SOURCES tests/reference_test.cpp ${solutions}
    LIBRARIES grader_generators)
endif()
