add_library(boardbench_queens_kernels STATIC
  answer.cpp board_tasks.cpp boards.cpp problem.cpp published.cpp recount.cpp registry.cpp
  turns.cpp bitmask.cpp classic.cpp
  border.cpp fill_order.cpp simd.cpp vector_search.cpp
  join/arms.cpp join/counter.cpp join/halves.cpp join/join.cpp join/keys.cpp join/layout.cpp
  join/match.cpp join/narrow.cpp join/plan.cpp join/quarters.cpp join/recount.cpp join/split.cpp
  parity/choices.cpp parity/counter.cpp parity/limits.cpp parity/lists.cpp parity/match.cpp
  parity/necklaces.cpp parity/parity.cpp parity/plan.cpp parity/recount.cpp parity/table.cpp)
target_link_libraries(boardbench_queens_kernels PUBLIC boardbench_core)
