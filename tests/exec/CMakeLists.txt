boardbench_test(exec SOURCES driver_test.cpp machine_test.cpp LIBRARIES boardbench_threads)
