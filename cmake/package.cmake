# What `cmake --install` and CPack add to the program. Links within the prefix are relative, so
# that it can be moved.

set(data_folder ${CMAKE_INSTALL_DATADIR}/boardbench)
install(DIRECTORY configs DESTINATION ${data_folder})
install(DIRECTORY scripts/boardbench DESTINATION ${data_folder}/scripts
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY scripts/slurm DESTINATION ${data_folder}/scripts USE_SOURCE_PERMISSIONS)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The data folder is laid out like a built checkout, so the example configs find their programs.
install(DIRECTORY examples DESTINATION ${data_folder}
        PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)
install(TARGETS golomb langford min_conflicts DESTINATION ${data_folder}/build/examples)
add_executable(solver examples/solver.cpp)
add_dependencies(example_searches solver)
install(TARGETS solver DESTINATION ${data_folder}/build)

cmake_path(RELATIVE_PATH data_folder BASE_DIRECTORY ${CMAKE_INSTALL_BINDIR}
           OUTPUT_VARIABLE data_folder_from_program)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
foreach(script IN ITEMS report compare plot)
  set(link ${PROJECT_BINARY_DIR}/links/boardbench-${script})
  file(CREATE_LINK ${data_folder_from_program}/scripts/${script}.py ${link} SYMBOLIC)
  install(PROGRAMS scripts/${script}.py DESTINATION ${data_folder}/scripts)
  install(FILES ${link} TYPE BIN)
endforeach()
install(PROGRAMS scripts/python.sh DESTINATION ${data_folder}/scripts)

# A build from the checkout's conda environment needs its libraries, and uses its Python too.
set(environment ${PROJECT_SOURCE_DIR}/build-env)
cmake_path(IS_PREFIX environment ${CMAKE_CXX_COMPILER} is_built_from_environment)
if(is_built_from_environment)
  file(CREATE_LINK ${environment} ${PROJECT_BINARY_DIR}/links/build-env SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/links/build-env DESTINATION ${data_folder})
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The boardbench authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Counts N-queens solutions and runs Sudoku restarts under oneTBB and MPI,\nlogs counts and timings to CSV, and turns them into a report.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "python3, python3-fonttools, python3-jinja2, python3-matplotlib, python3-numpy, python3-pandas, python3-scipy")
if(MPI_CXX_FOUND)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS mpi-default-bin)
endif()
include(CPack)
