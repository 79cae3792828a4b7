#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "exec/threads/machine.hpp"
#include "store/folder.hpp"
#include "store/history.hpp"

namespace boardbench::store {

/// Writes what a new sweep's folder needs before its first run, the manifest last.
void set_up(Folder& folder, const plan::Plan& plan, std::string_view manifest);

/// Keeps a sweep's history and, if it has a folder, puts each result on the disk as it comes.
class Store {
 public:
  /// Repairs the folder, and takes up what its journal holds. `folder` may be null.
  Store(const plan::Plan& plan, Folder* folder);

  /// Gives a store that has none a folder that was just set up, and commits the history to it.
  void move_into(Folder& folder);

  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] bool has_folder() const { return folder_ != nullptr; }
  /// A complete run of the job, which any other must agree with, or null.
  [[nodiscard]] const RunRecord* reference_run(const Job& job) const;
  /// The number by which runs of this build on this machine are known.
  int platform_of(const exec::Machine& machine);

  /// Adds to a logged table. The rows count once a commit has followed them.
  void append(const Table& table, std::string_view rows);
  /// Makes the entry, and all rows appended before it, safe against any kill or loss of power.
  void commit(History entry);
  /// The same for the checkpoint alone. Of a run's checkpoints, only the last stays for long.
  void add_checkpoint(std::size_t run, const Checkpoint& checkpoint);
  void end_rounds(int round, std::string_view ended_by);

  /// Whether the job's preparation gives a file that the folder lacks.
  [[nodiscard]] bool lacks_prepared_file(const Job& job) const;
  void add_prepared_file(const Job& job);

  /// Tables that were lost, and that the recording passes must write anew before they add to any.
  [[nodiscard]] const std::vector<const Table*>& tables_to_rebuild() const { return to_rebuild_; }
  /// `write` is given a function that takes the rows, and returns false if it was stopped.
  void rebuild(const Table& table,
               const std::function<bool(const std::function<void(std::string_view)>&)>& write);

  /// Rewrites the summary, the ranking and the warnings if they are out of date and have not had
  /// their share of the time lately. That keeps the cost of many short runs in proportion to their
  /// number.
  void refresh_summary();
  /// `findings` are warnings that follow from the summary, and so need no place in the journal.
  void write_summary(const std::vector<Warning>& findings = {});

 private:
  using SteadyClock = std::chrono::steady_clock;

  void begin_tables();
  File& file(const std::string& name);
  void write_journal(const History& entry);
  void compact_if_long();
  void write_runs(const History& entry, bool is_in_order);
  void note_references(const History& entry);

  const plan::Plan& plan_;
  Folder* folder_;
  History history_;
  std::vector<const Table*> to_rebuild_;
  std::map<std::uint64_t, std::size_t> reference_runs_;  // By job number.

  std::map<std::string, File, std::less<>> files_;
  Extents grown_;  // Since the last commit.
  std::uint64_t journal_length_ = 0;
  std::uint64_t compact_length_ = 0;  // What it was after the last compaction.
  bool summary_is_stale_ = false;
  SteadyClock::time_point next_summary_;
};

}  // namespace boardbench::store
