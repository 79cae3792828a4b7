add_library(boardbench_command STATIC
  files.cpp hooks.cpp job.cpp lines.cpp only_number.cpp output.cpp pattern.cpp program.cpp
  transcript.cpp workload.cpp)
target_link_libraries(boardbench_command
  PUBLIC boardbench_core
  PRIVATE boardbench_programs boardbench_system boardbench_threads PkgConfig::re2)
