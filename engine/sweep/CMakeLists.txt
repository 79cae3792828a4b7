string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(compile_options COMPILE_OPTIONS)
list(FILTER compile_options EXCLUDE REGEX "^-W")
string(JOIN " " build_flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${compile_options})
configure_file(build_info.cpp.in build_info.cpp @ONLY)
add_custom_target(boardbench_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.hpp -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake
  BYPRODUCTS commit.hpp)

add_library(boardbench_sweep STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp logger.cpp
  # From flags and configs to a plan.
  plan/config.cpp plan/job.cpp plan/options.cpp plan/plan.cpp plan/puzzle_files.cpp
  plan/queens_block.cpp plan/request.cpp plan/sudoku_block.cpp plan/values.cpp
  # Running it.
  run/advice.cpp run/passes.cpp run/race.cpp run/recording.cpp run/runner.cpp
  # Spreading a run over MPI ranks.
  ranks/dealer.cpp ranks/follower.cpp ranks/leader.cpp
  # Keeping the results.
  keep/history.cpp keep/manifest.cpp keep/merge.cpp keep/rows.cpp keep/shard_set.cpp
  keep/statistics.cpp keep/store.cpp keep/summary.cpp)
add_dependencies(boardbench_sweep boardbench_commit)
target_link_libraries(boardbench_sweep
  PUBLIC boardbench_cluster boardbench_driver boardbench_queens_kernels boardbench_results
         boardbench_sudoku_search boardbench_sudoku_text
  PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog tomlplusplus::tomlplusplus)
