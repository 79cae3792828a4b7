// Takes a batch of pairings through the kernels: quarters, halves, tiles and matching.
#pragma once

#include <cstdint>
#include <memory>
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

/// A pair of halves scores 2, or 1 if either is tied.
inline std::uint64_t solutions_of(const join::Pairing& pairing, std::uint64_t score) {
  return score * (pairing.weight / 2);
}

/// The host needs to hear from the device once in a batch, between listing and matching. Neither
/// step waits, so the next batch can be listed behind the matching, and one wait serves both:
///
///   list 1 | wait | match 1, list 2 | wait | match 2, list 3 | wait | ...
class Pipeline {
 public:
  enum class Fit {
    yes,
    next_time,  ///< A buffer was too short, and has grown. The batch must be listed again.
    no,         ///< The lists are too long for the memory.
  };

  /// The setup outlives it.
  explicit Pipeline(const Setup& setup);

  /// Has the next batch finish whatever compiling the driver has put off.
  void warm_up() { launcher_.warm_up(); }

  /// The halves of a batch that keeps the device busy and still leaves room to spare.
  [[nodiscard]] std::uint64_t full_batch() const;
  /// Those that an idle device should start on, to have work while a full batch is planned.
  [[nodiscard]] std::uint64_t first_batch() const { return full_batch() / 4; }

  /// Queues the listing of quarters, halves and tiles. False if the tables do not fit the memory.
  bool list(const Batch& batch);

  /// Waits for all that is queued. False after a stop, which loses that.
  bool wait(const std::stop_token& stop);

  /// After a wait, queues the matching of the batch that was listed. If that has more tiles than
  /// their buffer holds, it waits for all but the last of them.
  Fit match(const std::stop_token& stop);

  /// After a wait, the score of each pairing in the batch that was matched.
  [[nodiscard]] std::vector<std::uint64_t> scores() const;

 private:
  template <typename T>
  using Array = exec::opencl::Array<T>;

  struct Sum {
    std::uint32_t low;
    std::uint32_t high;

    [[nodiscard]] std::uint64_t value() const { return std::uint64_t{high} << 32 | low; }
  };

  /// The places in the ledger, as rows.cl has them.
  enum Entry : std::uint32_t { overflows, all_quarters, all_halves, all_tiles, first_score };

  struct Tile {
    std::uint32_t block_row, query_row, first_blocked, first_query, columns;
  };

  bool upload(const Batch& batch);
  void list_quarters(const Batch& batch);
  void list_halves(const Batch& batch);
  void make_room(const Array<std::uint32_t>& table, std::uint32_t width, std::uint32_t capacity,
                 Entry total);
  void cut_tiles(Range leaves);
  bool match_leaves(Range leaves, const std::stop_token& stop);

  [[nodiscard]] std::uint64_t listed_pairings() const { return sides_.size() / 2; }
  [[nodiscard]] Range all_leaves() const { return {0, listed_pairings() << setup_.key_bits}; }

  const Setup& setup_;
  std::uint32_t part_bits_;
  std::unique_ptr<exec::opencl::Queue> queue_;
  exec::opencl::Launcher launcher_;

  Array<join::Mask> cells_;
  Array<Family> families_;
  Array<Side> sides_;
  Array<Sum> ledger_;
  std::vector<Sum> report_;  ///< The ledger at the latest wait.

  Array<Lines> row_sets_;
  Array<std::uint32_t> lists_;  ///< Where each list of quarters begins and ends.
  Array<join::Mask> quarters_;
  Array<std::uint32_t> buckets_;  ///< The same for halves, in rows.
  Array<std::uint32_t> halves_;
  Array<Tile> tiles_;
};

}  // namespace boardbench::queens::opencl
