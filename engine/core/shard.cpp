#include "core/shard.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace boardbench {
namespace {

class ShardWorker final : public Worker {
 public:
  ShardWorker(std::unique_ptr<Worker> whole, Shard shard)
      : whole_(std::move(whole)), shard_(shard) {}

  std::optional<Tally> run(std::uint64_t position, const std::stop_token& stop) override {
    return whole_->run(shard_.task(position), stop);
  }

  void start(const std::stop_token& stop) override { whole_->start(stop); }
  void finish(const std::stop_token& stop) override { whole_->finish(stop); }

  void expect(std::span<const std::uint64_t> positions) override {
    std::vector<std::uint64_t> tasks(positions.begin(), positions.end());
    for (std::uint64_t& task : tasks) task = shard_.task(task);
    whole_->expect(tasks);
  }
  [[nodiscard]] bool wants_more() const override { return whole_->wants_more(); }

 private:
  std::unique_ptr<Worker> whole_;
  Shard shard_;
};

class ShardTasks final : public TaskList {
 public:
  ShardTasks(std::unique_ptr<TaskList> whole, Shard shard)
      : whole_(std::move(whole)), shard_(shard) {}

  [[nodiscard]] std::uint64_t size() const override { return shard_.share_of(whole_->size()); }
  [[nodiscard]] std::uint64_t least_grain() const override { return whole_->least_grain(); }
  [[nodiscard]] std::uint64_t least_block() const override {
    return std::max<std::uint64_t>(1, whole_->least_block() / shard_.count);
  }
  [[nodiscard]] bool looks_ahead() const override { return whole_->looks_ahead(); }
  [[nodiscard]] bool runs_outside() const override { return whole_->runs_outside(); }
  [[nodiscard]] double outside_cpu_s() const override { return whole_->outside_cpu_s(); }
  [[nodiscard]] std::optional<Tally> bound() const override { return whole_->bound(); }
  void tighten(const Tally& found) const override { whole_->tighten(found); }
  [[nodiscard]] Witnesses witnesses() const override { return whole_->witnesses(); }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<ShardWorker>(whole_->make_worker(isa), shard_);
  }

 private:
  std::unique_ptr<TaskList> whole_;
  Shard shard_;
};

}  // namespace

std::unique_ptr<TaskList> select(std::unique_ptr<TaskList> tasks, Shard shard) {
  if (shard.count == 1) return tasks;
  return std::make_unique<ShardTasks>(std::move(tasks), shard);
}

}  // namespace boardbench
