# The library `grammars`: tree-sitter's parsers, from their makers' npm packages. These are the last
# versions whose tables the tree-sitter of Debian 12 and Ubuntu 22.04 can read.
set(grammar_packages
    c-0.23.4=31f07c7c29748a2cf93ac1e0e1363324689f5ebf39c5b012081cb677a1392f5a
    cpp-0.23.4=615d152f70e7a6bed8f15a93c3c0c264c40dc71c1b6a1445646fff9439e776bc
    java-0.23.5=6b6c1b62605f9d8bb80efd2ebe5951a87b182faafa3eeb67c460a667818551b6
    javascript-0.23.1=90e80b25a67517a4daf6ad751557bee21efbda7b7a5a554897933245d1734398
    python-0.23.6=aab5b860d93dbf84b37fed532f7dacc0468ede5387d0c74911d68f964287662a)

enable_language(C)
add_library(grammars STATIC)
set_target_properties(grammars PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS "-w;-O1"
                                          C_COMPILER_LAUNCHER "${CMAKE_CXX_COMPILER_LAUNCHER}")
foreach(package ${grammar_packages})
  string(REGEX MATCH "^([a-z]+)-([0-9.]+)=(.+)$" unused ${package})
  set(language ${CMAKE_MATCH_1})
  set(version ${CMAKE_MATCH_2})
  set(checksum ${CMAKE_MATCH_3})
  set(folder ${PROJECT_BINARY_DIR}/grammars/${language}-${version})
  set(archive ${folder}/tree-sitter-${language}-${version}.tgz)
  if(NOT EXISTS ${folder}/package)
    file(MAKE_DIRECTORY ${folder})
    execute_process(COMMAND npm pack --prefer-offline --loglevel=error tree-sitter-${language}@${version}
                    WORKING_DIRECTORY ${folder} RESULT_VARIABLE status OUTPUT_QUIET TIMEOUT 60)
    if(status STREQUAL "0")
      file(SHA256 ${archive} found)
      if(NOT found STREQUAL checksum)
        message(FATAL_ERROR "${archive} is not the file that its makers published")
      endif()
      file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder} PATTERNS package/src package/LICENSE)
    endif()
  endif()
  file(GLOB sources ${folder}/package/src/*.c)
  if(sources)
    install(FILES ${folder}/package/LICENSE RENAME tree-sitter-${language}
            DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
  else()  # judging does not need it, and `grader doctor` tells of the lack
    message(WARNING "npm could not fetch tree-sitter-${language}, so that language gets no hints")
    set(sources ${folder}/missing.c)
    file(CONFIGURE OUTPUT ${sources} CONTENT "const void* tree_sitter_${language}(void) { return 0; }\n")
  endif()
  target_sources(grammars PRIVATE ${sources})
endforeach()
