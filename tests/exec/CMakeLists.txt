boardbench_test(exec SOURCES driver_test.cpp machine_test.cpp LIBRARIES boardbench_threads)

# The driver's tests under ThreadSanitizer, which reports false races in the packaged oneTBB. So
# `steal`, the third scheduler, is left out.
get_target_property(sources boardbench_threads SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/engine/exec/threads/)
add_library(watched_threads STATIC EXCLUDE_FROM_ALL ${sources})
target_compile_options(watched_threads PUBLIC -fsanitize=thread -O0 -g1)
target_link_options(watched_threads PUBLIC -fsanitize=thread)
target_link_libraries(watched_threads PUBLIC boardbench_core PRIVATE PkgConfig::hwloc TBB::tbb)
compile_as_one(watched_threads)
add_executable(race_test EXCLUDE_FROM_ALL driver_test.cpp)
target_link_libraries(race_test PRIVATE watched_threads GTest::gtest_main)
set_target_properties(watched_threads race_test PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_custom_target(check_races race_test --gtest_brief=1 --gtest_filter=Each/*-*/2 VERBATIM)
