# Only scripts/bench builds these.
add_executable(bench_compare EXCLUDE_FROM_ALL compare.cpp)
target_link_libraries(bench_compare PRIVATE grader_compare)

add_executable(bench_stopwatch EXCLUDE_FROM_ALL stopwatch.cpp)

if(GRADER_SERVER)
  add_executable(bench_simulated_workers EXCLUDE_FROM_ALL simulated_workers.cpp)
  target_link_libraries(bench_simulated_workers PRIVATE grader_worker)
endif()
