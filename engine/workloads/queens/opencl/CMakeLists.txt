# The kernels travel inside the program as one text, since the device's driver compiles them.
set(kernel_text "")
foreach(name IN ITEMS rows quarters halves leaves match)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.cl)
  file(READ ${name}.cl text)
  string(APPEND kernel_text "#line 1 \"${name}.cl\"\n${text}")
endforeach()
configure_file(source.cpp.in source.cpp @ONLY)

add_library(boardbench_queens_opencl STATIC
  batch.cpp counter.cpp device.cpp forecast.cpp pipeline.cpp proof.cpp tasks.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/source.cpp)
target_link_libraries(boardbench_queens_opencl
  PUBLIC boardbench_exec_opencl boardbench_queens_kernels)
