#include "workloads/queens/kernels/parity/match.hpp"

#include <algorithm>
#include <bit>

#include "core/dispatch.hpp"
#include "workloads/queens/kernels/parity/table.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/parity/match.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/parity/fits_inl.hpp"
#include "workloads/queens/kernels/parity/ones_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::parity::HWY_NAMESPACE {
namespace {

constexpr std::uint64_t top_bits = 0x8080'8080'8080'8080;

/// Adds the ones in each byte of `fits` to that byte of `sums`. A sum that has reached 128 never
/// falls below it again, so its top bit shows that it may be wrong.
HWY_INLINE Words add_ones(Words sums, Words fits) {
#if HWY_TARGET == HWY_SCALAR
  constexpr std::uint64_t all = ~std::uint64_t{0};
  std::uint64_t ones = hn::GetLane(fits);
  ones -= ones >> 1 & all / 3;
  ones = (ones & all / 5) + (ones >> 2 & all / 5);
  ones = (ones + (ones >> 4)) & all / 17;
  const std::uint64_t before = hn::GetLane(sums);
  return hn::Set(word_tag, ((before & ~top_bits) + ones) | (before & top_bits));
#else
  const hn::ScalableTag<std::uint8_t> bytes;
  return hn::BitCast(word_tag, hn::SaturatedAdd(hn::BitCast(bytes, sums),
                                                hn::PopulationCount(hn::BitCast(bytes, fits))));
#endif
}

/// Counts the fits of queries, whose rows make `pairs` pairs, in the block that is tabulated.
template <int pairs>
class Matcher {
 public:
  explicit Matcher(MatchingSpace& space)
      : space_(space), fits_(space.fits.data()), sums_(space.sums.data()) {}

  /// Adds to the target's cells. `ruled_out` has the planes of the queries that clash with every
  /// lane, and `labels` are those of the block.
  void count(const Target& target, std::uint64_t ruled_out, Density density,
             const std::uint16_t* labels) {
    target_ = target;
    if (density == Density::sparse) {
      count_singly(ruled_out, labels);
    } else if (!count_by_bytes(ruled_out, labels)) {
      std::array<std::uint16_t, block_lanes> by_lane;
      for (std::size_t lane = 0; lane < block_lanes; ++lane) by_lane[lane] = labels[lane / 8];
      count_singly(ruled_out, by_lane.data());
    }
  }

  [[nodiscard]] std::uint64_t single_fits() const { return single_fits_; }

 private:
  static constexpr int fields = pairs + 1;
  /// Queries are taken a stretch at a time, so that their places fit in 16 bits.
  static constexpr std::size_t stretch_planes = 16;
  static constexpr std::size_t stretch = stretch_planes * block_lanes;
  /// The most queries whose fits are held at once.
  static constexpr std::size_t batch = 128;

  /// The queries of the stretch from this plane on that are on none of the `ruled_out` planes.
  HWY_NOINLINE Chosen choose(std::size_t first, std::uint64_t ruled_out) {
    const Queries& queries = *target_.queries;
    std::array<Plane, stretch_planes> bitmap;
    const std::size_t size = std::min(stretch_planes, queries.length() - first);
    const Plane* const fillers = queries.on(Queries::filler_plane) + first;
    std::array<const Plane*, key_bits> planes;
    std::size_t count = 0;
    for (; ruled_out != 0; ruled_out &= ruled_out - 1) {
      planes[count++] = queries.on(std::countr_zero(ruled_out)) + first;
    }
    for (std::size_t index = 0; index < size; ++index) {
      Plane out = fillers[index];
      for (const Plane* plane : std::span(planes).first(count)) {
        for (std::size_t at = 0; at < words_per_plane; at += words_per_vector) {
          store(hn::Or(load(out, at), load(plane[index], at)), out, at);
        }
      }
      for (std::size_t at = 0; at < words_per_plane; at += words_per_vector) {
        store(hn::Not(load(out, at)), bitmap[index], at);
      }
    }
    PlaceBuffer<stretch / 8> buffer;
    const Places bytes = bytes_other_than(0, {bitmap.data(), size}, buffer.data());
    const Places places = ones_in<fields>(bytes_of(bitmap[0]), bytes, chosen_.data());
    chosen_[places.size()] = chosen_[places.size() + 1] = 0;
    return {&queries.fields[first * block_lanes * fields], places};
  }

  /// Sums the fits in bytes. If a byte may have overflowed, it counts nothing and returns false.
  bool count_by_bytes(std::uint64_t ruled_out, const std::uint16_t* labels) {
    for (std::size_t first = 0; first < target_.queries->length(); first += stretch_planes) {
      add_to_sums(choose(first, ruled_out));
    }
    const std::span sums(space_.sums.data(), hwy::RoundUpTo(target_.queries->sets, Table::step));
    const bool exact = are_exact(sums);
    if (exact) add_to_table(sums, labels);
    std::ranges::fill(sums, Plane{});
    return exact;
  }

  HWY_NOINLINE void add_to_sums(Chosen queries) {
    const Bases fits = fits_;
    const Bases sums = sums_;
    QueryReader<pairs> reader(queries);
    HWY_UNROLL(4)
    for (std::size_t left = queries.places.size(); left > 0; --left) {
      const Query<pairs> query = reader.next();
      HWY_UNROLL(8)
      for (std::size_t part = 0; part < vectors_per_plane; ++part) {
        std::uint64_t* const sum = sums.words[part] + query.set();
        hn::Store(add_ones(hn::Load(word_tag, sum), query.fits(fits.words[part])), word_tag, sum);
      }
    }
  }

  /// False if a sum has reached 128.
  static bool are_exact(std::span<const Plane> sums) {
    Words seen = hn::Zero(word_tag);
    for (const Plane& plane : sums) {
      for (std::size_t at = 0; at < words_per_plane; at += words_per_vector) {
        seen = hn::Or(seen, load(plane, at));
      }
    }
    return hn::AllTrue(word_tag, are_disjoint(seen, hn::Set(word_tag, top_bits)));
  }

  /// Turns the sums, so that those of one byte of lanes lie side by side as its row's cells do.
  HWY_NOINLINE void add_to_table(std::span<const Plane> sums, const std::uint16_t* labels) {
    const hn::ScalableTag<std::uint32_t> counts;
    const hn::Rebind<std::uint8_t, decltype(counts)> bytes;
    std::array<std::uint32_t*, sizeof(Plane)> rows;
    for (std::size_t byte = 0; byte < rows.size(); ++byte) {
      rows[byte] = target_.cells + labels[byte] * target_.stride;
    }
    for (std::size_t first = 0; first < sums.size(); first += Table::step) {
      const ByteColumns columns(&sums[first]);
      HWY_UNROLL(16)
      for (std::size_t byte = 0; byte < rows.size(); ++byte) {
        std::uint32_t* const cells = rows[byte] + first;
        for (std::size_t at = 0; at < Table::step; at += hn::Lanes(counts)) {
          const auto more = hn::PromoteTo(counts, hn::Load(bytes, columns[byte] + at));
          hn::Store(hn::Add(hn::Load(counts, cells + at), more), counts, cells + at);
        }
      }
    }
  }

  /// Where few queries fit any lane, it pays to pick those out first by a cheaper loop.
  void count_singly(std::uint64_t ruled_out, const std::uint16_t* labels) {
    for (std::size_t first = 0; first < target_.queries->length(); first += stretch_planes) {
      Chosen queries = choose(first, ruled_out);
      const std::size_t chosen = queries.places.size();
      if (chosen == 0) continue;
      if (are_fits_rare_) queries.places = keep_fitting(queries);
      std::size_t fitting = 0;
      for (Places rest = queries.places; !rest.empty();) {
        const Places some = rest.first(std::min(batch, rest.size()));
        fitting += add_fits({queries.fields, some}, labels);
        rest = rest.subspan(some.size());
      }
      are_fits_rare_ = 3 * fitting < chosen;
    }
  }

  /// The places of the queries that fit any lane. They take the room of `queries.places`.
  HWY_NOINLINE Places keep_fitting(Chosen queries) {
    constexpr std::uint8_t none = (1U << words_per_vector) - 1;
    const Bases fits = fits_;
    std::array<Plane, stretch / sizeof(Plane) + 1> empty_words;  // A byte for each query.
    std::uint8_t* next = bytes_of(empty_words[0]);
    QueryReader<pairs> reader(queries);
    HWY_UNROLL(4)
    for (std::size_t left = queries.places.size(); left > 0; --left) {
      const Query<pairs> query = reader.next();
      Words any = query.fits(fits.words[0]);
      HWY_UNROLL(8)
      for (std::size_t part = 1; part < vectors_per_plane; ++part) {
        any = hn::Or(any, query.fits(fits.words[part]));
      }
      *next++ = static_cast<std::uint8_t>(lanes_equal_to<std::uint64_t>(0, any));
    }
    std::fill_n(next, sizeof(Plane), none);
    PlaceBuffer<stretch> buffer;
    const std::size_t planes = hwy::DivCeil(queries.places.size(), sizeof(Plane));
    std::size_t kept = 0;
    for (const std::size_t index :
         bytes_other_than(none, {empty_words.data(), planes}, buffer.data())) {
      chosen_[kept++] = queries.places[index];
    }
    return {chosen_.data(), kept};
  }

  /// Adds each fit of a batch of queries to its cell. Returns how many of the queries had a fit.
  HWY_NOINLINE std::size_t add_fits(Chosen queries, const std::uint16_t* labels) {
    const Bases fits = fits_;
    alignas(Plane) std::array<std::uint64_t, batch * words_per_plane> words;
    std::array<std::uint32_t*, batch> columns;  // The cell of each query's set, in the first row.
    std::array<Plane, batch / sizeof(Plane)> bitmap{};  // Which of the words have a fit.
    std::uint32_t* const cells = target_.cells;
    QueryReader<pairs> reader(queries);
    for (std::size_t index = 0; index < queries.places.size(); ++index) {
      const Query<pairs> query = reader.next();
      columns[index] = cells + query.set() / words_per_plane;
      std::uint64_t empty = 0;
      HWY_UNROLL(8)
      for (std::size_t part = 0; part < vectors_per_plane; ++part) {
        const Words some = query.fits(fits.words[part]);
        hn::Store(some, word_tag, &words[index * words_per_plane + part * words_per_vector]);
        empty |= lanes_equal_to<std::uint64_t>(0, some) << (part * words_per_vector);
      }
      bytes_of(bitmap[0])[index] = static_cast<std::uint8_t>(~empty);
    }

    PlaceBuffer<batch> buffer;
    const Places fitting = bytes_other_than(0, bitmap, buffer.data());
    PlaceBuffer<batch * words_per_plane> pending;
    std::size_t size = ones_in<1>(bytes_of(bitmap[0]), fitting, pending.data()).size();
    // Each round takes one fit from every word that has any left.
    const std::size_t stride = target_.stride;
    while (size > 0) {
      single_fits_ += size;
      std::size_t left = 0;
      HWY_UNROLL(2)
      for (std::size_t index = 0; index < size; ++index) {
        const std::size_t place = pending[index];
        const std::uint64_t word = words[place];
        const std::size_t lane = place % words_per_plane * 64 + std::countr_zero(word);
        ++columns[place / words_per_plane][labels[lane] * stride];
        words[place] = word & (word - 1);
        pending[left] = static_cast<std::uint16_t>(place);
        left += (word & (word - 1)) != 0 ? 1 : 0;
      }
      size = left;
    }
    return fitting.size();
  }

  Target target_;
  MatchingSpace& space_;
  Bases fits_;
  Bases sums_;
  PlaceBuffer<stretch> chosen_;
  bool are_fits_rare_ = true;  ///< As they were in the last stretch.
  std::uint64_t single_fits_ = 0;
};

template <int pairs = 1>
std::uint64_t match_blocks(std::span<const Target> targets, const Lanes& lanes, Gap gap,
                           MatchingSpace& space, const std::stop_token& stop) {
  const Quarter& quarter = targets.front().queries->quarter;
  if constexpr (pairs < Queries::most_pairs) {
    if (Queries::pairs(quarter.queens()) > pairs) {
      return match_blocks<pairs + 1>(targets, lanes, gap, space, stop);
    }
  }
  const Overlay overlay(quarter, gap);
  Matcher<pairs> matcher(space);
  const std::size_t labels_per_block = block_lanes / lanes_per_label(lanes.density);
  for (std::size_t block = 0; block < lanes.blocks.size() && !stop.stop_requested(); ++block) {
    const std::uint64_t ruled_out = overlay.query_planes(lanes.shared[block]);
    overlay.tabulate(lanes.blocks[block], ruled_out, space);
    for (const Target& target : targets) {
      matcher.count(target, ruled_out, lanes.density, &lanes.labels[block * labels_per_block]);
    }
  }
  return matcher.single_fits();
}

std::uint64_t match(std::span<const Target> targets, const Lanes& lanes, Gap gap,
                    MatchingSpace& space, const std::stop_token& stop) {
  const hn::ScalableTag<std::uint32_t> tag;
  for (const auto& [queries, cells, stride] : targets) {
    for (std::size_t first = 0; first < queries->sets; first += Table::step) {
      for (std::size_t set = 0; set < lanes.sets; ++set) {
        for (std::size_t at = 0; at < Table::step; at += hn::Lanes(tag)) {
          hn::Store(hn::Zero(tag), tag, cells + set * stride + first + at);
        }
      }
    }
  }
  return match_blocks(targets, lanes, gap, space, stop);
}

}  // namespace
}  // namespace boardbench::queens::parity::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::parity {

Match matcher(Isa isa) { return BOARDBENCH_FOR_ISA(isa, match); }

}  // namespace boardbench::queens::parity
#endif
