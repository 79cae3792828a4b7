#include "workloads/search/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace boardbench::search {
namespace {

constexpr std::size_t audited_slot = 0;
/// One for each result: a sum's lower half, or how many tasks attain a minimum or maximum.
constexpr std::size_t first_result_slot = 1;

/// The workers of a list, kept between the waves of a pass, since each has a program to start.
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
  AuditPass(std::unique_ptr<TaskList> tasks, Declaration declaration, Audit audit, Shard shard,
            double later_percent)
      : tasks_(std::move(tasks)),
        declaration_(std::move(declaration)),
        audit_(audit),
        is_whole_(std::max(audit.percent, later_percent) >= 100),
        sample_(audit.sample(shard, tasks_->size(), later_percent)),
        pool_(*tasks_) {}

  [[nodiscard]] std::uint64_t size() const override { return sample_.size(); }

  void learn(const Tally& timed) override {
    timed_ = timed;
    tasks_->tighten(timed);
  }

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    return [this, worker = pool_.borrow(isa)](std::uint64_t index, const std::stop_token& stop) {
      return check(sample_[index], *worker, stop);
    };
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Tally& recorded,
                                                         const Tally& timed) const override {
    if (recorded.checksum == timed.checksum) return contradiction_of_totals(recorded);
    return "the audit disagrees with the timed run: a sampled task gave other results the second "
           "time, but they must depend on its number alone";
  }

 private:
  std::optional<Recording> check(std::uint64_t task, Worker& worker,
                                 const std::stop_token& stop) const {
    const std::optional<Tally> tally = worker.run(task, stop);
    if (!tally) return std::nullopt;
    Recording found;
    found.tally[audited_slot] = 1;
    found.tally.checksum = tally->checksum;
    for (std::size_t index = 0; index < declaration_.results.size(); ++index) {
      if (declaration_.is_answer(index)) note_result(task, *tally, index, found);
    }
    if (declaration_.shared || audit_.samples(task, tasks_->size())) return found;
    const std::optional<Tally> again = worker.run(task, stop);
    if (!again) return std::nullopt;
    if (hash_of(task, *again, declaration_) != hash_of(task, *tally, declaration_)) {
      found.faults.push_back(fmt::format("the audit ran task {} twice, with other results", task));
    }
    return found;
  }

  void note_result(std::uint64_t task, Tally tally, std::size_t index, Recording& found) const {
    const Result& result = declaration_.results[index];
    std::uint64_t& slot = found.tally[first_result_slot + index];
    if (result.rule == Rule::sum) {
      slot = tally.value(index).value_or(0);
      return;
    }
    slot = tally.value(index) == timed_.value(index) ? 1 : 0;
    tally += timed_;
    if (tally.value(index) == timed_.value(index)) return;
    found.faults.push_back(
        fmt::format("the audit of task {} finds {} = {}, but the timed run has {}", task,
                    result.name, value_text(tally.value(index)), value_text(timed_.value(index))));
  }

  /// No task need attain a shared result again, and a shard's sum may be too wide for its slot.
  [[nodiscard]] std::optional<std::string> contradiction_of_totals(const Tally& recorded) const {
    if (!is_whole_ || declaration_.shared) return std::nullopt;
    for (std::size_t index = 0; index < declaration_.results.size(); ++index) {
      const std::optional<std::int64_t> total = timed_.value(index);
      if (!total || !declaration_.is_answer(index)) continue;
      const Result& result = declaration_.results[index];
      const auto again = static_cast<std::int64_t>(recorded[first_result_slot + index]);
      if (result.rule == Rule::sum ? again == *total : again > 0) continue;
      return fmt::format("the audit of all its tasks does not give {} = {}", result.name, *total);
    }
    return std::nullopt;
  }

  std::unique_ptr<TaskList> tasks_;
  Declaration declaration_;
  Audit audit_;
  bool is_whole_;
  std::vector<std::uint64_t> sample_;
  Tally timed_;
  mutable WorkerPool pool_;
};

}  // namespace

std::unique_ptr<Pass> make_audit_pass(std::unique_ptr<TaskList> tasks, Declaration declaration,
                                      Audit audit, Shard shard, double later_percent) {
  return std::make_unique<AuditPass>(std::move(tasks), std::move(declaration), audit, shard,
                                     later_percent);
}

std::string describe_audit(const Tally& pass, std::uint64_t tasks) {
  const double share =
      static_cast<double>(pass[audited_slot]) / std::max(1.0, static_cast<double>(tasks));
  return fmt::format("{} of {} tasks ({:.3g}%)", pass[audited_slot], tasks, 100 * share);
}

}  // namespace boardbench::search
