#include "workloads/puzzles/maker.hpp"

#include <fmt/core.h>

#include <numeric>
#include <stdexcept>

#include "core/random.hpp"

namespace boardbench::puzzles {

std::uint64_t givens_in(const Minimal& puzzle) {
  return puzzle.givens.cells.size() - std::ranges::count(puzzle.givens.cells, sudoku::blank);
}

std::uint64_t hash_of(const Minimal& puzzle) {
  std::uint64_t hash = 0;
  for (const sudoku::Digit digit : puzzle.givens.cells) hash = hash * golden_ratio + digit;
  return hash;
}

Tally tally_of(std::uint64_t first, std::span<const Minimal> puzzles) {
  Tally tally;
  for (std::uint64_t number = first; const Minimal& puzzle : puzzles) {
    ++tally[puzzles_slot];
    tally[givens_slot] += givens_in(puzzle);
    tally[checksum_slot] += mix(number++, hash_of(puzzle));
  }
  return tally;
}

Maker::Maker(const Recipe& recipe, Isa isa)
    : recipe_(recipe), generator_(recipe.shape, recipe.symmetry, isa), grader_(recipe.shape) {}

std::optional<std::span<const Minimal>> Maker::make(Range numbers, const std::stop_token& stop) {
  lacking_.resize(numbers.size());
  std::iota(lacking_.begin(), lacking_.end(), numbers.begin);
  if (!recipe_.difficulty) return candidates(0, stop);

  chosen_.resize(numbers.size(), {sudoku::Grid(), sudoku::Grid()});
  for (std::uint64_t attempt = 0; attempt < max_candidates; ++attempt) {
    const auto made = candidates(attempt, stop);
    if (!made) return std::nullopt;
    std::size_t still_lacking = 0;
    for (std::size_t next = 0; next < made->size(); ++next) {
      if (grader_.has_grade((*made)[next].givens, *recipe_.difficulty)) {
        chosen_[lacking_[next] - numbers.begin] = (*made)[next];
      } else {
        lacking_[still_lacking++] = lacking_[next];
      }
    }
    lacking_.resize(still_lacking);
    if (lacking_.empty()) return chosen_;
  }
  throw std::runtime_error(fmt::format(
      "none of {} candidates for puzzle {} was {}; ask for another difficulty or symmetry",
      max_candidates, lacking_.front(), name_of(*recipe_.difficulty)));
}

/// One for each puzzle that is lacking.
std::optional<std::span<const Minimal>> Maker::candidates(std::uint64_t attempt,
                                                          const std::stop_token& stop) {
  const std::uint64_t round = mix(mix(recipe_.seed, static_cast<int>(recipe_.symmetry)), attempt);
  seeds_.clear();
  for (const std::uint64_t number : lacking_) seeds_.push_back(mix(round, number));
  return generator_.generate(seeds_, stop);
}

}  // namespace boardbench::puzzles
