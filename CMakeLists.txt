cmake_minimum_required(VERSION 3.22)
project(grader VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Judge programming exercises in a sandbox, without root")

option(GRADER_TESTS "Build the tests" OFF)
option(GRADER_SERVER "Build the server" OFF)
option(GRADER_PORTABLE "Build for the archive of scripts/release" OFF)
option(GRADER_WERROR "Treat warnings as errors" OFF)
option(GRADER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(GRADER_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "grader needs Linux: use WSL2 on Windows, or a container on macOS")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Quick CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
if(GRADER_PORTABLE)
  include(cmake/Portable.cmake)
endif()
include(cmake/Grammars.cmake)
include(cmake/Targets.cmake)

add_subdirectory(generators)
add_subdirectory(grader)

# The copy of the source that goes into an autograder has only what builds the program.
if(EXISTS ${PROJECT_SOURCE_DIR}/docs)
  add_subdirectory(reference)
  add_subdirectory(bench)
  include(cmake/Package.cmake)
endif()
