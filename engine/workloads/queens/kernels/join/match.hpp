// The last stage: counts the pairs of masks that share no bit, by looking at every pair.
#pragma once

#include <stop_token>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/mask.hpp"

namespace boardbench::queens::join {

/// Counts the pairs of one of `blocked` and one of `queries` that share no bit. It makes tables of
/// `blocked`, a block at a time, and looks the queries up in them. Two masks that share a bit must
/// share one of their lowest `width`. Both lists must lie in a `Buffer`.
using Match = PairCounts (*)(const ShortHalves& blocked, const ShortHalves& queries, int width,
                             const std::stop_token& stop);

Match matcher(Isa isa);

}  // namespace boardbench::queens::join
