boardbench_test(opencl SOURCES opencl_test.cpp LIBRARIES boardbench_queens_opencl)
boardbench_link_opencl_module()

# The tests that need no device always run. The others show as skipped where there is none.
set_tests_properties(opencl PROPERTIES ENVIRONMENT GTEST_FILTER=-OnDevice*)
add_test(NAME opencl_device COMMAND opencl_test --gtest_filter=OnDevice*)
set_tests_properties(opencl_device PROPERTIES
  SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]"
  ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
