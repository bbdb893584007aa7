pkg_check_modules(cjose REQUIRED IMPORTED_TARGET cjose)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats>=3.4)
pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq>=12)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.35)
find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED)
find_path(KATEX_DIR katex.min.css PATHS /usr/share/javascript/katex REQUIRED)

grader_add_layer(store USES judge handin PRIVATE PkgConfig::pq PkgConfig::sqlite)
grader_add_layer(http USES base PRIVATE Boost::headers PkgConfig::curl)
target_compile_definitions(grader_http PRIVATE BOOST_ASIO_NO_DEPRECATED)
grader_add_layer(queue USES http PRIVATE PkgConfig::nats)
grader_add_layer(versions USES store reports)
grader_add_layer(worker USES versions queue PRIVATE nlohmann_json::nlohmann_json)
grader_add_layer(course USES versions PRIVATE PkgConfig::sodium)
grader_add_layer(dispatch USES course worker)
grader_add_layer(publishing USES dispatch)
grader_add_layer(clients UNIT adapters USES dispatch)
grader_add_layer(identity UNIT adapters USES course http PRIVATE PkgConfig::cjose PkgConfig::sodium)
grader_add_layer(lti UNIT adapters USES identity)
grader_add_layer(web USES publishing clients lti
                     PRIVATE grader_files mustache nlohmann_json::nlohmann_json PkgConfig::md4c)

foreach(number 1 2 3 4)
  grader_embed(migration_${number} ${CMAKE_CURRENT_SOURCE_DIR}/store/migrations/${number}.sql)
endforeach()

# The server reads no file of its own at run time, so it serves all of these from itself.
set(files "assets/report.css=${PROJECT_SOURCE_DIR}/grader/reports/pages/style.css"
          "openapi.json=${CMAKE_CURRENT_SOURCE_DIR}/web/openapi.json")
file(GLOB own CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/web web/pages/* web/assets/*)
foreach(name ${own})
  list(APPEND files "${name}=${CMAKE_CURRENT_SOURCE_DIR}/web/${name}")
endforeach()
list(APPEND files "assets/codemirror.css=${CODEMIRROR_DIR}/lib/codemirror.css")
foreach(part lib/codemirror addon/mode/simple addon/edit/matchbrackets addon/edit/closebrackets
             addon/comment/comment addon/runmode/runmode mode/clike/clike mode/python/python
             mode/javascript/javascript mode/rust/rust mode/go/go)
  list(APPEND files "assets/codemirror.js=${CODEMIRROR_DIR}/${part}.js")
endforeach()
file(GLOB fonts RELATIVE ${KATEX_DIR} ${KATEX_DIR}/fonts/*.woff2)
foreach(name katex.min.css katex.min.js ${fonts})
  list(APPEND files "assets/${name}=${KATEX_DIR}/${name}")
endforeach()
grader_embed_files(grader_files ${files})

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(grader-server ${commands} $<TARGET_OBJECTS:grader_base>)
target_link_libraries(grader-server PRIVATE grader_web grader_cli nlohmann_json::nlohmann_json)
set_target_properties(grader-server PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBEXECDIR}/grader)
add_dependencies(grader grader-server)
