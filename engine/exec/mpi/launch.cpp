#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "core/error.hpp"
#include "core/system/installed.hpp"
#include "exec/mpi/transport.hpp"
#include "exec/threads/machine.hpp"

namespace boardbench::exec {
namespace {

constexpr std::string_view module_name = "boardbench_mpi.so";
constexpr bool is_built_with_mpi = BOARDBENCH_WITH_MPI;

class Alone final : public Transport {
 public:
  [[nodiscard]] int rank() const override { return 0; }
  [[nodiscard]] int size() const override { return 1; }
  void send(int /*to*/, int /*tag*/, std::string_view /*bytes*/) override {
    throw std::logic_error("there is no other rank");
  }
  std::optional<Packet> poll() override { return std::nullopt; }
  void finish() override {}
};

}  // namespace

std::optional<int> launched_ranks() {
  // Open MPI; MPICH, Intel MPI and Slurm's PMI-2; Slurm's PMIx.
  const bool pmix = std::getenv("PMIX_RANK") != nullptr;
  for (const int ranks : {number_in("OMPI_COMM_WORLD_SIZE"), number_in("PMI_SIZE"),
                          pmix ? number_in("SLURM_STEP_NUM_TASKS") : 0}) {
    if (ranks > 0) return ranks;
  }
  return std::nullopt;
}

bool has_mpi_module() { return find_installed(module_name).has_value(); }

bool is_one_of_unconnected_copies() {
  return !launched_ranks() && number_in("SLURM_STEP_NUM_TASKS") > 1;
}

std::unique_ptr<Transport> alone() { return std::make_unique<Alone>(); }

std::unique_ptr<Transport> connect(bool may_work_alone) {
  const int ranks = launched_ranks().value_or(1);
  if (ranks == 1) return alone();

  if (may_work_alone && !has_mpi_module()) return alone();
  if (!is_built_with_mpi) {
    throw InputError("started on {} ranks, but built without MPI; rebuild with it, or use --shard",
                     ranks);
  }
  const std::filesystem::path path = require_installed(module_name);
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* entry = module == nullptr ? nullptr : dlsym(module, "boardbench_open_mpi");
  if (entry == nullptr) throw InputError("cannot load MPI: {}", dlerror());
  std::unique_ptr<Transport> transport(reinterpret_cast<Transport* (*)()>(entry)());
  const bool is_alone = transport->size() == 1 && may_work_alone;
  if (transport->size() != ranks && !is_alone) {
    throw InputError("started on {} ranks, but MPI sees {}; use the launcher of the MPI in {}",
                     ranks, transport->size(), path.string());
  }
  return transport;
}

}  // namespace boardbench::exec
