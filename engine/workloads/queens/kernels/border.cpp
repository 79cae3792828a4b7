#include "workloads/queens/kernels/border.hpp"

#include <algorithm>
#include <array>

#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

/// The columns of the top and bottom queens, and the rows of the left and right ones. A queen in a
/// corner serves two edges.
using Border = std::array<int, 4>;

int row_of(const Board& board, int column) {
  int row = 0;
  while (!board.has_queen_in_row(row) || board.column_of(row) != column) ++row;
  return row;
}

/// The border under each of the eight symmetries, itself first.
std::array<Border, 8> images_of_border(const Board& board) {
  const int last = board.last();
  Border border{board.column_of(0), board.column_of(last), row_of(board, 0), row_of(board, last)};
  std::array<Border, 8> images{};
  for (std::size_t image = 0; image < images.size(); image += 2) {
    const auto [top, bottom, left, right] = border;
    images[image] = border;
    images[image + 1] = {left, right, top, bottom};     // Transposed.
    border = {last - left, last - right, bottom, top};  // Turned a quarter, clockwise.
  }
  return images;
}

bool is_least_image(const Board& board) {
  const auto images = images_of_border(board);
  return images.front() == std::ranges::min(images);
}

}  // namespace

bool has_full_border(const Board& board) {
  const Lines edges = line(0) | line(board.last());
  return ((board.open_rows() | board.open_columns()) & edges) == 0;
}

void branch_on_border(const Board& board, std::vector<Board>& children) {
  const auto add = [&](int row, int column) {
    if (!board.is_free(row, column)) return;
    const Board child = board.with_queen(row, column);
    if (!has_full_border(child) || is_least_image(child)) children.push_back(child);
  };
  const int last = board.last();
  if (!board.has_queen_in_row(0)) {
    for (int column = 0; column < std::max(1, board.size() / 2); ++column) add(0, column);
    return;
  }
  // In the least image, no border queen is nearer to a corner than the first row's.
  const int margin = board.column_of(0);
  const int open_edge = (board.open_columns() & line(0)) != 0 ? 0 : last;
  for (int place = margin; place <= last - margin; ++place) {
    board.has_queen_in_row(last) ? add(place, open_edge) : add(last, place);
  }
}

void credit_images(Tally& tally, const Board& board, std::uint64_t completions) {
  const auto images = images_of_border(board);
  for (auto image = images.begin(); image != images.end(); ++image) {
    const bool is_new = std::find(images.begin(), image, *image) == image;
    if (is_new) credit(tally, image->front(), completions);
  }
}

}  // namespace boardbench::queens
