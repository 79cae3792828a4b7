#include "store/fingerprints.hpp"

#include <fmt/format.h>

namespace boardbench::store {

std::optional<std::string> find_change(const Job& job, const Fingerprint& now, ChangedFiles files) {
  const Fingerprint& before = job.fingerprint;
  if (before.first_line.empty() || now.first_line.empty()) return std::nullopt;
  if (before.first_line != now.first_line) {
    return fmt::format("the first line of {} has changed from \"{}\" to \"{}\"", job.description,
                       before.first_line, now.first_line);
  }
  if (files == ChangedFiles::trusted) return std::nullopt;
  for (const auto& [name, digest] : before.files) {
    if (now.files.contains(name) && now.files.at(name) == digest) continue;
    return fmt::format(
        "the contents of {} have changed; if every task still gives the same results, add "
        "--same-search",
        name);
  }
  return std::nullopt;
}

}  // namespace boardbench::store
