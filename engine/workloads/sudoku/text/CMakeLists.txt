add_library(boardbench_sudoku_text STATIC
  alphabet.cpp boxes.cpp cells.cpp characters.cpp drafts.cpp foreign.cpp format.cpp literals.cpp
  reader.cpp solutions.cpp)
target_link_libraries(boardbench_sudoku_text
  PUBLIC boardbench_core PRIVATE boardbench_sudoku_search PkgConfig::re2)
