# These use nothing of the engine: `c++ -O2 NAME.cpp -o NAME` builds each as well.
add_custom_target(example_searches)
foreach(name IN ITEMS golomb langford min_conflicts)
  add_executable(${name} ${name}.cpp)
  add_dependencies(example_searches ${name})
endforeach()
