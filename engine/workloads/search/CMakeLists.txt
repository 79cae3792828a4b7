add_library(boardbench_search STATIC
  audit.cpp conversation.cpp job.cpp protocol.cpp tasks.cpp witnesses.cpp workload.cpp)
target_link_libraries(boardbench_search
  PUBLIC boardbench_core boardbench_programs
  PRIVATE boardbench_analysis boardbench_system boardbench_threads)
