#include "core/system/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace boardbench {

namespace fs = std::filesystem;

File::File(fs::path path, Mode mode) : path_(std::move(path)), mode_(mode) {
  const int access = mode == Mode::read ? O_RDONLY : O_RDWR | O_CREAT | O_APPEND;
  const bool is_stdin = mode == Mode::read && path_ == "-";
  descriptor_ = is_stdin ? dup(STDIN_FILENO) : open(path_.c_str(), access | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail(mode == Mode::read ? "read" : "write");
}

File::~File() { close(descriptor_); }

std::string File::read(std::size_t most) {
  constexpr std::size_t chunk = 1 << 16;
  std::string bytes;
  // Room for the last, empty read too. A string that grew by doubling would touch twice the memory.
  struct stat status {};
  if (fstat(descriptor_, &status) == 0) {
    bytes.reserve(std::min(most, static_cast<std::size_t>(status.st_size) + chunk));
  }
  while (bytes.size() < most) {
    const std::size_t held = bytes.size();
    bytes.resize(held + std::min(chunk, most - held));
    const ssize_t count = ::read(descriptor_, &bytes[held], bytes.size() - held);
    if (count < 0) fail("read");
    bytes.resize(held + count);
    if (count == 0) break;
  }
  return bytes;
}

void File::seek(std::uint64_t offset) {
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail("read");
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) fail("write");
    bytes.remove_prefix(count);
  }
}

void File::truncate(std::uint64_t length) {
  if (ftruncate(descriptor_, static_cast<off_t>(length)) != 0) fail("write");
}

void File::sync() {
  // EINVAL means that it cannot be synced, as folders cannot on some network file systems.
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::rename(const fs::path& target) {
  sync();
  fs::rename(path_, target);
  path_ = target;
  sync_folder(target.parent_path());
}

File::Lock File::try_lock() {
  const int kind = mode_ == Mode::read ? LOCK_SH : LOCK_EX;
  if (flock(descriptor_, kind | LOCK_NB) == 0) return Lock::taken;
  if (errno == EWOULDBLOCK) return Lock::held_elsewhere;
  if (errno != ENOSYS && errno != ENOLCK && errno != EOPNOTSUPP) fail("lock");
  return Lock::unsupported;
}

bool File::has_its_name() const {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor_, &opened) == 0 && stat(path_.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

void File::fail(std::string_view action) const {
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          fmt::format("cannot {} {}", action, path_.string()));
}

std::string read_file(const fs::path& path) { return File(path, File::Mode::read).read(); }

fs::path draft_of(const fs::path& path) {
  return path.parent_path() / fmt::format(".{}.draft", path.filename().string());
}

void replace_file(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  fs::remove(draft_of(path));
  File draft(draft_of(path), File::Mode::append);
  draft.append(bytes);
  draft.rename(path);
}

void sync_folder(const fs::path& folder) { File(folder / ".", File::Mode::read).sync(); }

std::uint64_t length_of(const fs::path& path) {
  return fs::is_regular_file(path) ? fs::file_size(path) : 0;
}

std::uint32_t crc(std::string_view bytes, std::uint32_t before) {
  if (bytes.empty()) return before;
  const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
  return static_cast<std::uint32_t>(crc32_z(before, data, bytes.size()));
}

}  // namespace boardbench
