// Deals lanes into blocks whose lanes share busy diagonals. A query that stands on one of those
// clashes with the whole block, and need not be matched against it.
#if defined(BOARDBENCH_PARITY_SORTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_PARITY_SORTER_INL
#undef BOARDBENCH_PARITY_SORTER_INL
#else
#define BOARDBENCH_PARITY_SORTER_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "workloads/queens/kernels/parity/planes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::parity::HWY_NAMESPACE {

/// A key has its lane's busiest diagonals in the low `key_bits`, and its number above them.
using Keys = std::span<std::uint64_t>;

/// Lanes come in groups, and each `bundle` neighbours in a block must be of one group.
///
/// A cut picks a few diagonals in turn, and takes out the lanes that have them all, as far as those
/// make whole bundles and whole blocks. What it takes is cut further, and so is what it leaves.
template <std::size_t bundle>
class Sorter {
 public:
  using Groups = std::vector<Keys>;

  /// It fills `order` with the numbers of the lanes, block by block.
  Sorter(int columns, std::vector<std::uint32_t>& order) : columns_(columns), order_(order) {
    order_.clear();
  }

  /// The groups must be whole bundles, and together whole blocks. All have the diagonals `shared`.
  void sort(Groups groups, std::uint32_t shared = 0) {
    while (lanes_in(groups) > block_lanes) {
      Groups taken = groups;
      const std::uint32_t diagonals = cut(taken, shared);
      if (diagonals == 0) break;
      for (std::size_t index = 0; index < groups.size(); ++index) {
        groups[index] = groups[index].subspan(taken[index].size());
      }
      std::erase_if(groups, [](Keys keys) { return keys.empty(); });
      std::erase_if(taken, [](Keys keys) { return keys.empty(); });
      sort(std::move(taken), shared | diagonals);
    }
    for (const Keys keys : groups) {
      for (const std::uint64_t key : keys) {
        order_.push_back(static_cast<std::uint32_t>(key >> key_bits));
      }
    }
  }

 private:
  static constexpr int diagonals_per_cut = 3;
  /// Of more lanes than this, only a sample decides on a diagonal.
  static constexpr std::size_t sample_lanes = 2048;
  static constexpr std::size_t sample_groups = 64;

  using Counts = std::array<std::uint32_t, key_bits>;

  static std::size_t lanes_in(const Groups& groups) {
    std::size_t lanes = 0;
    for (const Keys keys : groups) lanes += keys.size();
    return lanes;
  }

  /// Shortens each group to the lanes that the cut takes, and returns the diagonals of the cut.
  std::uint32_t cut(Groups& groups, std::uint32_t shared) const {
    std::uint32_t diagonals = 0;
    for (int step = 0; step < diagonals_per_cut; ++step) {
      const std::uint32_t diagonal = best_diagonal(groups, shared | diagonals);
      if (diagonal == 0) break;
      Groups having = groups;
      for (Keys& keys : having) keys = keys.first(move_to_front(keys, diagonal) / bundle * bundle);
      if (lanes_in(having) < block_lanes) break;
      groups = std::move(having);
      diagonals |= diagonal;
    }
    std::size_t wanted = lanes_in(groups) / block_lanes * block_lanes;
    for (Keys& keys : groups) {
      keys = keys.first(std::min(keys.size(), wanted));
      wanted -= keys.size();
    }
    return diagonals;
  }

  /// The diagonal that would spare most pairs, or 0. The chance that a query is on a diagonal goes
  /// with its length, which falls by one every four bits.
  [[nodiscard]] std::uint32_t best_diagonal(const Groups& groups, std::uint32_t used) const {
    const std::size_t lanes = lanes_in(groups);
    const bool is_sample = lanes > sample_lanes;
    const std::size_t group_step = is_sample ? hwy::DivCeil(groups.size(), sample_groups) : 1;
    const std::size_t lane_step = hwy::DivCeil(lanes, group_step * sample_lanes);
    const Counts counts = count_diagonals(groups, group_step, lane_step);

    std::uint32_t best = 0;
    std::size_t best_score = 0;
    for (int bit = 0; bit < key_bits; ++bit) {
      const bool is_useless = (used >> bit & 1) != 0 || (!is_sample && counts[bit] < block_lanes);
      const std::size_t score = is_useless ? 0 : counts[bit] * std::max(1, 4 * columns_ - bit);
      best = score > best_score ? std::uint32_t{1} << bit : best;
      best_score = std::max(score, best_score);
    }
    return best;
  }

  /// How many lanes have each diagonal. Unless it skips lanes, it counts only whole bundles.
  static Counts count_diagonals(const Groups& groups, std::size_t group_step,
                                std::size_t lane_step) {
    // Byte j of vector lane i counts the diagonal with bit 8 j + i, and is emptied before it wraps.
    constexpr std::size_t most_in_byte = 248;
    constexpr std::uint32_t ones = 0x0101'0101;
    const hn::CappedTag<std::uint32_t, 8> tag;
    const auto kept_bits = hn::Set(tag, lane_step == 1 ? ~(ones * std::uint32_t{bundle - 1}) : ~0U);
    Counts counts{};
    for (std::size_t first = 0; first < 8; first += hn::Lanes(tag)) {
      hn::Vec<decltype(tag)> totals[4] = {hn::Zero(tag), hn::Zero(tag), hn::Zero(tag),
                                          hn::Zero(tag)};
      for (std::size_t group = 0; group < groups.size(); group += group_step) {
        const Keys keys = groups[group];
        for (std::size_t at = 0; at < keys.size();) {
          auto bytes = hn::Zero(tag);
          for (const auto end = std::min(keys.size(), at + most_in_byte * lane_step); at < end;
               at += lane_step) {
            const auto key = hn::Set(tag, static_cast<std::uint32_t>(keys[at]));
            bytes = hn::Add(bytes, hn::And(hn::Shr(key, hn::Iota(tag, first)), hn::Set(tag, ones)));
          }
          bytes = hn::And(bytes, kept_bits);
          for (auto& total : totals) {
            total = hn::Add(total, hn::And(bytes, hn::Set(tag, 0xff)));
            bytes = hn::ShiftRight<8>(bytes);
          }
        }
      }
      for (std::size_t byte = 0; byte < 4; ++byte)
        hn::StoreU(totals[byte], tag, &counts[8 * byte + first]);
    }
    return counts;
  }

  /// Returns how many have the diagonal. Unlike std::partition, it has no branch to mispredict.
  static std::size_t move_to_front(Keys keys, std::uint32_t diagonal) {
    std::size_t front = 0;
    for (std::uint64_t& key : keys) {
      const bool has = (key & diagonal) != 0;
      std::swap(key, keys[front]);
      front += has ? 1 : 0;
    }
    return front;
  }

  int columns_;
  std::vector<std::uint32_t>& order_;
};

}  // namespace boardbench::queens::parity::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
