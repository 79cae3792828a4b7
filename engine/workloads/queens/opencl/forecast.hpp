// How long a batch's lists will be, told before they are made. That sizes batches and buffers with
// no trial runs. A forecast that is wrong costs time, and never an answer.
#pragma once

#include <cstdint>

#include "workloads/queens/kernels/join/pairing.hpp"

namespace boardbench::queens::opencl {

/// The quarters of this many queens on one set of rows.
std::uint64_t forecast_quarters(const join::HalfLayout& layout, int queens);

/// The halves of both sides. A pairing takes some time even with none, and so counts for a few.
std::uint64_t forecast_halves(const join::Pairing& pairing);

}  // namespace boardbench::queens::opencl
