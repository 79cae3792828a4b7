// A timed run keeps only its tally. Rows, and checks that would cost time, come from an untimed
// recording pass.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/tasks.hpp"

namespace boardbench {

enum class PassKind {
  none,
  rows,   ///< It runs when there is a folder to write to.
  check,  ///< It always runs.
};

/// What consecutive tasks of a pass gave.
struct Recording {
  std::uint64_t tasks = 1;
  Tally tally{};
  std::vector<std::string> rows{};    ///< A text for each of the job's `pass_tables`.
  std::vector<std::string> faults{};  ///< Each makes the job's answer wrong.
  std::string failure{};  ///< Why the next task could not be run, if a TaskFault ended the pass.

  Recording& operator+=(const Recording& next) {
    tasks += next.tasks;
    tally += next.tally;
    if (rows.size() < next.rows.size()) rows.resize(next.rows.size());
    for (std::size_t table = 0; table < next.rows.size(); ++table) rows[table] += next.rows[table];
    faults.insert(faults.end(), next.faults.begin(), next.faults.end());
    if (failure.empty()) failure = next.failure;
    return *this;
  }
};

/// Tasks numbered from 0, whose recordings are put together in order.
class Pass {
 public:
  /// One thread's means of recording a task. It gives nothing if it was stopped.
  using Recorder =
      std::function<std::optional<Recording>(std::uint64_t task, const std::stop_token&)>;

  virtual ~Pass() = default;
  [[nodiscard]] virtual std::uint64_t size() const = 0;
  [[nodiscard]] virtual Recorder make_recorder(Isa isa) const = 0;
  /// Tells it the tally of a complete timed run, before any task is recorded.
  virtual void learn(const Tally& /*timed*/) {}
  /// About how much text a task gives, which limits how many are held at once.
  [[nodiscard]] virtual std::uint64_t bytes_per_task() const { return 1; }
  /// How the tally of the whole pass contradicts that of a timed run, if it does.
  [[nodiscard]] virtual std::optional<std::string> contradiction(const Tally& recorded,
                                                                 const Tally& timed) const {
    if (recorded == timed) return std::nullopt;
    return "its recording pass does not reproduce its timed runs";
  }
};

}  // namespace boardbench
