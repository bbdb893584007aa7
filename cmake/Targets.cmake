# grader_add_test(NAME SOURCES ... LIBRARIES ...): a GoogleTest program, run by CTest.
function(grader_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main GTest::gmock rapidcheck)
  target_compile_definitions(${name} PRIVATE GRADER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 3000)
endfunction()

# grader_add_layer(FOLDER UNIT name USES ... PRIVATE ...): the library made of one folder of grader/,
# and the test made of that folder's *_test.cpp. Building it fails if it includes from a layer that
# it does not use. Layers with the same UNIT are compiled together, which takes far less time.
function(grader_add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" UNIT "USES;PRIVATE")
  get_filename_component(name ${folder} NAME)
  get_filename_component(path ${folder} ABSOLUTE)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$")
  list(TRANSFORM arg_USES PREPEND grader_)
  set(library grader_${name})
  if(arg_UNIT)
    set(library unit_${arg_UNIT})
    add_library(grader_${name} INTERFACE)
    target_link_libraries(grader_${name} INTERFACE ${library})
  endif()
  if(NOT TARGET ${library})
    add_library(${library} STATIC)
    target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR}/grader
                                          PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  endif()
  target_sources(${library} PRIVATE ${sources})
  target_link_libraries(${library} PRIVATE ${arg_PRIVATE})
  set_target_properties(grader_${name} PROPERTIES GRADER_LIBRARY ${library})
  foreach(used ${arg_USES})
    get_target_property(beneath ${used} GRADER_LIBRARY)
    if(NOT beneath STREQUAL library)
      target_link_libraries(${library} PUBLIC ${beneath})
    endif()
  endforeach()
  if(GRADER_TESTS AND tests)
    grader_add_test(${name}_test SOURCES ${tests} LIBRARIES grader_${name})
  endif()

  file(RELATIVE_PATH allowed ${PROJECT_SOURCE_DIR}/grader ${path})
  set_property(GLOBAL APPEND PROPERTY GRADER_LAYERS ${allowed})
  foreach(used ${arg_USES})
    get_target_property(beneath ${used} GRADER_ALLOWED)
    list(APPEND allowed ${beneath})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(grader_${name} PROPERTIES GRADER_ALLOWED "${allowed}")
  add_custom_command(TARGET ${library} PRE_LINK VERBATIM
      COMMAND ${CMAKE_COMMAND} "-DALLOWED=${allowed}" -DROOT=${PROJECT_SOURCE_DIR}/grader
              -DLAYERS=${PROJECT_BINARY_DIR}/layers.txt -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayer.cmake)
endfunction()

# grader_embed(NAME FILE): makes "embedded/NAME.hpp", where embedded::NAME is the file's text.
function(grader_embed name file)
  file(READ ${file} content)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.hpp.in embedded/${name}.hpp @ONLY)
endfunction()

# grader_embed_files(TARGET NAME=FILE...): a library with the table `grader_embedded_files`, whose
# rows are a name and the two ends of its bytes. Neighbours with one name are joined.
function(grader_embed_files target)
  set(row 0)
  foreach(pair ${ARGN})
    string(REGEX MATCH "^([^=]+)=(.+)$" unused "${pair}")
    if(NOT CMAKE_MATCH_1 STREQUAL name)
      set(name ${CMAKE_MATCH_1})
      math(EXPR next "${row} + 1")
      string(APPEND bytes "grader_file_${row}:\n")
      string(APPEND table ".dc.a .Lname${row}, grader_file_${row}, grader_file_${next}\n")
      string(APPEND names ".Lname${row}: .asciz \"${name}\"\n")
      set(row ${next})
    endif()
    string(APPEND bytes ".incbin \"${CMAKE_MATCH_2}\"\n")
    list(APPEND paths ${CMAKE_MATCH_2})
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
asm(R"assembly(
.pushsection .rodata
@bytes@grader_file_@row@:
@names@.popsection
.pushsection .data.rel.ro
.balign 8
.globl grader_embedded_files
grader_embedded_files:
@table@.dc.a 0, 0, 0
.popsection
)assembly");
]])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${paths}")
  add_library(${target} STATIC ${source})
  # ccache cannot see what the assembler reads.
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF CXX_COMPILER_LAUNCHER "")
endfunction()

# grader_embed_catalogue(NAME FILE): makes "embedded/NAME.inc", the pairs of a gettext catalogue as
# C++ initialisers. Its strings are written as C's are, so building needs no gettext.
function(grader_embed_catalogue name file)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  string(REGEX REPLACE "\n#[^\n]*" "" text "\n${text}")
  string(REPLACE "\nmsgid " "},\n{" text "${text}")
  string(REPLACE "\nmsgstr " ",\n" text "${text}")
  file(CONFIGURE OUTPUT embedded/${name}.inc @ONLY CONTENT "{\"\", \"\"@text@}\n")
endfunction()
