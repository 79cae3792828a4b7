find_package(benchmark REQUIRED)

add_library(bench_main STATIC main.cpp)
target_link_libraries(bench_main PUBLIC benchmark::benchmark)

# Each NAME_bench.cpp is one program, which may use any part of the engine.
file(GLOB programs CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE bench_main boardbench_threads boardbench_queens_opencl boardbench_puzzles_generator boardbench_sudoku_search boardbench_sudoku_text)
endforeach()
boardbench_link_opencl_module()

find_package(OpenCL REQUIRED)
target_sources(device_bench PRIVATE opencl_probe.cpp)
target_link_libraries(device_bench PRIVATE OpenCL::OpenCL)
set_target_properties(device_bench PROPERTIES ENABLE_EXPORTS ON)

add_executable(even_tasks even_tasks.cpp)
add_dependencies(search_bench even_tasks)
target_link_libraries(search_bench PRIVATE boardbench_search)
target_compile_definitions(search_bench PRIVATE EVEN_TASKS="$<TARGET_FILE:even_tasks>")
file(CREATE_LINK ../boardbench_keeper ${CMAKE_CURRENT_BINARY_DIR}/boardbench_keeper SYMBOLIC)

# The programs of diagnosis.py.
add_executable(planted_program planted_program.cpp)
target_link_libraries(planted_program PRIVATE Threads::Threads)
add_executable(planted_engine planted_engine.cpp)
target_link_libraries(planted_engine PRIVATE boardbench_cli)
