boardbench_test(programs
  SOURCES command_line_test.cpp output_test.cpp process_test.cpp
  LIBRARIES boardbench_command boardbench_programs)
# Beside the keeper, where a program looks for it.
set_target_properties(programs_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
