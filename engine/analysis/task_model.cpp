#include "analysis/task_model.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "analysis/statistics.hpp"

namespace boardbench::analysis {
namespace {

/// A run that kept no stretches is one stretch.
Stretch stretch_of(const RunRecord& run, std::size_t index) {
  if (!run.load.stretches.empty()) return run.load.stretches[index];
  return {run.load.busy_s, run.load.longest_s};
}

double median_over(const std::vector<const RunRecord*>& runs, const auto& figure) {
  std::vector<double> figures;
  figures.reserve(runs.size());
  for (const RunRecord* run : runs) figures.push_back(figure(*run));
  return median(std::move(figures));
}

}  // namespace

std::optional<TaskModel> TaskModel::from(const std::vector<const RunRecord*>& runs) {
  std::size_t count = 0;
  for (const RunRecord* run : runs) count = std::max(count, run->load.stretches.size());
  std::vector<const RunRecord*> detailed;
  for (const RunRecord* run : runs) {
    if (run->load.busy_s > 0 && run->load.stretches.size() == count) detailed.push_back(run);
  }
  if (detailed.empty()) return std::nullopt;

  TaskModel model;
  model.tasks_ = detailed.front()->tasks;
  model.setting_ = detailed.front()->setting;
  model.startup_s_ = median_over(detailed, [](auto& run) { return run.startup_s.value_or(0); });
  model.serial_s_ = median_over(detailed, [](auto& run) { return run.load.serial_s; });
  for (std::size_t index = 0; index < std::max<std::size_t>(1, count); ++index) {
    model.stretches_.push_back(
        {median_over(detailed, [&](auto& run) { return stretch_of(run, index).total_s; }),
         median_over(detailed, [&](auto& run) { return stretch_of(run, index).longest_s; })});
  }
  return only_if(model.work_s() > 0, model);
}

double TaskModel::work_s() const {
  double sum = 0;
  for (const Stretch& stretch : stretches_) sum += stretch.total_s;
  return sum;
}

double TaskModel::longest_s() const {
  return std::ranges::max(stretches_, {}, &Stretch::longest_s).longest_s;
}

double TaskModel::speedup_for(double makespan_s) const {
  const double fixed_s = startup_s_ + serial_s_;
  return (fixed_s + work_s()) / (fixed_s + makespan_s);
}

/// Each stretch has its longest task in the middle, and its other tasks count as equally long.
std::vector<TaskModel::Piece> TaskModel::pieces_for(int workers) const {
  constexpr double pieces_per_worker = 16;
  const auto stretches = static_cast<double>(stretches_.size());
  const auto start_of = [&](std::size_t index) {
    return std::ceil(static_cast<double>(index) * static_cast<double>(tasks_) / stretches);
  };
  std::vector<Piece> pieces;
  for (std::size_t index = 0; index < stretches_.size(); ++index) {
    const auto [total_s, longest_s] = stretches_[index];
    const double others = start_of(index + 1) - start_of(index) - 1;
    const double count = std::min(others, std::ceil(pieces_per_worker * workers / stretches));
    const auto middle = std::ssize(pieces) + static_cast<std::ptrdiff_t>(count / 2);
    if (count > 0) {
      pieces.insert(pieces.end(), static_cast<std::size_t>(count),
                    {others / count, (total_s - longest_s) / count});
    }
    pieces.insert(pieces.begin() + middle, {1, longest_s});
  }
  return pieces;
}

/// Under `static` a piece goes to the worker whose share of the list it begins in. Otherwise it
/// goes to the first worker that is free (Graham, 1966).
double TaskModel::speedup_on(int workers) const {
  const std::uint64_t grain = std::max<std::uint64_t>(1, setting_.grain);
  workers = static_cast<int>(std::min<std::uint64_t>(workers, (tasks_ + grain - 1) / grain));
  std::vector<double> ends_s(workers);
  double tasks_before = 0;
  for (const Piece& piece : pieces_for(workers)) {
    if (setting_.scheduler == "static") {
      const auto owner = static_cast<int>(tasks_before * workers / static_cast<double>(tasks_));
      ends_s[std::min(owner, workers - 1)] += piece.seconds;
      tasks_before += piece.tasks;
    } else {
      std::ranges::pop_heap(ends_s, std::greater());
      ends_s.back() += piece.seconds;
      std::ranges::push_heap(ends_s, std::greater());
    }
  }
  return speedup_for(std::ranges::max(ends_s));
}

}  // namespace boardbench::analysis
