#include "workloads/queens/kernels/join/join.hpp"

#include <algorithm>

#include "workloads/queens/kernels/join/halves.hpp"
#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/join/recount.hpp"
#include "workloads/queens/kernels/join/split.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens::join {
namespace {

/// How many halves of each side a worker holds at once. Up to size 22 that is enough for nearly
/// every task. Longer lists are joined batch by batch, which bounds the memory and costs time.
std::size_t batch_capacity(int size) { return std::size_t{1} << std::clamp(size - 3, 13, 21); }

class JoinWorker final : public Worker {
 public:
  JoinWorker(const Plan& plan, int size, Isa isa)
      : plan_(plan),
        tops_((size + 1) / 2, batch_capacity(size), isa),
        bottoms_(size / 2, batch_capacity(size), isa),
        counter_(make_pair_counter(batch_capacity(size), isa)) {}

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    Tally tally;
    for (const Pairing& pairing : plan_.pairings(task)) tally[total_slot] += count(pairing, stop);
    if (stop.stop_requested()) return std::nullopt;
    return tally;
  }

 private:
  std::uint64_t count(const Pairing& pairing, const std::stop_token& stop) {
    const Mask contested = pairing.top.reach() & pairing.bottom.reach();
    std::uint64_t solutions = 0;
    tops_.list(pairing.top, stop, [&](const Halves& tops) {
      bottoms_.list(pairing.bottom, stop, [&](const Halves& bottoms) {
        if (stop.stop_requested()) return;
        const PairCounts pairs = counter_->count(tops, bottoms, contested, stop);
        solutions += pairs.lesser * pairing.weight + pairs.tied * (pairing.weight / 2);
      });
    });
    return solutions;
  }

  const Plan& plan_;
  HalfLister tops_;
  HalfLister bottoms_;
  std::unique_ptr<PairCounter> counter_;
};

class AuditWorker final : public Worker {
 public:
  AuditWorker(const Plan& plan, int size, Isa /*isa*/) : plan_(plan), size_(size) {}

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    Tally tally;
    for (const Pairing& pairing : plan_.pairings(task)) {
      tally[total_slot] += recount(size_, pairing.top, 2 * batch_capacity(size_), stop);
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
  const std::size_t capacity = batch_capacity(size);
  return 2 * HalfLister::memory((size + 1) / 2, capacity) + pair_counter_memory(capacity);
}

}  // namespace boardbench::queens::join
