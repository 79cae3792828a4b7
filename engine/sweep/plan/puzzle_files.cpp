#include "sweep/plan/puzzle_files.hpp"

#include <set>
#include <utility>

#include "core/error.hpp"
#include "results/tables.hpp"
#include "sweep/keep/manifest.hpp"
#include "workloads/sudoku/text/reader.hpp"

namespace boardbench::sweep {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_mebibytes = 256;

}  // namespace

std::vector<PuzzleFile> list_puzzle_files(const Request& request) {
  std::vector<PuzzleFile> files;
  std::set<std::string> sources;
  std::map<std::string, int> namesakes;
  for (const Block& block : request.blocks) {
    for (const std::string& source : block.values.given<Words>("puzzles").value_or(Words{})) {
      if (!sources.insert(source).second) continue;
      const std::string base = source == "-" ? "stdin" : as_utf8(fs::path(source).filename());
      const int nth = ++namesakes[base];
      PuzzleFile& file = files.emplace_back();
      file.source = source;
      file.name = nth == 1 ? base : fmt::format("{} ({})", base, nth);
      file.copy = fmt::format("{}/{}/{}", results::puzzles_folder, files.size(), base);
    }
  }
  return files;
}

void load(PuzzleFile& file, const std::optional<fs::path>& resumed) {
  const bool has_copy = resumed && fs::exists(*resumed / file.copy);
  const fs::path original = file.source;
  file.text = read_input(has_copy ? *resumed / file.copy : original, max_file_mebibytes);
  if (has_copy && original != "-" && fs::is_regular_file(original) &&
      read_input(original, max_file_mebibytes) != file.text) {
    throw InputError("--resume: puzzles: {} has changed since the sweep began", file.source);
  }
  parse(file);
}

void parse(PuzzleFile& file) {
  std::map<int, std::vector<sudoku::Puzzle>> by_size;
  const std::string& label = file.source == "-" ? file.name : file.source;
  for (sudoku::Puzzle& puzzle : sudoku::read_puzzles(file.text, label)) {
    by_size[puzzle.givens.shape.size()].push_back(std::move(puzzle));
  }
  for (auto& [size, puzzles] : by_size) {
    file.by_size[size] = std::make_shared<const std::vector<sudoku::Puzzle>>(std::move(puzzles));
  }
}

}  // namespace boardbench::sweep
