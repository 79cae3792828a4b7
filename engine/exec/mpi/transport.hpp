#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace boardbench::exec {

struct Packet {
  int from = 0;
  int tag = 0;
  std::string bytes;
};

/// Messages between the ranks of one launch. Those from one rank to another keep their order.
/// Only the main thread may use it.
class Transport {
 public:
  virtual ~Transport() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  /// May wait until the other rank polls or sends.
  virtual void send(int to, int tag, std::string_view bytes) = 0;
  /// Never waits: MPI's own waiting spins, on a core that a worker needs.
  virtual std::optional<Packet> poll() = 0;
  /// Every rank calls this last. A rank that exits without it ends the whole launch.
  virtual void finish() = 0;
};

/// How many ranks a launcher such as mpirun or srun started this process with, if one did.
std::optional<int> launched_ranks();

/// True if srun has started this program several times, with no MPI between the copies.
bool is_one_of_unconnected_copies();

/// The transport of a process that has no other ranks.
std::unique_ptr<Transport> alone();

/// Joins the other ranks, if there are any. MPI is in a module that is loaded only then, so a plain
/// run starts at once and needs no MPI on its machine. If the ranks cannot be joined, it
/// throws InputError, unless the process may work alone.
std::unique_ptr<Transport> connect(bool may_work_alone = false);

bool has_mpi_module();

}  // namespace boardbench::exec
