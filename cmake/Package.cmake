# The installed grader finds its helper and problems relative to itself, so the tree can be moved.
install(TARGETS grader RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
install(TARGETS grader-sandbox RUNTIME DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/grader)
if(GRADER_SERVER)
  install(TARGETS grader-server RUNTIME DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/grader)
endif()
install(DIRECTORY problems reference generators templates examples integrations
        DESTINATION ${CMAKE_INSTALL_DATADIR}/grader
        REGEX "/(reference|generators)/tests$" EXCLUDE PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)
# `grader export --to gradescope` passes the source on, to be built in the autograder's own image.
install(FILES config.yaml CMakeLists.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/grader)
install(FILES generators/CMakeLists.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/grader/generators)
install(PROGRAMS scripts/grader scripts/packages.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/grader/scripts)
install(DIRECTORY cmake grader DESTINATION ${CMAKE_INSTALL_DATADIR}/grader
        PATTERN e2e EXCLUDE PATTERN server EXCLUDE PATTERN *_test.cpp EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES grader/cli/completion.bash RENAME grader
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES docs/grader.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md README.ko.md CHANGELOG.md CONTRIBUTING.md config.yaml DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} FILES_MATCHING PATTERN *.md PATTERN *.png)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "grader maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, tzdata")  # builds the generators and reference solutions
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3, mold, tcc, git, curl")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, nodejs, pypy3, rustc, golang-go")
include(CPack)
