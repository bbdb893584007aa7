# For the archive, whose programs bring their libraries along. Only this older kind of search path
# also serves the libraries that those libraries need.
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib/grader;$ORIGIN/../../lib/grader")
add_link_options(-Wl,--disable-new-dtags)

# Debian 12's libarchive calls one function that came with glibc 2.36. So it is linked in, and given
# libsodium's function of the same meaning.
set(source ${PROJECT_BINARY_DIR}/arc4random.cpp)
file(CONFIGURE OUTPUT ${source} CONTENT [[
#include <sodium.h>
extern "C" void __wrap_arc4random_buf(void* bytes, size_t count) { randombytes_buf(bytes, count); }
]])
add_library(arc4random STATIC ${source})
target_link_libraries(arc4random PRIVATE PkgConfig::sodium)
list(TRANSFORM archive_STATIC_LIBRARIES REPLACE "^archive$" ":libarchive.a")
list(TRANSFORM archive_STATIC_LIBRARIES PREPEND -l)
set_target_properties(PkgConfig::archive PROPERTIES
    INTERFACE_LINK_LIBRARIES "${archive_STATIC_LIBRARIES};arc4random;-Wl,--wrap=arc4random_buf")
