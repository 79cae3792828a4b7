#include "core/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/job.hpp"
#include "core/random.hpp"

namespace boardbench {
namespace {

/// Below 100. One task draws 0, so that no sample is empty.
double lot_of(std::uint64_t seed, std::uint64_t task, std::uint64_t tasks) {
  if (task == mix(seed + golden_ratio) % tasks) return 0;
  return 100 * (static_cast<double>(mix(seed, task) >> 11) * 0x1p-53);
}

/// The workers of a list, kept between the waves of a pass, since one may be slow to start.
class WorkerPool {
 public:
  explicit WorkerPool(const TaskList& tasks) : tasks_(tasks) {}

  std::shared_ptr<Worker> borrow(Isa isa) {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(workers_.emplace_back(tasks_.make_worker(isa)).get());
    Worker* worker = idle_.back();
    idle_.pop_back();
    return {worker, [this](Worker* returned) {
              const std::scoped_lock returning(mutex_);
              idle_.push_back(returned);
            }};
  }

 private:
  const TaskList& tasks_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Worker*> idle_;
};

class AuditPass final : public Pass {
 public:
  AuditPass(const AuditSource& source, std::unique_ptr<TaskList> tasks, Shard shard,
            double later_percent)
      : audit_(source.sample),
        auditor_(source.make_auditor()),
        tasks_(std::move(tasks)),
        second_route_(auditor_->second_route()),
        is_whole_(std::max(audit_.percent, later_percent) >= 100),
        sample_(audit_.sample(shard, tasks_->size(), later_percent)),
        workers_(*tasks_) {
    if (second_route_) second_workers_.emplace(*second_route_);
  }

  [[nodiscard]] std::uint64_t size() const override { return sample_.size(); }

  void learn(const Tally& timed) override {
    timed_ = timed;
    tasks_->tighten(auditor_->bound_for(timed));
  }

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    const std::shared_ptr<Worker> worker = workers_.borrow(isa);
    const std::shared_ptr<Worker> second = second_workers_ ? second_workers_->borrow(isa) : worker;
    return [this, worker, second](std::uint64_t index, const std::stop_token& stop) {
      const std::uint64_t task = sample_[index];
      const bool was_hashed = audit_.samples(task, tasks_->size());
      auto found = auditor_->check({task, was_hashed, *worker, *second, timed_}, stop);
      if (found) found->tally[Auditor::audited_slot] = 1;
      return found;
    };
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Tally& recorded,
                                                         const Tally& timed) const override {
    return auditor_->contradiction(recorded, timed, tasks_->size(), is_whole_);
  }

 private:
  Audit audit_;
  std::unique_ptr<Auditor> auditor_;
  std::unique_ptr<TaskList> tasks_;
  std::unique_ptr<TaskList> second_route_;
  bool is_whole_;
  std::vector<std::uint64_t> sample_;
  Tally timed_;
  mutable WorkerPool workers_;
  mutable std::optional<WorkerPool> second_workers_;
};

}  // namespace

bool Audit::samples(std::uint64_t task, std::uint64_t tasks) const {
  return lot_of(seed, task, tasks) < percent;
}

std::vector<std::uint64_t> Audit::sample(Shard shard, std::uint64_t tasks,
                                         double later_percent) const {
  std::vector<std::uint64_t> chosen;
  std::vector<std::pair<double, std::uint64_t>> later;
  for (std::uint64_t position = 0, end = shard.share_of(tasks); position < end; ++position) {
    const std::uint64_t task = shard.task(position);
    if (const double lot = lot_of(seed, task, tasks); lot < percent) {
      chosen.push_back(task);
    } else if (lot < later_percent) {
      later.emplace_back(lot, task);
    }
  }
  std::ranges::sort(later);
  for (const auto& [lot, task] : later) chosen.push_back(task);
  return chosen;
}

PassSource audit_pass(const TaskJob& job, double later_percent) {
  const AuditSource& source = job.parts.audit.value();
  const auto make = [&job, &source, later_percent](Shard shard, const Device* device) {
    auto tasks = device != nullptr ? device->split() : job.split();
    return std::make_unique<AuditPass>(source, std::move(tasks), shard, later_percent);
  };
  return {PassKind::check, source.tables, make};
}

std::string describe_audit(const Tally& pass, std::uint64_t tasks) {
  const std::uint64_t audited = pass[Auditor::audited_slot];
  const double share = static_cast<double>(audited) / std::max(1.0, static_cast<double>(tasks));
  return fmt::format("{} of {} tasks ({:.3g}%)", audited, tasks, 100 * share);
}

}  // namespace boardbench
