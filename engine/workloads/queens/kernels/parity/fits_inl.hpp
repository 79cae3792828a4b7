// The tables that say which lanes of one block fit a query: one look-up for each two of its queens.
#if defined(BOARDBENCH_PARITY_FITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_PARITY_FITS_INL
#undef BOARDBENCH_PARITY_FITS_INL
#else
#define BOARDBENCH_PARITY_FITS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "workloads/queens/kernels/parity/match.hpp"
#include "workloads/queens/kernels/parity/ones_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::parity::HWY_NAMESPACE {

inline constexpr std::size_t vectors_per_plane = words_per_plane / words_per_vector;

/// The address of each vector of the first plane in an array. A field of a query is added to it.
/// If the compiler knew how these addresses are related, it would spend an instruction on each sum.
struct Bases {
  explicit Bases(Plane* planes) {
    for (std::size_t part = 0; part < vectors_per_plane; ++part) {
      words[part] = reinterpret_cast<std::uint64_t*>(planes) + part * words_per_vector;
    }
  }

  std::array<std::uint64_t*, vectors_per_plane> words;
};

/// Some of the queries of a list.
struct Chosen {
  const std::uint16_t* fields = nullptr;
  Places places;  ///< Where each one's fields begin. Two more valid places follow the last.
};

template <int pairs>
struct Query {
  std::array<std::size_t, pairs + 1> fields;

  /// The index of its set of columns, times the number of words in a plane.
  [[nodiscard]] HWY_INLINE std::size_t set() const { return fields[pairs]; }

  /// The lanes that fit it, in the vector of the block that `base` stands for.
  [[nodiscard]] HWY_INLINE Words fits(const std::uint64_t* base) const {
    constexpr std::size_t table_words = MatchingSpace::most_entries * words_per_plane;
    Words lanes = hn::Load(word_tag, base + fields[0]);
    HWY_UNROLL(8)
    for (int pair = 1; pair < pairs; ++pair) {
      lanes = hn::And(lanes, hn::Load(word_tag, base + pair * table_words + fields[pair]));
    }
    return lanes;
  }
};

/// Gives the chosen queries in turn. Loads are what limits the matcher, so this fetches four fields
/// as one word, and does so two turns ahead.
template <int pairs>
class QueryReader {
 public:
  HWY_INLINE explicit QueryReader(Chosen queries)
      : fields_(queries.fields), place_(queries.places.data()), words_{word_at(0), word_at(1)} {}

  HWY_INLINE Query<pairs> next() {
    Query<pairs> query;
    HWY_UNROLL(8)
    for (int field = 0; field <= pairs; ++field) {
      query.fields[field] =
          field < 4 ? words_[0] >> (16 * field) & 0xffff : fields_[*place_ + std::size_t(field)];
    }
    words_[0] = words_[1];
    words_[1] = word_at(2);
    ++place_;
    return query;
  }

 private:
  [[nodiscard]] HWY_INLINE std::uint64_t word_at(int ahead) const {
    std::uint64_t word = 0;
    std::memcpy(&word, fields_ + place_[ahead], sizeof(word));
    return word;
  }

  const std::uint16_t* fields_;
  const std::uint16_t* place_;
  std::array<std::uint64_t, 2> words_;
};

/// How the squares of the queries' quarter lie on the diagonals of the lanes' quarter.
class Overlay {
 public:
  Overlay(const Quarter& quarter, Gap gap)
      : queens_(quarter.queens()),
        columns_(quarter.columns),
        shifts_{(gap.down + gap.right) / 2, (gap.down - gap.right) / 2} {
    for (auto& row : planes_) row.fill({filler_bit, filler_bit});
    int index = 0;
    for_each_line(quarter.rows, [&](int row) {
      for (int column = 0; column < columns_; ++column) {
        for (Diagonal diagonal : quarter.diagonals(row, column)) {
          if (diagonal.bit() < Queries::filler_plane) {
            columns_on_[diagonal.bit()][index] = static_cast<std::uint16_t>(line(column));
          }
          diagonal.offset += shifts_[diagonal.direction];
          planes_[index][column][diagonal.direction] =
              static_cast<std::uint8_t>(std::min(diagonal.bit(), filler_bit));
        }
      }
      ++index;
    });
  }

  /// The planes of the queries that stand for these diagonals of the lanes.
  [[nodiscard]] std::uint64_t query_planes(std::uint32_t diagonals) const {
    std::uint64_t planes = 0;
    for (; diagonals != 0; diagonals &= diagonals - 1) {
      Diagonal diagonal = Diagonal::at(std::countr_zero(diagonals));
      diagonal.offset -= shifts_[diagonal.direction];
      if (diagonal.bit() < Queries::filler_plane) planes |= std::uint64_t{1} << diagonal.bit();
    }
    return planes;
  }

  /// Fills the tables for one block, except the entries that only queries on `ruled_out` would use.
  HWY_NOINLINE void tabulate(const Block& block, std::uint64_t ruled_out,
                             MatchingSpace& space) const {
    ByRow closed{};
    for (; ruled_out != 0; ruled_out &= ruled_out - 1) {
      const ByRow& more = columns_on_[std::countr_zero(ruled_out)];
      for (std::size_t index = 0; index < closed.size(); ++index) closed[index] |= more[index];
    }
    for (int pair = 0; pair < Queries::pairs(queens_); ++pair) {
      Plane* const table = &space.fits[pair * MatchingSpace::most_entries];
      const Lines firsts = lines_below(columns_) & ~Lines{closed[2 * pair]};
      if (2 * pair + 1 < queens_) {
        tabulate_pair(block, 2 * pair, firsts, lines_below(columns_) & ~Lines{closed[2 * pair + 1]},
                      table);
        continue;
      }
      for (Lines rest = firsts; rest != 0; rest &= rest - 1) {
        table[lowest(rest)] = fitting(block, 2 * pair, lowest(rest));
      }
    }
  }

 private:
  /// Some columns for each of the queries' rows.
  using ByRow = std::array<std::uint16_t, 16>;

  /// Takes the open columns of the row with this index, and those of the next row.
  HWY_INLINE void tabulate_pair(const Block& block, int index, Lines firsts, Lines seconds,
                                Plane* table) const {
    const int columns = columns_;
    std::array<Plane, max_size / 2> first_fits;
    std::array<std::size_t, max_size / 2> first_columns;
    std::size_t count = 0;
    for (; firsts != 0; firsts &= firsts - 1, ++count) {
      first_columns[count] = lowest(firsts);
      first_fits[count] = fitting(block, index, lowest(firsts));
    }
    for (; seconds != 0; seconds &= seconds - 1) {
      const Plane second = fitting(block, index + 1, lowest(seconds));
      Plane* const entries = table + lowest(seconds) * columns;
      for (std::size_t first = 0; first < count; ++first) {
        Plane& entry = entries[first_columns[first]];
        for (std::size_t at = 0; at < words_per_plane; at += words_per_vector) {
          store(hn::And(load(first_fits[first], at), load(second, at)), entry, at);
        }
      }
    }
  }

  /// The lanes that fit a queen on this column, in the queries' row with this index.
  [[nodiscard]] HWY_INLINE Plane fitting(const Block& block, int index, int column) const {
    const auto [one, other] = planes_[index][column];
    Plane fits;
    for (std::size_t at = 0; at < words_per_plane; at += words_per_vector) {
      const Words attacked = hn::Or(load(block[one], at), load(block[other], at));
      store(hn::Not(hn::Or(attacked, load(block[filler_bit], at))), fits, at);
    }
    return fits;
  }

  int queens_;
  int columns_;
  /// By direction: what a diagonal's offset gains from the queries' quarter to that of the lanes.
  std::array<int, 2> shifts_;
  /// For each of the queries' rows and each column, the two planes that a queen there clashes with.
  std::array<std::array<std::array<std::uint8_t, 2>, max_size / 2>, 2 * Queries::most_pairs>
      planes_;
  /// For each plane of the queries, the squares on its diagonal.
  std::array<ByRow, Queries::filler_plane> columns_on_{};
};

}  // namespace boardbench::queens::parity::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
