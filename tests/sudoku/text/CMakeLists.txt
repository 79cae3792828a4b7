boardbench_test(sudoku_text SOURCES notation_test.cpp reader_test.cpp sheets_test.cpp
                LIBRARIES boardbench_sudoku_text)

# The fuzzer needs Clang, and is built only on request: see docs/architecture.md.
if(BOARDBENCH_FUZZ)
  add_executable(reader_fuzzer reader_fuzzer.cpp)
  target_compile_options(boardbench_sudoku_text PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(reader_fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(reader_fuzzer OBJECT EXCLUDE_FROM_ALL reader_fuzzer.cpp)
endif()
target_link_libraries(reader_fuzzer PRIVATE boardbench_sudoku_text)
