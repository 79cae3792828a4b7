#include "workloads/queens/kernels/parity/choices.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace boardbench::queens::parity {

std::vector<RowChoice> row_choices(const Plan& plan, Axis rows) {
  const Necklaces& even = plan.even();
  const Necklaces& odd = plan.odd();
  const auto moved = [&](Rows from) -> Rows {
    if (!plan.is_even()) return {even.rotated(from.queries), odd.rotated(from.lanes), 0};
    if (from.query_parity == 0) return {from.queries, odd.rotated(from.lanes), 1};
    return {even.rotated(from.queries), from.lanes, 0};
  };

  std::vector<RowChoice> choices;
  std::set<Rows> covered;
  for (const Lines lanes : odd[rows.odd].sets) {
    const Rows start{even[rows.even].sets.front(), lanes, 0};
    Rows black = start;
    do {
      if (covered.insert(black).second) {
        const Rows mirror{even.reversed(black.queries), odd.reversed(black.lanes),
                          plan.is_even() ? 1 - black.query_parity : 0};
        const Rows white{odd.complement(black.lanes), even.complement(black.queries),
                         1 - black.query_parity};
        covered.insert(mirror);
        choices.push_back({black, white, plan.is_even() || mirror == black ? 1 : 2});
      }
      black = moved(black);
    } while (black != start);
  }
  return choices;
}

Labels::Labels(const Necklaces& all, std::span<const int> numbers, std::size_t step) {
  std::vector<std::pair<Lines, int>> by_spelling;
  for (int index = 0; const int number : numbers) {
    for (const Lines set : all[number].sets) by_spelling.emplace_back(all.reversed(set), index);
    ++index;
  }
  std::ranges::sort(by_spelling);

  const auto pad = [&] {
    const std::size_t size = (black.size() + step - 1) / step * step;
    black.resize(size, unwanted);
    white.resize(size, unwanted);
    necklaces.resize(size);
  };
  for (const auto& [spelling, necklace] : by_spelling) {
    const Lines set = all.reversed(spelling);
    if (!black.empty() && (set & 1) != (black.back() & 1)) pad();
    black.push_back(set);
    white.push_back(all.complement(set));
    necklaces.push_back(necklace);
  }
  pad();
}

}  // namespace boardbench::queens::parity
