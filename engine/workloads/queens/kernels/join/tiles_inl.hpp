// Matching with the tables in registers, for the Highway targets that have a `ByteTable`.
//
// A group holds 64 masks, with a byte lane for each and a vector for each slice of six bits. Eight
// masks of the other list, an octet, have a table for each slice:
//
//   lane               0    1    2   ...   63
//   group's slice    | 5  | 40 | 5  |     | 17 |    the values that 64 masks have in that slice
//   octet's table    | t0 | t1 | t2 |     | t63|    tv: which of the eight clash with v
//   look-up          | t5 | t40| t5 |     | t17|
//
// The OR of the look-ups is a tile: a bit for each of 512 pairs, which is zero if they fit.
#if defined(BOARDBENCH_QUEENS_JOIN_TILES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_QUEENS_JOIN_TILES_INL
#undef BOARDBENCH_QUEENS_JOIN_TILES_INL
#else
#define BOARDBENCH_QUEENS_JOIN_TILES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "workloads/queens/kernels/join/mask.hpp"
#include "workloads/queens/kernels/lanes_inl.hpp"

#if BOARDBENCH_BYTE_TABLES
HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE::tiles {

namespace hn = hwy::HWY_NAMESPACE;
using queens::HWY_NAMESPACE::ByteTable;
using queens::HWY_NAMESPACE::in_register;
using queens::HWY_NAMESPACE::ones_by_word;
using queens::HWY_NAMESPACE::select_bits;
using queens::HWY_NAMESPACE::transpose_bits;
inline constexpr hn::ScalableTag<std::uint8_t> byte_tag;
inline constexpr hn::ScalableTag<std::uint64_t> word_tag;
using Bytes = hn::Vec<decltype(byte_tag)>;
using Words = hn::Vec<decltype(word_tag)>;

inline constexpr int slice_bits = 6;
inline constexpr std::size_t group_size = hn::MaxLanes(byte_tag);

/// The tables of this many octets stay in registers while all groups pass.
inline constexpr std::size_t octets_held = 4;

/// The first four slices are the low six bits of each byte of a mask. The fifth has the high bits
/// of three bytes, and the sixth, which a width of 30 does not need, those of the last.
template <int slices>
struct Group {
  HWY_INLINE void fill(const ShortMask* masks) {
    Bytes bytes[sizeof(ShortMask)];
    hn::LoadInterleaved4(byte_tag, reinterpret_cast<const std::uint8_t*>(masks), bytes[0], bytes[1],
                         bytes[2], bytes[3]);
    for (int slice = 0; slice < 4; ++slice) values[slice] = bytes[slice];
    values[4] = select_bits(
        hn::Set(byte_tag, 0b11), shifted<6>(bytes[0]),
        select_bits(hn::Set(byte_tag, 0b1100), shifted<4>(bytes[1]), shifted<2>(bytes[2])));
    if constexpr (slices > 5) values[5] = hn::ShiftRight<6>(bytes[3]);
  }

  /// The lanes with no bit in any slice.
  [[nodiscard]] HWY_INLINE std::size_t blanks() const {
    Bytes any = hn::Zero(byte_tag);
    for (const Bytes& slice : values) any = hn::Or(any, slice);
    const Bytes in_slices = hn::And(any, hn::Set(byte_tag, (1 << slice_bits) - 1));
    return hn::CountTrue(byte_tag, hn::Eq(in_slices, hn::Zero(byte_tag)));
  }

  /// Cheaper than a shift of bytes, but leaves stray bits above.
  template <int bits>
  static HWY_INLINE Bytes shifted(Bytes bytes) {
    return hn::BitCast(byte_tag, hn::ShiftRight<bits>(hn::BitCast(word_tag, bytes)));
  }

  Bytes values[slices];  ///< The two highest bits of a value mean nothing.
};

/// A list in groups. Fillers, which have every bit, make up the last.
template <int slices>
struct Grouped {
  HWY_NOINLINE explicit Grouped(std::span<const ShortMask> masks)
      : size(masks.size()), count(hwy::DivCeil(size, group_size)) {
    std::size_t found = 0;
    for (std::size_t at = 0; at < size; at += group_size) {
      Group<slices> group;
      group.fill(&masks[at]);
      if (at + group_size > size) {
        const Bytes fillers = hn::VecFromMask(byte_tag, hn::Not(hn::FirstN(byte_tag, size - at)));
        for (Bytes& slice : group.values) slice = hn::Or(slice, fillers);
      }
      found += group.blanks();
      for (int slice = 0; slice < slices; ++slice)
        groups[at / group_size].values[slice] = group.values[slice];
    }
    blanks = found;
  }

  std::size_t size;
  std::size_t count;   ///< Of groups.
  std::size_t blanks;  ///< Masks with no bit, which fit even a filler.
  Group<slices> groups[longest_piece / group_size];
};

/// Entry v has a bit for each value of three bits that clashes with v. Above 7 it has all.
alignas(sizeof(Bytes)) inline constexpr auto clashes_of_three_bits = [] {
  std::array<std::uint8_t, 1 << slice_bits> entries{};
  for (unsigned value = 0; value < entries.size(); ++value) {
    for (unsigned low = 0; low < 8; ++low) {
      if ((value & (0b111'000 | low)) != 0) entries[value] |= static_cast<std::uint8_t>(1 << low);
    }
  }
  return entries;
}();

/// The table for one of the octets in a group's slice. Word h covers the values from 8h on. At
/// first it has a byte for each mask, with a bit for each value.
HWY_INLINE ByteTable tabulate(const Bytes& slice, std::size_t octet) {
  std::uint64_t word = 0;
  std::memcpy(&word, reinterpret_cast<const char*>(&slice) + 8 * octet, sizeof(word));
  const Bytes covered = hn::Or(hn::Iota(byte_tag, 0), hn::Set(byte_tag, 0b111));
  const Bytes shared = hn::And(hn::BitCast(byte_tag, hn::Set(word_tag, word)), covered);
  return {transpose_bits(ByteTable{hn::Load(byte_tag, clashes_of_three_bits.data())}[shared])};
}

template <int slices>
HWY_INLINE Bytes tile(const ByteTable (&tables)[slices], const Bytes (&values)[slices]) {
  const Bytes three = hn::Or3(tables[0][values[0]], tables[1][values[1]], tables[2][values[2]]);
  const Bytes five = hn::Or3(three, tables[3][values[3]], tables[4][values[4]]);
  if constexpr (slices > 5) return hn::Or(five, tables[5][values[5]]);
  return five;
}

/// Adds the clashes of all queries with so many octets of `tabled`, from the mask `first` on.
template <std::size_t octets, int slices>
HWY_INLINE void add_clashes(const Grouped<slices>& tabled, std::size_t first,
                            const Grouped<slices>& queries, Words& clashes) {
  const Group<slices>& source = tabled.groups[first / group_size];
  ByteTable tables[octets][slices];
#pragma GCC unroll 8
  for (std::size_t octet = 0; octet < octets; ++octet) {
#pragma GCC unroll 8
    for (int slice = 0; slice < slices; ++slice) {
      tables[octet][slice] = tabulate(source.values[slice], first % group_size / 8 + octet);
    }
  }
  for (const Group<slices>& group : std::span(queries.groups, queries.count)) {
    Bytes values[slices];
    for (int slice = 0; slice < slices; ++slice) values[slice] = in_register(group.values[slice]);
    Words sum = hn::Zero(word_tag);
    for (const auto& of_octet : tables) sum = hn::Add(sum, ones_by_word(tile(of_octet, values)));
    clashes = hn::Add(clashes, sum);
  }
}

template <int slices>
HWY_NOINLINE std::uint64_t fits(const Grouped<slices>& tabled, const Grouped<slices>& queries) {
  const std::size_t rows = hwy::RoundUpTo(tabled.size, 8);
  const std::size_t columns = queries.count * group_size;
  Words clashes = hn::Zero(word_tag);
  std::size_t at = 0;
  for (; at + 8 * octets_held <= rows; at += 8 * octets_held) {
    add_clashes<octets_held>(tabled, at, queries, clashes);
  }
  for (; at < rows; at += 8) add_clashes<1>(tabled, at, queries, clashes);
  const std::uint64_t with_fillers =
      (rows - tabled.size) * queries.blanks + (columns - queries.size) * tabled.blanks;
  return rows * columns - hn::GetLane(hn::SumOfLanes(word_tag, clashes)) - with_fillers;
}

template <int slices>
HWY_NOINLINE PairCounts count_with(const ShortHalves& blocked, const ShortHalves& queries) {
  const Grouped<slices> lesser(blocked.lesser());
  const Grouped<slices> all_queries(queries.masks);
  const std::uint64_t of_lesser = fits(lesser, all_queries);
  if (blocked.ties + queries.ties == 0) return {.lesser = of_lesser};
  const std::uint64_t of_tied = fits(Grouped<slices>(blocked.tied()), all_queries);
  const std::uint64_t with_tied = fits(Grouped<slices>(queries.tied()), lesser);
  return {.tied = of_tied + with_tied, .lesser = of_lesser - with_tied};
}

/// Neither list is longer than `longest_piece`.
HWY_INLINE PairCounts count(const ShortHalves& blocked, const ShortHalves& queries, int width) {
  return width <= 5 * slice_bits ? count_with<5>(blocked, queries)
                                 : count_with<6>(blocked, queries);
}

}  // namespace boardbench::queens::join::HWY_NAMESPACE::tiles
HWY_AFTER_NAMESPACE();
#endif

#endif
