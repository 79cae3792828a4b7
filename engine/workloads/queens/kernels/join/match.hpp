// The last stage: counts the pairs of masks that share no bit, by looking at every pair.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/mask.hpp"

namespace boardbench::queens::join {

/// The most diagonals that cross the middle of a board.
inline constexpr int max_width = 54;

/// Counts the pairs of one of `blocked` and one of `queries` that share no bit. It cuts `blocked`
/// into blocks of as many masks as a vector has bits, and compares a query with a block in one
/// step. Two masks that share a bit must share one of their lowest `width`.
/// `blocked` must lie in a `Buffer`.
template <typename Word>
using Match = std::uint64_t (*)(std::span<const Word> blocked, std::span<const Word> queries,
                                int width, const std::stop_token& stop);

template <typename Word>
Match<Word> matcher(Isa isa);
template <>
Match<Mask> matcher(Isa isa);
template <>
Match<ShortMask> matcher(Isa isa);

}  // namespace boardbench::queens::join
