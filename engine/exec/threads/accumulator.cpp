#include "exec/threads/accumulator.hpp"

#include <algorithm>

namespace boardbench::exec {
namespace {

void extend(TimeSlice& slice, const TimeSlice& next) {
  slice.tasks += next.tasks;
  slice.end_s = next.end_s;
}

}  // namespace

void Accumulator::add(const Batch& batch) {
  const TimeSlice slice{batch.tasks.begin, batch.tasks.size(), batch.rank,
                        batch.worker,      batch.start_s,      batch.end_s};
  const std::scoped_lock lock(mutex_);
  sum_.done.insert(batch.tasks);
  sum_.tally += batch.tally;

  Lane& lane = lanes_[{batch.rank, batch.worker}];
  if (slice.tasks == 0) return;
  lane.busy_s += batch.end_s - batch.start_s;
  longest_s_ = std::max(longest_s_, batch.longest_s);
  if (lane.batches++ % batches_per_slice_ != 0) return extend(lane.slices.back(), slice);
  lane.slices.push_back(slice);
  if (++slices_ > std::max(max_slices, lanes_.size())) join_neighbours();
}

/// Halves the resolution of the timeline, for what it holds and for what is to come.
void Accumulator::join_neighbours() {
  batches_per_slice_ *= 2;
  slices_ = 0;
  for (auto& [worker, lane] : lanes_) {
    std::vector<TimeSlice>& slices = lane.slices;
    for (std::size_t index = 0; index < slices.size(); ++index) {
      if (index % 2 == 0) {
        slices[index / 2] = slices[index];
      } else {
        extend(slices[index / 2], slices[index]);
      }
    }
    slices.resize((slices.size() + 1) / 2);
    slices_ += slices.size();
  }
}

PartialSum Accumulator::sum() const {
  const std::scoped_lock lock(mutex_);
  return sum_;
}

std::uint64_t Accumulator::tasks_done() const {
  const std::scoped_lock lock(mutex_);
  return sum_.done.size();
}

int Accumulator::threads_used() const {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(lanes_.size());
}

Load Accumulator::load() const {
  const std::scoped_lock lock(mutex_);
  Load load{.longest_s = longest_s_};
  for (const auto& [worker, lane] : lanes_) {
    load.busy_s += lane.busy_s;
    load.busiest_s = std::max(load.busiest_s, lane.busy_s);
  }
  return load;
}

std::vector<TimeSlice> Accumulator::timeline() const {
  const std::scoped_lock lock(mutex_);
  std::vector<TimeSlice> all;
  for (const auto& [worker, lane] : lanes_) {
    all.insert(all.end(), lane.slices.begin(), lane.slices.end());
  }
  return all;
}

}  // namespace boardbench::exec
