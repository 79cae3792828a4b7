#include "workloads/sudoku/search/strategies/swap_walker.hpp"

#include <span>

#include "workloads/sudoku/search/units.hpp"

namespace boardbench::sudoku {
namespace {

/// 32 random bits, good for several uniform choices: what one choice leaves makes the next.
struct Fraction {
  std::uint64_t bits;

  std::uint64_t choose(std::uint64_t among) {
    bits = (bits & UINT32_MAX) * among;
    return bits >> 32;
  }
};

/// Fills `items`, an even number of them, with `pick(a random fraction)`.
void fill(auto& items, Random& shared_random, auto pick) {
  Random random = shared_random;  // A copy can stay in a register.
  for (std::size_t next = 0; next < items.size(); next += 2) {
    const std::uint64_t draw = random.next();
    items[next] = pick(Fraction{draw});
    items[next + 1] = pick(Fraction{draw >> 32});
  }
  shared_random = random;
}

}  // namespace

void SwapWalker::load(const Batch& batch, const std::stop_token& /*stop*/) {
  settled_ = batch.givens;
  const Shape shape = settled_.shape;
  boxes_.clear();
  indices_.clear();
  missing_.clear();
  cells_.clear();
  cells_.reserve(shape.cells());  // The boxes point into it.
  for (int box = 0; box < shape.size(); ++box) load_box(box);
  list_every_swap();

  // Propagation would have found a clash among these.
  copies_.assign(2 * shape.cells() + 1, 0);
  for (int index = 0; index < shape.cells(); ++index) {
    if (settled_.cells[index] != blank) count(cell_at(index, settled_.cells[index]), 1);
  }
  settled_copies_ = copies_;
}

void SwapWalker::load_box(int box) {
  const Shape shape = settled_.shape;
  const std::size_t first = indices_.size();
  DigitSet missing = DigitSet::up_to(shape.size());
  for (int place = 0; place < shape.size(); ++place) {
    const int index = cell_of_box(shape, box, place);
    missing -= DigitSet::of(settled_.cells[index]);
    if (settled_.cells[index] == blank) indices_.push_back(index);
  }
  if (missing.has_several()) {
    for (const Digit digit : missing) {
      missing_.push_back(digit);
      cells_.push_back(cell_at(indices_[cells_.size()], digit));
    }
    boxes_.push_back({&cells_[first], cells_.size() - first});
  } else if (!missing.empty()) {
    settled_.cells[indices_.back()] = missing.lowest();
    indices_.pop_back();
  }
}

void SwapWalker::list_every_swap() {
  constexpr std::size_t most_in_cache = 2048;
  every_swap_.clear();
  const auto is_like_first = [&](Box box) { return box.count == boxes_.front().count; };
  if (boxes_.empty() || !std::ranges::all_of(boxes_, is_like_first)) return;
  if (cells_.size() * boxes_.front().count > most_in_cache) return;
  for (const Box box : boxes_) {
    for (Cell& first : std::span(box.cells, box.count)) {
      for (Cell& second : std::span(box.cells, box.count)) every_swap_.push_back({&first, &second});
    }
  }
}

SwapWalker::Cell SwapWalker::cell_at(int index, Digit digit) const {
  const Shape shape = settled_.shape;
  const int row = index / shape.size();
  const int column = index % shape.size();
  const int place = row % shape.box_rows << column_bits | column % shape.box_columns;
  return {.row = static_cast<std::uint16_t>(row * shape.size()),
          .column = static_cast<std::uint16_t>(shape.cells() + column * shape.size()),
          .place = static_cast<std::uint16_t>(place),
          .digit = digit};
}

void SwapWalker::start(Random& random) {
  std::vector<Digit> digits = missing_;
  for (const Box box : boxes_) {
    random.shuffle(std::span(digits).subspan(box.cells - cells_.data(), box.count));
  }
  copies_ = settled_copies_;
  clashes_ = 0;
  for (std::size_t next = 0; Cell & cell : cells_) {
    cell.digit = digits[next++];
    clashes_ += copies_[cell.row + cell.digit] + copies_[cell.column + cell.digit];
    count(cell, 1);
  }
  next_swap_ = swaps_.size();
}

void SwapWalker::pick_swaps(Random& random) {
  if (every_swap_.empty()) {
    fill(swaps_, random, [boxes = std::span(boxes_)](Fraction fraction) {
      const Box box = boxes[fraction.choose(boxes.size())];
      return Swap{box.cells + fraction.choose(box.count), box.cells + fraction.choose(box.count)};
    });
  } else {
    fill(swaps_, random, [table = std::span(every_swap_)](Fraction fraction) {
      return table[fraction.choose(table.size())];
    });
  }
  next_swap_ = 0;
}

void SwapWalker::write(Grid& grid) const {
  grid = settled_;
  for (std::size_t next = 0; next < cells_.size(); ++next) {
    grid.cells[indices_[next]] = static_cast<Digit>(cells_[next].digit);
  }
}

}  // namespace boardbench::sudoku
