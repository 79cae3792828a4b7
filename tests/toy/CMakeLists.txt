add_executable(toybench toybench.cpp)
target_link_libraries(toybench PRIVATE boardbench_cli)
set_target_properties(toybench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
