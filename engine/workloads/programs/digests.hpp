// Digests of the files that a user's program is made of, by which a change to it is noticed.
#pragma once

#include <string>

#include "core/fingerprint.hpp"
#include "workloads/programs/command_line.hpp"

namespace boardbench::programs {

/// Adds a digest such as "812 bytes, CRC-32 0a1b2c3d" under the name, if the path is a file that
/// can be read. A file is read again only once its size, inode or time of change is another.
void add_digest(Digests& digests, const std::string& name, const std::string& path);

/// Those of the line's program, which may be found through PATH, and of each file among its
/// arguments and variables. A file may be a whole word, or follow a word's `=`.
Digests digest_files(const CommandLine& line);

}  // namespace boardbench::programs
