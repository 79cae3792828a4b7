add_library(boardbench_run STATIC
  devices.cpp estimate.cpp execution.cpp follower.cpp forecast.cpp gate.cpp passes.cpp
  recording.cpp rounds.cpp runner.cpp task_run.cpp timed_run.cpp warnings.cpp)
target_link_libraries(boardbench_run PUBLIC boardbench_ranks boardbench_store)
