# No workload, but what those that run other people's programs share.
add_library(boardbench_programs STATIC
  answers.cpp cases.cpp command_line.cpp digests.cpp numbers.cpp params.cpp placeholders.cpp
  process.cpp shell.cpp tail.cpp tree.cpp)
target_link_libraries(boardbench_programs
  PUBLIC boardbench_core
  PRIVATE boardbench_plan boardbench_queens_kernels boardbench_system PkgConfig::utf8proc
          Threads::Threads)
compile_as_one(boardbench_programs)

# It must stay small: see keeper.cpp.
add_executable(boardbench_keeper keeper.cpp)
target_include_directories(boardbench_keeper PRIVATE ../..)
target_link_options(boardbench_keeper PRIVATE LINKER:--as-needed)
set_target_properties(boardbench_keeper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(boardbench_programs boardbench_keeper)
install(TARGETS boardbench_keeper DESTINATION ${module_folder})
