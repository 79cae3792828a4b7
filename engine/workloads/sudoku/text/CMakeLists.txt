add_library(boardbench_sudoku_text STATIC
  alphabet.cpp boxes.cpp cells.cpp drafts.cpp foreign.cpp format.cpp lines.cpp literals.cpp
  notation.cpp reader.cpp)
target_link_libraries(boardbench_sudoku_text PUBLIC boardbench_core)
