add_library(boardbench_core STATIC
  audit.cpp csv.cpp fingerprint.cpp isa.cpp job.cpp row.cpp setting.cpp shard.cpp tally.cpp
  task_set.cpp text.cpp)
target_include_directories(boardbench_core PUBLIC ..)
target_link_libraries(boardbench_core PUBLIC fmt::fmt hwy::hwy PRIVATE PkgConfig::utf8proc)

# Highway compiles exactly the targets that isa.cpp names, whatever its version. Its one-lane
# fallback stands in for the emulated 128-bit one, so that `scalar` means what it says.
set(targets "HWY_AVX3_DL|HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_SCALAR")
if(hwy_VERSION VERSION_GREATER_EQUAL 1.0.4)
  # From here on HWY_NEON includes AES, which a default build with Clang cannot reach.
  string(APPEND targets "|HWY_NEON_WITHOUT_AES")
endif()
target_compile_definitions(boardbench_core PUBLIC
  HWY_WANT_AVX3_DL HWY_COMPILE_ALL_ATTAINABLE HWY_BROKEN_EMU128=1
  "HWY_DISABLED_TARGETS=(~(${targets}))")
