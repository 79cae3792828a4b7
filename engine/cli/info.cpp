// `boardbench info`: lists the CPU, its instruction sets, the devices and the methods.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/build_info.hpp"
#include "exec/mpi/transport.hpp"
#include "exec/opencl/devices.hpp"

namespace boardbench::cli {
namespace {

std::string list_methods(const Workload& workload) {
  Listing listing{{{workload.method_noun, Type::text}, {"revision"}, {"what it does", Type::text}}};
  for (const Method& method : workload.methods) {
    listing.rows.push_back({{workload.method_noun, method.name},
                            {"revision", method.revision},
                            {"what it does", method.summary}});
  }
  return render(listing, Format::table);
}

}  // namespace

int info(Workloads workloads) {
  const exec::Machine machine = exec::inspect_machine();
  const BuildInfo& build = build_info();
  print(
      fmt::format("boardbench    {}\n"
                  "build         {}, {}, {} MPI\n"
                  "CPU           {}\n"
                  "topology      physical cores {}, hardware threads {}, NUMA nodes {}\n"
                  "usable cores  {}\n"
                  "memory        {:.1f} GB\n"
                  "ISAs          {}\n",
                  release(), build.type, build.compiler,
                  exec::has_mpi_module() ? "with" : "without", machine.cpu, machine.topology.cores,
                  machine.topology.cpus.size(), machine.topology.numa_nodes, machine.usable_cores,
                  static_cast<double>(machine.memory_bytes) / 1e9, fmt::join(machine.isas, " ")));
  print(fmt::format("devices       {}\n",
                    fmt::join(exec::opencl::describe_devices(), "\n              ")));
  for (const Workload* workload : workloads) {
    if (!workload->methods.empty()) print('\n' + list_methods(*workload));
  }
  return 0;
}

}  // namespace boardbench::cli
