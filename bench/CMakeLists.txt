# Only scripts/bench builds these.
add_executable(bench_compare EXCLUDE_FROM_ALL compare.cpp)
target_link_libraries(bench_compare PRIVATE grader_compare)

add_executable(bench_stopwatch EXCLUDE_FROM_ALL stopwatch.cpp)
