add_library(boardbench_sudoku_search STATIC
  clashes.cpp curve.cpp grader.cpp instances.cpp propagation.cpp registry.cpp runner.cpp search.cpp
  verify.cpp
  exact/analysis.cpp exact/clauses.cpp exact/cover_solver.cpp exact/exact.cpp
  exact/guesser.cpp exact/lane_solver.cpp exact/trail.cpp
  strategies/anneal.cpp strategies/climb.cpp strategies/exact_cover.cpp strategies/local_searcher.cpp
  strategies/scan.cpp strategies/scan_pass.cpp strategies/scan_reference.cpp
  strategies/swap_walker.cpp strategies/tabu.cpp strategies/walker.cpp)
target_link_libraries(boardbench_sudoku_search PUBLIC boardbench_core)

