add_library(boardbench_run STATIC
  devices.cpp estimate.cpp execution.cpp follower.cpp forecast.cpp passes.cpp recording.cpp
  rounds.cpp runner.cpp timed_run.cpp verdicts.cpp warnings.cpp)
target_link_libraries(boardbench_run PUBLIC boardbench_ranks boardbench_store)
