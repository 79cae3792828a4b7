add_library(boardbench_analysis STATIC
  advice.cpp agreement.cpp comparison.cpp conclusions.cpp diagnosis.cpp gate.cpp problem_sets.cpp
  ranking.cpp rounds.cpp run_times.cpp scaling.cpp statistics.cpp summary.cpp tables.cpp
  task_model.cpp warnings.cpp)
target_link_libraries(boardbench_analysis PUBLIC boardbench_plan PRIVATE Boost::headers)
