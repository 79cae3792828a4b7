#include "workloads/queens/opencl/counter.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace boardbench::queens::opencl {
namespace {

/// A batch grows only so fast, as a few light pairings say little of those that follow.
constexpr std::size_t most_growth = 8;

std::size_t row_sets(const join::HalfChoice& choice) {
  return choice.lesser_rows.size() + choice.tied_rows.size();
}

/// Two choices that share out the sets of rows, and so the halves.
std::array<join::HalfChoice, 2> halve(const join::HalfChoice& choice) {
  const std::size_t lesser = std::min(row_sets(choice) / 2, choice.lesser_rows.size());
  const std::size_t tied = row_sets(choice) / 2 - lesser;
  std::array pieces{choice, choice};
  pieces[0].lesser_rows = choice.lesser_rows.first(lesser);
  pieces[0].tied_rows = choice.tied_rows.first(tied);
  pieces[1].lesser_rows = choice.lesser_rows.subspan(lesser);
  pieces[1].tied_rows = choice.tied_rows.subspan(tied);
  return pieces;
}

}  // namespace

std::vector<std::uint64_t> Counter::count(std::span<const join::Pairing> pairings,
                                          const std::stop_token& stop) {
  if (stop.stop_requested()) return std::vector<std::uint64_t>(pairings.size());
  if (auto solutions = pipeline_.count(pairings, stop)) {
    const double fitting = static_cast<double>(pairings.size()) / pipeline_.load();
    const auto most = static_cast<double>(std::max(batch_size_, most_growth * pairings.size()));
    batch_size_ = static_cast<std::size_t>(std::clamp(fitting, 1.0, most));
    return std::move(*solutions);
  }
  if (pairings.size() == 1) return {count_in_pieces(pairings.front(), stop)};

  std::vector<std::uint64_t> solutions = count(pairings.first(pairings.size() / 2), stop);
  const std::vector<std::uint64_t> rest = count(pairings.subspan(solutions.size()), stop);
  solutions.insert(solutions.end(), rest.begin(), rest.end());
  return solutions;
}

/// Halves the side with more sets of rows. Each piece meets the whole of the other side.
std::uint64_t Counter::count_in_pieces(const join::Pairing& pairing, const std::stop_token& stop) {
  const auto side = row_sets(pairing.top) >= row_sets(pairing.bottom) ? &join::Pairing::top
                                                                      : &join::Pairing::bottom;
  if (row_sets(pairing.*side) < 2) {
    throw std::runtime_error("too little device memory for the halves of one set of rows");
  }
  std::uint64_t solutions = 0;
  for (const join::HalfChoice& choice : halve(pairing.*side)) {
    join::Pairing piece = pairing;
    piece.*side = choice;
    solutions += count({&piece, 1}, stop).front();
  }
  batch_size_ = 1;
  return solutions;
}

}  // namespace boardbench::queens::opencl
