// Counts Langford pairings: rows of 1, 1, 2, 2, ... N, N with k numbers between the two k's.
// A task is a way to place the three longest pairs.
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <vector>

#include "boardbench_search.hpp"

namespace {

using Row = std::uint64_t;  // A bit for each place that is taken.

struct Search {
  int size;
  std::int64_t nodes = 0;

  /// Calls `visit` with each way to place the pairs from `k` down to, and not including, `last`.
  template <typename Visit>
  void place(int k, int last, Row taken, const Visit& visit) {
    ++nodes;
    if (k == last) return visit(taken);
    // A row and its reverse count once, so the 1s keep to the left half.
    const int places = k == 1 ? size - 1 : 2 * size - k - 1;
    for (int first = 0; first < places; ++first) {
      const Row pair = (1 | Row{2} << k) << first;
      if ((pair & taken) == 0) place(k - 1, last, taken | pair, visit);
    }
  }
};

}  // namespace

int main(int argc, char** argv) {
  const int size = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
  if (size < 3 || size > 32) {
    std::cerr << "usage: langford SIZE, from 3 to 32\n";
    return 2;
  }
  std::vector<Row> tasks;
  Search{size}.place(size, size - 3, 0, [&](Row taken) { tasks.push_back(taken); });

  boardbench_search::serve(tasks.size(), "solutions=sum nodes=sum", [&](std::int64_t task) {
    Search search{size};
    std::int64_t solutions = 0;
    search.place(size - 3, 0, tasks.at(task), [&](Row) { ++solutions; });
    return boardbench_search::Answer{solutions, search.nodes};
  });
}
