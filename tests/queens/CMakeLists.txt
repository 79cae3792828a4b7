boardbench_test(queens
  SOURCES problem_test.cpp join_listing_test.cpp join_matching_test.cpp join_tasks_test.cpp
          kernels_test.cpp nodes_test.cpp parity_matching_test.cpp parity_tasks_test.cpp
          vector_search_test.cpp
  LIBRARIES boardbench_queens_kernels)
