// Finds the length of the shortest Golomb ruler, on which no two pairs of marks are equally far
// apart, by branch and bound. A task is a choice of the first two gaps between marks.
#include <algorithm>
#include <bitset>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "boardbench_search.hpp"

namespace {

constexpr int too_long = 128;
using Distances = std::bitset<too_long>;

struct Ruler {
  int marks = 1;
  int length = 0;
  Distances from_last = 1;  // From the last mark to each, itself included.
  Distances measured;
};

struct Search {
  int marks;
  int best;  // Only shorter rulers are looked for.
  std::int64_t nodes = 0;

  /// The gaps that are still to come all differ, so they need at least 1 + 2 + ...
  [[nodiscard]] bool has_room(const Ruler& ruler, int gap) const {
    const int left = marks - ruler.marks - 1;
    return ruler.length + gap + left * (left + 1) / 2 < best;
  }

  /// Puts a mark `gap` after the last. False if that measures a distance twice.
  static bool extend(Ruler& ruler, int gap) {
    const Distances added = ruler.from_last << gap;
    if ((added & ruler.measured).any()) return false;
    ruler = {ruler.marks + 1, ruler.length + gap, added | Distances(1), ruler.measured | added};
    return true;
  }

  void complete(const Ruler& ruler) {
    ++nodes;
    if (ruler.marks == marks) {
      best = ruler.length;
      return;
    }
    for (int gap = 1; has_room(ruler, gap); ++gap) {
      if (ruler.measured[gap]) continue;
      if (Ruler longer = ruler; extend(longer, gap)) complete(longer);
    }
  }

  void start_with(int first_gap, int second_gap) {
    Ruler ruler;
    for (const int gap : {first_gap, second_gap}) {
      if (!has_room(ruler, gap) || !extend(ruler, gap)) return;
    }
    complete(ruler);
  }
};

}  // namespace

int main(int argc, char** argv) {
  const int marks = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
  if (marks < 3 || marks > 14) {
    std::cerr << "usage: golomb MARKS, from 3 to 14\n";
    return 2;
  }
  const int limit = std::min(marks * marks, too_long);  // Some ruler is shorter than this.

  using boardbench_search::Value;
  const auto solve = [&](std::int64_t task, Value bound) {
    const int to_beat = static_cast<int>(bound.value_or(limit));
    Search search{marks, to_beat};
    search.start_with(static_cast<int>(task / limit) + 1, static_cast<int>(task % limit) + 1);
    return boardbench_search::Answer{search.best < to_beat ? search.best : Value(), search.nodes};
  };
  boardbench_search::serve(limit * limit, "length=min,shared nodes=sum", solve);
}
