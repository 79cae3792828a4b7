add_subdirectory(kernels)
add_subdirectory(opencl)

add_library(boardbench_queens STATIC audit.cpp job.cpp workload.cpp)
target_link_libraries(boardbench_queens
  PUBLIC boardbench_queens_kernels PRIVATE boardbench_queens_opencl boardbench_system)
