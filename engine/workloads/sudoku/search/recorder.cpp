#include "workloads/sudoku/search/recorder.hpp"

#include <map>

namespace boardbench::sudoku {

std::optional<Tally> Recorder::run(Range restarts, bool curves, const std::stop_token& stop,
                                   const Visitor& visit) {
  std::uint64_t due = restarts.begin;
  std::map<std::uint64_t, Restart> early;
  return runner_.run(restarts, curves, stop, [&](const Restart& restart) {
    if (restart.number != due) {
      early.emplace(restart.number, restart);
      return;
    }
    visit(restart);
    while (const auto next = early.extract(++due)) visit(next.mapped());
  });
}

}  // namespace boardbench::sudoku
