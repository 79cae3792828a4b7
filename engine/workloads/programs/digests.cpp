#include "workloads/programs/digests.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <map>
#include <mutex>
#include <span>
#include <tuple>

#include "core/error.hpp"
#include "core/system/file.hpp"
#include "core/text.hpp"

namespace boardbench::programs {
namespace {

std::string read_digest(const std::filesystem::path& path) {
  constexpr std::size_t chunk = 1 << 20;
  File file(absolute(path), File::Mode::read);
  std::uint64_t length = 0;
  std::uint32_t checksum = 0;
  for (std::string bytes; !(bytes = file.read(chunk)).empty(); length += bytes.size()) {
    checksum = crc(bytes, checksum);
  }
  return fmt::format("{} bytes, CRC-32 {:08x}", length, checksum);
}

std::optional<std::string> digest_of(const std::filesystem::path& path) {
  using Version = std::tuple<dev_t, ino_t, off_t, time_t, long>;
  static std::mutex mutex;
  static std::map<Version, std::string> known;

  struct stat file = {};
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode) || access(path.c_str(), R_OK) != 0) {
    return std::nullopt;
  }
  const std::scoped_lock lock(mutex);
  std::string& digest =
      known[{file.st_dev, file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec}];
  if (digest.empty()) digest = read_digest(path);
  return digest;
}

void add_digests_among(Digests& digests, std::span<const std::string> words) {
  for (const std::string& word : words) {
    const std::string value = word.substr(word.find('=') + 1);
    add_digest(digests, word, word);
    if (value != word) add_digest(digests, value, value);
  }
}

/// Empty if there is none.
std::string path_of_program(const CommandLine& line) {
  try {
    return find_program(line);
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace

void add_digest(Digests& digests, const std::string& name, const std::string& path) {
  if (const auto digest = digest_of(path)) digests[printable(name)] = *digest;
}

Digests digest_files(const CommandLine& line) {
  Digests digests;
  add_digest(digests, line.words.front(), path_of_program(line));
  add_digests_among(digests, std::span(line.words).subspan(1));
  add_digests_among(digests, line.variables);
  return digests;
}

}  // namespace boardbench::programs
