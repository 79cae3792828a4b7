# These use nothing of the engine: `c++ -O2 NAME.cpp -o NAME` builds each as well.
foreach(name IN ITEMS golomb langford)
  add_executable(${name} ${name}.cpp)
endforeach()
