#include "exec/mpi/leader.hpp"

#include <set>

#include "core/error.hpp"
#include "core/system/build_info.hpp"

namespace boardbench::exec {

void greet_leader(Transport& transport, const std::string& shard) {
  const Machine machine = inspect_machine();
  send(transport, leader_rank, Tag::hello, release(), shard, machine.host, machine.topology.cpus,
       machine.quota.cores, machine.quota.group, machine.usable_cores, machine.memory_bytes,
       machine.isas);
}

Leader::Leader(Transport& transport, const std::string& shard) : transport_(transport) {
  std::vector<Machine> machines{inspect_machine()};
  std::set<std::string> shards{shard};
  for (const auto& [rank, packet] : gather(transport_.size() - 1)) {
    Unpacker hello(packet.bytes);
    Machine machine = machines.front();
    if (const auto theirs = hello.next<std::string>(); theirs == release()) {
      shards.insert(hello.next<std::string>());
      hello.into(machine.host, machine.topology.cpus, machine.quota.cores, machine.quota.group,
                 machine.usable_cores, machine.memory_bytes, machine.isas);
    } else {
      other_release_ = fmt::format("rank {} is version {}", rank, theirs);
    }
    machines.push_back(machine);
  }
  cluster_ = combine_machines(machines);
  work_alone_ = shards.size() > 1 && shards.size() == machines.size() && !shards.contains("");
  std::map<std::string, int> ranks_on_host;
  for (const Machine& machine : machines) places_on_host_.push_back(ranks_on_host[machine.host]++);
}

Leader::~Leader() {
  if (!followers_idle_) return;
  for (int rank = 1; rank < cluster_.ranks; ++rank) {
    send(transport_, rank, work_alone_ ? Tag::work_alone : Tag::dismiss);
  }
  transport_.finish();
}

void Leader::check_releases() const {
  if (!other_release_) return;
  throw InputError("ranks differ in version: {}, and rank 0 is {}", *other_release_, release());
}

std::map<int, Packet> Leader::gather(int count, const std::stop_token& stop) const {
  std::map<int, Packet> packets;
  while (std::ssize(packets) < count) {
    std::optional<Packet> packet = await(transport_, stop);
    if (!packet) break;
    packets.emplace(packet->from, std::move(*packet));
  }
  return packets;
}

}  // namespace boardbench::exec
