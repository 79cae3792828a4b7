add_library(boardbench_stats STATIC statistics.cpp)
target_include_directories(boardbench_stats PUBLIC ..)
