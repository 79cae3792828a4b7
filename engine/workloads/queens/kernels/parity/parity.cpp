#include "workloads/queens/kernels/parity/parity.hpp"

#include "workloads/queens/kernels/parity/counter.hpp"
#include "workloads/queens/kernels/parity/recount.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens::parity {
namespace {

std::optional<Tally> tally_of(std::uint64_t solutions, const std::stop_token& stop) {
  if (stop.stop_requested()) return std::nullopt;
  Tally tally;
  tally[total_slot] = solutions;
  return tally;
}

class ParityWorker final : public Worker {
 public:
  ParityWorker(const Plan& plan, Isa isa) : plan_(plan), workspace_(isa) {}

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    return tally_of(count(plan_, plan_.task(task), workspace_, stop), stop);
  }

 private:
  const Plan& plan_;
  Workspace workspace_;
};

class AuditWorker final : public Worker {
 public:
  AuditWorker(const Plan& plan, Isa /*isa*/) : plan_(plan) {}

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    return tally_of(recount(plan_, plan_.task(task), stop), stop);
  }

 private:
  const Plan& plan_;
};

template <typename TaskWorker>
class ParityTasks final : public TaskList {
 public:
  explicit ParityTasks(int size) : plan_(size) {}

  [[nodiscard]] std::uint64_t size() const override { return plan_.size(); }
  /// Neighbours share half of their lists. From size 23 on, listing is too small a part to matter.
  [[nodiscard]] std::uint64_t least_block() const override {
    return plan_.board_size() <= 22 ? 8 : 1;
  }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<TaskWorker>(plan_, isa);
  }

 private:
  Plan plan_;
};

}  // namespace

std::unique_ptr<TaskList> split(int size, int /*revision*/) {
  return std::make_unique<ParityTasks<ParityWorker>>(size);
}

std::unique_ptr<TaskList> split_for_audit(int size, int /*revision*/) {
  return std::make_unique<ParityTasks<AuditWorker>>(size);
}

}  // namespace boardbench::queens::parity
