#include "workloads/queens/kernels/parity/lists.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/parity/lists.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/parity/sorter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::parity::HWY_NAMESPACE {
namespace {

/// Lists the placements on a set of k columns from those of the first k - 1 rows on each of its
/// subsets. It remembers those, since many sets share them.
template <bool as_queries>
class Placer {
 public:
  Placer(const Quarter& quarter, ListingSpace& space) : space_(space) {
    int index = 0;
    for_each_line(quarter.rows, [&](int row) {
      for (int column = 0; column < quarter.columns; ++column) {
        Queen& queen = queens_[index][column];
        for (const Diagonal diagonal : quarter.diagonals(row, column)) {
          queen.diagonals |= std::uint64_t{1} << diagonal.bit();
        }
        const std::uint64_t digit = index % 2 == 0 ? column : column * quarter.columns;
        queen.query = digit << (8 * (index / 2));
      }
      ++index;
    });
    space_.by_set.resize(line(quarter.columns));
    forget();
  }

  struct Placements {
    std::span<const std::uint64_t> masks;
    std::span<const std::uint64_t> queries;  ///< A byte for each field. Only if `as_queries`.
  };

  /// They last until the next call.
  Placements on(Lines set) {
    if (size_ > ListingSpace::most_remembered) forget();
    const auto [begin, end] = list(set);
    const std::size_t size = end - begin;
    const Placements placements{{&space_.diagonals[begin], size}, {&space_.queries[begin], size}};
    if (set != 0) {  // No other set builds on these, so their room is used again.
      size_ -= size;
      space_.by_set[set] = {};
    }
    return placements;
  }

 private:
  struct Queen {
    std::uint64_t diagonals = 0;
    std::uint64_t query = 0;  ///< What she adds to a query.
  };

  /// Leaves only the placement of no queens.
  void forget() {
    std::ranges::fill(space_.by_set, ListingSpace::Stretch{});
    make_room(1);
    space_.diagonals[0] = space_.queries[0] = 0;
    space_.by_set[0] = {0, 1};
    size_ = 1;
  }

  void make_room(std::size_t size) {
    if (space_.diagonals.size() >= size + ListingSpace::slack) return;
    space_.diagonals.resize(size + ListingSpace::slack);
    space_.queries.resize(size + ListingSpace::slack);
  }

  ListingSpace::Stretch list(Lines set) {
    if (space_.by_set[set].end == 0) extend_subsets(set);
    return space_.by_set[set];
  }

  void extend_subsets(Lines set) {
    std::size_t most = 0;
    for (Lines rest = set; rest != 0; rest &= rest - 1) {
      const auto [begin, end] = list(set ^ line(lowest(rest)));
      most += end - begin;
    }
    make_room(size_ + most);
    const std::size_t first = size_;
    for (Lines rest = set; rest != 0; rest &= rest - 1) {
      const int column = lowest(rest);
      extend(space_.by_set[set ^ line(column)], queens_[std::popcount(set) - 1][column]);
    }
    space_.by_set[set] = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(size_)};
  }

  HWY_INLINE void extend(ListingSpace::Stretch placements, Queen queen) {
    std::uint64_t* const diagonals = space_.diagonals.data();
    std::uint64_t* const queries = space_.queries.data();
    const Words hers = hn::Set(word_tag, queen.diagonals);
    std::size_t size = size_;
    for (std::size_t at = placements.begin; at < placements.end; at += words_per_vector) {
      const Words taken = hn::LoadU(word_tag, diagonals + at);
      const Pack<WordTag> fit(
          hn::And(are_disjoint(taken, hers),
                  hn::FirstN(word_tag, std::min(placements.end - at, words_per_vector))));
      if constexpr (as_queries) {
        fit.store(hn::Add(hn::LoadU(word_tag, queries + at), hn::Set(word_tag, queen.query)),
                  queries + size);
      }
      fit.store(hn::Or(taken, hers), diagonals + size);
      size += fit.count();
    }
    size_ = size;
  }

  std::array<std::array<Queen, max_size / 2>, 2 * Queries::most_pairs> queens_{};
  ListingSpace& space_;
  std::size_t size_ = 0;
};

constexpr std::uint64_t filler = ~std::uint64_t{0};

/// Transposes eight planes, as a square of 8 by 8 bits in each of their 64 bytes.
HWY_INLINE void transpose_bits(Plane* planes) {
  for (std::size_t at = 0; at < words_per_plane; at += words_per_vector) {
    Words rows[8];
    for (int row = 0; row < 8; ++row) rows[row] = load(planes[row], at);
    HWY_UNROLL(3)
    for (int step = 1; step < 8; step *= 2) {
      const Words low_bits = hn::Set(word_tag, filler / ((1U << step) + 1));
      HWY_UNROLL(8)
      for (int row = 0; row < 8; ++row) {
        if ((row & step) != 0) continue;
        const Words change =
            hn::And(hn::Xor(hn::ShiftRightSame(rows[row], step), rows[row + step]), low_bits);
        rows[row] = hn::Xor(rows[row], hn::ShiftLeftSame(change, step));
        rows[row + step] = hn::Xor(rows[row + step], change);
      }
    }
    for (int row = 0; row < 8; ++row) store(rows[row], planes[row], at);
  }
}

/// Turns 512 masks, eight to a plane, into a plane for each diagonal.
Block transposed(const Block& masks) {
  constexpr std::size_t height = ByteColumns::height;
  Block block;
  for (std::size_t first = 0; first < masks.size(); first += height) {
    const ByteColumns columns(&masks[first]);
    for (std::size_t column = 0; column < sizeof(Plane); ++column) {
      std::memcpy(bytes_of(block[column % 8 * 8 + column / 8]) + first, columns[column], height);
    }
  }
  for (std::size_t first = 0; first < block.size(); first += 8) transpose_bits(&block[first]);
  return block;
}

/// The indices of the masks, sorted by as many of their lowest bits as leave runs of a few masks.
void sort_by_busy_diagonals(std::span<const std::uint64_t> masks,
                            std::vector<std::uint32_t>& order) {
  constexpr std::size_t most_keys = 1 << 14;
  const std::size_t keys = std::min(std::bit_ceil(masks.size() / 8), most_keys);
  std::vector<std::uint32_t> starts(keys);
  for (const std::uint64_t mask : masks) ++starts[mask & (keys - 1)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint32_t{0});
  order.resize(masks.size());
  for (std::uint32_t index = 0; index < masks.size(); ++index) {
    order[starts[masks[index] & (keys - 1)]++] = index;
  }
}

/// Writes eight fields, of which the next query overwrites those that this one lacks.
HWY_INLINE void write_fields(const std::uint64_t& query, std::uint16_t* fields) {
  const hn::CappedTag<std::uint16_t, 8> tag;
  const hn::Rebind<std::uint8_t, decltype(tag)> narrow;
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&query);
  for (std::size_t at = 0; at < sizeof(query); at += hn::Lanes(tag)) {
    const auto indices = hn::PromoteTo(tag, hn::LoadU(narrow, bytes + at));
    hn::StoreU(hn::ShiftLeft<std::countr_zero(words_per_plane)>(indices), tag, fields + at);
  }
}

Queries arrange_queries(const Quarter& quarter, const ColumnSets& part, Placer<true>& placer,
                        ListingSpace& space, const std::stop_token& stop) {
  const int pairs = Queries::pairs(quarter.queens());
  std::vector<std::uint64_t>& masks = space.listed;
  std::vector<std::uint64_t>& packed = space.keys;
  masks.clear();
  packed.clear();
  for (std::uint64_t index = 0; index < part.size() && !stop.stop_requested(); ++index) {
    if (part[index] == unwanted) continue;
    const auto placements = placer.on(part[index]);
    masks.insert(masks.end(), placements.masks.begin(), placements.masks.end());
    packed.insert(packed.end(), placements.queries.begin(), placements.queries.end());
    for (std::uint64_t& query : std::span(packed).last(placements.queries.size())) {
      query |= index << (8 * pairs);
    }
  }
  sort_by_busy_diagonals(masks, space.order);

  Queries queries{
      .quarter = quarter, .sets = part.size(), .size = masks.size(), .fields = {}, .planes = {}};
  const std::size_t length = queries.length();
  queries.fields.resize(queries.size * (pairs + 1) + ListingSpace::slack);
  queries.planes.resize((Queries::filler_plane + 1) * length);
  std::uint16_t* fields = queries.fields.data();
  for (std::size_t index = 0; index < length; ++index) {
    Block gathered;
    const auto rest = std::span(space.order).subspan(index * block_lanes);
    if (rest.size() < block_lanes) std::memset(&gathered, 0xff, sizeof(gathered));
    for (std::size_t place = 0; place < std::min(rest.size(), block_lanes); ++place) {
      gathered[place / 8].words[place % 8] = masks[rest[place]];
      write_fields(packed[rest[place]], fields);
      fields += pairs + 1;
    }
    const Block block = transposed(gathered);
    for (int bit = 0; bit <= Queries::filler_plane; ++bit) {
      queries.planes[bit * length + index] = block[bit < Queries::filler_plane ? bit : filler_bit];
    }
  }
  return queries;
}

std::vector<Queries> list_queries(const Quarter& quarter, std::span<const ColumnSets> parts,
                                  ListingSpace& space, const std::stop_token& stop) {
  Placer<true> placer(quarter, space);
  std::vector<Queries> lists;
  lists.reserve(parts.size());
  for (const ColumnSets& part : parts) {
    lists.push_back(arrange_queries(quarter, part, placer, space, stop));
  }
  return lists;
}

/// Lanes that keep together, because they have one label, are a bundle.
template <Density density>
Lanes arrange_lanes(const Quarter& quarter, const ColumnSets& part, Placer<false>& placer,
                    ListingSpace& space, const std::stop_token& stop) {
  constexpr std::size_t bundle = lanes_per_label(density);
  std::vector<std::uint64_t>& masks = space.listed;
  std::vector<std::uint16_t> labels;
  std::vector<std::size_t> group_ends;
  masks.clear();
  for (std::size_t index = 0; index < part.size() && !stop.stop_requested(); ++index) {
    if (part[index] == unwanted) continue;
    const auto placements = placer.on(part[index]).masks;
    masks.insert(masks.end(), placements.begin(), placements.end());
    masks.resize(hwy::RoundUpTo(masks.size(), bundle), filler);
    labels.resize(masks.size() / bundle, static_cast<std::uint16_t>(index));
    if (bundle > 1) group_ends.push_back(masks.size());
  }
  masks.resize(hwy::RoundUpTo(masks.size(), block_lanes), filler);
  labels.resize(masks.size() / bundle);
  group_ends.push_back(masks.size());

  std::vector<std::uint64_t>& keys = space.keys;  // Each has its lane's number in the high bits.
  keys.resize(masks.size());
  for (std::uint64_t lane = 0; lane < masks.size(); ++lane) {
    keys[lane] = lane << key_bits | static_cast<std::uint32_t>(masks[lane]);
  }
  std::vector<Keys> groups;
  groups.reserve(group_ends.size());
  for (std::size_t begin = 0; const std::size_t end : group_ends) {
    groups.emplace_back(keys.data() + std::exchange(begin, end), keys.data() + end);
  }
  Sorter<bundle>(quarter.columns, space.order).sort(std::move(groups));

  Lanes lanes{.density = density, .sets = part.size(), .blocks = {}, .shared = {}, .labels = {}};
  lanes.blocks.reserve(masks.size() / block_lanes);
  lanes.labels.resize(labels.size());
  for (std::size_t first = 0; first < masks.size(); first += block_lanes) {
    Block gathered;
    std::uint64_t shared = filler;
    for (std::size_t place = 0; place < block_lanes; ++place) {
      const std::size_t lane = space.order[first + place];
      gathered[place / 8].words[place % 8] = masks[lane];
      shared &= masks[lane];
      if (place % bundle == 0) lanes.labels[(first + place) / bundle] = labels[lane / bundle];
    }
    lanes.blocks.push_back(transposed(gathered));
    lanes.shared.push_back(static_cast<std::uint32_t>(shared));
  }
  return lanes;
}

std::vector<Lanes> list_lanes(const Quarter& quarter, std::span<const ColumnSets> parts,
                              Density density, ListingSpace& space, const std::stop_token& stop) {
  Placer<false> placer(quarter, space);
  const auto arrange =
      density == Density::dense ? arrange_lanes<Density::dense> : arrange_lanes<Density::sparse>;
  std::vector<Lanes> lists;
  lists.reserve(parts.size());
  for (const ColumnSets& part : parts) lists.push_back(arrange(quarter, part, placer, space, stop));
  return lists;
}

}  // namespace
}  // namespace boardbench::queens::parity::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::parity {

Lister lister(Isa isa) {
  return {BOARDBENCH_FOR_ISA(isa, list_queries), BOARDBENCH_FOR_ISA(isa, list_lanes)};
}

}  // namespace boardbench::queens::parity
#endif
