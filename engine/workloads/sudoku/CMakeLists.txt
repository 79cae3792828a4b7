add_subdirectory(search)
add_subdirectory(text)

add_library(boardbench_sudoku STATIC
  job.cpp logbook.cpp puzzle_sets.cpp race.cpp recording.cpp shapes.cpp study.cpp tables.cpp
  workload.cpp)
target_link_libraries(boardbench_sudoku
  PUBLIC boardbench_sudoku_search
  PRIVATE boardbench_run boardbench_sudoku_text)
