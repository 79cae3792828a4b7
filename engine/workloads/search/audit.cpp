#include "workloads/search/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace boardbench::search {
namespace {

/// One for each result: a sum's lower half, or how many tasks attain a minimum or maximum.
constexpr std::size_t first_result_slot = 1;
/// The tasks that were asked to attain the shared result. Audits of format 3 asked none.
constexpr std::size_t loosely_bound_slot = first_result_slot + Tally::max_results;

class RepeatAuditor final : public Auditor {
 public:
  explicit RepeatAuditor(Declaration declaration) : declaration_(std::move(declaration)) {}

  /// One step worse than the timed run's, so that a task which attains that must say so.
  [[nodiscard]] Tally bound_for(const Tally& timed) const override {
    using Limits = std::numeric_limits<std::int64_t>;
    Tally bound;
    const std::optional<std::size_t> shared = declaration_.shared;
    const std::optional<std::int64_t> best = shared ? timed.value(*shared) : std::nullopt;
    if (!shared || !best || best == Limits::min() || best == Limits::max()) return bound;
    const Rule rule = declaration_.results[*shared].rule;
    bound.offer(*shared, rule, rule == Rule::min ? *best + 1 : *best - 1);
    return bound;
  }

  [[nodiscard]] std::optional<Recording> check(const AuditedTask& task,
                                               const std::stop_token& stop) const override {
    const std::optional<Tally> tally = task.worker.run(task.number, stop);
    if (!tally) return std::nullopt;
    Recording found;
    found.tally.checksum = tally->checksum;
    found.tally[loosely_bound_slot] = declaration_.shared ? 1 : 0;
    for (std::size_t index = 0; index < declaration_.results.size(); ++index) {
      if (declaration_.is_answer(index)) note_result(task, *tally, index, found);
    }
    if (declaration_.shared || task.was_hashed) return found;
    const std::optional<Tally> again = task.worker.run(task.number, stop);
    if (!again) return std::nullopt;
    if (hash_of(task.number, *again, declaration_) != hash_of(task.number, *tally, declaration_)) {
      found.faults.push_back(
          fmt::format("the audit ran task {} twice, with other results", task.number));
    }
    return found;
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Tally& checked, const Tally& timed,
                                                         std::uint64_t /*tasks*/,
                                                         bool is_whole) const override {
    if (checked.checksum != timed.checksum) {
      return "the audit disagrees with the timed run: a sampled task gave other results the second "
             "time, but they must depend on its number alone";
    }
    return is_whole ? contradiction_of_totals(checked, timed) : std::nullopt;
  }

 private:
  void note_result(const AuditedTask& task, Tally tally, std::size_t index,
                   Recording& found) const {
    const Result& result = declaration_.results[index];
    std::uint64_t& slot = found.tally[first_result_slot + index];
    if (result.rule == Rule::sum) {
      slot = tally.value(index).value_or(0);
      return;
    }
    slot = tally.value(index) == task.timed.value(index) ? 1 : 0;
    tally += task.timed;
    if (tally.value(index) == task.timed.value(index)) return;
    found.faults.push_back(fmt::format(
        "the audit of task {} finds {} = {}, but the timed run has {}", task.number, result.name,
        value_text(tally.value(index)), value_text(task.timed.value(index))));
  }

  /// A shard's sum may be too wide for its slot, and is then not checked.
  [[nodiscard]] std::optional<std::string> contradiction_of_totals(const Tally& recorded,
                                                                   const Tally& timed) const {
    if (declaration_.shared && recorded[loosely_bound_slot] < recorded[audited_slot]) {
      return std::nullopt;
    }
    for (std::size_t index = 0; index < declaration_.results.size(); ++index) {
      const std::optional<std::int64_t> total = timed.value(index);
      if (!total || !declaration_.is_answer(index)) continue;
      const Result& result = declaration_.results[index];
      const auto again = static_cast<std::int64_t>(recorded[first_result_slot + index]);
      if (result.rule == Rule::sum ? again == *total : again > 0) continue;
      return fmt::format("the audit of all its tasks does not give {} = {}", result.name, *total);
    }
    return std::nullopt;
  }

  Declaration declaration_;
};

}  // namespace

std::unique_ptr<Auditor> make_auditor(Declaration declaration) {
  return std::make_unique<RepeatAuditor>(std::move(declaration));
}

}  // namespace boardbench::search
