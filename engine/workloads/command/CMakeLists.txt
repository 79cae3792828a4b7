add_library(boardbench_command STATIC expectation.cpp process.cpp words.cpp workload.cpp)
target_link_libraries(boardbench_command
  PUBLIC boardbench_core PRIVATE boardbench_queens_kernels boardbench_system boardbench_threads)

# It must stay small: see launcher.cpp.
add_executable(boardbench_launcher launcher.cpp)
target_include_directories(boardbench_launcher PRIVATE ../..)
target_link_options(boardbench_launcher PRIVATE LINKER:--as-needed)
set_target_properties(boardbench_launcher PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(boardbench_command boardbench_launcher)
install(TARGETS boardbench_launcher DESTINATION ${module_folder})
