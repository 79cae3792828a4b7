add_library(boardbench_plan STATIC
  config.cpp history.cpp inputs.cpp options.cpp pairing.cpp patterns.cpp plan.cpp planner.cpp
  questions.cpp request.cpp values.cpp)
target_link_libraries(boardbench_plan
  PUBLIC boardbench_core
  PRIVATE boardbench_system boardbench_threads tomlplusplus::tomlplusplus)
