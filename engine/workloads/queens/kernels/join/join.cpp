#include "workloads/queens/kernels/join/join.hpp"

#include "workloads/queens/kernels/join/counter.hpp"
#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/join/recount.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens::join {
namespace {

class JoinWorker final : public Worker {
 public:
  JoinWorker(const Plan& plan, int size, Isa isa)
      : plan_(plan), counter_(size, Counter::usual_capacity(size), isa) {}

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    Tally tally;
    for (const Pairing& pairing : plan_.pairings(task))
      tally[total_slot] += counter_.solutions(pairing, stop);
    if (stop.stop_requested()) return std::nullopt;
    return tally;
  }

 private:
  const Plan& plan_;
  Counter counter_;
};

class AuditWorker final : public Worker {
 public:
  AuditWorker(const Plan& plan, int size, Isa /*isa*/) : plan_(plan), size_(size) {}

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    Tally tally;
    for (const Pairing& pairing : plan_.pairings(task)) {
      tally[total_slot] += recount(size_, pairing.top, Counter::usual_capacity(size_), stop);
    }
    if (stop.stop_requested()) return std::nullopt;
    return tally;
  }

 private:
  const Plan& plan_;
  int size_;
};

template <typename TaskWorker>
class JoinTasks final : public TaskList {
 public:
  JoinTasks(int size, int revision) : size_(size), plan_(size, cuts(size, revision)) {}

  [[nodiscard]] std::uint64_t size() const override { return plan_.size(); }
  /// Neighbours share their left quarters, which up to size 22 take up to a task's time to list.
  [[nodiscard]] std::uint64_t least_block() const override { return size_ <= 22 ? 128 : 1; }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<TaskWorker>(plan_, size_, isa);
  }

 private:
  int size_;
  Plan plan_;
};

}  // namespace

std::unique_ptr<TaskList> split(int size, int revision) {
  return std::make_unique<JoinTasks<JoinWorker>>(size, revision);
}

std::unique_ptr<TaskList> split_for_audit(int size, int revision) {
  return std::make_unique<JoinTasks<AuditWorker>>(size, revision);
}

std::uint64_t memory_per_thread(int size) {
  return Counter::memory(size, Counter::usual_capacity(size));
}

}  // namespace boardbench::queens::join
