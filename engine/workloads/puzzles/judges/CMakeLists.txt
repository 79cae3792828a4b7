# Serial and silent, like the generator, with which they share nothing but the grid.
add_library(boardbench_puzzles_judges STATIC grader.cpp plain_solver.cpp)
target_link_libraries(boardbench_puzzles_judges PUBLIC boardbench_core)
