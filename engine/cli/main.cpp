#include "cli/app.hpp"

int main(int argc, char** argv) {
  return boardbench::cli::run_program(argc, argv, boardbench::cli::built_in_workloads());
}
