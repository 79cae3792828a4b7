// Takes a batch of pairings through the kernels: quarters, halves, tiles and matching.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/tasks.hpp"
#include "exec/opencl/array.hpp"
#include "exec/opencl/launcher.hpp"
#include "workloads/queens/opencl/batch.hpp"

namespace boardbench::queens::opencl {

/// The text that a device's driver compiles. It serves every size of board.
std::string kernel_source();

/// A device, its compiled kernels, and how to use them for one size of board.
struct Setup {
  exec::opencl::DeviceInfo device;
  const exec::opencl::Program* program = nullptr;
  int key_bits = 0;
  std::uint64_t memory = 0;  ///< The bytes that the lists may take.
};

/// A memory in which the smallest piece of any pairing is sure to fit.
std::uint64_t least_memory(int key_bits);

class Pipeline {
 public:
  /// The setup outlives it.
  explicit Pipeline(const Setup& setup);

  /// Has the next count finish whatever compiling the driver has put off.
  void warm_up() { launcher_.warm_up(); }

  /// The solutions that each pairing stands for, or nothing if their lists do not fit the memory.
  /// After a stop the counts mean nothing.
  std::optional<std::vector<std::uint64_t>> count(std::span<const join::Pairing> pairings,
                                                  const std::stop_token& stop);

  /// The size of the latest batch, where 1 keeps the device busy and still leaves room to spare.
  [[nodiscard]] double load() const;

 private:
  template <typename T>
  using Array = exec::opencl::Array<T>;

  struct Sum {
    std::uint32_t low;
    std::uint32_t high;

    [[nodiscard]] std::uint64_t value() const { return std::uint64_t{high} << 32 | low; }
  };

  struct Tile {
    std::uint32_t block_row, query_row, first_blocked, first_query;
  };

  // Each stage returns false if a list would overflow.
  bool upload(const Batch& batch);
  bool list_quarters(const Batch& batch, const std::stop_token& stop);
  bool list_halves(const Batch& batch, const std::stop_token& stop);
  bool match(std::uint64_t pairings, const std::stop_token& stop);

  std::uint64_t make_room(const Array<std::uint32_t>& table, std::uint32_t width,
                          const std::stop_token& stop);
  std::uint64_t cut_tiles(Range leaves, const std::stop_token& stop);
  const exec::opencl::Buffer* fresh_total();

  const Setup& setup_;
  std::uint32_t part_bits_;
  std::unique_ptr<exec::opencl::Queue> queue_;
  exec::opencl::Launcher launcher_;

  Array<join::Mask> cells_;
  Array<Family> families_;
  Array<Side> sides_;
  Array<Sum> scores_;  ///< By pairing.
  Array<Sum> total_;

  Array<Lines> row_sets_;
  Array<std::uint32_t> lists_;  ///< Where each list of quarters begins and ends.
  Array<join::Mask> quarters_;
  Array<std::uint32_t> buckets_;  ///< The same for halves, in rows.
  Array<std::uint32_t> halves_;
  Array<Tile> tiles_;
};

}  // namespace boardbench::queens::opencl
