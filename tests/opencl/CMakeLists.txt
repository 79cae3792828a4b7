boardbench_test(opencl SOURCES opencl_test.cpp LIBRARIES boardbench_queens_opencl boardbench_threads)
boardbench_link_opencl_module()

set_tests_properties(opencl PROPERTIES
  ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
