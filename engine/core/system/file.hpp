// Files whose contents must survive a crash. Failures are thrown as std::system_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace boardbench {

class File {
 public:
  enum class Mode { read, append };
  enum class Lock { taken, held_elsewhere, unsupported };

  /// For appending, the file is created if it is absent. For reading, `-` is standard input.
  File(std::filesystem::path path, Mode mode);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// The next `most` bytes, or all that are left.
  std::string read(std::size_t most = std::string::npos);
  void seek(std::uint64_t offset);
  void append(std::string_view bytes);
  void truncate(std::uint64_t length);
  void sync();
  /// Syncs the file, and puts it in the place of `target` in one step. It stays open and locked.
  void rename(const std::filesystem::path& target);

  /// Locks the file until it is closed or the process dies: shared if it is open for reading, and
  /// otherwise exclusive.
  Lock try_lock();
  /// False if another file has taken its name since it was opened.
  [[nodiscard]] bool has_its_name() const;

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  Mode mode_;
  int descriptor_;
};

std::string read_file(const std::filesystem::path& path);

/// Where a new version of a file is written before it takes the file's place.
std::filesystem::path draft_of(const std::filesystem::path& path);

/// Whatever happens, the file afterwards holds either its old contents or all of `bytes`.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

/// Makes the folder's list of names durable, where its file system can.
void sync_folder(const std::filesystem::path& folder);

/// 0 for a file that is absent.
std::uint64_t length_of(const std::filesystem::path& path);

/// The CRC-32 of `bytes`, or of some earlier bytes with the CRC `before` and then these.
std::uint32_t crc(std::string_view bytes, std::uint32_t before = 0);

}  // namespace boardbench
