// even_tasks TASKS STEPS is the search of search_bench. Each task takes so many steps of
// arithmetic, and answers with its own number.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const long steps = std::strtol(argv[2], nullptr, 10);
  std::printf("tasks=%s numbers=sum\n", argv[1]);
  std::array<char, 32> line{};
  while (std::fflush(stdout) == 0 && std::fgets(line.data(), line.size(), stdin) != nullptr) {
    unsigned long state = static_cast<unsigned char>(line[0]);
    for (long step = 0; step < steps; ++step) state = state * state + 1;
    [[maybe_unused]] const volatile unsigned long kept = state;
    std::fputs("task=", stdout);
    std::fwrite(line.data(), 1, std::strlen(line.data()) - 1, stdout);
    std::fputc(' ', stdout);
    std::fputs(line.data(), stdout);
  }
}
