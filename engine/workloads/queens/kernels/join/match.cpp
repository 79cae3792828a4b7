// The method of the Four Russians, as in Evgeny Kluev's counter. A block of masks is transposed
// into planes: plane b has one bit for each mask, set if that mask has bit b. For each slice of six
// bits, a table then gives, for every value of the slice, the masks that fit it. A query is the AND
// of one entry from each table, and a population count.
#include "workloads/queens/kernels/join/match.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>

#include "core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/join/match.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using queens::HWY_NAMESPACE::select_bits;
using Tag = hn::ScalableTag<Mask>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr int mask_bits = 64;
constexpr std::size_t masks_per_block = mask_bits * lanes;
static_assert(masks_per_block <= largest_block);
constexpr int slice_bits = 6;
constexpr int slice_values = 1 << slice_bits;

// Not std::array, whose members are compiled for the baseline and cannot construct NEON vectors.
using Planes = Vector[mask_bits];
using Table = Vector[slice_values];

/// A vector of masks of either width.
HWY_INLINE Vector load_bits(const void* from) {
  Vector bits;
  std::memcpy(static_cast<void*>(&bits), from, sizeof(bits));
  return bits;
}

/// Swaps the off-diagonal squares, `side` bits wide, of a bit matrix that has these two rows.
template <int side>
HWY_INLINE void swap_squares(Vector& upper, Vector& lower) {
  const Vector low_bits = hn::Set(tag, ~Mask{0} / ((Mask{1} << side) + 1));
  const Vector new_upper = select_bits(low_bits, upper, hn::ShiftLeft<side>(lower));
  lower = select_bits(low_bits, hn::ShiftRight<side>(upper), lower);
  upper = new_upper;
}

/// Transposes `count` rows, in each word, as a matrix of cells that are `cell_bits` wide.
template <int count, int cell_bits>
HWY_INLINE void transpose_cells(Vector* rows) {
  constexpr int half = count / 2;
  for (int row = 0; row < half; ++row) swap_squares<half * cell_bits>(rows[row], rows[row + half]);
  if constexpr (half > 1) {
    transpose_cells<half, cell_bits>(rows);
    transpose_cells<half, cell_bits>(rows + half);
  }
}

/// Each word of a vector transposes its own square of masks: first by bytes, then by bits within
/// the lowest `bytes`, which are all that the tables need.
template <int bytes, typename Word>
HWY_INLINE void transpose(const Word* block, Planes& planes) {
  for (int group = 0; group < 8; ++group) {
    Vector rows[sizeof(Word)];
    for (std::size_t row = 0; row < sizeof(Word); ++row) {
      rows[row] = load_bits(block + (8 * row + group) * (sizeof(Vector) / sizeof(Word)));
    }
    transpose_cells<sizeof(Word), 8>(rows);
    for (int byte = 0; byte < bytes; ++byte) planes[8 * byte + group] = rows[byte];
  }
  for (int byte = 0; byte < bytes; ++byte) transpose_cells<8, 1>(&planes[8 * byte]);
}

/// Entry v is the union of `always` and the planes that the three bits of v name.
HWY_INLINE void unite_three(const Vector* planes, Vector always, Vector* unions) {
  unions[0] = always;
  for (unsigned value = 1; value < 8; ++value) {
    unions[value] = hn::Or(unions[value & (value - 1)], planes[std::countr_zero(value)]);
  }
}

HWY_INLINE void tabulate(const Vector* planes, Vector absent, Table& fitting) {
  Vector low[8];
  Vector high[8];
  unite_three(planes, absent, low);
  unite_three(planes + 3, absent, high);
  for (int upper = 0; upper < 8; ++upper) {
    const Vector fit = hn::Not(high[upper]);
    for (int lower = 0; lower < 8; ++lower) {
      fitting[8 * upper + lower] = hn::AndNot(low[lower], fit);
    }
  }
}

/// The positions in a plane that lie past the end of a list of which `size` masks are left.
template <typename Word>
HWY_INLINE Vector absent_from(std::size_t size) {
  if (size >= masks_per_block) return hn::Zero(tag);
  std::array<Word, sizeof(Vector) / sizeof(Word)> absent;
  const Word past_full_vectors = ~Word{0} << size / absent.size();
  for (std::size_t word = 0; word < absent.size(); ++word) {
    absent[word] = word < size % absent.size() ? past_full_vectors << 1 : past_full_vectors;
  }
  return load_bits(absent.data());
}

/// The table's entry for a slice of the query. Rotating the slice straight to a byte offset saves
/// an instruction, and these lookups are most of the kernel's time.
HWY_INLINE Vector look_up(const Table& table, Mask query, int slice) {
  constexpr int entry_bits = std::countr_zero(sizeof(Vector));
  constexpr Mask offsets = Mask{slice_values - 1} << entry_bits;
  const Mask offset = std::rotr(query, slice * slice_bits - entry_bits) & offsets;
  return load_bits(reinterpret_cast<const char*>(table) + offset);
}

template <int slices, typename Word>
std::uint64_t count_with(std::span<const Word> blocked, std::span<const Word> queries,
                         const std::stop_token& stop) {
  constexpr int bytes = std::min<int>((slices * slice_bits + 7) / 8, sizeof(Word));
  Planes planes;
  for (int plane = 8 * bytes; plane < slices * slice_bits; ++plane) planes[plane] = hn::Zero(tag);
  Table tables[slices];
  Vector pairs = hn::Zero(tag);  // 64-bit lanes, which no count can wrap.
  for (std::size_t at = 0; at < blocked.size() && !stop.stop_requested(); at += masks_per_block) {
    transpose<bytes>(&blocked[at], planes);
    const Vector absent = absent_from<Word>(blocked.size() - at);
    for (int slice = 0; slice < slices; ++slice) {
      tabulate(&planes[slice * slice_bits], absent, tables[slice]);
    }
    HWY_UNROLL(2)
    for (const Mask query : queries) {
      Vector fitting = look_up(tables[0], query, 0);
      for (int slice = 1; slice < slices; ++slice) {
        fitting = hn::And(fitting, look_up(tables[slice], query, slice));
      }
      pairs = hn::Add(pairs, hn::PopulationCount(fitting));
    }
  }
  return hn::GetLane(hn::SumOfLanes(tag, pairs));
}

std::uint64_t match_short(std::span<const ShortMask> blocked, std::span<const ShortMask> queries,
                          int width, const std::stop_token& stop) {
  if (width <= 4 * slice_bits) return count_with<4>(blocked, queries, stop);
  if (width <= 5 * slice_bits) return count_with<5>(blocked, queries, stop);
  return count_with<6>(blocked, queries, stop);
}

std::uint64_t match_long(std::span<const Mask> blocked, std::span<const Mask> queries, int width,
                         const std::stop_token& stop) {
  assert(width <= max_width);
  if (width <= 6 * slice_bits) return count_with<6>(blocked, queries, stop);
  if (width <= 7 * slice_bits) return count_with<7>(blocked, queries, stop);
  return count_with<max_width / slice_bits>(blocked, queries, stop);
}

}  // namespace
}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::join {

template <>
Match<ShortMask> matcher(Isa isa) {
  return BOARDBENCH_FOR_ISA(isa, match_short);
}

template <>
Match<Mask> matcher(Isa isa) {
  return BOARDBENCH_FOR_ISA(isa, match_long);
}

}  // namespace boardbench::queens::join
#endif
