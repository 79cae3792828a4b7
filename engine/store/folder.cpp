#include "store/folder.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

#include "core/error.hpp"
#include "core/system/log.hpp"
#include "store/tables.hpp"

namespace boardbench::store {
namespace {

namespace fs = std::filesystem;

/// A file of ours that is there. An empty journal with no manifest marks a set-up that was cut
/// short, and the inputs that such a one copied do not count.
std::optional<std::string> find_results(const fs::path& folder, Workloads workloads) {
  if (holds_sweep(folder)) return std::string(manifest_file);
  if (length_of(folder / journal_file) > 0) return std::string(journal_file);
  const bool cut_short = fs::exists(folder / journal_file);
  for (const Table& table : all_tables(workloads)) {
    if (fs::exists(folder / table.file) && !(cut_short && table.file == jobs_file)) {
      return table.file;
    }
  }
  for (const std::string_view file : conclusion_files) {
    if (fs::exists(folder / file) && !cut_short) return std::string(file);
  }
  for (const Workload* workload : workloads) {
    for (const Option& option : workload->options) {
      const bool has_copies = option.kind == Kind::files && fs::exists(folder / option.name);
      if (has_copies && !cut_short) return option.name;
    }
  }
  return std::nullopt;
}

void refuse_to_overwrite(const fs::path& folder, bool resume, Workloads workloads) {
  const auto found = find_results(folder, workloads);
  if (!found) return;
  if (!resume) {
    throw InputError(
        "--out: {} already holds results ({}); choose another folder, or carry on a sweep there "
        "with --resume",
        folder.string(), *found);
  }
  for (const std::string_view needed : {manifest_file, journal_file}) {
    if (fs::exists(folder / needed)) continue;
    throw InputError(
        "--resume: {0} holds {1} but no {2}, so it cannot be resumed; put {2} back, or choose "
        "another folder",
        folder.string(), *found, needed);
  }
}

}  // namespace

bool holds_sweep(const fs::path& folder) { return fs::exists(folder / manifest_file); }

Folder::Folder(fs::path path, bool resume, Workloads workloads) : path_(std::move(path)) {
  try {
    if (!fs::exists(path_ / journal_file)) refuse_to_overwrite(path_, resume, workloads);
    fs::create_directories(path_);
    lock();
    refuse_to_overwrite(path_, resume, workloads);
  } catch (const std::system_error& error) {
    throw InputError("--out: cannot write to {}: {}", path_.string(), error.code().message());
  }
}

/// It tries for a moment, since `is_in_use` holds the lock for one.
void Folder::lock() {
  constexpr int attempts = 20;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    journal_ = std::make_unique<File>(path_ / journal_file, File::Mode::append);
    const File::Lock lock = journal_->try_lock();
    if (lock == File::Lock::unsupported) {
      static std::once_flag warned;
      return std::call_once(warned, [&] {
        log::warn("{} is not locked, as its file system has no locks; start no second run in it",
                  path_.string());
      });
    }
    if (lock == File::Lock::taken && journal_->has_its_name()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  throw InputError("--out: {} is locked: another process is using it", path_.string());
}

void Folder::append_to_journal(std::string_view line) {
  journal_->append(line);
  journal_->sync();
}

void Folder::replace_journal(std::string_view text) {
  const fs::path path = path_ / journal_file;
  fs::remove(draft_of(path));
  auto draft = std::make_unique<File>(draft_of(path), File::Mode::append);
  draft->try_lock();
  draft->append(text);
  draft->rename(path);
  journal_ = std::move(draft);
}

void Folder::replace(const fs::path& name, std::string_view bytes) const {
  const fs::path path = path_ / name;
  if (!fs::exists(path) || read_file(path) != bytes) replace_file(path, bytes);
}

fs::path Folder::place_aside(const fs::path& name) const {
  const fs::path shelf = path_ / "set-aside";
  fs::create_directories(shelf);
  for (int nth = 1;; ++nth) {
    fs::path place =
        shelf / fmt::format("{}.{}{}", name.stem().string(), nth, name.extension().string());
    if (!fs::exists(place)) return place;
  }
}

bool is_in_use(const fs::path& folder) {
  return fs::exists(folder / journal_file) &&
         File(folder / journal_file, File::Mode::read).try_lock() == File::Lock::held_elsewhere;
}

std::vector<fs::path> find_folders(const fs::path& path) {
  if (holds_sweep(path)) return {path};
  std::vector<fs::path> folders;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, no_folder)) {
    if (entry.is_directory() && holds_sweep(entry.path())) folders.push_back(entry.path());
  }
  if (folders.empty()) {
    throw InputError("{} is not a results folder: it has no {}, nor has any folder in it",
                     path.string(), manifest_file);
  }
  std::ranges::sort(folders, {}, [](const fs::path& folder) {
    return std::pair(folder.native().size(), std::string_view(folder.native()));
  });
  return folders;
}

}  // namespace boardbench::store
