add_library(boardbench_store STATIC
  findings/comparison.cpp findings/diagnosis.cpp findings/ranking.cpp findings/scaling.cpp
  findings/summary.cpp findings/tables.cpp fingerprints.cpp folder.cpp history.cpp journal.cpp
  manifest.cpp merge.cpp migration.cpp repair.cpp shard_set.cpp store.cpp table_file.cpp tables.cpp)
target_link_libraries(boardbench_store
  PUBLIC boardbench_plan boardbench_stats boardbench_system boardbench_threads
  PRIVATE nlohmann_json::nlohmann_json)
