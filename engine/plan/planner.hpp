#pragma once

#include <map>
#include <string>

#include "plan/plan.hpp"

namespace boardbench::plan {

/// Multiplies blocks out, into a plan's jobs and series.
class Planner final : public JobSink {
 public:
  explicit Planner(Plan& plan);

  void add_block(const Block& block);
  /// So far, warm-ups included.
  [[nodiscard]] Number runs() const { return runs_; }

  void add(std::unique_ptr<Job> job) override;
  void for_each_copy(Seeded seeded, const std::function<void(const Copy&)>& add_jobs) override;
  void warn(std::string message) override;
  void warn_if_set(std::string_view option, std::string_view user) override;
  [[nodiscard]] const InputFile& file(const std::string& source) const override;
  [[nodiscard]] bool is_shard() const override { return plan_.shard.has_value(); }
  [[nodiscard]] int revision(int latest) const override;
  [[nodiscard]] int planned_in_format() const override { return plan_.environment.format; }

 private:
  /// Gives a block that has no seed a fresh one. True if its seed is such a one.
  bool draw_seed();
  void add_series(const Series& series);
  void check_devices(std::span<const std::unique_ptr<Job>> jobs);
  void warn_of_idle_options(std::span<const std::unique_ptr<Job>> jobs);
  void name_inputs_by_their_copies();

  Plan& plan_;
  std::map<std::string, const InputFile*> inputs_;
  Block* block_ = nullptr;
  Placement place_;                // Of the jobs that are being added.
  std::uint64_t copied_jobs_ = 0;  // How far they lie behind their originals.
  Number runs_ = 0;
};

}  // namespace boardbench::plan
