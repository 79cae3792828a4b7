add_library(boardbench_ranks STATIC launch.cpp leader.cpp task_client.cpp task_server.cpp)
target_link_libraries(boardbench_ranks
  PUBLIC boardbench_threads PRIVATE boardbench_system ${CMAKE_DL_LIBS})
target_compile_definitions(boardbench_ranks PRIVATE BOARDBENCH_WITH_MPI=$<BOOL:${MPI_CXX_FOUND}>)

if(MPI_CXX_FOUND)
  add_library(boardbench_mpi MODULE mpi_module.cpp)
  target_include_directories(boardbench_mpi PRIVATE ../..)
  target_link_libraries(boardbench_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(boardbench_mpi PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(boardbench_ranks boardbench_mpi)
  install(TARGETS boardbench_mpi DESTINATION ${module_folder})
endif()
