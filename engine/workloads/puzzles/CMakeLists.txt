add_subdirectory(generator)
add_subdirectory(judges)

add_library(boardbench_puzzles STATIC job.cpp maker.cpp recording.cpp workload.cpp)
target_link_libraries(boardbench_puzzles
  PUBLIC boardbench_puzzles_generator boardbench_puzzles_judges
  PRIVATE boardbench_run boardbench_sudoku boardbench_sudoku_text)
