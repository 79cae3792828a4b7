add_library(boardbench_sudoku_search STATIC
  curve.cpp instances.cpp search.cpp parameters.cpp propagation.cpp recorder.cpp registry.cpp
  runner.cpp score.cpp verify.cpp
  strategies/anneal.cpp strategies/climb.cpp strategies/exact_cover.cpp
  strategies/scan.cpp strategies/scan_pass.cpp strategies/scan_reference.cpp
  strategies/swap_walker.cpp strategies/tabu.cpp strategies/walker.cpp)
target_link_libraries(boardbench_sudoku_search PUBLIC boardbench_core)

