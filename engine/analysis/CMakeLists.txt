add_library(boardbench_analysis STATIC
  comparison.cpp conclusions.cpp diagnosis.cpp gate.cpp ranking.cpp rounds.cpp scaling.cpp
  statistics.cpp summary.cpp tables.cpp warnings.cpp)
target_link_libraries(boardbench_analysis PUBLIC boardbench_plan PRIVATE Boost::headers)
