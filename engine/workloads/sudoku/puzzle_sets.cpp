#include "workloads/sudoku/puzzle_sets.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "workloads/sudoku/shapes.hpp"
#include "workloads/sudoku/text/format.hpp"
#include "workloads/sudoku/text/reader.hpp"

namespace boardbench::sudoku {
namespace {

constexpr Number max_generated_cells = 100'000'000;

/// By size, and then by the rows of a box.
using ByShape = std::map<std::pair<Number, int>, std::vector<Puzzle>>;

/// Those of the first shape stay where they are, since a long list seldom has another.
ByShape group_by_shape(std::vector<Puzzle> puzzles) {
  const Shape first = puzzles.front().givens.shape;
  const auto is_other = [&](const Puzzle& puzzle) { return puzzle.givens.shape != first; };
  ByShape by_shape;
  for (const Puzzle& puzzle : puzzles) {
    const Shape shape = puzzle.givens.shape;
    if (is_other(puzzle)) by_shape[{shape.size(), shape.box_rows}].push_back(puzzle);
  }
  std::erase_if(puzzles, is_other);
  by_shape[{first.size(), first.box_rows}] = std::move(puzzles);
  return by_shape;
}

/// A folder keeps the reading that it began with.
ByShape read_by_shape(const InputFile& file, const Values& values, std::optional<Shape> box,
                      JobSink& sink) {
  const auto reading = std::min(static_cast<Reading>(sink.planned_in_format()), Reading::latest);
  PuzzleList list =
      read_puzzles(file.text, file.label(), {box, reading, values.is_on("keep-going")});
  for (std::string& warning : list.warnings) sink.warn(std::move(warning));
  ByShape by_shape = group_by_shape(std::move(list.puzzles));
  if (box && !by_shape.contains({box->size(), box->box_rows})) {
    throw InputError("box: {} holds no puzzle of size {}, which {} is for", file.label(),
                     box->size(), name_of(*box));
  }
  return by_shape;
}

/// A list of sizes picks among those in the file.
std::vector<PuzzleSet> sets_in(const InputFile& file, const Values& values,
                               std::optional<Shape> box, JobSink& sink) {
  const auto sizes = values.given<Numbers>("size");
  ByShape by_shape = read_by_shape(file, values, box, sink);
  std::vector<PuzzleSet> sets;
  for (auto& [key, puzzles] : by_shape) {
    if (sizes && std::ranges::count(*sizes, key.first) == 0) {
      sink.warn(fmt::format("{}: puzzles of size {} are left out, since size does not list it",
                            file.source, key.first));
      continue;
    }
    sets.push_back({puzzles.front().givens.shape, file.name, puzzles.size(),
                    std::make_shared<const std::vector<Puzzle>>(std::move(puzzles))});
  }
  if (!sets.empty()) return sets;
  throw InputError("size: {} holds puzzles of size {}, not {}", file.source,
                   by_shape.begin()->first.first, fmt::join(sizes.value(), ","));
}

PuzzleSet to_generate(Shape shape, Number count, Number percent) {
  if (count * shape.cells() > max_generated_cells) {
    throw InputError("instances: {} of size {} pass the limit of {} cells for a percentage", count,
                     shape.size(), max_generated_cells);
  }
  return {shape, fmt::format("{}% given", percent), count, nullptr, static_cast<int>(percent)};
}

}  // namespace

std::vector<PuzzleSet> puzzle_sets(const Values& values, std::optional<Shape> box, JobSink& sink) {
  const auto sources = values.given<Words>("puzzles");
  const auto percents = values.given<Numbers>("givens");
  std::vector<PuzzleSet> sets;
  for (const std::string& source : sources.value_or(Words{})) {
    std::ranges::move(sets_in(sink.file(source), values, box, sink), std::back_inserter(sets));
  }
  if (sources && !percents) return sets;
  for (const Shape shape : shapes_for(values.get<Numbers>("size"), box)) {
    if (!percents) sets.push_back({shape});
    for (const Number percent : percents.value_or(Numbers{})) {
      sets.push_back(to_generate(shape, values.get<Number>("instances"), percent));
    }
  }
  return sets;
}

}  // namespace boardbench::sudoku
