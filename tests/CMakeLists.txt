find_package(GTest REQUIRED)

# One test program for one folder of the engine.
function(boardbench_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${test_SOURCES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_test PRIVATE TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
  target_link_libraries(${name}_test PRIVATE ${test_LIBRARIES} GTest::gtest_main)
  compile_as_one(${name}_test)
  optimise_lightly(${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

add_subdirectory(core)
add_subdirectory(queens)
add_subdirectory(sudoku)
add_subdirectory(sudoku/text)
add_subdirectory(puzzles)
add_subdirectory(programs)
add_subdirectory(exec)
add_subdirectory(opencl)
add_subdirectory(toy)

# The layers above the threads share one program, since they share their set-up.
boardbench_test(engine
  SOURCES plan/plan_test.cpp run/run_test.cpp stats/stats_test.cpp analysis/ranking_test.cpp
          analysis/run_times_test.cpp analysis/scaling_test.cpp store/store_test.cpp
  LIBRARIES boardbench_cli boardbench_command boardbench_queens nlohmann_json::nlohmann_json)
target_compile_definitions(engine_test PRIVATE MANUAL="${PROJECT_SOURCE_DIR}/docs")

# Makes locks and the syncing of folders fail, as they do on some network file systems.
add_library(no_locks MODULE program/no_locks.cpp)

if(MPI_CXX_FOUND)
  add_library(unbuffered_mpi MODULE program/unbuffered_mpi.cpp)
  target_link_libraries(unbuffered_mpi PRIVATE MPI::MPI_CXX)
endif()
