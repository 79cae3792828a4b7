find_package(GTest REQUIRED)

add_custom_target(unit_tests)

# One test program for one folder of the engine.
function(boardbench_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${test_SOURCES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_test PRIVATE TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
  target_link_libraries(${name}_test PRIVATE ${test_LIBRARIES} GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_test)
  add_dependencies(unit_tests ${name}_test)
endfunction()

add_subdirectory(core)
add_subdirectory(queens)
add_subdirectory(sudoku)
add_subdirectory(sudoku/text)
add_subdirectory(puzzles)
add_subdirectory(driver)
add_subdirectory(results)
add_subdirectory(sweep)
