add_library(boardbench_threads STATIC
  accumulator.cpp clock.cpp driver.cpp machine.cpp scheduler.cpp task_order.cpp task_queue.cpp
  topology.cpp waiting.cpp)
target_link_libraries(boardbench_threads
  PUBLIC boardbench_core Threads::Threads PRIVATE PkgConfig::hwloc TBB::tbb)
