# From the bottom layer up. docs/architecture.md says what each is for.
set(module_folder ${CMAKE_INSTALL_LIBDIR}/boardbench)

add_subdirectory(core)
add_subdirectory(core/system)
add_subdirectory(exec/threads)
add_subdirectory(exec/mpi)
add_subdirectory(exec/opencl)
add_subdirectory(plan)
add_subdirectory(store)
add_subdirectory(analysis)
add_subdirectory(run)
add_subdirectory(workloads/queens)
add_subdirectory(workloads/sudoku)
add_subdirectory(workloads/puzzles)
add_subdirectory(workloads/programs)
add_subdirectory(workloads/command)
add_subdirectory(workloads/search)
add_subdirectory(cli)

optimise_lightly(boardbench_plan boardbench_store boardbench_analysis boardbench_cli)

# A sanitized build is not optimised, since that takes longer than it saves, except in the kernels.
# There UBSan leaves pointers to AddressSanitizer, as its checks would double the time to compile.
if(BOARDBENCH_SANITIZE)
  foreach(target IN ITEMS queens_kernels sudoku_search puzzles_generator)
    target_compile_options(boardbench_${target} PRIVATE
      -O1 -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
  endforeach()
endif()

# These spend most of their compile time on the same headers. The timed code is left as it is.
compile_as_one(
  boardbench_core boardbench_ranks boardbench_plan boardbench_store boardbench_analysis
  boardbench_run boardbench_cli
  boardbench_queens boardbench_queens_opencl boardbench_sudoku boardbench_sudoku_text
  boardbench_puzzles boardbench_command boardbench_search boardbench_threads)
