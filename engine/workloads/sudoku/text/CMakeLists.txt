add_library(boardbench_sudoku_text STATIC alphabet.cpp cells.cpp format.cpp lines.cpp reader.cpp)
target_link_libraries(boardbench_sudoku_text PUBLIC boardbench_core)
