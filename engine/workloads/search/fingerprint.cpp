#include "workloads/search/fingerprint.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "core/system/file.hpp"
#include "core/text.hpp"

namespace boardbench::search {
namespace {

std::string digest_of(const std::filesystem::path& path) {
  constexpr std::size_t chunk = 1 << 20;
  File file(absolute(path), File::Mode::read);
  std::uint64_t length = 0;
  std::uint32_t checksum = 0;
  for (std::string bytes; !(bytes = file.read(chunk)).empty(); length += bytes.size()) {
    checksum = crc(bytes, checksum);
  }
  return fmt::format("{} bytes, CRC-32 {:08x}", length, checksum);
}

void add_if_file(Fingerprint& fingerprint, const std::string& name, const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent) || access(path.c_str(), R_OK) != 0) return;
  fingerprint.files[printable(name)] = digest_of(path);
}

/// A file may be a whole word, or follow its `=`.
void add_files(Fingerprint& fingerprint, std::span<const std::string> words) {
  for (const std::string& word : words) {
    const std::string value = word.substr(word.find('=') + 1);
    add_if_file(fingerprint, word, word);
    if (value != word) add_if_file(fingerprint, value, value);
  }
}

}  // namespace

Fingerprint fingerprint_of(const Launch& launch) {
  const programs::CommandLine& line = launch.line;
  Fingerprint fingerprint;
  add_if_file(fingerprint, line.words.front(), programs::find_program(line));
  add_files(fingerprint, std::span(line.words).subspan(1));
  add_files(fingerprint, line.variables);

  std::atomic<double> cpu_s = 0;
  Conversation program(launch, cpu_s);
  try {
    fingerprint.first_line = program.open({}).value().text();
  } catch (const Breach& breach) {
    throw TaskFault(program.explain(breach));
  }
  return fingerprint;
}

}  // namespace boardbench::search
