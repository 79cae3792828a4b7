add_library(boardbench_exec_opencl STATIC devices.cpp launcher.cpp)
target_link_libraries(boardbench_exec_opencl
  PUBLIC boardbench_core PRIVATE boardbench_system ${CMAKE_DL_LIBS})

find_package(OpenCL REQUIRED)
find_path(OpenCL_BINDINGS_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)
add_library(boardbench_opencl MODULE module/queue.cpp module/runtime.cpp)
target_include_directories(boardbench_opencl PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_include_directories(boardbench_opencl SYSTEM PRIVATE ${OpenCL_BINDINGS_DIR})
target_link_libraries(boardbench_opencl PRIVATE OpenCL::OpenCL)
set_target_properties(boardbench_opencl PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
compile_as_one(boardbench_opencl)
add_dependencies(boardbench_exec_opencl boardbench_opencl)
install(TARGETS boardbench_opencl DESTINATION ${module_folder})

# A program looks for the module beside itself. This lets those of the current folder find it.
function(boardbench_link_opencl_module)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/boardbench_opencl.so
       ${CMAKE_CURRENT_BINARY_DIR}/boardbench_opencl.so SYMBOLIC)
endfunction()
