boardbench_test(puzzles
  SOURCES judges_test.cpp
  LIBRARIES boardbench_puzzles_generator boardbench_puzzles_judges)
