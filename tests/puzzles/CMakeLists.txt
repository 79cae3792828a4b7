boardbench_test(puzzles
  SOURCES judges_test.cpp
  LIBRARIES boardbench_puzzles)
