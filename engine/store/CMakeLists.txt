add_library(boardbench_store STATIC
  folder.cpp journal.cpp manifest.cpp migration.cpp repair.cpp shard_set.cpp store.cpp
  table_file.cpp tables.cpp)
target_link_libraries(boardbench_store
  PUBLIC boardbench_plan boardbench_system boardbench_threads
  PRIVATE nlohmann_json::nlohmann_json)
