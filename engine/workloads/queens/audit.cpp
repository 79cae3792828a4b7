#include "workloads/queens/audit.hpp"

#include "core/csv.hpp"
#include "core/random.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

// The slots of the pass's tally. The last is that of the timed run too.
constexpr std::size_t audited_slot = 0;
constexpr std::size_t mismatch_slot = 1;
constexpr std::size_t later_slot = 2;  // The audited tasks that have no fingerprint.
constexpr std::size_t checksum_slot = 3;
constexpr std::size_t summed_slot = 4;  // The tasks in the checksum, which format 2 did not keep.
constexpr std::size_t fingerprint_slot = 31;
static_assert(fingerprint_slot > quarter_turn_slot);

std::uint64_t fingerprint(std::uint64_t task, const Tally& tally) {
  std::uint64_t hash = task;
  for (std::size_t slot = 0; slot < fingerprint_slot; ++slot) hash = mix(hash, tally[slot]);
  return hash;
}

/// Unlike a fingerprint, it adds up as tallies do.
std::uint64_t checksum(const Tally& tally) {
  std::uint64_t sum = 0;
  for (std::size_t slot = 0; slot < fingerprint_slot; ++slot) sum += (mix(slot) | 1) * tally[slot];
  return sum;
}

class FingerprintTasks final : public TaskList {
 public:
  FingerprintTasks(std::unique_ptr<TaskList> tasks, Audit audit)
      : tasks_(std::move(tasks)), audit_(audit) {}

  [[nodiscard]] std::uint64_t size() const override { return tasks_->size(); }
  [[nodiscard]] std::uint64_t least_grain() const override { return tasks_->least_grain(); }
  [[nodiscard]] std::uint64_t least_block() const override { return tasks_->least_block(); }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<FingerprintWorker>(*this, isa);
  }

 private:
  class FingerprintWorker final : public Worker {
   public:
    FingerprintWorker(const FingerprintTasks& list, Isa isa)
        : list_(list), worker_(list.tasks_->make_worker(isa)) {}

    std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
      std::optional<Tally> tally = worker_->run(task, stop);
      if (tally && list_.audit_.samples(task, list_.size())) {
        (*tally)[fingerprint_slot] = fingerprint(task, *tally);
      }
      return tally;
    }

    void expect(std::span<const std::uint64_t> tasks) override { worker_->expect(tasks); }
    [[nodiscard]] bool wants_more() const override { return worker_->wants_more(); }

   private:
    const FingerprintTasks& list_;
    std::unique_ptr<Worker> worker_;
  };

  std::unique_ptr<TaskList> tasks_;
  Audit audit_;
};

class AuditPass final : public Pass {
 public:
  AuditPass(const Job& job, Audit audit, double later_percent, Shard shard,
            std::unique_ptr<TaskList> counted, std::unique_ptr<TaskList> recounted)
      : job_(job),
        audit_(audit),
        counted_(std::move(counted)),
        recounted_(std::move(recounted)),
        sample_(audit.sample(shard, counted_->size(), later_percent)) {}

  [[nodiscard]] std::uint64_t size() const override { return sample_.size(); }

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    return [this, kernel = std::shared_ptr(counted_->make_worker(isa)),
            auditor = std::shared_ptr(recounted_->make_worker(isa))](
               std::uint64_t index, const std::stop_token& stop) -> std::optional<Recording> {
      const std::optional<Tally> counted = kernel->run(sample_[index], stop);
      const std::optional<Tally> recounted = auditor->run(sample_[index], stop);
      if (!counted || !recounted) return std::nullopt;
      return compare(sample_[index], *counted, *recounted);
    };
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Tally& recorded,
                                                         const Tally& timed) const override {
    const bool is_whole = recorded[summed_slot] == counted_->size();
    const bool agrees = recorded[fingerprint_slot] == timed[fingerprint_slot] &&
                        (!is_whole || recorded[checksum_slot] == checksum(timed));
    if (agrees || recorded[mismatch_slot] > 0) return std::nullopt;
    return "the audit found that the timed run miscounted one of the tasks in queens_audit.csv, "
           "which the kernel now counts right; suspect the hardware";
  }

 private:
  [[nodiscard]] Recording compare(std::uint64_t task, const Tally& counted,
                                  const Tally& recounted) const {
    Recording found{.rows = {""}};
    Csv(found.rows.front())
        .row(job_.number, job_.size, job_.method, task, counted[total_slot], recounted[total_slot]);
    found.tally[audited_slot] = found.tally[summed_slot] = 1;
    found.tally[checksum_slot] = checksum(recounted);
    if (audit_.samples(task, counted_->size())) {
      found.tally[fingerprint_slot] = fingerprint(task, recounted);
    } else {
      found.tally[later_slot] = 1;
    }
    if (fingerprint(task, counted) == fingerprint(task, recounted)) return found;
    found.tally[mismatch_slot] = 1;
    found.faults = {
        fmt::format("the audit of task {} disagrees with the kernel, which counts {} "
                    "solutions where the recount has {}",
                    task, counted[total_slot], recounted[total_slot])};
    return found;
  }

  const Job& job_;
  Audit audit_;
  std::unique_ptr<TaskList> counted_;
  std::unique_ptr<TaskList> recounted_;
  std::vector<std::uint64_t> sample_;
};

}  // namespace

std::unique_ptr<TaskList> with_fingerprints(std::unique_ptr<TaskList> tasks, Audit audit) {
  return std::make_unique<FingerprintTasks>(std::move(tasks), audit);
}

std::unique_ptr<Pass> make_audit_pass(const Job& job, Audit audit, double later_percent,
                                      Shard shard, std::unique_ptr<TaskList> counted,
                                      std::unique_ptr<TaskList> recounted) {
  return std::make_unique<AuditPass>(job, audit, later_percent, shard, std::move(counted),
                                     std::move(recounted));
}

std::string describe_audit(const Tally& pass, std::uint64_t tasks) {
  const double share =
      static_cast<double>(pass[audited_slot]) / std::max(1.0, static_cast<double>(tasks));
  std::string text =
      fmt::format("{} of {} tasks ({:.3g}%)", pass[audited_slot], tasks, 100 * share);
  if (pass[later_slot] > 0 && pass[summed_slot] < tasks) {
    text += fmt::format(", {} without fingerprints", pass[later_slot]);
  }
  if (pass[mismatch_slot] > 0) text += fmt::format(", {} wrong", pass[mismatch_slot]);
  return text;
}

}  // namespace boardbench::queens
