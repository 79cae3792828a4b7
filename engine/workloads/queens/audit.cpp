#include "workloads/queens/audit.hpp"

#include "core/csv.hpp"
#include "core/random.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

// The slots of the pass's tally. The last is that of the timed run too.
constexpr std::size_t mismatch_slot = 1;
constexpr std::size_t later_slot = 2;  // The audited tasks that have no hash.
constexpr std::size_t checksum_slot = 3;
constexpr std::size_t summed_slot = 4;  // The tasks in the checksum, which format 2 did not keep.
constexpr std::size_t hash_slot = 31;
static_assert(hash_slot > quarter_turn_slot);

std::uint64_t task_hash(std::uint64_t task, const Tally& tally) {
  std::uint64_t hash = task;
  for (std::size_t slot = 0; slot < hash_slot; ++slot) hash = mix(hash, tally[slot]);
  return hash;
}

/// Unlike a hash, it adds up as tallies do.
std::uint64_t checksum(const Tally& tally) {
  std::uint64_t sum = 0;
  for (std::size_t slot = 0; slot < hash_slot; ++slot) sum += (mix(slot) | 1) * tally[slot];
  return sum;
}

class HashingTasks final : public TaskList {
 public:
  HashingTasks(std::unique_ptr<TaskList> tasks, Audit audit)
      : tasks_(std::move(tasks)), audit_(audit) {}

  [[nodiscard]] std::uint64_t size() const override { return tasks_->size(); }
  [[nodiscard]] std::uint64_t least_grain() const override { return tasks_->least_grain(); }
  [[nodiscard]] std::uint64_t least_block() const override { return tasks_->least_block(); }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<HashingWorker>(*this, isa);
  }

 private:
  class HashingWorker final : public Worker {
   public:
    HashingWorker(const HashingTasks& list, Isa isa)
        : list_(list), worker_(list.tasks_->make_worker(isa)) {}

    std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
      std::optional<Tally> tally = worker_->run(task, stop);
      if (tally && list_.audit_.samples(task, list_.size())) {
        (*tally)[hash_slot] = task_hash(task, *tally);
      }
      return tally;
    }

    void expect(std::span<const std::uint64_t> tasks) override { worker_->expect(tasks); }
    [[nodiscard]] bool wants_more() const override { return worker_->wants_more(); }

   private:
    const HashingTasks& list_;
    std::unique_ptr<Worker> worker_;
  };

  std::unique_ptr<TaskList> tasks_;
  Audit audit_;
};

class RecountAuditor final : public Auditor {
 public:
  RecountAuditor(const Job& job, const Problem& problem) : job_(job), problem_(problem) {}

  [[nodiscard]] std::unique_ptr<TaskList> second_route() const override {
    return split_for_audit(problem_);
  }

  [[nodiscard]] std::optional<Recording> check(const AuditedTask& task,
                                               const std::stop_token& stop) const override {
    const std::optional<Tally> counted = task.worker.run(task.number, stop);
    const std::optional<Tally> recounted = task.second_worker.run(task.number, stop);
    if (!counted || !recounted) return std::nullopt;
    return compare(task.number, task.was_hashed, *counted, *recounted);
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Tally& recorded, const Tally& timed,
                                                         std::uint64_t tasks,
                                                         bool /*is_whole*/) const override {
    const bool sums_all = recorded[summed_slot] == tasks;
    const bool agrees = recorded[hash_slot] == timed[hash_slot] &&
                        (!sums_all || recorded[checksum_slot] == checksum(timed));
    if (agrees || recorded[mismatch_slot] > 0) return std::nullopt;
    return "the audit found that the timed run miscounted one of the tasks in queens_audit.csv, "
           "which the kernel now counts right; suspect the hardware";
  }

 private:
  [[nodiscard]] Recording compare(std::uint64_t task, bool was_hashed, const Tally& counted,
                                  const Tally& recounted) const {
    Recording found{.rows = {""}};
    Csv(found.rows.front())
        .row(job_.number, job_.size, job_.method, task, counted[total_slot], recounted[total_slot]);
    found.tally[summed_slot] = 1;
    found.tally[checksum_slot] = checksum(recounted);
    if (was_hashed) {
      found.tally[hash_slot] = task_hash(task, recounted);
    } else {
      found.tally[later_slot] = 1;
    }
    if (task_hash(task, counted) == task_hash(task, recounted)) return found;
    found.tally[mismatch_slot] = 1;
    found.faults = {
        fmt::format("the audit of task {} disagrees with the kernel, which counts {} "
                    "solutions where the recount has {}",
                    task, counted[total_slot], recounted[total_slot])};
    return found;
  }

  const Job& job_;
  Problem problem_;
};

}  // namespace

std::unique_ptr<TaskList> with_hashes(std::unique_ptr<TaskList> tasks, Audit audit) {
  return std::make_unique<HashingTasks>(std::move(tasks), audit);
}

std::unique_ptr<Auditor> make_auditor(const Job& job, const Problem& problem) {
  return std::make_unique<RecountAuditor>(job, problem);
}

std::string describe_recount(const Tally& pass, std::uint64_t tasks) {
  std::string text = describe_audit(pass, tasks);
  if (pass[later_slot] > 0 && pass[summed_slot] < tasks) {
    text += fmt::format(", {} without hashes", pass[later_slot]);
  }
  if (pass[mismatch_slot] > 0) text += fmt::format(", {} wrong", pass[mismatch_slot]);
  return text;
}

}  // namespace boardbench::queens
