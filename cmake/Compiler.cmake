set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_QUICK "-O2 -DNDEBUG -pipe")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(CMAKE_UNITY_BUILD "Compile each folder as one unit, which reads each header only once" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# GCC 13 and 14 give it for any function that takes a temporary and returns a reference.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()
if(GRADER_WERROR)
  add_compile_options(-Werror)
endif()

# A target sets NO_ASAN where AddressSanitizer cannot work.
if(GRADER_SANITIZE)
  set(sanitizers
      -fsanitize=undefined -fno-sanitize-recover=all
      $<$<NOT:$<BOOL:$<TARGET_PROPERTY:NO_ASAN>>>:-fsanitize=address>)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()
if(GRADER_SANITIZE_THREADS)
  set(sanitizers $<$<NOT:$<BOOL:$<TARGET_PROPERTY:NO_ASAN>>>:-fsanitize=thread>)
  add_compile_options(${sanitizers})
  add_link_options(${sanitizers})
endif()
