#include "workloads/queens/opencl/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <tuple>

namespace boardbench::queens::opencl {

extern const std::string_view kernel_text;

namespace {

using exec::opencl::Buffer;
using exec::opencl::DeviceInfo;
using exec::opencl::Kernel;

constexpr Kernel room_kernel{"make_room", 64, 256};
constexpr Kernel quarters_kernel{"list_quarters", 64, 256};
constexpr Kernel halves_kernel{"list_halves", 256, 32};
constexpr Kernel tiles_kernel{"cut_tiles", 64, 256};
constexpr Kernel match_kernel{"match_tiles", 128, 2048};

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

/// Tiles are cut and matched this many at a time, at most.
constexpr std::uint64_t most_tiles = 1 << 20;

std::uint64_t bytes_for(std::uint64_t share, const Setup& setup) {
  return std::min(setup.memory / 64 * share, setup.device.largest_buffer);
}

/// Enough work to hide the cost of a batch's launches, and little enough for progress to show.
std::uint64_t halves_to_keep_busy(const DeviceInfo& device) {
  return device.compute_units << (device.kind == DeviceInfo::Kind::gpu ? 21 : 18);
}

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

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
      scores_(*queue_, setup.device.largest_buffer),
      total_(*queue_, setup.device.largest_buffer),
      row_sets_(*queue_, bytes_for(row_sets_share, setup)),
      lists_(*queue_, bytes_for(lists_share, setup)),
      quarters_(*queue_, bytes_for(quarters_share, setup)),
      buckets_(*queue_, bytes_for(buckets_share, setup)),
      halves_(*queue_, bytes_for(halves_share, setup)),
      tiles_(*queue_, bytes_for(tiles_share, setup)) {}

std::optional<std::vector<std::uint64_t>> Pipeline::count(std::span<const join::Pairing> pairings,
                                                          const std::stop_token& stop) {
  const Batch batch(pairings, setup_.key_bits);
  const bool fits = upload(batch) && list_quarters(batch, stop) && list_halves(batch, stop) &&
                    match(pairings.size(), stop);
  if (!fits) return std::nullopt;
  std::vector<std::uint64_t> solutions;
  for (const Sum score : scores_.read()) {
    solutions.push_back(score.value() * (pairings[solutions.size()].weight / 2));
  }
  return solutions;
}

double Pipeline::load() const {
  const auto fill = [](const auto& array) { return 2 * ratio(array.size(), array.limit()); };
  return std::max({fill(lists_), fill(quarters_), fill(buckets_), fill(halves_),
                   ratio(halves_.size(), halves_to_keep_busy(setup_.device))});
}

bool Pipeline::upload(const Batch& batch) {
  return cells_.assign(batch.cells) && families_.assign(batch.families) &&
         row_sets_.assign(batch.row_sets) && sides_.assign(batch.sides);
}

bool Pipeline::list_quarters(const Batch& batch, const std::stop_token& stop) {
  const auto pass = [&](const Buffer* quarters) {
    launcher_.run(quarters_kernel, batch.items,
                  {families_.buffer(), static_cast<std::uint32_t>(families_.size()),
                   cells_.buffer(), row_sets_.buffer(), lists_.buffer(), quarters},
                  stop);
  };
  if (!lists_.assign_zeros(2 * batch.row_sets.size())) return false;
  pass(nullptr);
  if (!quarters_.resize(make_room(lists_, 1, stop))) return false;
  pass(quarters_.buffer());
  return true;
}

bool Pipeline::list_halves(const Batch& batch, const std::stop_token& stop) {
  // Without local cursors, nothing ties a side to one group, and each set of rows gets a team.
  const auto teams = static_cast<std::uint32_t>(halves_kernel.group_size / team_size);
  const std::uint32_t shares =
      table_size(part_bits_) <= local_cursors ? 1 : batch.most_row_sets / teams + 1;
  const auto pass = [&](const Buffer* halves) {
    launcher_.run(halves_kernel, sides_.size() * shares * halves_kernel.group_size,
                  {sides_.buffer(), shares, families_.buffer(), lists_.buffer(), quarters_.buffer(),
                   batch.crossing, part_bits_, buckets_.buffer(), halves},
                  stop);
  };
  if (!buckets_.assign_zeros(sides_.size() * table_size(part_bits_))) return false;
  pass(nullptr);
  if (!halves_.resize(make_room(buckets_, 1U << part_bits_, stop))) return false;
  pass(halves_.buffer());
  return true;
}

bool Pipeline::match(std::uint64_t pairings, const std::stop_token& stop) {
  const std::uint64_t room = std::min(most_tiles, tiles_.limit());
  if (!scores_.assign_zeros(pairings) || !tiles_.resize(room)) return false;
  const std::uint64_t all_leaves = pairings << setup_.key_bits;
  for (std::uint64_t first = 0, step = all_leaves; first < all_leaves;) {
    const Range leaves{first, std::min(first + step, all_leaves)};
    const std::uint64_t tiles = cut_tiles(leaves, stop);
    if (tiles > room) {
      if (leaves.size() == 1) return false;
      step = std::max<std::uint64_t>(leaves.size() * room / tiles / 2, 1);
      continue;
    }
    launcher_.run(
        match_kernel, tiles * match_kernel.group_size,
        {tiles_.buffer(), buckets_.buffer(), part_bits_, halves_.buffer(), scores_.buffer()}, stop);
    first = leaves.end;
  }
  return true;
}

/// Returns the length of all the table's lists together.
std::uint64_t Pipeline::make_room(const Array<std::uint32_t>& table, std::uint32_t width,
                                  const std::stop_token& stop) {
  launcher_.run(room_kernel, table.size() / (width + 1), {table.buffer(), width, fresh_total()},
                stop);
  return total_.read().front().value();
}

/// Returns how many tiles the leaves have, which may be more than were written.
std::uint64_t Pipeline::cut_tiles(Range leaves, const std::stop_token& stop) {
  launcher_.run(tiles_kernel, leaves.size(),
                {static_cast<std::uint32_t>(leaves.begin), buckets_.buffer(), part_bits_,
                 tiles_.buffer(), static_cast<std::uint32_t>(tiles_.size()), fresh_total()},
                stop);
  return total_.read().front().value();
}

const Buffer* Pipeline::fresh_total() {
  std::ignore = total_.assign_zeros(1);
  return total_.buffer();
}

}  // namespace boardbench::queens::opencl
