#include "exec/mpi/task_server.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace boardbench::exec {

TaskServer::TaskServer(Transport& transport, const Team& team, const TaskList& tasks,
                       TaskQueue& queue, Sink sink, std::stop_token stop)
    : transport_(transport),
      ranks_(team.ranks),
      queue_(queue),
      sink_(std::move(sink)),
      stop_(std::move(stop)),
      grain_(team.grain_for(tasks)),
      last_reports_(ranks_),
      bounds_(transport, tasks, 1, ranks_),
      working_(ranks_ - 1) {
  bounds_.tell();
  if (team.scheduler == Scheduler::equal_split && ranks_ > 1) {
    grant_equal_shares(grain_);
  } else {
    for (int rank = 1; rank < ranks_; ++rank) grant(rank, team.threads * grain_);
  }
}

void TaskServer::serve() {
  if (stop_.stop_requested() && !std::exchange(stop_sent_, true)) {
    for (int rank = 1; rank < ranks_; ++rank) send(transport_, rank, Tag::stop);
  }
  // Bounded, so that a flood of reports cannot keep the caller from its checkpoints.
  for (int served = 0; served < 4 * ranks_ && !all_done(); ++served) {
    const std::optional<Packet> packet = transport_.poll();
    if (!packet) break;
    if (!bounds_.hear(*packet)) take_report(*packet);
  }
  if (!all_done()) bounds_.tell();
}

void TaskServer::take_report(const Packet& packet) {
  Report& report = last_reports_[packet.from];
  std::vector<Batch> batches;
  Unpacker news(packet.bytes);
  news.into(report, batches);
  keep_best(witnesses_, news.next<Witnesses>());
  if (report.wanted > 0) grant(packet.from, report.wanted);
  for (Batch& batch : batches) {
    batch.rank = packet.from;
    sink_(batch);
  }
  if (tag_of(packet) != Tag::done) return;
  --working_;
  closing_s_ = report.closing_s;
  if (const auto why = news.next<std::string>(); !why.empty()) {
    const TaskFault fault(fmt::format("on rank {}, {}", packet.from, why),
                          news.next<TaskFault::Earlier>());
    if (fault.is_graver_than(fault_)) fault_ = fault;
  }
}

double TaskServer::followers_cpu() const {
  double cpu_s = 0;
  for (const Report& report : last_reports_) cpu_s += report.cpu_s;
  return cpu_s;
}

void TaskServer::add_followers(Times& times) const {
  for (int rank = 1; rank < ranks_; ++rank) {
    const Report& report = last_reports_[rank];
    times.startup_s = std::max(times.startup_s, report.startup_s);
    if (!report.waiting) times.waiting.reset();
    if (times.waiting) times.waiting = *times.waiting + *report.waiting;
  }
}

bool TaskServer::any_suspended() const {
  return std::ranges::any_of(last_reports_, &Report::suspended);
}

/// Grants shrink as the queue does, so that no rank is left holding the end of the job.
void TaskServer::grant(int rank, std::uint64_t wanted) {
  const std::uint64_t fair = queue_.size() / ranks_ / 2;
  const Ranges granted = queue_.take_many(std::max(grain_, std::min(wanted, fair)));
  send(transport_, rank, Tag::grant, granted, /*is_last=*/granted.empty());
}

void TaskServer::grant_equal_shares(std::uint64_t grain) {
  const auto shares = split_equally(queue_.take_many(queue_.size()), ranks_, grain);
  queue_.push(shares[leader_rank]);
  for (int rank = 1; rank < ranks_; ++rank) {
    send(transport_, rank, Tag::grant, shares[rank], /*is_last=*/true);
  }
}

}  // namespace boardbench::exec
