#include "run/execution.hpp"

#include <thread>

#include "exec/mpi/task_server.hpp"
#include "exec/threads/deadline.hpp"

namespace boardbench::run {

using exec::Tag;

Elapsed execute(const Sweep& sweep, std::size_t series_index, exec::Accumulator& sum,
                std::optional<double> time_limit, const std::function<void(const Elapsed&)>& tick) {
  const plan::Series& series = sweep.plan.series[series_index];
  const exec::Team team = exec::team_for(setting_on(sweep.leader.cluster(), series));
  const Device* device = sweep.devices.of(series);
  exec::Transport& transport = sweep.leader.transport();

  sweep.leader.set_followers_idle(false);
  for (int rank = 1; rank < team.ranks; ++rank) {
    send(transport, rank, Tag::run, series_index, team.ranks);
  }
  std::ignore = sweep.leader.gather(team.ranks - 1, sweep.interrupt);
  if (sweep.interrupted()) return {};

  const exec::Deadline deadline(sweep.interrupt, time_limit);
  const double start = sweep.clock.wall();
  const double cpu_before = exec::process_cpu();
  for (int rank = 1; rank < team.ranks; ++rank) send(transport, rank, Tag::go);

  const auto tasks = tasks_of(*series.job, device, sweep.plan.share());
  const std::uint64_t count = tasks->size();
  exec::TaskQueue queue(
      exec::spread(sum.sum().done.missing(count), *tasks, team.grain_for(*tasks)));
  const double split_s = sweep.clock.wall() - start;
  exec::Times times{split_s, exec::process_cpu() - cpu_before, split_s};

  exec::TaskServer server(
      transport, team, *tasks, queue, [&](const exec::Batch& batch) { sum.add(batch); },
      deadline.token());
  exec::Watch watch;
  if (team.ranks > 1) watch.interval = exec::message_interval;
  watch.tick = [&] {
    server.serve();
    const double cpu_s = exec::process_cpu() - cpu_before + server.followers_cpu();
    tick({count, {sweep.clock.wall() - start, cpu_s}});
  };
  times += exec::drive(
      *tasks, team, queue, [&](const exec::Batch& batch) { sum.add(batch.later_by(split_s)); },
      deadline.token(), watch, sweep.clock);
  while (!server.all_done() && !sweep.interrupted()) {
    watch.tick();
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }

  sweep.leader.set_followers_idle(server.all_done());
  times.cpu_s += server.followers_cpu();
  if (team.ranks > 1) times.wall_s = sweep.clock.wall() - start;
  return {count, times, server.any_suspended(), split_s};
}

}  // namespace boardbench::run
