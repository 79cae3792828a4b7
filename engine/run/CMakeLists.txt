add_library(boardbench_run STATIC
  audit.cpp estimate.cpp execution.cpp fingerprints.cpp follower.cpp forecast.cpp merge.cpp
  passes.cpp planning.cpp preflight.cpp recording.cpp runner.cpp sweep.cpp task_run.cpp timed_run.cpp)
target_link_libraries(boardbench_run PUBLIC boardbench_analysis boardbench_ranks boardbench_store)
