// Matching with the tables in memory, for every Highway target.
//
// The method of the Four Russians, as in Evgeny Kluev's counter. A block of masks is transposed
// into planes: plane b has one bit for each mask, set if that mask has bit b. For each slice of six
// or seven bits, a table then gives, for every value of the slice, the masks that clash with it. A
// query is the OR of one entry from each table, whose zeros are then counted.
#if defined(BOARDBENCH_QUEENS_JOIN_BLOCKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_QUEENS_JOIN_BLOCKS_INL
#undef BOARDBENCH_QUEENS_JOIN_BLOCKS_INL
#else
#define BOARDBENCH_QUEENS_JOIN_BLOCKS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>

#include "workloads/queens/kernels/join/mask.hpp"
#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE::blocks {

namespace hn = hwy::HWY_NAMESPACE;
using queens::HWY_NAMESPACE::ones_by_word;
using queens::HWY_NAMESPACE::select_bits;
using Tag = hn::ScalableTag<std::uint64_t>;
// Arrays of these are not std::array, whose members are compiled for the baseline and cannot
// construct NEON vectors.
using Vector = hn::Vec<Tag>;
inline constexpr Tag tag;
inline constexpr std::size_t masks_per_vector = sizeof(Vector) / sizeof(ShortMask);
inline constexpr std::size_t masks_per_block = short_width * masks_per_vector;
static_assert(masks_per_block <= largest_block);

HWY_INLINE Vector load_bits(const void* from) {
  return hn::LoadU(tag, static_cast<const std::uint64_t*>(from));
}

/// Swaps the off-diagonal squares, `side` bits wide, of a bit matrix that has these two rows.
template <int side>
HWY_INLINE void swap_squares(Vector& upper, Vector& lower) {
  const Vector low_bits = hn::Set(tag, ~std::uint64_t{0} / ((1 << side) + 1));
  const Vector changes = hn::And(hn::Xor(hn::ShiftRight<side>(upper), lower), low_bits);
  upper = hn::Xor(upper, hn::ShiftLeft<side>(changes));
  lower = hn::Xor(lower, changes);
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
HWY_NOINLINE inline void transpose(const ShortMask* block, int bytes, Vector* planes) {
  constexpr int mask_bytes = sizeof(ShortMask);
  for (int group = 0; group < 8; ++group) {
    Vector rows[mask_bytes];
    for (int row = 0; row < mask_bytes; ++row) {
      rows[row] = load_bits(block + (8 * row + group) * masks_per_vector);
    }
    transpose_cells<mask_bytes, 8>(rows);
    for (int byte = 0; byte < mask_bytes; ++byte) planes[8 * byte + group] = rows[byte];
  }
  for (int byte = 0; byte < bytes; ++byte) transpose_cells<8, 1>(&planes[8 * byte]);
}

/// The positions in a plane of the block's first `count` masks.
HWY_INLINE Vector first_positions(std::size_t count) {
  if (count == 0) return hn::Zero(tag);
  if (count >= masks_per_block) return hn::Not(hn::Zero(tag));
  std::array<ShortMask, masks_per_vector> words;
  const ShortMask full_vectors = (ShortMask{1} << count / words.size()) - 1;
  const auto more = static_cast<ShortMask>(count % words.size());
  for (ShortMask word = 0; word < words.size(); ++word) {
    words[word] = word < more ? full_vectors << 1 | 1 : full_vectors;
  }
  return load_bits(words.data());
}

/// The entries for this many bits stay in registers while a table is filled.
inline constexpr int held_bits = 3;

/// Entry v is the union of `absent` and the planes that v names. Each costs one OR and one store.
HWY_INLINE void tabulate(const Vector* planes, int bits, Vector absent, Vector* entries) {
  constexpr unsigned step = 1 << held_bits;
  Vector held[step];
  held[0] = absent;
  for (unsigned value = 1; value < step; ++value) {
    held[value] = hn::Or(planes[std::countr_zero(value)], held[value & (value - 1)]);
  }
  for (unsigned low = 0; low < step; ++low) entries[low] = held[low];
  for (unsigned high = step; high < 1U << bits; high += step) {
    const Vector above = hn::Or(planes[std::countr_zero(high)], entries[high & (high - 1)]);
    for (unsigned low = 0; low < step; ++low) entries[high + low] = hn::Or(above, held[low]);
  }
}

/// For each value of each slice of a query, the masks of one block that clash with it.
template <int slices, int slice_bits>
class Tables {
 public:
  explicit Tables(int width) : last_bits_(std::max(width - last * slice_bits, held_bits)) {}

  HWY_INLINE void fill(const ShortMask* block, Vector present) {
    Vector planes[short_width + 1];
    planes[short_width] = hn::Zero(tag);  // The last slice may reach one bit past the mask.
    transpose(block, (std::min(slices * slice_bits, short_width) + 7) / 8, planes);
    for (int slice = 0; slice < slices; ++slice) {
      const int bits = slice == last ? last_bits_ : slice_bits;
      tabulate(&planes[slice * slice_bits], bits, hn::Not(present), entries_[slice]);
    }
  }

  /// Takes the slices two at a time, since AVX-512 has an OR of three.
  [[nodiscard]] HWY_INLINE Vector clashing(ShortMask query) const {
    Vector clashes = look_up(query, last, last_bits_);
    if (last % 2 == 1) clashes = hn::Or(clashes, look_up(query, 0, slice_bits));
    for (int slice = last % 2; slice < last; slice += 2) {
      clashes = hn::Or3(clashes, look_up(query, slice, slice_bits),
                        look_up(query, slice + 1, slice_bits));
    }
    return clashes;
  }

 private:
  static constexpr int last = slices - 1;

  /// Rotating the slice straight to a byte offset saves an instruction, and these lookups are most
  /// of the kernel's time.
  [[nodiscard]] HWY_INLINE Vector look_up(ShortMask query, int slice, int bits) const {
    constexpr int entry_bits = std::countr_zero(sizeof(Vector));
    const ShortMask offsets = ((ShortMask{1} << bits) - 1) << entry_bits;
    const ShortMask offset = std::rotr(query, slice * slice_bits - entry_bits) & offsets;
    return load_bits(reinterpret_cast<const char*>(entries_[slice]) + offset);
  }

  /// The spare entries keep the busiest ones of different tables out of one set of the cache.
  Vector entries_[slices][(1 << slice_bits) + 2];
  int last_bits_;  ///< The last table is only as large as the width needs.
};

/// The positions of a block's tied masks. Most blocks have none.
struct Ties {
  Vector positions;
  bool any;
};

/// Counts of fits in 64-bit lanes, which no count can wrap.
struct Sums {
  Vector all;
  Vector tied;

  HWY_INLINE void add(Vector clashes, const Ties& ties, int doublings = 0) {
    all = hn::Add(all, hn::ShiftLeftSame(ones_by_word(hn::Not(clashes)), doublings));
    if (!ties.any) return;
    tied = hn::Add(tied,
                   hn::ShiftLeftSame(ones_by_word(hn::AndNot(clashes, ties.positions)), doublings));
  }
};

/// Adds the fits of 2^level queries to a binary counter for each position, whose `digits` are bit
/// planes, and returns the carries out of it. Such carry-save adders spare most population counts.
/// Every bit in and out is inverted, which makes no difference to an adder.
template <int level>
HWY_INLINE Vector add_fits(const auto& tables, const ShortMask* queries, Vector* digits) {
  if constexpr (level == 0) {
    return tables.clashing(*queries);
  } else {
    const Vector first = add_fits<level - 1>(tables, queries, digits);
    const Vector second = add_fits<level - 1>(tables, queries + (1 << (level - 1)), digits);
    const Vector digit = digits[level - 1];
    const Vector odd = hn::Xor(first, second);
    digits[level - 1] = hn::Xor(digit, odd);
    return select_bits(odd, digit, first);
  }
}

#ifdef NDEBUG
inline constexpr int levels = 4;
#else
inline constexpr int levels = 2;  // With sanitizers, four take over a minute to compile.
#endif

HWY_INLINE void query_block(const auto& tables, const Ties& ties, const ShortHalves& queries,
                            Sums& sums) {
  for (const ShortMask query : queries.tied()) {
    const Vector fits = ones_by_word(hn::Not(tables.clashing(query)));
    sums = {hn::Add(sums.all, fits), hn::Add(sums.tied, fits)};
  }
  Vector digits[levels];
  for (Vector& digit : digits) digit = hn::Not(hn::Zero(tag));
  std::span<const ShortMask> rest = queries.lesser();
  for (; rest.size() >= 1 << levels; rest = rest.subspan(1 << levels)) {
    sums.add(add_fits<levels>(tables, rest.data(), digits), ties, levels);
  }
  for (int level = 0; level < levels; ++level) sums.add(digits[level], ties, level);
  for (const ShortMask query : rest) sums.add(tables.clashing(query), ties);
}

template <int slices, int slice_bits>
HWY_NOINLINE PairCounts count_with(const ShortHalves& blocked, const ShortHalves& queries,
                                   int width) {
  Tables<slices, slice_bits> tables(width);
  Sums sums{hn::Zero(tag), hn::Zero(tag)};
  for (std::size_t at = 0; at < blocked.size(); at += masks_per_block) {
    tables.fill(&blocked.masks[at], first_positions(blocked.size() - at));
    query_block(tables, {first_positions(std::max(blocked.ties, at) - at), blocked.ties > at},
                queries, sums);
  }
  const std::uint64_t tied = hn::GetLane(hn::SumOfLanes(tag, sums.tied));
  return {.tied = tied, .lesser = hn::GetLane(hn::SumOfLanes(tag, sums.all)) - tied};
}

/// The tables must stay in the first-level cache, of which they get about 16 to 20 KiB.
inline constexpr int wide_slice = sizeof(Vector) > 32 ? 6 : 7;

/// Wide slices can save each query a lookup, but take twice as long to tabulate.
inline constexpr std::size_t queries_worth_wide_slices = 250;

HWY_INLINE PairCounts count(const ShortHalves& blocked, const ShortHalves& queries, int width) {
  if (width <= 4 * 6) return count_with<4, 6>(blocked, queries, width);
  if (width <= 4 * wide_slice && queries.size() >= queries_worth_wide_slices) {
    return count_with<4, wide_slice>(blocked, queries, width);
  }
  if (width <= 5 * 6) return count_with<5, 6>(blocked, queries, width);
  return count_with<short_width / wide_slice + 1, wide_slice>(blocked, queries, width);
}

}  // namespace boardbench::queens::join::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();

#endif
