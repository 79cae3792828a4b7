#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "core/isa.hpp"
#include "workloads/puzzles/generator/reduction.hpp"
#include "workloads/puzzles/generator/symmetry.hpp"
#include "workloads/sudoku/search/exact/solver.hpp"
#include "workloads/sudoku/search/grid.hpp"
#include "workloads/sudoku/search/searcher.hpp"

namespace boardbench::puzzles {

/// Raised whenever a seed gives another puzzle.
inline constexpr int generator_revision = 1;

/// How many seeds a call of `generate` should have to run at full speed, on any instruction set.
std::size_t seeds_for_full_speed(sudoku::Shape shape);

/// Makes minimal puzzles of up to `max_size`. Each thread needs its own.
class Generator {
 public:
  Generator(sudoku::Shape shape, Symmetry symmetry, Isa isa);

  /// A puzzle for each seed, in their order, or nothing if it was stopped. A puzzle depends only on
  /// the shape, the symmetry and its seed. The puzzles last until the next call.
  std::optional<std::span<const Minimal>> generate(std::span<const std::uint64_t> seeds,
                                                   const std::stop_token& stop);

 private:
  std::vector<Orbit> orbits_;
  std::unique_ptr<sudoku::Searcher> filler_;
  std::unique_ptr<sudoku::exact::Solver> solver_;
  std::vector<Reduction> reductions_;  ///< By lane.
  std::vector<Minimal> puzzles_;
};

}  // namespace boardbench::puzzles
