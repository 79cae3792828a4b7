add_library(boardbench_stats STATIC ratios.cpp statistics.cpp)
target_link_libraries(boardbench_stats PRIVATE Boost::headers)
target_include_directories(boardbench_stats PUBLIC ..)
