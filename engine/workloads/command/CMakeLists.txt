add_library(boardbench_command STATIC
  count_search.cpp hooks.cpp job.cpp lines.cpp numbers.cpp output.cpp pattern.cpp workload.cpp)
target_link_libraries(boardbench_command
  PUBLIC boardbench_core
  PRIVATE boardbench_programs boardbench_queens_kernels boardbench_threads PkgConfig::re2)
