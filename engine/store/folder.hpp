#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/system/file.hpp"
#include "core/workload.hpp"

namespace boardbench::store {

/// True once a sweep has been set up there: its manifest is written last.
bool holds_sweep(const std::filesystem::path& folder);

/// A results folder, locked for writing. The lock is on its journal.
class Folder {
 public:
  /// Makes the folder if it is absent. Throws InputError, having changed nothing, if it cannot be
  /// written, if another process has it, or if it holds results and `resume` is false.
  Folder(std::filesystem::path path, bool resume, Workloads workloads);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void append_to_journal(std::string_view line);
  /// In one step, and without letting go of the lock.
  void replace_journal(std::string_view text);

  /// Replaces a whole file, unless it holds these bytes already.
  void replace(const std::filesystem::path& name, std::string_view bytes) const;

  /// An unused place for a file of this name that is not as it was written. Nothing ever reads or
  /// removes what is put there.
  [[nodiscard]] std::filesystem::path place_aside(const std::filesystem::path& name) const;

 private:
  void lock();

  std::filesystem::path path_;
  std::unique_ptr<File> journal_;
};

/// Whether a process is writing to the folder now. It changes nothing.
bool is_in_use(const std::filesystem::path& folder);

/// The results folders that a path stands for: itself, or else those just below it, in the order
/// of their numbers. Throws InputError if there are none.
std::vector<std::filesystem::path> find_folders(const std::filesystem::path& path);

}  // namespace boardbench::store
