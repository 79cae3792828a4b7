#include "workloads/queens/opencl/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <tuple>

#include "exec/opencl/devices.hpp"

namespace boardbench::queens::opencl {

extern const std::string_view kernel_text;

namespace {

using exec::opencl::Buffer;
using exec::opencl::Kernel;

constexpr Kernel room_kernel{"make_room", 64};
constexpr Kernel quarters_kernel{"list_quarters", 64};
constexpr Kernel halves_kernel{"list_halves", 256};
constexpr Kernel tiles_kernel{"cut_tiles", 64};
constexpr Kernel match_kernel{"match_tiles", 128};

// Generous counts of instructions, by which launches are kept short.
constexpr std::uint64_t per_stem = 1 << 13;
constexpr std::uint64_t per_half = 1 << 8;
constexpr std::uint64_t per_bucket = 1 << 5;
constexpr std::uint64_t per_tile = 1 << 20;

/// The work-items that pair up the quarters of one set of rows.
constexpr std::uint32_t team_size = 32;

/// The entries in one side's table of buckets.
constexpr std::uint64_t table_size(std::uint32_t part_bits) {
  return ((std::uint64_t{1} << part_bits) + 1) << part_bits;
}

/// 16 KiB: half of the local memory that every device has.
constexpr std::uint64_t local_cursors = table_size(6);

// How the memory is shared out, in 64ths. The tables that describe a batch are too small to count.
constexpr std::uint64_t row_sets_share = 1;
constexpr std::uint64_t lists_share = 2;
constexpr std::uint64_t quarters_share = 16;
constexpr std::uint64_t buckets_share = 12;
constexpr std::uint64_t halves_share = 32;
constexpr std::uint64_t tiles_share = 1;

/// Enough work to hide the cost of a batch's launches, and little enough for progress to show.
constexpr std::uint64_t halves_per_lane = 1 << 14;

/// A batch with more tiles than one for this many halves is matched in several rounds.
constexpr std::uint64_t halves_per_tile = 64;

std::uint64_t bytes_for(std::uint64_t share, const Setup& setup) {
  return std::min(setup.memory / 64 * share, setup.device.largest_buffer);
}

std::uint64_t with_margin(std::uint64_t forecast) { return forecast + forecast / 2; }

}  // namespace

std::string kernel_source() {
  return fmt::format(
      "#define HALVES_GROUP {}\n#define MATCH_GROUP {}\n#define TEAM {}\n#define LOCAL_CURSORS "
      "{}\n{}",
      halves_kernel.group_size, match_kernel.group_size, team_size, local_cursors, kernel_text);
}

std::uint64_t least_memory(int key_bits) {
  // One set of rows has under a million quarters, and a few million halves at most.
  constexpr std::uint64_t for_one_row_set = 64 << 20;
  const std::uint64_t tables = 2 * table_size(key_bits / 2) * sizeof(std::uint32_t);
  return std::max(for_one_row_set, (tables / buckets_share + 1) * 64);
}

Pipeline::Pipeline(const Setup& setup)
    : setup_(setup),
      part_bits_(setup.key_bits / 2),
      queue_(setup.program->make_queue()),
      launcher_(*queue_, setup.device),
      cells_(*queue_, setup.device.largest_buffer),
      families_(*queue_, setup.device.largest_buffer),
      sides_(*queue_, setup.device.largest_buffer),
      ledger_(*queue_, setup.device.largest_buffer),
      row_sets_(*queue_, bytes_for(row_sets_share, setup)),
      lists_(*queue_, bytes_for(lists_share, setup)),
      quarters_(*queue_, bytes_for(quarters_share, setup)),
      buckets_(*queue_, bytes_for(buckets_share, setup)),
      halves_(*queue_, bytes_for(halves_share, setup)),
      tiles_(*queue_, bytes_for(tiles_share, setup)) {
  std::ignore = ledger_.resize(first_score);
}

std::uint64_t Pipeline::full_batch() const {
  return std::min(lanes(setup_.device) * halves_per_lane, halves_.limit() / 2);
}

bool Pipeline::list(const Batch& batch) {
  if (!upload(batch)) return false;
  // Growing a large buffer takes time, so a first batch makes room for those that follow.
  const std::uint64_t halves =
      batch.halves < first_batch() ? batch.halves : std::max(batch.halves, full_batch());
  quarters_.reserve(with_margin(batch.quarters));
  halves_.reserve(with_margin(halves));
  tiles_.reserve(halves / halves_per_tile);
  ledger_.clear_first(first_score);
  list_quarters(batch);
  list_halves(batch);
  cut_tiles(all_leaves());
  return true;
}

bool Pipeline::wait(const std::stop_token& stop) {
  report_ = ledger_.read(stop).value_or(std::vector<Sum>());
  return !report_.empty();
}

Pipeline::Fit Pipeline::match(const std::stop_token& stop) {
  if (report_[overflows].value() > 0) {
    const bool grew = quarters_.resize(report_[all_quarters].value()) &&
                      halves_.resize(report_[all_halves].value());
    return grew ? Fit::next_time : Fit::no;
  }
  const bool fits =
      ledger_.assign_zeros(first_score + listed_pairings()) && match_leaves(all_leaves(), stop);
  return fits ? Fit::yes : Fit::no;
}

std::vector<std::uint64_t> Pipeline::scores() const {
  std::vector<std::uint64_t> scores(report_.size() - first_score);
  std::ranges::transform(std::span(report_).subspan(first_score), scores.begin(), &Sum::value);
  return scores;
}

bool Pipeline::upload(const Batch& batch) {
  return buckets_.assign_zeros(batch.sides.size() * table_size(part_bits_)) &&
         lists_.assign_zeros(2 * batch.row_sets.size()) && cells_.assign(batch.cells) &&
         families_.assign(batch.families) && row_sets_.assign(batch.row_sets) &&
         sides_.assign(batch.sides);
}

void Pipeline::list_quarters(const Batch& batch) {
  const auto pass = [&](const Buffer* quarters) {
    launcher_.run(
        quarters_kernel, {batch.items, batch.items * per_stem},
        {families_.buffer(), static_cast<std::uint32_t>(families_.size()), cells_.buffer(),
         row_sets_.buffer(), lists_.buffer(), quarters, ledger_.buffer()});
  };
  pass(nullptr);
  make_room(lists_, 1, quarters_.capacity(), all_quarters);
  pass(quarters_.buffer());
}

void Pipeline::list_halves(const Batch& batch) {
  // Without local cursors, nothing ties a side to one group, and each set of rows gets a team.
  const auto teams = static_cast<std::uint32_t>(halves_kernel.group_size / team_size);
  const std::uint32_t shares =
      table_size(part_bits_) <= local_cursors ? 1 : batch.most_row_sets / teams + 1;
  const std::uint64_t items = sides_.size() * shares * halves_kernel.group_size;
  const auto pass = [&](const Buffer* halves) {
    launcher_.run(halves_kernel, {items, batch.halves * per_half},
                  {sides_.buffer(), shares, families_.buffer(), lists_.buffer(), quarters_.buffer(),
                   batch.crossing, part_bits_, buckets_.buffer(), halves, ledger_.buffer()});
  };
  pass(nullptr);
  make_room(buckets_, 1U << part_bits_, halves_.capacity(), all_halves);
  pass(halves_.buffer());
}

void Pipeline::make_room(const Array<std::uint32_t>& table, std::uint32_t width,
                         std::uint32_t capacity, Entry total) {
  launcher_.run(room_kernel, {table.size() / (width + 1), table.size() * per_bucket},
                {table.buffer(), width, capacity, ledger_.buffer(), std::uint32_t{total}});
}

/// A leaf looks at about the square root of the buckets in each of its two rows.
void Pipeline::cut_tiles(Range leaves) {
  launcher_.run(tiles_kernel, {leaves.size(), leaves.size() * per_bucket << (part_bits_ / 2 + 2)},
                {static_cast<std::uint32_t>(leaves.begin), buckets_.buffer(), part_bits_,
                 tiles_.buffer(), tiles_.capacity(), ledger_.buffer()});
}

/// The leaves have been cut, and the report has their tiles. False if those of one do not fit.
bool Pipeline::match_leaves(Range leaves, const std::stop_token& stop) {
  const std::uint64_t tiles = report_[all_tiles].value();
  if (tiles <= tiles_.capacity()) {
    launcher_.run(
        match_kernel, {tiles * match_kernel.group_size, tiles * per_tile},
        {tiles_.buffer(), buckets_.buffer(), part_bits_, halves_.buffer(), ledger_.buffer()});
    return true;
  }
  if (leaves.size() == 1) return false;
  const auto step = std::max<std::uint64_t>(leaves.size() * tiles_.capacity() / tiles / 2, 1);
  for (std::uint64_t first = leaves.begin; first < leaves.end; first += step) {
    const Range part{first, std::min(first + step, leaves.end)};
    ledger_.clear_first(first_score);
    cut_tiles(part);
    if (!wait(stop)) break;
    if (!match_leaves(part, stop)) return false;
  }
  return true;
}

}  // namespace boardbench::queens::opencl
