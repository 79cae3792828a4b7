#include "exec/mpi/task_client.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "exec/mpi/protocol.hpp"

namespace boardbench::exec {
namespace {

class TaskClient {
 public:
  TaskClient(Transport& transport, const TaskList& tasks, const Team& team)
      : transport_(transport),
        tasks_(tasks),
        team_(team),
        bounds_(transport, tasks, leader_rank, leader_rank + 1) {}

  void run(double split_s) {
    const auto collect = [&](const Batch& batch) {
      const std::scoped_lock lock(mutex_);
      finished_.push_back(batch);
    };
    const Watch watch{message_interval, [&] { exchange(); }, [&] { await_go(); }};
    try {
      const Times times = drive(tasks_, team_, queue_, collect, stop_.get_token(), watch);
      const double closing_s = system_clock().wall() - started_s_ - times.wall_s;
      sign_off({.cpu_s = split_s + times.cpu_s,
                .closing_s = closing_s,
                .startup_s = times.startup_s,
                .waiting = times.waiting},
               TaskFault(""));
    } catch (const TaskFault& fault) {
      sign_off({.cpu_s = split_s + process_cpu() - cpu_before_}, fault);
    }
  }

 private:
  void await_go() {
    send(transport_, leader_rank, Tag::ready);
    await(transport_);
    started_s_ = system_clock().wall();
    cpu_before_ = process_cpu();
    read_messages();
  }

  void sign_off(Report report, const TaskFault& fault) {
    report.cpu_s = work_cpu_s(report.cpu_s);
    report.suspended = system_clock().suspensions() != suspensions_before_;
    send(transport_, leader_rank, Tag::done, report, take_finished(), tasks_.witnesses(),
         std::string(fault.what()), fault.earlier());
  }

  void read_messages() {
    while (const auto packet = transport_.poll()) {
      if (bounds_.hear(*packet)) continue;
      if (tag_of(*packet) == Tag::stop) {
        stop_.request_stop();
        continue;
      }
      Unpacker grant(packet->bytes);
      queue_.push(grant.next<Ranges>());
      may_ask_ = !grant.next<bool>();
      if (!may_ask_) queue_.close();
    }
  }

  /// A request and its answer take a tick or two, so the stock is sized to outlast several at the
  /// latest pace. It is never less than a grain for each thread, and one odd task moves it only so
  /// far.
  void resize_stock(const std::vector<Batch>& batches) {
    constexpr double stock_s = 8 * std::chrono::duration<double>(message_interval).count();
    double tasks = 0;
    double seconds = 0;
    for (const Batch& batch : batches) {
      tasks += static_cast<double>(batch.size());
      seconds += batch.busy_s;
    }
    if (seconds <= 0) return;
    const auto for_each_thread = static_cast<std::uint64_t>(std::ceil(stock_s * tasks / seconds));
    stock_ =
        std::clamp(team_.threads * for_each_thread, std::max(least_stock_, stock_ / 2), 8 * stock_);
  }

  /// Finished batches wait a while for a request to travel with, since each message has a cost.
  void exchange() {
    constexpr int most_silent_ticks = 50;
    read_messages();
    bounds_.tell();
    const bool ask = queue_.size() < stock_ && std::exchange(may_ask_, false);
    if (!ask && ++silent_ticks_ < most_silent_ticks) return;
    silent_ticks_ = 0;
    const std::vector<Batch> batches = take_finished();
    resize_stock(batches);
    if (!ask && batches.empty()) return;
    send(transport_, leader_rank, Tag::report,
         Report{ask ? stock_ : 0, work_cpu_s(process_cpu() - cpu_before_)}, batches,
         tasks_.witnesses());
  }

  [[nodiscard]] double work_cpu_s(double own_cpu_s) const {
    return tasks_.runs_outside() ? tasks_.outside_cpu_s() : own_cpu_s;
  }

  std::vector<Batch> take_finished() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(finished_, {});
  }

  Transport& transport_;
  const TaskList& tasks_;
  const Team& team_;
  BoundRelay bounds_;
  std::uint64_t least_stock_ = team_.threads * team_.grain_for(tasks_);
  std::uint64_t stock_ = least_stock_;  // How many tasks to have in hand.
  bool may_ask_ = false;                // The first grant comes unasked.
  int silent_ticks_ = 0;
  double started_s_ = 0;
  double cpu_before_ = 0;
  std::int64_t suspensions_before_ = system_clock().suspensions();
  TaskQueue queue_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::vector<Batch> finished_;
};

}  // namespace

void work_for_leader(Transport& transport, const TaskList& tasks, const Team& team,
                     double split_s) {
  TaskClient(transport, tasks, team).run(split_s);
}

}  // namespace boardbench::exec
