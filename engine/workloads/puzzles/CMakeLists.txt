add_subdirectory(generator)

add_library(boardbench_puzzles STATIC job.cpp maker.cpp plain_solver.cpp workload.cpp)
target_link_libraries(boardbench_puzzles
  PUBLIC boardbench_puzzles_generator
  PRIVATE boardbench_run boardbench_sudoku boardbench_sudoku_text)
