#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sweep/plan/request.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sweep {

struct PuzzleFile {
  std::string source;  ///< As the user named it.
  std::string name;    ///< For the `instance` column: unique in the sweep, and valid UTF-8.
  std::string copy;    ///< Its place in the results folder.
  std::string text;
  std::map<int, std::shared_ptr<const std::vector<sudoku::Puzzle>>> by_size;
};

/// The files that a request names, each once, in order of appearance. Nothing is read yet.
std::vector<PuzzleFile> list_puzzle_files(const Request& request);

/// Reads and parses a file. When `resumed` names a results folder, the copy in it serves, and the
/// original need not exist; if it does, it must be the same.
void load(PuzzleFile& file, const std::optional<std::filesystem::path>& resumed);

/// Fills `by_size` from `text`.
void parse(PuzzleFile& file);

}  // namespace boardbench::sweep
