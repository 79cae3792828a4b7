boardbench_test(sudoku
  SOURCES exact_test.cpp search_test.cpp rules_test.cpp scan_test.cpp strategies_test.cpp
  LIBRARIES boardbench_sudoku_search)

boardbench_test(generator
  SOURCES ../puzzles/generator_test.cpp
  LIBRARIES boardbench_puzzles_generator)
