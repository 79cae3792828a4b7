// A stand-in for your own program: it prints the number of ways to place N queens.
#include <cstdio>
#include <cstdlib>

namespace {

long count(int rows_left, unsigned free_columns, unsigned rising, unsigned falling) {
  if (rows_left == 0) return 1;
  long found = 0;
  for (unsigned safe = free_columns & ~rising & ~falling; safe != 0; safe &= safe - 1) {
    const unsigned queen = safe & -safe;
    found +=
        count(rows_left - 1, free_columns - queen, (rising | queen) * 2, (falling | queen) / 2);
  }
  return found;
}

}  // namespace

int main(int argc, char** argv) {
  const int size = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
  if (size < 1 || size > 28) return 2;
  std::printf("%ld\n", count(size, (1U << size) - 1, 0, 0));
}
