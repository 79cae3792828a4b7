// Records a sweep's runs and rows as they finish, in memory and in its results folder, if any.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "exec/threads/machine.hpp"
#include "plan/history.hpp"
#include "store/folder.hpp"

namespace boardbench::store {

/// The text of whole files, by name.
using Files = std::map<std::string, std::string>;

/// Writes what a new sweep's folder needs before its first run, the manifest last.
void set_up(Folder& folder, const plan::Plan& plan, const Files& conclusions,
            std::string_view manifest);

/// Keeps a sweep's history and, if it has a folder, puts each result on the disk as it comes.
class Store {
 public:
  /// Repairs the folder, and takes up what its journal holds. `folder` may be null.
  Store(const plan::Plan& plan, Folder* folder);

  /// Gives a store that has none a folder that was just set up, and commits the history to it.
  void move_into(std::unique_ptr<Folder> folder);

  [[nodiscard]] const plan::History& history() const { return history_; }
  /// For when the sweep is over. Pointers to its runs stay valid.
  [[nodiscard]] plan::History take_history() { return std::move(history_); }
  [[nodiscard]] bool has_folder() const { return folder_ != nullptr; }
  /// A complete run of the job, which any other must agree with, or null.
  [[nodiscard]] const RunRecord* reference_run(const Job& job) const;
  /// The number by which runs of this build on this machine are known.
  int platform_of(const exec::Machine& machine);

  /// Adds to a logged table. The rows count once a commit has followed them.
  void append(const Table& table, std::string_view rows);
  /// Makes the entry, and all rows appended before it, safe against any kill or loss of power.
  void commit(plan::History entry);
  /// The same for the checkpoint alone. Of a run's checkpoints, only the last stays for long.
  void add_checkpoint(std::size_t run, const plan::Checkpoint& checkpoint);
  void end_rounds(int round, std::string_view ended_by);

  /// Whether the job's preparation gives a file that the folder lacks.
  [[nodiscard]] bool lacks_prepared_file(const Job& job) const;
  void add_prepared_file(const Job& job);

  /// Tables that were lost, and that the recording passes must write anew before they add to any.
  [[nodiscard]] const std::vector<const Table*>& tables_to_rebuild() const { return to_rebuild_; }
  /// `write` is given a function that takes the rows, and returns false if it was stopped.
  void rebuild(const Table& table,
               const std::function<bool(const std::function<void(std::string_view)>&)>& write);

  /// Writes files that follow from the history, and so need no place in the journal.
  void replace(const Files& files) const;

 private:
  void begin_tables();
  File& file(const std::string& name);
  void write_journal(const plan::History& entry);
  void compact_if_long();
  void write_runs(const plan::History& entry, bool is_in_order);
  void note_references(const plan::History& entry);

  const plan::Plan& plan_;
  Folder* folder_;
  std::unique_ptr<Folder> own_folder_;
  plan::History history_;
  std::vector<const Table*> to_rebuild_;
  std::map<std::uint64_t, std::size_t> reference_runs_;  // By job number.

  std::map<std::string, File, std::less<>> files_;
  plan::Extents grown_;  // Since the last commit.
  std::uint64_t journal_length_ = 0;
  std::uint64_t compact_length_ = 0;  // What it was after the last compaction.
};

}  // namespace boardbench::store
