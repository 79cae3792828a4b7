// The journal is the authority on what a folder holds. Each line is a checksum and one entry of the
// sweep's history, in JSON. Entries stand alone, so a damaged line costs only what was in it.
#pragma once

#include <string>
#include <string_view>

#include "plan/history.hpp"

namespace boardbench::store {

std::string journal_line(const plan::History& entry);

/// The shortest journal that gives this history.
std::string compact_journal(const plan::History& history);

struct Replay {
  plan::History history;
  bool damaged = false;   ///< Some line could not be read.
  bool has_gap = false;   ///< Such a line has a good one after it.
  bool outdated = false;  ///< It is of an earlier format version.
};

/// Reads a journal of any format version, whatever its line ends have become.
Replay replay(std::string_view journal);

}  // namespace boardbench::store
