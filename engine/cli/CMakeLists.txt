add_library(boardbench_cli STATIC
  app.cpp arguments.cpp dry_run.cpp estimate.cpp info.cpp interrupts.cpp measure.cpp output/cells.cpp
  output/fit.cpp output/json.cpp output/listing.cpp output/notes.cpp output/progress.cpp
  output/rankings.cpp output/results.cpp output/series.cpp output/terminal.cpp showing.cpp status.cpp
  workloads.cpp)
target_link_libraries(boardbench_cli
  PUBLIC boardbench_run
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json boardbench_exec_opencl
          boardbench_queens boardbench_sudoku boardbench_command boardbench_puzzles boardbench_search)

add_executable(boardbench main.cpp)
target_link_libraries(boardbench PRIVATE boardbench_cli)
set_target_properties(boardbench PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS boardbench)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scripts/report.py ${PROJECT_BINARY_DIR}/boardbench-report
     SYMBOLIC)
