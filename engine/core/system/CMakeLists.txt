string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(compile_options COMPILE_OPTIONS)
list(FILTER compile_options EXCLUDE REGEX "^-W")
string(JOIN " " build_flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${compile_options})
configure_file(build_info.cpp.in build_info.cpp @ONLY)
add_custom_target(boardbench_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.hpp -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake
  BYPRODUCTS commit.hpp)

cmake_path(RELATIVE_PATH module_folder BASE_DIRECTORY ${CMAKE_INSTALL_BINDIR}
           OUTPUT_VARIABLE module_folder_from_program)

add_library(boardbench_system STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp file.cpp installed.cpp log.cpp)
add_dependencies(boardbench_system boardbench_commit)
target_compile_definitions(boardbench_system PRIVATE
  BOARDBENCH_MODULE_FOLDER="${module_folder_from_program}")
target_link_libraries(boardbench_system PUBLIC boardbench_core PRIVATE spdlog::spdlog ZLIB::ZLIB)
