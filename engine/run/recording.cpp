#include "run/recording.hpp"

#include <algorithm>

#include "exec/threads/function_tasks.hpp"

namespace boardbench::run {

Recording record_wave(const Pass& pass, Range wave, const exec::Team& team,
                      const std::stop_token& stop, const exec::Watch& watch) {
  std::vector<std::optional<Recording>> parts(wave.size());
  const exec::FunctionTasks tasks(parts.size(), [&](Isa isa) {
    return
        [&, record = pass.make_recorder(isa)](std::uint64_t index, const std::stop_token& stopped) {
          parts[index] = record(wave.begin + index, stopped);
          return only_if(parts[index].has_value(), Tally{});
        };
  });
  Recording whole{.tasks = 0};
  try {
    exec::drive_all(tasks, team, stop, watch);
  } catch (const OutdatedProgram&) {
    throw;
  } catch (const TaskFault& fault) {
    whole.failure = fault.what();
  }
  for (const std::optional<Recording>& part : parts) {
    if (!part) break;
    whole += *part;
  }
  return whole;
}

void for_each_wave(const Pass& pass, Range tasks, int workers,
                   const std::function<std::uint64_t(Range)>& do_wave) {
  constexpr std::uint64_t bytes_in_memory = 4 << 20;
  constexpr double brief_s = 2;
  const std::uint64_t least = workers;
  const std::uint64_t most = std::clamp(bytes_in_memory / pass.bytes_per_task(), least, 64 * least);
  for (std::uint64_t length = least; tasks.size() > 0;) {
    const double began = exec::system_clock().wall();
    const Range wave{tasks.begin, std::min(tasks.begin + length, tasks.end)};
    if (do_wave(wave) < wave.size()) return;
    tasks.begin = wave.end;
    if (exec::system_clock().wall() - began < brief_s) length = std::min(2 * length, most);
  }
}

Tally print_pass(const Pass& pass, const ShowRequest& request) {
  exec::Team team = exec::team_for(request.setting);
  team.scheduler = exec::Scheduler::queue;
  team.grain = 1;
  Tally sum;
  for_each_wave(pass, {0, pass.size()}, team.threads, [&](Range wave) {
    const Recording recording = record_wave(pass, wave, team, request.stop);
    if (!recording.rows.empty()) request.print(recording.rows.front());
    sum += recording.tally;
    return recording.tasks;
  });
  return sum;
}

}  // namespace boardbench::run
